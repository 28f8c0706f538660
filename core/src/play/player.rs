use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::{Affine3A, Vec3};

use super::compile::{self, Casting, Entry};
use super::memory::Memory;
use super::stage::Stage;
use super::{Backdrop, Caption, Captions, Figure, Frame, Library, Lighting, Shot, backdrop};
use crate::document::{Actor, ActorState, Cut, Id, Line, MotionClip, Project, Scene, State, Subtitles};
use crate::look::Effects;
use crate::model::Bounds;
use crate::motion::{Playing, Rig};
use crate::time::Ticks;

/// With the project and its assets, all that a frame depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    pub cut: Id<Cut>,
    /// From the cut's start. It may lie past the cut's end.
    pub time: Ticks,
    /// Keeps idles and clouds moving, whatever the story does.
    pub ambient: Ticks,
    /// `None` for lines as they were written.
    pub language: Option<String>,
}

impl Moment {
    #[must_use]
    pub fn in_language(self, language: Option<String>) -> Self {
        Self { language, ..self }
    }
}

/// The frames of a cut through which a clip has its layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipSpan<'a> {
    /// It may belong to an earlier cut.
    pub clip: &'a MotionClip,
    pub frames: Range<i32>,
    /// Those on which its motion runs out or starts again.
    pub seams: Vec<i32>,
}

/// A scene, compiled. A moment gives the same frame whatever was asked before.
#[derive(Debug)]
pub struct Player {
    scene: Scene,
    /// For each actor.
    pub(super) cast: Vec<Arc<Casting>>,
    /// For each cut.
    entries: Vec<Entry>,
    cut_indices: HashMap<Id<Cut>, usize>,
    seats: HashMap<Id<Actor>, usize>,
    subtitles: Subtitles,
    pub(super) library: Library,
    memory: Mutex<Memory>,
}

impl Player {
    /// Whatever `library` lacks is played by a placeholder.
    pub fn new(project: &Project, scene: &Scene, library: &Library) -> Self {
        let mut scene = scene.clone();
        if scene.cuts.is_empty() {
            scene.insert_cut(0);
        }
        let cast = compile::cast(project, &scene, library);
        Self {
            entries: compile::entries(project, &scene, &cast, library),
            cut_indices: scene.cuts.iter().enumerate().map(|(index, cut)| (cut.id, index)).collect(),
            seats: scene.actors.iter().enumerate().map(|(seat, actor)| (actor.id, seat)).collect(),
            scene,
            cast,
            subtitles: project.subtitles.clone(),
            library: library.clone(),
            memory: Mutex::default(),
        }
    }

    /// As [`Self::new`], after an edit. It is quicker to seek in the cuts whose action the edit left alone.
    #[must_use]
    pub fn recompiled(&self, project: &Project, scene: &Scene, library: &Library) -> Self {
        let new = Self::new(project, scene, library);
        let memory = self.memory().part(|cut| {
            let moment = Moment { cut, time: Ticks(0), ambient: Ticks(0), language: None };
            new.cut_indices.contains_key(&cut) && self.stage(&moment).moves_as(&new.stage(&moment))
        });
        Self { memory: memory.into(), ..new }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The moment that a frame number stands for. A frame outside the scene belongs to its nearest cut.
    pub fn moment_at(&self, frame: i64) -> Moment {
        let index = self.entries.partition_point(|entry| entry.start <= frame).saturating_sub(1);
        let time = Ticks::from_frames(frame - self.entries[index].start);
        Moment { cut: self.scene.cuts[index].id, time, ambient: Ticks::from_frames(frame), language: None }
    }

    /// The value of every animatable field. A moment in a cut that the scene lacks is taken in its first.
    pub fn state(&self, moment: &Moment) -> State {
        let Stage { cut, entry, .. } = self.stage(moment);
        entry.state.during(cut, moment.time)
    }

    pub fn frame(&self, moment: &Moment) -> Frame {
        let stage = self.stage(moment);
        let state = stage.entry.state.shared_during(stage.cut, moment.time);
        let figures = (0..self.cast.len()).filter_map(|seat| {
            let state = stage.state(seat, moment.time);
            state.place.visible.then(|| self.dressed(seat, &state, stage.figure(seat, moment.time, &state)))
        });
        let (set, lighting) = (&self.scene.set, Lighting::new(&state.light, &self.scene.set));
        let scenery = set.model.as_ref().and_then(|path| self.library.model(path));
        let shot = Shot {
            view: state.camera.view(),
            lighting,
            scenery: scenery.map(|model| backdrop::scenery(&model, set, &lighting)),
            backdrop: Backdrop::new(&self.scene.set),
            figures: figures.collect(),
            seconds: self.scene.rate.seconds(moment.ambient),
        };
        let in_focus = shot.figures.iter().find(|figure| figure.actor == state.post.focus);
        let focus = in_focus
            .map(|figure| figure.model.head_bounds(&figure.world).unwrap_or_else(|| figure.bounds()))
            .map(Bounds::center);
        let effects = Effects {
            lut: state.post.lut.as_ref().and_then(|path| self.library.lut(path)),
            focus: focus.unwrap_or(state.camera.target),
            frame: moment.ambient.frame(),
            settings: state.post,
        };
        Frame { shot, effects, captions: self.captions(moment) }
    }

    /// The clips that an actor is playing, by layer and oldest first. Some may belong to earlier cuts.
    pub fn playing(&self, moment: &Moment, actor: Id<Actor>) -> Vec<Playing> {
        self.seat(actor).map(|seat| self.stage(moment).entry.mixers[seat].playing(moment.time)).unwrap_or_default()
    }

    /// An actor's clips in a cut, by layer and in order. One that never shows has no frames.
    pub fn clip_spans(&self, cut: Id<Cut>, actor: Id<Actor>) -> Vec<ClipSpan<'_>> {
        let Some((&index, seat)) = self.cut_indices.get(&cut).zip(self.seat(actor)) else { return Vec::new() };
        let frame = |time: Ticks| time.frame().clamp(0, self.scene.cuts[index].length.into()) as i32;
        let cues: Vec<_> = self.entries[index].mixers[seat].spans().collect();
        let spans = cues.iter().enumerate().map(|(at, &(clip, start, end))| {
            let next = cues.get(at + 1).filter(|(next, ..)| next.layer() == clip.layer()).map(|(_, start, _)| *start);
            let frames = frame(start)..frame(end.into_iter().chain(next).min().unwrap_or(Ticks(i64::MAX)));
            ClipSpan { clip, seams: self.entries[index].mixers[seat].seams(clip, &frames), frames }
        });
        spans.collect()
    }

