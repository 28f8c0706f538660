//! Where the artist looks at the scene from: through the cut's camera, from a free view, or straight down.

use glam::{Quat, Vec2, Vec3};
use koma_core::document::Camera;
use koma_core::frame::Cutaway;
use koma_core::geometry::{Owner, Solids};
use koma_core::model::Bounds;

use super::Session;
use crate::ui::navigation;

/// The degrees by which a free view is carried round its target to get out of a wall, in the order that they are tried.
const TURNS: [f32; 12] = [0.0, 25.0, -25.0, 50.0, -50.0, 80.0, -80.0, 115.0, -115.0, 150.0, -150.0, 180.0];
/// Metres that a free view keeps from a wall or a ceiling.
const WALL_ROOM: f32 = 0.25;
/// Millimetres. A view that a room holds in is widened as far as this.
const WIDEST_LENS: f32 = 18.0;

/// The view from straight above, with the front of the stage at the bottom.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TopView {
    /// The middle of the picture, on the floor of the storey that is shown.
    pub(crate) center: Vec3,
    /// The metres in X and Z that the picture holds at least.
    pub(crate) size: Vec2,
    /// The height above which the scenery is cut away.
    pub(crate) ceiling: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum TopState {
    #[default]
    Hidden,
    /// With the view that it goes back to.
    Shown { was_free: bool },
}

#[derive(Default)]
pub(crate) struct ViewMode {
    /// `None` until the artist first leaves the cut's camera.
    free: Option<Camera>,
    /// `None` until the artist first looks from above.
    top: Option<TopView>,
    top_state: TopState,
    /// The view is not the cut's camera's. It is so in the top view too.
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
        self.free.clone().filter(|_| self.is_free && self.top().is_none())
    }

    /// The top view, while it is the one shown.
    pub(crate) fn top(&self) -> Option<TopView> {
        self.top.filter(|_| self.top_state != TopState::Hidden)
    }

    /// The top view as it was last shown.
    pub(crate) fn last_top(&self) -> Option<TopView> {
        self.top
    }

    pub(crate) fn set_free(&mut self, camera: Camera) {
        self.free = Some(camera);
        self.is_free = true;
        self.top_state = TopState::Hidden;
    }

    pub(crate) fn set_top(&mut self, top: TopView) {
        if self.top_state == TopState::Hidden {
            self.top_state = TopState::Shown { was_free: self.is_free };
        }
        self.top = Some(top);
        self.is_free = true;
    }

    /// Goes back to the view from before the top view.
    pub(crate) fn leave_top(&mut self) {
        if std::mem::take(&mut self.top_state) == (TopState::Shown { was_free: false }) {
            self.look_through_camera();
        }
    }

    pub(crate) fn look_through_camera(&mut self) {
        self.is_free = false;
        self.shows_both = false;
        self.top_state = TopState::Hidden;
    }
}

impl Session {
    pub(crate) fn toggle_free_view(&mut self) {
        if self.view.is_free {
            return self.view.look_through_camera();
        }
        let free = self.view.free.clone();
        let free = free.unwrap_or_else(|| self.in_the_open(navigation::standing_back_from(&self.camera()), None));
        self.view.set_free(free);
    }

    pub(crate) fn toggle_both_views(&mut self) {
        let shows_both = !self.view.shows_both;
        if self.view.top().is_none() && self.view.is_free != shows_both {
            self.toggle_free_view();
        }
        self.view.shows_both = shows_both;
    }

    /// The part of the scenery that the viewport leaves out.
    pub(crate) fn shown_cutaway(&self) -> Option<Cutaway> {
        match self.view.top() {
            Some(top) => Some(Cutaway { point: Vec3::Y * top.ceiling, normal: Vec3::Y, floor: f32::MIN }),
            None => self.player.cutaway(&self.moment()),
        }
    }

    /// A free view of the same target that no wall or ceiling hides. It goes round, and failing that comes in and widens.
    ///
    /// `subject` is the box round any part of the scenery that is looked at, which does not hide itself.
    pub(crate) fn in_the_open(&self, view: Camera, subject: Option<Bounds>) -> Camera {
        let solids = self.player.solids(&self.moment());
        let (back, distance) = (view.position - view.target).normalize_and_length();
        let lowered = back.with_y(back.y.min(0.15)).normalize_or(Vec3::Z);
        let mut best = back;
        let mut most_room = 0.0;
        for degrees in TURNS {
            for direction in [back, lowered].map(|way| Quat::from_rotation_y(degrees.to_radians()) * way) {
                let inside =
                    subject.map_or(0.0, |subject| (subject.grown(0.1).size() / direction.abs()).min_element() / 2.0);
                let inside = inside.min(distance);
                let room = inside + room_along(&solids, view.target + direction * inside, direction, distance - inside);
                // A little more room is not worth losing the artist's angle for.
                if room > 1.25 * most_room {
                    best = direction;
                    most_room = room;
                }
            }
        }
        if most_room == 0.0 || (best == back && most_room == distance) {
            return view;
        }
        let lens = (view.lens * most_room / distance).max(WIDEST_LENS.min(view.lens));
        Camera { position: view.target + best * most_room, lens, ..view }
    }
}

/// How far a camera can stand back from a point, up to `reach`. Props do not count, as the point may be inside one.
fn room_along(solids: &Solids, from: Vec3, direction: Vec3, reach: f32) -> f32 {
    let is_a_prop = |owner| matches!(owner, Owner::Prop(_));
    let wall = solids.obstruction(from, from + direction * (reach + WALL_ROOM), is_a_prop);
    wall.map_or(reach, |wall| (wall.distance - WALL_ROOM).max(0.0))
}
