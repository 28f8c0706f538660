//! Turns actions and pins into ordinary keys and clips, which play as they did.

mod baking;
mod parts;
mod splicing;

use easy_ext::ext;
use glam::Vec3;
use koma_core::document::{Action, ClipId, Cut, Id, Pin, Scene};
use koma_core::play::{Player, SolvedAction, SolvedWalk};

/// Metres by which another action or walk may come to go another way, and still count as the same.
const SAME_WAY: f32 = 0.005;

/// What a conversion to keys did besides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conversion {
    /// How many other actions and walks were converted too, since they would have played differently among its keys.
    pub others: usize,
    /// How many contacts are left as pins, since bone keys cannot give them. A seat, for one, places the legs.
    pub kept_pins: usize,
}

/// Turns actions and pins into keys. Each takes a player that is compiled from the scene.
#[ext(SceneConverting)]
pub impl Scene {
    /// Replaces an action by keys, clips and effects, in every cut that it runs through. Whatever waited for it is moved to
    /// the frame on which it began. One that is over before its cut has no frames to key.
    fn action_to_keys(&mut self, player: &Player, cut: Id<Cut>, id: Id<Action>) -> Option<Conversion> {
        player.actions(cut).iter().find(|action| action.id == id && action.end > 0)?;
        Some(convert(self, player, vec![ClipId::Action(id)]))
    }

    /// Replaces a pin by keys of its actor's bones, in every cut that it runs through. A pin that those cannot give stays.
    fn pin_to_keys(&mut self, player: &Player, cut: Id<Cut>, id: Id<Pin>) -> Option<Conversion> {
        player.pins(cut).iter().find(|played| played.pin.id == id)?;
        Some(Conversion { others: 0, kept_pins: baking::pins_to_keys(self, player, vec![id]) })
    }
}

/// The actions and walks that are being converted.
struct Chosen(Vec<ClipId>);

impl Chosen {
    fn has_action(&self, action: &SolvedAction) -> bool {
        self.0.contains(&clip_of(action))
    }

    fn actions<'a>(&'a self, player: &'a Player, cut: Id<Cut>) -> impl Iterator<Item = &'a SolvedAction> {
        player.actions(cut).iter().filter(|action| self.has_action(action))
    }

    /// The chosen walks that are under way in a cut, and those of the chosen actions.
    fn walks<'a>(&self, player: &'a Player, cut: Id<Cut>) -> Vec<&'a SolvedWalk> {
        let chosen = player.walks(cut).iter().filter(|walk| self.0.contains(&ClipId::Walk(walk.id)));
        // Getting up for a walk is an action with the walk's id.
        let of_actions = self.0.iter().flat_map(|clip| player.walks_of_action(cut, Id::from_bits(clip.bits())));
        chosen.chain(of_actions).collect()
    }
}

/// The clip of the document that an action comes of.
pub(super) fn clip_of(action: &SolvedAction) -> ClipId {
    action.for_walk.map_or(ClipId::Action(action.id), ClipId::Walk)
}

/// Converts some actions and walks, with any others that would no longer play alike.
pub(super) fn convert(scene: &mut Scene, player: &Player, clips: Vec<ClipId>) -> Conversion {
    let asked = clips.len();
    let before = outcomes(player);
    let mut chosen = Chosen(clips);
    let mut keyed = loop {
        let keyed = parts::without_intents(scene, player, &chosen);
        let after = outcomes(&player.of_edited_scene(&keyed));
        let has_changed = |old: &&Outcome| !chosen.0.contains(&old.clip) && !after.iter().any(|new| new.is_like(old));
        match before.iter().filter(has_changed).min_by_key(|old| old.frames[0]) {
            Some(changed) => chosen.0.push(changed.clip),
            None => break keyed,
        }
    };

    let pins = parts::add_pins(&mut keyed, player, &chosen);
    let pinned = player.of_edited_scene(&keyed);
    *scene = keyed;
    Conversion { others: chosen.0.len() - asked, kept_pins: baking::pins_to_keys(scene, &pinned, pins) }
}

/// What an action or a walk comes to.
struct Outcome {
    clip: ClipId,
    /// The scene's frames on which it begins and ends.
    frames: [i64; 2],
    has_fault: bool,
    /// How many runs of keys and how many pins it has.
    parts: [usize; 2],
    /// Every place that it takes someone through.
    places: Vec<Vec3>,
}

impl Outcome {
    fn is_like(&self, other: &Self) -> bool {
        (self.clip, self.frames, self.has_fault, self.parts) == (other.clip, other.frames, other.has_fault, other.parts)
            && self.places.len() == other.places.len()
            && self.places.iter().zip(&other.places).all(|(ours, theirs)| ours.distance(*theirs) <= SAME_WAY)
    }
}

fn outcomes(player: &Player) -> Vec<Outcome> {
    let places = |walk: &SolvedWalk| walk.steps.iter().map(|step| step.position).collect::<Vec<Vec3>>();
    let mut outcomes = Vec::new();
    for cut in player.scene().cuts.iter().map(|cut| cut.id) {
        let in_scene = |frames: [i32; 2]| frames.map(|frame| player.frame_of_action(cut, frame));
        outcomes.extend(player.actions(cut).iter().filter(|action| action.cut == cut).map(|action| Outcome {
            clip: clip_of(action),
            frames: in_scene([action.start, action.end]),
            has_fault: action.fault.is_some(),
            parts: [action.parts.keys.len(), action.parts.pins.len()],
            places: player.walks_of_action(cut, action.id).flat_map(places).collect(),
        }));
        outcomes.extend(player.walks(cut).iter().filter(|walk| walk.cut == cut).map(|walk| Outcome {
            clip: ClipId::Walk(walk.id),
            frames: in_scene([walk.start, walk.end()]),
            has_fault: walk.fault.is_some(),
            parts: [0; 2],
            places: places(walk),
        }));
    }
    outcomes
}
