//! What the acting leaves can do. Play mode implements it, so that no node knows how a scene is played.

use glam::Vec3;

use crate::document::{Action, Actor, Button, Gait, Id};
use crate::expression::Datum;

/// How an actor gets about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub(crate) gait: Gait,
    /// Metres a second. With none, it is the actor's own for the gait.
    pub(crate) speed: Option<f32>,
}

impl Pace {
    /// The pace that a node's ports ask for. A speed of zero is the actor's own.
    pub(crate) fn of_ports(runs: &Datum, speed: &Datum) -> Self {
        let speed = Some(speed.float()).filter(|speed| *speed > 0.0).map(|speed| speed.min(100.0));
        Self { gait: Gait::running_if(runs.is_true()), speed }
    }
}

/// How a tick's travel went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Going,
    /// The actor is as near to the goal as they can get.
    Blocked,
}

/// Where an effect plays. Each place is an actor or a point, as it was when the effect started.
#[derive(Debug)]
pub(crate) struct EffectRequest {
    pub(crate) on: Datum,
    /// A bone of the actor that it is on, or empty.
    pub(crate) bone: String,
    /// Where its flying parts go.
    pub(crate) target: Datum,
}

/// The running scene, as one leaf sees it. What takes a name gives `None` if the project has nothing of that name.
pub(crate) trait LiveWorld {
    /// The actor who runs the tree. The scene's own tree has none.
    fn actor(&mut self) -> Option<impl LiveActor>;

    /// Tells the game of something in this tick.
    fn emit_event(&mut self, name: String);

    /// Replaces the hint on the screen.
    fn show_hint(&mut self, text: &str);

    /// Makes one actor glow, or nobody.
    fn highlight(&mut self, actor: Option<Id<Actor>>);

    /// Whether a button went down in this tick. The press is used up, so that two waits in a row need two.
    fn take_press(&mut self, button: Button) -> bool;

    /// The effect plays to its end, whatever becomes of the leaf.
    fn start_effect(&mut self, name: &str, request: EffectRequest) -> Option<()>;

    /// The cutscene belongs to the leaf, and the rest of the world stands still while it plays.
    fn start_cutscene(&mut self, scene: &str) -> Option<()>;

    /// Whether the leaf's cutscene has yet to end.
    fn is_playing_cutscene(&self) -> bool;
}

/// The actor who runs a tree, as one leaf sees them. Positions and offsets are in metres, in the world's space.
pub(crate) trait LiveActor {
    /// The simulated time of one tick.
    const TICK_SECONDS: f32;

    fn position(&self) -> Vec3;

    /// `None` for an actor who is not in the scene.
    fn position_of(&self, other: Id<Actor>) -> Option<Vec3>;

    /// The way along the ground to an actor or a point.
    fn offset_to(&self, place: &Datum) -> Option<Vec3> {
        Some((place.place()? - self.position()).with_y(0.0)).filter(|offset| offset.is_finite())
    }

    /// Goes one tick's way towards a point, round whatever is between, and no further than it.
    fn go_to(&mut self, goal: Vec3, pace: Pace) -> Progress;

    /// Goes one tick's way from a point.
    fn flee_from(&mut self, threat: Vec3, pace: Pace);

    /// Whether an actor or a point is on the same storey, with no wall between.
    fn is_with(&self, place: &Datum) -> bool;

    /// Turns for one tick, and returns the radians that are left.
    fn turn_towards(&mut self, direction: Vec3) -> f32;

    /// Keeps a motion playing for the leaf, and returns its length in seconds. A motion that another leaf has started
    /// since is replaced only if `restarts`.
    fn play_motion(&mut self, name: &str, loops: bool, restarts: bool) -> Option<f32>;

    /// Replaces the whole face. The weight is from zero to one.
    fn set_expression(&mut self, name: &str, weight: f32) -> Option<()>;

    /// Leaves the actor's other looks as they are. The weight is from zero to one.
    fn set_look(&mut self, name: &str, weight: f32) -> Option<()>;

    /// Follows an actor or a point with the eyes, or nothing if it is neither.
    fn look_at(&mut self, target: Datum);

    /// How many letters of a line are read aloud, which leaves out its markup.
    fn spoken_letters(&self, text: &str) -> usize;

    /// Starts a line, which belongs to the leaf.
    fn say(&mut self, text: &str, seconds: f64);

    /// Goes one tick's way towards an action's target, or waits for those who take part. Once they are near and free, it
    /// starts the action and returns true. The action then plays to its end, whatever becomes of the leaf.
    ///
    /// Its mark may also be the name of a node of the scenery.
    fn begin_action(&mut self, action: Action) -> bool;

    /// Whether the leaf's action did as it was asked. `None` until it is over.
    fn action_outcome(&self) -> Option<bool>;

    /// Adds an amount to a number on another actor's blackboard, at the start of the next tick.
    fn hit(&mut self, target: Id<Actor>, key: &str, amount: f64) -> Option<()>;
}
