use std::collections::HashMap;

use glam::Vec3;

use super::cues::{self, Cue};
use super::library::builtin_model;
use super::{Backdrop, Caption, Captions, Figure, Frame, Library, Lighting, Loaded, Shot};
use crate::document::{Actor, ActorState, Cut, Id, Line, MotionClip, Project, Scene, State, Subtitles};
use crate::look::{Effects, Stylist};
use crate::model::{Bounds, Model};
use crate::motion::{Sample, can_play};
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

/// A scene, compiled. It keeps no history: a moment gives the same frame whatever was asked before.
#[derive(Debug)]
pub struct Player {
    scene: Scene,
    /// For each actor.
    cast: Vec<Casting>,
    /// For each cut.
    entries: Vec<Entry>,
    cut_indices: HashMap<Id<Cut>, usize>,
    idle: Option<Loaded<Model>>,
    subtitles: Subtitles,
    library: Library,
}

#[derive(Debug)]
struct Casting {
    model: Loaded<Model>,
    is_placeholder: bool,
    stylist: Stylist,
}

/// What a cut inherits from those before it.
#[derive(Debug, Default)]
struct Entry {
    /// The scene's frame on which the cut starts.
    start: i64,
    state: State,
    /// For each actor, the motions that carry on and then the cut's own.
    cues: Vec<Vec<Cue>>,
    /// Lines that run on into the cut, timed from its start.
    lines: Vec<Line>,
}

impl Player {
    /// Whatever `library` lacks is played by a placeholder.
    pub fn new(project: &Project, scene: &Scene, library: &Library) -> Self {
        let mut scene = scene.clone();
        if scene.cuts.is_empty() {
            scene.insert_cut(0);
        }
        let cast: Vec<Casting> = scene.actors.iter().map(|actor| Casting::new(project, actor, library)).collect();
        let mut entries = Vec::with_capacity(scene.cuts.len());
        let mut entry =
            Entry { state: State::opening(project, &scene), cues: vec![Vec::new(); cast.len()], ..Entry::default() };
        for cut in &scene.cuts {
            for ((actor, casting), cues) in scene.actors.iter().zip(&cast).zip(&mut entry.cues) {
                cues.extend(casting.own_cues(project, library, cut, actor.id));
            }
            let next = entry.after(cut);
            entries.push(std::mem::replace(&mut entry, next));
        }
        Self {
            cut_indices: scene.cuts.iter().enumerate().map(|(index, cut)| (cut.id, index)).collect(),
            scene,
            cast,
            entries,
            idle: builtin_model(koma_assets::IDLE),
            subtitles: project.subtitles.clone(),
            library: library.clone(),
        }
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
        let (cut, entry) = self.cut(moment);
        entry.state.during(cut, moment.time)
    }

    pub fn frame(&self, moment: &Moment) -> Frame {
        let state = self.state(moment);
        let figures = self.scene.actors.iter().enumerate().filter_map(|(index, actor)| {
            let state = state.actor(actor.id);
            state.place.visible.then(|| self.figure(index, &state, moment))
        });
        let shot = Shot {
            view: state.camera.view(),
            lighting: Lighting::new(&state.light, &self.scene.set),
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

    /// The motion that an actor started last, which may be in an earlier cut. `None` while they idle.
    pub fn motion(&self, moment: &Moment, actor: Id<Actor>) -> Option<&MotionClip> {
        let index = self.scene.actors.iter().position(|own| own.id == actor)?;
        cues::showing(&self.cut(moment).1.cues[index], moment.time).last().map(|cue| &cue.clip)
    }

    fn cut(&self, moment: &Moment) -> (&Cut, &Entry) {
        let index = self.cut_indices.get(&moment.cut).copied().unwrap_or(0);
        (&self.scene.cuts[index], &self.entries[index])
    }

    fn figure(&self, index: usize, state: &ActorState, moment: &Moment) -> Figure {
        let (actor, Casting { model, is_placeholder, stylist }) = (self.scene.actors[index].id, &self.cast[index]);
        let idle = || match &self.idle {
            Some(idle) => {
                // Each actor breathes in their own time.
                let head_start = (actor.bits() % 1024) as f64 / 256.0;
                cues::play(model, idle, 0, self.scene.rate.seconds(moment.ambient) + head_start, true)
            }
            None => Sample::rest(model),
        };
        let mut sample = cues::blend(&self.cut(moment).1.cues[index], model, moment.time, self.scene.rate, idle);
        for (name, weight) in &state.expressions {
            if let Some(expression) = model.expression_index(name) {
                sample.expressions[expression] += weight;
            }
        }
        let style = stylist.style(&state.shading, &state.looks);
        let mut figure = Figure { actor: Some(actor), style, ..Figure::new(model, sample, state.place.to_affine()) };
        if *is_placeholder {
            for colors in &mut figure.colors {
                (colors.base, colors.shade) = (Vec3::splat(0.55).extend(1.0), Vec3::splat(0.35));
            }
        }
        figure
    }

    fn captions(&self, moment: &Moment) -> Captions {
        let (cut, entry) = self.cut(moment);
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

impl Casting {
    fn new(project: &Project, actor: &Actor, library: &Library) -> Self {
        let own = library.character_model(project, actor.character);
        let is_placeholder = own.is_none();
        let model = own.or_else(|| builtin_model(koma_assets::PLACEHOLDER)).expect("the placeholder is built in");
        let character = actor.character.and_then(|id| project.character(id)).cloned().unwrap_or_default();
        Self { stylist: Stylist::new(project, &character, &model, library), model, is_placeholder }
    }

    /// The motions that start within a cut, in order.
    fn own_cues(&self, project: &Project, library: &Library, cut: &Cut, actor: Id<Actor>) -> Vec<Cue> {
        let clips = cut.actors.get(&actor).into_iter().flat_map(|own| &own.motions);
        let mut cues: Vec<Cue> = clips
            .filter(|clip| clip.start < cut.length)
            .map(|clip| Cue {
                clip: clip.clone(),
                start: Ticks::from_frames(clip.start),
                source: library
                    .clip(project, &clip.source, &self.model)
                    .filter(|(source, _)| can_play(&self.model, source)),
            })
            .collect();
        cues.sort_by_key(|cue| cue.start);
        cues
    }
}

impl Entry {
    /// The entry of the cut that follows `cut`, before that cut's own motions are added.
    fn after(&self, cut: &Cut) -> Self {
        let end = Ticks::from_frames(cut.length);
        let carry = |cues: &Vec<Cue>| {
            cues::showing(cues, end).into_iter().map(|cue| Cue { start: cue.start - end, ..cue.clone() }).collect()
        };
        let running_on =
            self.lines_at(cut, end).map(|line| Line { start: line.start.saturating_sub(cut.length), ..line.clone() });
        Self {
            start: self.start + i64::from(cut.length),
            state: self.state.during(cut, end),
            cues: self.cues.iter().map(carry).collect(),
            lines: running_on.collect(),
        }
    }

    /// The lines being said. One that runs on from an earlier cut gives way to this cut's first.
    fn lines_at<'a>(&'a self, cut: &'a Cut, time: Ticks) -> impl Iterator<Item = &'a Line> {
        let begun = move |line: &&Line| line.start < cut.length && Ticks::from_frames(line.start) <= time;
        let interrupted = cut.lines.iter().any(|line| begun(&line));
        let carried = self.lines.iter().filter(move |_| !interrupted);
        carried
            .chain(cut.lines.iter().filter(begun))
            .filter(move |line| time.frame() < i64::from(line.start) + i64::from(line.length))
    }
}
