//! What every kind of clip tells the code that handles all kinds alike.

use std::any::Any;
use std::fmt::Debug;

use super::{ClipId, ClipKind, ClipList};
use crate::base::Label;
use crate::base::time::FrameRate;
use crate::document::{Actor, AssetKind, AssetPath, Cut, Fields, Id, Lane, Unit, Value};

/// The description of a kind of clip.
#[derive(Clone, Copy, Debug)]
pub struct ClipInfo {
    /// The name that is saved when one of its problems is silenced. It must never change.
    pub key: &'static str,
    /// Its name in messages.
    pub label: Label,
    /// The heading of the lane that all clips of the kind share. `None` if they lie on the ruler, or on their actor's lanes.
    pub lane: Option<Label>,
}

/// A drag of a clip's start, in frames.
#[derive(Clone, Copy, Debug)]
pub struct Trim {
    /// How much later the clip is to start.
    pub frames: i32,
    /// How long its block was when the drag began. For a clip with no set length, that is not saved anywhere.
    pub shown_length: i32,
    /// The last frame that it may start on.
    pub latest_start: i32,
    /// The scene's frame rate.
    pub rate: FrameRate,
}

/// Something that starts on a frame of a cut.
///
/// Its type is declared by `fields!`, with an `id`, a `start` and, if it lasts, a described `length`. Described fields
/// need no code here: those in frames follow the frame rate, files are the project's assets, and actors are recast.
pub trait Clip: ClipBase {
    /// What the kind is called, and its lane.
    fn info() -> ClipInfo
    where
        Self: Sized;

    /// Where a cut keeps clips of the kind.
    fn list() -> ClipList<Self>
    where
        Self: Sized;

    /// Its length in frames, which is zero if it lasts until something else ends it, and `None` for an instant.
    fn length(&self) -> Option<i32>;

    /// The name to show for this clip, if it has one.
    fn name(&self) -> Option<String>;

    /// The first frame after those of its cut on which it may be seen or heard.
    fn end_in(&self, cut: &Cut) -> i32 {
        match self.length() {
            Some(0) => cut.length,
            length => self.start().saturating_add(length.unwrap_or(0)),
        }
    }

    /// Its lane. `owner` is the actor whose list it is in, if any.
    fn lane(&self, _owner: Option<Id<Actor>>) -> Option<Lane> {
        self.kind().info().lane.map(|_| Lane::Clips(self.kind()))
    }

    /// Moves its start and keeps its end. It goes neither before its cut's start nor past its own end.
    fn move_start(&mut self, trim: Trim) {
        let Some(length) = self.length() else { return };
        let old_start = self.start();
        let end = old_start.saturating_add(if length > 0 { length } else { trim.shown_length });
        let start = old_start
            .saturating_add(trim.frames)
            .min(end.saturating_sub(1))
            .min(trim.latest_start)
            .max(old_start.min(0));
        self.set_start(start);
        self.set_length(end.saturating_sub(start));
    }

    /// The first frame that it has any effect on.
    fn first_frame(&self) -> i32 {
        self.start()
    }

    /// The actor whom it is about, for a kind that actors do not own.
    fn actor(&self) -> Option<Id<Actor>> {
        None
    }

    /// Puts other actors in the place of those that it names.
    fn recast(&mut self, recast: &dyn Fn(Id<Actor>) -> Id<Actor>) {
        for field in self.fields() {
            if let Some(Value::Actor(actor)) = self.get(field.name) {
                self.set(field.name, Value::Actor(actor.map(recast)));
            }
        }
    }

    /// Sets its length, as nearly as its field allows. An instant has none to set.
    fn set_length(&mut self, frames: i32) {
        self.set("length", Value::Whole(frames));
    }

    /// The files that it names.
    fn files(&self) -> Vec<(AssetKind, AssetPath)> {
        let files = self.fields().iter().filter_map(|field| {
            let Unit::File(kind) = field.unit else { return None };
            let Value::File(path) = self.get(field.name)? else { return None };
            Some((kind, path?))
        });
        files.collect()
    }

    /// Lets `visit` change the path of each file that it names.
    fn visit_files(&mut self, visit: &mut dyn FnMut(AssetKind, &mut Option<AssetPath>)) {
        for field in self.fields() {
            if let Unit::File(kind) = field.unit
                && let Some(Value::File(mut path @ Some(_))) = self.get(field.name)
            {
                visit(kind, &mut path);
                self.set(field.name, Value::File(path));
            }
        }
    }
}

/// The part of [`Clip`] that is the same for every kind. The list of kinds implements it.
pub trait ClipBase: Fields + Any + Debug + Send + Sync {
    /// Which kind it is.
    fn kind(&self) -> ClipKind;

    /// Its id, with its kind.
    fn clip_id(&self) -> ClipId;

    /// Gives it another id. See [`Id::bits`].
    fn set_id_bits(&mut self, bits: u64);

    /// Its first frame, counted from the start of its cut, or for music of its scene.
    fn start(&self) -> i32;

    /// Moves it whole.
    fn set_start(&mut self, frame: i32);

    /// A copy with the same id.
    fn boxed(&self) -> Box<dyn Clip>;

    /// Puts a copy in a cut, after those of its kind that start no later. A kind that actors own needs an `owner`.
    fn insert_into(&self, cut: &mut Cut, owner: Option<Id<Actor>>) -> Option<()>;
}

impl dyn Clip {
    /// The clip as its own type, if it is of that type.
    pub fn downcast<Kind: Clip>(&self) -> Option<&Kind> {
        (self as &dyn Any).downcast_ref()
    }

    /// Gives it a new id, as a copy needs.
    pub fn renew(&mut self) {
        self.set_id_bits(Id::<()>::new().bits());
    }
}

impl Clone for Box<dyn Clip> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// A text as a clip's name, unless it is blank.
pub(super) fn name_from(text: &str) -> Option<String> {
    (!text.trim().is_empty()).then(|| crate::base::ruby::plain(text))
}