    /// The moment whose pose an actor is holding.
    pub fn held(&self, moment: &Moment, actor: Id<Actor>) -> Moment {
        let stage = self.stage(moment);
        let time = self
            .seat(actor)
            .map_or(moment.time, |seat| stage.timing(seat, moment.time, &stage.state(seat, moment.time)).pose);
        Moment { time, ambient: stage.ambient + time, ..moment.clone() }
    }

    /// An actor as they are shown, but without look-at, springs and expressions.
    pub fn pure_figure(&self, moment: &Moment, actor: Id<Actor>) -> Option<Figure> {
        let (stage, seat) = (self.stage(moment), self.seat(actor)?);
        let state = stage.state(seat, moment.time);
        let timing = stage.timing(seat, moment.time, &state);
        let sample = stage.pure_pose(seat, timing.pose, &stage.state(seat, timing.pose));
        let placement = stage.placement(seat, moment.time, (&state, &timing), 0);
        Some(Figure { actor: Some(actor), ..Figure::new(self.cast[seat].rig.model(), sample, placement) })
    }

    /// The point in the world that an actor is asked to look at.
    pub fn gaze_target(&self, moment: &Moment, actor: Id<Actor>) -> Option<Vec3> {
        let (stage, seat) = (self.stage(moment), self.seat(actor)?);
        stage.target(seat, moment.time, &stage.state(seat, moment.time))
    }

    /// From the space that an actor's place is given in to the world: the bone that they are attached to, if any.
    pub fn anchor(&self, moment: &Moment, actor: Id<Actor>) -> Affine3A {
        let stage = self.stage(moment);
        self.seat(actor)
            .map_or(Affine3A::IDENTITY, |seat| stage.anchor(moment.time, &stage.state(seat, moment.time), 0))
    }

    pub fn rig(&self, actor: Id<Actor>) -> Option<&Rig> {
        Some(&self.cast[self.seat(actor)?].rig)
    }

    /// How many poses have been worked out for frames. One that is held counts once.
    pub fn pose_updates(&self) -> u64 {
        self.memory().pose_updates
    }

    pub(super) fn seat(&self, actor: Id<Actor>) -> Option<usize> {
        self.seats.get(&actor).copied()
    }

    pub(super) fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stage<'a>(&'a self, moment: &'a Moment) -> Stage<'a> {
        let index = self.cut_indices.get(&moment.cut).copied().unwrap_or(0);
        Stage {
            player: self,
            cut: &self.scene.cuts[index],
            entry: &self.entries[index],
            ambient: moment.ambient - moment.time,
            language: moment.language.as_deref(),
        }
    }

    fn dressed(&self, seat: usize, state: &ActorState, mut figure: Figure) -> Figure {
        let Casting { is_placeholder, stylist, .. } = &*self.cast[seat];
        figure.style = match is_placeholder {
            true => stylist.style(&state.shading, &[("petrified".into(), 1.0)].into()),
            false => stylist.style(&state.shading, &state.looks),
        };
        figure
    }

    fn captions(&self, moment: &Moment) -> Captions {
        let Stage { cut, entry, .. } = self.stage(moment);
        let speaker = |line: &Line| line.speaker.and_then(|id| self.scene.actor(id)).filter(|_| self.subtitles.names);
        let lines = entry.lines_at(cut, moment.time).filter(|_| self.subtitles.shown).map(|line| Caption {
            speaker: speaker(line).map(|actor| actor.name.clone()).unwrap_or_default(),
            text: line.text_in(moment.language.as_deref()).trim().into(),
        });
        Captions {
            lines: lines.filter(|caption| !caption.text.is_empty()).collect(),
            font: self.subtitles.font.as_ref().and_then(|path| self.library.font(path)),
            size: Captions::SIZE * self.subtitles.size,
            color: self.subtitles.color,
        }
    }
}
