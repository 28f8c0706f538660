//! Where the artist looks at the scene from: through the cut's camera, or from a free view.

use koma_core::document::Camera;

use crate::ui::navigation;

#[derive(Default)]
pub(crate) struct ViewMode {
    /// `None` until the artist first leaves the cut's camera.
    free: Option<Camera>,
    pub(crate) is_free: bool,
    /// The camera's view is shown beside the free one.
    pub(crate) shows_both: bool,
}

impl ViewMode {
    pub(crate) fn is_through_camera(&self) -> bool {
        !self.is_free
    }

    /// The free view, while it is the one shown.
    pub(crate) fn free_camera(&self) -> Option<Camera> {
        self.free.clone().filter(|_| self.is_free)
    }

    pub(crate) fn set_free(&mut self, camera: Camera) {
        self.free = Some(camera);
        self.is_free = true;
    }

    pub(crate) fn look_through_camera(&mut self) {
        self.is_free = false;
        self.shows_both = false;
    }

    /// `camera` is the cut's, from which the first free view stands back.
    pub(crate) fn toggle_camera(&mut self, camera: &Camera) {
        self.is_free = !self.is_free;
        self.shows_both = false;
        self.free.get_or_insert_with(|| navigation::standing_back_from(camera));
    }

    pub(crate) fn toggle_both(&mut self, camera: &Camera) {
        let shows_both = !self.shows_both;
        self.is_free = !shows_both;
        self.toggle_camera(camera);
        self.shows_both = shows_both;
    }
}
