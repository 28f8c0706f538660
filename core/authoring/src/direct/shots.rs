//! Gives a cut a shot by intent.

use easy_ext::ext;
use koma_core::document::{Cut, Fields, Framing, Group, Track};

/// Gives a cut a shot by intent.
#[ext(CutFraming)]
pub impl Cut {
    /// Gives the whole cut a shot by intent, with the lens that suits its size. Its moves and its roll stay.
    fn set_framing(&mut self, framing: &Framing) {
        for name in ["position", "target", "lens"] {
            self.edit_track(&Group::Camera.track(name), |track| track.unset());
        }
        self.clear(Group::Framing);
        self.camera_path.clear();
        // Every field is set, so that changing an earlier cut leaves this shot alone.
        for (name, value) in Framing::FIELDS.iter().filter_map(|field| Some((field.name, framing.get(field.name)?))) {
            self.set_value(&Group::Framing.track(name), 0, value);
        }
        // A new shot looks for a clear view unless it is told not to.
        if framing.clear {
            self.framing.clear = Track::Unset;
        }
        self.camera.lens = Track::Fixed(framing.size.lens());
    }
}
