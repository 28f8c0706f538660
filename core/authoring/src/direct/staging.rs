//! Where a newly cast actor stands.

use easy_ext::ext;
use glam::{Affine3A, Vec3};
use koma_core::assets::Library;
use koma_core::base::rounded;
use koma_core::camera::frame_group;
use koma_core::document::{
    Actor, AssetPath, Camera, Character, Cut, Fields, Framing, Group, Id, Project, Scene, ShotKind, ShotSize, Track,
    Value,
};
use koma_core::model::Model;
use koma_core::play::Player;

use super::scenery::{FloorSpace, body_size};
use crate::edit::CutKeying;

/// How far the actors at the ends of the row turn towards the middle, in degrees.
const TURN_IN: f32 = 28.0;
/// The ground that a person takes up in a row, in metres.
pub(super) const PERSON_WIDTH: f32 = 0.95;

/// Casts a character in a scene under a name, which is numbered if another actor there has it.
///
/// Until the artist has placed an actor or the camera, everyone is staged in a row and the camera shows them
/// all. After that, nothing moves and the newcomer stands at the end of the row, as a model with no skeleton, which
/// is taken for a prop, always does.
pub fn add_actor(
    project: &mut Project,
    scene: Id<Scene>,
    character: Id<Character>,
    name: &str,
    library: &Library,
) -> Option<Id<Actor>> {
    let mut edited = project.scene(scene)?.clone();
    // Staging goes in the first cut that plays, so any disabled ones before it are set aside meanwhile.
    let disabled: Vec<_> = edited.cuts.drain(..edited.cuts.iter().position(|cut| !cut.disabled)?).collect();
    let first = edited.cuts.first()?.id;
    let (rows_untouched, camera_untouched) = {
        let mut placed = edited.clone();
        let mut framed = edited.clone();
        stand_in_a_row(project, &mut placed, library);
        show_everyone(project, &mut framed, library);
        let is_unset = edited.cuts[0].camera == Default::default() && !edited.cuts[0].sets_a_shot();
        (placed == edited, framed == edited || is_unset)
    };
    let player = Player::new(project, &edited, library);
    let row_end =
        player.frame(&player.moment_at(0)).shot.figures.iter().map(|figure| figure.bounds().max.x).reduce(f32::max);

    let name = free_name(&edited, name);
    let is_prop = library.character_model(project, Some(character)).is_some_and(|model| !model.has_skeleton());
    let actor = Actor { name, character: Some(character), is_prop, ..Actor::default() };
    let id = actor.id;
    let room = width(project, &actor, library);
    let body = body_size(project, &actor, library);
    edited.actors.push(actor);
    if rows_untouched && !is_prop && (camera_untouched || edited.actors.len() == 1) {
        stand_in_a_row(project, &mut edited, library);
    } else {
        let position = Vec3::X * rounded(row_end.unwrap_or(-room / 2.0) + room / 2.0);
        let moment = player.moment_at(0);
        let others: Vec<Vec3> =
            player.scene().actors.iter().filter_map(|other| player.position(&moment, other.id)).collect();
        let anchor = others.first().copied().unwrap_or_default();
        let position = FloorSpace::of(project, player.scene(), library).nearest(anchor, position, body, &others);
        edited.cut_mut(first)?.set_value(&Group::Place(id).track("position"), 0, Value::Vector(position));
    }
    if camera_untouched {
        show_everyone(project, &mut edited, library);
    }
    edited.cuts.splice(..0, disabled);
    *project.scene_mut(scene)? = edited;
    Some(id)
}

/// Places a cut's camera by hand.
#[ext(CutCamera)]
pub impl Cut {
    /// Places the whole camera by hand at a frame, in place of any shot by intent. `current` is the camera there now.
    fn set_camera(&mut self, frame: i32, camera: &Camera, current: &Camera) {
        self.clear(Group::Framing);
        let tidy = Camera {
            position: camera.position.map(rounded),
            target: camera.target.map(rounded),
            roll: rounded(camera.roll),
            lens: rounded(camera.lens),
        };
        self.set_fields(Group::Camera, frame, &tidy, current);
        // What happens to equal the previous cut's is set too, so that changing that cut leaves this shot alone.
        for (track, value) in
            Camera::FIELDS.iter().filter_map(|field| Some((Group::Camera.track(field.name), tidy.get(field.name)?)))
        {
            if self.track(&track).is_none() {
                self.set_value(&track, frame, value);
            }
        }
    }
}

fn free_name(scene: &Scene, name: &str) -> String {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| scene.actors.iter().all(|actor| actor.name != *name)).unwrap_or_default()
}

/// The ground that an actor takes up in a row, in metres.
pub(super) fn width(project: &Project, actor: &Actor, library: &Library) -> f32 {
    let measure = |model: &Model| {
        let size = model.bounds(&model.world_transforms(&model.rest_pose(), Affine3A::IDENTITY))?.size();
        // A humanoid rests with its arms out, but stands with them down.
        Some(if model.humanoid.is_some() { (0.55 * size.y).max(0.6 * size.x) } else { 1.2 * size.x })
    };
    library.character_model(project, actor.character).and_then(|model| measure(&model)).unwrap_or(PERSON_WIDTH)
}

fn stand_in_a_row(project: &Project, scene: &mut Scene, library: &Library) {
    let actors: Vec<Actor> = scene.actors.iter().filter(|actor| !actor.is_prop).cloned().collect();
    let widths: Vec<f32> = actors.iter().map(|actor| width(project, actor, library)).collect();
    let mut left = -widths.iter().sum::<f32>() / 2.0;
    let space = FloorSpace::of(project, scene, library);
    let mut taken = Vec::new();
    let middle = (widths.len() as f32 - 1.0) / 2.0;
    for (index, (actor, width)) in actors.iter().zip(widths).enumerate() {
        let turn = if middle > 0.0 { TURN_IN * (middle - index as f32) / middle } else { 0.0 };
        let place = &mut scene.cuts[0].actors.entry(actor.id).or_default().place;
        let in_row = Vec3::new(rounded(left + width / 2.0), 0.0, 0.0);
        let position = space.nearest(Vec3::ZERO, in_row, body_size(project, actor, library), &taken);
        taken.push(position);
        place.position = Track::Fixed(position);
        place.rotation = Track::Fixed(Vec3::new(0.0, rounded(turn), 0.0));
        left += width;
    }
}

fn show_everyone(project: &Project, scene: &mut Scene, library: &Library) {
    let player = Player::new(project, scene, library);
    let figures = player.frame(&player.moment_at(0)).shot.figures;
    if let Some(mut camera) = frame_group(&figures, Vec3::new(0.0, 0.08, 1.0), scene.aspect()) {
        // The built-in sets leave the front of the stage open, and others may have walls and furniture there.
        if scene.solid && matches!(scene.set.model, Some(AssetPath::File(_))) {
            let everyone = Framing { kind: ShotKind::Group, size: ShotSize::Full, height: 5.0, ..Framing::default() };
            camera = player.camera_for(&player.moment_at(0), &everyone);
        }
        scene.cuts[0].camera = Default::default();
        scene.cuts[0].set_camera(0, &camera, &Camera::default());
    }
}
