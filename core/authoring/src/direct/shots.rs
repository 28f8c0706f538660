//! Gives a cut a shot by intent, from a side that is clear.

use easy_ext::ext;
use glam::Vec3;
use koma_core::camera::subject_bounds;
use koma_core::document::{Cut, Fields, Framing, Group, ShotSize, Track};
use koma_core::frame::Figure;
use koma_core::play::{Moment, Player};

/// Gives a cut a shot by intent.
#[ext(CutFraming)]
pub impl Cut {
    /// Gives the whole cut a shot by intent, with the lens that suits its size. Its moves and its roll stay.
    fn set_framing(&mut self, framing: &Framing) {
        for name in ["position", "target", "lens"] {
            self.edit_track(&Group::Camera.track(name), |track| track.unset());
        }
        self.clear(Group::Framing);
        // Every field is set, so that changing an earlier cut leaves this shot alone.
        for (name, value) in Framing::FIELDS.iter().filter_map(|field| Some((field.name, framing.get(field.name)?))) {
            self.set_value(&Group::Framing.track(name), 0, value);
        }
        self.camera.lens = Track::Fixed(framing.size.lens());
    }
}

/// The side, in degrees, nearest to a framing's own from which nobody else covers its subject's face; or else the one
/// that is covered least. It turns further the same way first, which keeps to that side of the line.
pub fn clear_side(player: &Player, moment: &Moment, framing: &Framing) -> f32 {
    const TURNS: [f32; 7] = [0.0, 12.0, 24.0, 36.0, 48.0, -46.0, -70.0];
    let state = player.state(moment);
    let aspect = player.scene().aspect();
    let actors = player
        .scene()
        .actors
        .iter()
        .filter(|actor| state.actor(actor.id).place.visible && state.actor(actor.id).attachment.holder.is_none());
    let (subject, others): (Vec<Figure>, Vec<Figure>) = actors
        .filter_map(|actor| player.pure_figure(moment, actor.id))
        .partition(|figure| figure.actor == framing.subject);
    let Some(head) = subject.first().map(|figure| subject_bounds(ShotSize::CloseUp, figure)) else {
        return framing.side;
    };
    let covered = |side: f32| {
        let view = player.camera_for(moment, &Framing { side, ..framing.clone() }).view();
        let grid = [-0.35, 0.0, 0.35].into_iter().flat_map(|x| [-0.45, -0.15, 0.15].map(|y| Vec3::new(x, y, 0.0)));
        let points = grid
            .map(|offset| head.center() + view.rotation * offset * head.size().y)
            .filter(|point| view.project(*point, aspect).is_some());
        let is_hidden = |point: &Vec3| {
            let ray = (*point - view.eye).normalize_or(Vec3::NEG_Z);
            let distance = point.distance(view.eye);
            let is_near = |figure: &&Figure| {
                figure.bounds().center().distance(*point) < distance + figure.bounds().size().length()
            };
            others.iter().filter(is_near).any(|figure| figure.hit(view.eye, ray).is_some_and(|reach| reach < distance))
        };
        points.filter(is_hidden).count()
    };
    let mut best_side = framing.side;
    let mut least_covered = usize::MAX;
    for side in TURNS.map(|turn| framing.side + turn * framing.side.signum()) {
        let count = covered(side);
        if count < least_covered {
            best_side = side;
            least_covered = count;
        }
        if least_covered == 0 {
            break;
        }
    }
    best_side
}
