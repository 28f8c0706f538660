//! Adding and removing the things in a scene.

use easy_ext::ext;
use koma_core::document::{Actor, Cut, Id, Item, Lane, Line, MotionClip, MotionSource, Project, Scene};

use super::cuts::remove_cut;
use super::groups::leave_groups;
use super::keying::keyed_with;
use super::layout::SceneLayouts;
use super::trees::remove_from_behaviors;

/// How long a motion that starts inside a cut takes to fade in, in seconds.
const FADE: f64 = 0.25;

/// Adds motions and lines to a scene.
#[ext(SceneItems)]
pub impl Scene {
    /// Starts a motion on the whole body at a frame of a cut, in place of any that starts there.
    fn start_motion(
        &mut self,
        cut: Id<Cut>,
        actor: Id<Actor>,
        frame: i32,
        source: MotionSource,
    ) -> Option<Id<MotionClip>> {
        let mut clip = self.new_clip(frame);
        clip.set_source(source);
        self.add_clip(cut, actor, clip)
    }

    /// A clip with the usual fades for a frame.
    fn new_clip(&self, frame: i32) -> MotionClip {
        let fade_out = self.rate.frames_in(FADE);
        // On a cut's first frame the change of shot hides the change of pose.
        MotionClip { start: frame, fade: if frame == 0 { 0 } else { fade_out }, fade_out, ..MotionClip::default() }
    }

    /// Adds a copy of a clip, in place of any that starts with it on its layer.
    fn add_clip(&mut self, cut: Id<Cut>, actor: Id<Actor>, clip: MotionClip) -> Option<Id<MotionClip>> {
        let id = Id::new();
        let motions = &mut self.cut_mut(cut)?.actors.entry(actor).or_default().motions;
        motions.retain(|other| (other.start, other.layer()) != (clip.start, clip.layer()));
        motions.insert(motions.partition_point(|other| other.start <= clip.start), MotionClip { id, ..clip });
        Some(id)
    }

    /// Adds an empty line that lasts from a frame of a cut until the cut's next line or its end.
    ///
    /// It ends the line being said there. If that one starts on the same frame, the two share its time.
    fn add_line(&mut self, cut: Id<Cut>, speaker: Option<Id<Actor>>, frame: i32) -> Option<Id<Line>> {
        let cut = self.cut_mut(cut)?;
        let running =
            cut.lines.iter_mut().rfind(|line| line.start <= frame && frame < line.start.saturating_add(line.length));
        let frame = running.map_or(frame, |line| {
            let shown = line.length.min(cut.length.saturating_sub(line.start));
            line.length = if line.start == frame { shown / 2 } else { frame.saturating_sub(line.start) }.max(1);
            line.start.saturating_add(line.length).min(cut.length - 1)
        });
        let end = cut.lines.iter().map(|line| line.start).filter(|&start| start > frame).fold(cut.length, i32::min);
        let line = Line { speaker, start: frame, length: end.saturating_sub(frame).max(1), ..Line::default() };
        let id = line.id;
        cut.lines.insert(cut.lines.partition_point(|other| other.start <= frame), line);
        Some(id)
    }
}

pub(crate) fn remove_from_scene(scene: &mut Scene, item: &Item) {
    match item {
        Item::Actor(id) => {
            scene.actors.retain(|actor| actor.id != *id);
            for cut in scene.cuts.iter_mut().filter(|cut| cut.actors.contains_key(id)) {
                cut.actors.remove(id);
            }
            scene.lanes.disabled.retain(|lane| lane.parent().unwrap_or(*lane) != Lane::Actor(*id));
            leave_groups(scene, std::slice::from_ref(item));
        }
        Item::Mark(name) => scene.remove_mark(None, name),
        Item::Group(id) => scene.groups.retain(|group| group.id != *id),
        Item::Music(id) => scene.music.retain(|music| music.id != *id),
        Item::Cut(id) => remove_cut(scene, *id),
        Item::Variant(index) if *index < scene.variants.len() => _ = scene.variants.remove(*index),
        _ => {}
    }
    let Some(cut) = item.cut().and_then(|cut| scene.cut_mut(cut)) else { return };
    match item {
        Item::Clip(_, id) => cut.retain_clips(|clip| clip.clip_id() != *id),
        Item::Keys(_, tracks, frame) => {
            for id in keyed_with(cut, tracks, *frame).iter() {
                cut.edit_track(id, |track| track.remove_key(*frame));
            }
        }
        _ => {}
    }
    cut.drop_empty_performances();
}

/// Removes anything that can be selected.
#[ext(ProjectItems)]
pub impl Project {
    /// Removes an item. Whatever still refers to it is kept, and becomes a problem.
    ///
    /// A scene's only cut is replaced by an empty one. What a scene always has, such as its camera, stays, and so do a group's members.
    fn remove(&mut self, scene: Id<Scene>, item: &Item) {
        match item {
            Item::Character(id) => self.characters.retain(|character| character.id != *id),
            Item::Motion(id) => self.motions.retain(|motion| motion.id != *id),
            Item::Look(id) => self.looks.retain(|look| look.id != *id),
            Item::Expression(id) => self.expressions.retain(|expression| expression.id != *id),
            Item::Tree(_) | Item::Node(..) | Item::BoardKey(..) | Item::Sensor(..) | Item::Declared(_) => {
                remove_from_behaviors(&mut self.behaviors, item)
            }
            Item::Effect(id) => self.effects.retain(|effect| effect.id != *id),
            Item::Emitter(id, index) => {
                if let Some(effect) = self.effect_mut(*id).filter(|effect| *index < effect.parts.len()) {
                    effect.parts.remove(*index);
                }
            }
            Item::Pose(id) => self.poses.retain(|pose| pose.id != *id),
            _ => {
                if let Some(scene) = self.scene_mut(scene) {
                    remove_from_scene(scene, item);
                }
            }
        }
    }
}
