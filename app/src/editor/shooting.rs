//! Commands that place and move the camera, and send actors across the stage.

use glam::{Vec2, Vec3};
use koma_authoring::direct::{self, CameraMove, Gait};
use koma_authoring::prelude::*;
use koma_core::camera;
use koma_core::document::{Actor, AnyTrack, Camera, Framing, Id, Item, ShotKind, ShotSize, Target, Track};

use super::Editor;
use super::notices::Notice;
use crate::ui::tr;

impl Editor {
    /// Who the subject is with: whom they look at, or else who last spoke, or else the nearest.
    pub(crate) fn partner(&self) -> Option<Id<Actor>> {
        let (subject, state, scene, player) =
            (self.subject()?, self.session.state(), self.session.scene(), self.session.unmuted_player());
        let is_other = |id: &Id<Actor>| {
            *id != subject && scene.actor(*id).is_some_and(|own| !own.is_prop) && state.actor(*id).place.visible
        };
        let watched = if let Target::Actor(other) = state.actor(subject).gaze.target { Some(other) } else { None };
        let earlier = &scene.cuts[..=scene.cut_index(self.session.here().0)?];
        let speakers = earlier.iter().flat_map(|cut| &cut.lines).rev().filter_map(|line| line.speaker);
        watched.into_iter().chain(speakers).find(is_other).or_else(|| {
            let place = |id: Id<Actor>| player.position(&self.session.moment(), id).unwrap_or_default();
            let (own, others) = (place(subject), scene.actors.iter().map(|actor| actor.id).filter(is_other));
            others.map(|id| (place(id).distance(own), id)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
        })
    }

    /// The camera before its moves, if its shot is by intent.
    pub(crate) fn solved_camera(&self) -> Option<Camera> {
        (self.session.state().framing.kind != ShotKind::Free)
            .then(|| self.session.unmuted_player().placed_camera(&self.session.moment()))
    }

    pub(crate) fn set_camera(&mut self, camera: Option<Camera>) {
        let (Some(camera), current, solved) = (camera, self.session.state().camera, self.solved_camera()) else {
            return;
        };
        // Auto-key starts a move from the camera as it was seen, which for a shot by intent no track holds yet.
        if let Some(solved) = solved.filter(|_| self.session.keys_itself) {
            let frame = self.session.here().1;
            self.edit_cut("Set camera", |cut| {
                cut.set_camera(0, &solved, &current);
                let anywhere = (f32::MIN, f32::MAX);
                [&mut cut.camera.position, &mut cut.camera.target].into_iter().for_each(|track| track.pin(0, anywhere));
                cut.set_camera(frame, &camera, &solved);
            });
        } else {
            self.session.edit_here("Set camera", None, |cut, frame| cut.set_camera(frame, &camera, &current));
        }
        if !self.viewport.shows_both {
            self.viewport.look_through_camera();
        }
    }

    /// Gives the cut a shot by intent. Where its camera is being keyed by hand, the shot becomes a key instead.
    pub(crate) fn shoot(&mut self, kind: ShotKind, size: ShotSize) {
        let (player, (cut, frame), subject) = (self.session.unmuted_player(), self.session.here(), self.subject());
        let is_keyed = player.scene().cut(cut).is_some_and(|own| !own.camera.position.keys().is_empty());
        let becomes_a_key = is_keyed || (self.session.keys_itself && frame > 0);
        let moment = player.moment_at(self.session.playhead() - i64::from(if becomes_a_key { 0 } else { frame }));
        // With no view of the artist's to go by, every shot is taken from the front of the stage, on one side of the line.
        let from = self.viewport.free_camera().map_or(Vec3::new(0.0, 0.05, 1.0), |free| free.position - free.target);
        let heading = |direction: Vec3| Vec2::new(direction.z, direction.x);
        let mut framing = Framing::default();
        (framing.kind, framing.size) = (kind, size);
        framing.subject = subject.filter(|_| kind != ShotKind::Group);
        framing.partner = self.partner().filter(|_| kind.has_partner());
        let figure = subject.and_then(|actor| player.pure_figure(&moment, actor));
        let (front, from) = match (kind, &figure) {
            (ShotKind::Group, _) => (Vec3::Z, from),
            (ShotKind::Single, Some(figure)) => {
                (figure.placement.transform_vector3(Vec3::Z).with_y(0.0), camera::three_quarter(figure, from))
            }
            _ => (Vec3::Z, Vec3::Z),
        };
        framing.side =
            heading(front).perp_dot(heading(from)).atan2(heading(front).dot(heading(from))).to_degrees().round() + 0.0;
        framing.height = from.normalize_or_zero().y.asin().to_degrees().round() + 0.0;
        if kind == ShotKind::Single {
            framing.side = direct::clear_side(&player, &moment, &framing);
        }
        if becomes_a_key {
            return self.set_camera(Some(player.camera_for(&moment, &framing)));
        }
        // One who has moved on by the playhead would be out of the picture.
        let [set_up, now] =
            [&moment, &self.session.moment()].map(|own| framing.subject.and_then(|actor| player.position(own, actor)));
        framing.follow = f32::from(set_up.zip(now).is_some_and(|(from, to)| from.distance(to) > 0.25));
        let has_focus = self.session.state().post.focus.is_some();
        self.edit_cut("Set shot", |cut| {
            cut.set_framing(&framing);
            if has_focus && cut.post.focus.keys().is_empty() {
                cut.post.focus = Track::Fixed(framing.subject);
            }
        });
        if !self.viewport.shows_both {
            self.viewport.look_through_camera();
        }
    }

    pub(super) fn move_camera(&mut self, kind: CameraMove) {
        let (frame, mut state, rate) = (self.session.here().1, self.session.state(), self.session.scene().rate);
        state.camera = self.session.camera();
        self.edit_cut("Add camera move", |cut| cut.add_move(kind, frame, &state, rate));
    }

    /// To the subject, or away from them if they are in focus.
    pub(super) fn rack_focus(&mut self) {
        let Some((subject, partner)) = self.subject().zip(self.partner()) else { return };
        self.move_camera(CameraMove::RackFocus(match self.session.state().post.focus {
            Some(focus) if focus == subject => [subject, partner],
            focus => [focus.unwrap_or(partner), subject],
        }));
    }

    pub(super) fn turn_to_partner(&mut self) {
        let (player, playhead, pair) =
            (self.session.unmuted_player(), self.session.playhead(), self.subject().zip(self.partner()));
        self.session.edit_scene("Turn", None, |scene| scene.turn_to(&player, playhead, pair?.0, pair?.1));
    }

    /// To the ground under the pointer, or else to where the artist clicks next. The playhead goes to the arrival, so that
    /// the next walk follows on.
    pub(crate) fn walk(&mut self, gait: Gait) {
        let (Some(actor), player, playhead) = (self.subject(), self.session.unmuted_player(), self.session.playhead())
        else {
            return;
        };
        let Some(goal) = self.viewport.pointed else { return self.viewport.sending = Some(gait) };
        let (cut, frame) = self.session.here();
        let arrival = self.session.edit_scene("Walk", None, |scene| {
            let clip = scene.walk_to(&player, playhead, actor, goal, gait)?;
            scene.cut(cut)?.clip(clip).map(|(_, own)| own.start + own.length - own.fade_out / 2)
        });
        match arrival {
            Some(arrival) => self.session.seek(playhead + i64::from(arrival - frame)),
            None => self.notify(Notice::new(
                tr("Nowhere to walk"),
                tr("The actor is there already, or is attached to another."),
            )),
        }
        self.session.select([Item::Actor(actor)]);
    }
}
