//! What things are called, and their icons, wherever they are shown.

use koma_core::animation::can_play;
use koma_core::animation::face::Coverage;
use koma_core::base::Loaded;
use koma_core::document::{
    Actor, Clip, ClipId, ClipKind, Cut, Destination, Ease, FaceTrack, Framing, Freshness, Group, Id, Item, MarkKind,
    MotionLayer, MotionSource, ShotKind, SpeedRamp, TrackId, TransitionStyle,
};
use koma_core::model::{Licence, Model, Side};

use super::{Session, messages, node_text};
use crate::ui::bone_names::bone_name;
use crate::ui::clip_style::ClipStyle;
use crate::ui::strings::{BuiltIn, asset_name};
use crate::ui::{common, fields, icon, tr};

pub(crate) fn item_icon(item: &Item) -> &'static str {
    match item {
        Item::Character(_) => icon::USER_SQUARE,
        Item::Motion(_) => icon::PERSON_SIMPLE_RUN,
        Item::Subtitles => icon::SUBTITLES,
        Item::Look(_) => icon::SPARKLE,
        Item::Matcap => icon::SPHERE,
        Item::Post => icon::APERTURE,
        Item::Set | Item::Variant(_) | Item::SetLayout(_) => icon::MOUNTAINS,
        Item::SetNode(_) => icon::CUBE_TRANSPARENT,
        Item::Mark(_) => icon::MAP_PIN,
        Item::Group(_) => icon::BOUNDING_BOX,
        Item::Effect(_) => icon::FIRE,
        Item::Emitter(..) => icon::DROP,
        Item::Camera => icon::VIDEO_CAMERA,
        Item::Light => icon::SUN,
        Item::Wind => icon::WIND,
        Item::Actor(_) => icon::USER,
        Item::Gaze(_) => icon::EYE,
        Item::Bone(..) | Item::Skeleton(_) => icon::BONE,
        Item::Pose(_) => icon::PERSON_ARMS_SPREAD,
        Item::Expression(_) | Item::FaceMap(_) => icon::SMILEY,
        Item::Cut(_) => icon::FILM_STRIP,
        Item::Keys(..) => icon::DIAMOND,
        Item::Music(_) => ClipStyle::music().icon,
        Item::Clip(_, id) => ClipStyle::of(id.kind()).icon,
        Item::Tree(_) => icon::TREE_STRUCTURE,
        Item::BoardKey(..) => icon::KEY,
        Item::Sensor(..) => icon::BROADCAST,
        Item::Declared(_) => icon::PUZZLE_PIECE,
        _ => icon::FILM_SLATE,
    }
}

/// An item's icon, telling a prop from an actor, and one kind of node from another.
pub(crate) fn icon_in_scene(session: &Session, item: &Item) -> &'static str {
    let behaviors = &session.project().behaviors;
    if let Item::Node(tree, id) = item
        && let Some(node) = behaviors.tree(*tree).and_then(|tree| tree.node(*id))
    {
        return node_text::node_icon(behaviors, node);
    }
    if let Item::Mark(name) = item
        && let Some(mark) = session.mark(name)
    {
        return mark_icon(mark.kind);
    }
    match if let Item::Actor(id) = item { session.scene().actor(*id) } else { None } {
        Some(actor) if actor.crowd.is_some() => icon::USERS_FOUR,
        Some(actor) if actor.is_prop => icon::CUBE,
        _ => item_icon(item),
    }
}

pub(crate) fn item_name(session: &Session, item: &Item) -> String {
    let project = session.project();
    let scene = session.scene();
    let name = match item {
        Item::Character(id) => project.character(*id).map(|character| character.name.clone()),
        Item::Motion(id) => project.motion(*id).map(|motion| motion.name.clone()),
        Item::Subtitles => Some(tr!("dialogue-style")),
        Item::Look(id) => project.look(*id).map(|look| look.name.clone()),
        Item::Matcap => Some(tr!("character-light")),
        Item::Post => Some(tr!("post-effects")),
        Item::Set | Item::SetLayout(_) => Some(tr!("set-and-sky")),
        Item::SetNode(key) => Some(key.clone()),
        Item::Mark(name) => Some(BuiltIn::Mark.name(name)),
        Item::Group(id) => scene.group(*id).map(|group| group.name.clone()),
        Item::Variant(index) => scene.variants.get(*index).map(|variant| variant.name.clone()),
        Item::Effect(id) => project.effect(*id).map(|effect| BuiltIn::Effect.name(&effect.name)),
        Item::Emitter(id, index) => {
            project.effect(*id).and_then(|effect| effect.parts.get(*index)).map(|part| part.name.clone())
        }
        Item::Clip(_, ClipId::Effect(_)) => {
            scene.clip(item).and_then(Clip::name).map(|effect| BuiltIn::Effect.name(&effect))
        }
        Item::Camera => Some(tr!("camera")),
        Item::Light => Some(tr!("light")),
        Item::Wind => Some(tr!("wind")),
        Item::Actor(id) => Some(scene.actor(*id).map_or_else(|| tr!("removed-actor"), |actor| actor.name.clone())),
        Item::Gaze(id) => scene.actor(*id).map(|actor| tr(messages::gaze_of_actor(&actor.name))),
        Item::Bone(_, key) => Some(bone_name(key)),
        Item::Skeleton(file) => Some(tr(messages::bones_of_file(&file.short_name()))),
        Item::Pose(id) => project.pose(*id).map(|pose| pose.name.clone()),
        Item::Expression(id) => project.expression(*id).map(|expression| expression.name.clone()),
        Item::FaceMap(id) => project.character(*id).map(|character| tr(messages::face_map_of_name(&character.name))),
        Item::Cut(id) => Some(cut_name(session, *id)),
        Item::Clip(cut, ClipId::Motion(id)) => scene
            .cut(*cut)
            .and_then(|cut| cut.motion_clip(*id))
            .map(|(actor, clip)| motion_name(session, actor, &clip.source)),
        Item::Tree(_) | Item::Node(..) | Item::BoardKey(..) | Item::Sensor(..) | Item::Declared(_) => {
            node_text::item_name(&project.behaviors, item)
        }
        Item::Clip(cut, ClipId::Walk(id)) => {
            scene.cut(*cut).and_then(|cut| cut.find(*id)).map(|walk| session.walk_name(walk))
        }
        Item::Clip(_, ClipId::Ramp(_)) => scene.clip(item).and_then(|clip| clip.downcast()).map(ramp_name),
        Item::Clip(_, ClipId::Hold(_)) => Some(tr(ClipKind::Hold.info().label)),
        Item::Clip(cut, ClipId::Action(id)) => {
            scene.cut(*cut).and_then(|cut| cut.find(*id)).map(|action| session.action_name(action))
        }
        Item::Clip(cut, ClipId::Pin(id)) => {
            scene.cut(*cut).and_then(|cut| cut.find(*id)).map(|pin| session.pin_name(pin))
        }
        Item::Clip(_, ClipId::Line(_)) => Some(tr!("review-dialog-line")),
        Item::Keys(..) => Some(tr!("key")),
        Item::Clip(..) | Item::Music(_) => scene.clip(item).and_then(Clip::name),
        _ => Some(scene.name.clone()),
    };
    name.filter(|name| !name.trim().is_empty()).unwrap_or_else(|| tr!("unnamed"))
}

fn ramp_name(ramp: &SpeedRamp) -> String {
    let percent = (ramp.speed * 100.0).round() as usize;
    match percent {
        0 => tr!("hit-stop"),
        1..100 => tr(messages::slow_motion_percent(percent)),
        _ => tr(messages::speed_percent(percent)),
    }
}

pub(crate) fn mark_icon(kind: MarkKind) -> &'static str {
    match kind {
        MarkKind::Seat => icon::CHAIR,
        MarkKind::Door => icon::DOOR,
        MarkKind::Interest => icon::STAR,
        _ => icon::MAP_PIN,
    }
}

pub(crate) fn cut_name(session: &Session, cut: Id<Cut>) -> String {
    tr(common::cut_number(session.player().index_of(cut).unwrap_or(0) + 1))
}

pub(crate) fn motion_name(session: &Session, actor: Id<Actor>, source: &MotionSource) -> String {
    source_name(session, session.model_of(actor).as_deref(), source)
}

/// `model` is that of whoever plays it.
pub(crate) fn source_name(session: &Session, model: Option<&Model>, source: &MotionSource) -> String {
    let name = match source {
        MotionSource::Builtin(name) => koma_assets::MOTIONS.iter().find(|motion| motion.name == name).map(asset_name),
        MotionSource::Imported(id) => session.project().motion(*id).map(|motion| motion.name.clone()),
        MotionSource::Own(index) => model.map(|model| model.clip_name(*index)),
        MotionSource::Nothing => Some(tr!("no-motion")),
    };
    name.unwrap_or_else(|| tr!("missing-motion"))
}

/// The motions that an actor can play, with their names.
pub(crate) fn motions_for(session: &Session, actor: Id<Actor>) -> Vec<(MotionSource, String)> {
    session.model_of(actor).map(|model| motions_of(session, &model)).unwrap_or_default()
}

pub(crate) fn motions_of(session: &Session, model: &Loaded<Model>) -> Vec<(MotionSource, String)> {
    let imported = session.project().motions.iter().map(|motion| MotionSource::Imported(motion.id));
    let builtin = koma_assets::MOTIONS.iter().map(|motion| MotionSource::Builtin(motion.name.into()));
    let mut clips = Vec::new();
    // A model's own clips may have been imported for the others too.
    let fits = |source: &MotionSource| {
        let clip = session.library().clip(session.project(), source, model).filter(|clip| !clips.contains(clip));
        let Some(clip) = clip.filter(|(source, _)| can_play(model, source)) else { return false };
        clips.push(clip);
        true
    };
    let sources = imported.chain((0..model.clips.len()).map(MotionSource::Own)).chain(builtin).filter(fits);
    sources.map(|source| (source.clone(), source_name(session, Some(model), &source))).collect()
}

pub(crate) fn layer_name(layer: MotionLayer) -> String {
    let mask = tr(layer.mask.label());
    if layer.additive { tr(messages::mask_added(&mask)) } else { mask }
}

/// `track` is the name of one of an actor's expression tracks.
pub(crate) fn face_track_name(session: &Session, track: &str) -> String {
    let (name, detail) = match FaceTrack::from(track) {
        FaceTrack::Expression(name, part) => {
            let known = session.project().all_expressions().find(|(track, _)| *track == name);
            (
                known.map_or(name, |(_, expression)| BuiltIn::Expression.name(&expression.name)),
                part.map(|part| part.label()),
            )
        }
        FaceTrack::Channel(channel, side) => {
            (tr(channel.label()), side.map(|side| if side == Side::Left { label!("left") } else { label!("right") }))
        }
        FaceTrack::Own(name) => (name, Some(label!("models-own"))),
        FaceTrack::Morph(name) => (name, None),
    };
    detail.map_or_else(|| name.clone(), |detail| format!("{name}, {}", tr(detail).to_lowercase()))
}

pub(crate) fn coverage_name(coverage: Coverage) -> String {
    match coverage {
        Coverage::Mapped => tr!("mapped"),
        Coverage::ByPreset => tr!("by-the-nearest-preset"),
        Coverage::By(other) => tr(messages::played_by_channel(&tr(other.label()))),
        _ => tr!("not-mapped"),
    }
}

pub(crate) fn track_name(session: &Session, track: &TrackId) -> String {
    match track.group {
        Group::Face(_) => face_track_name(session, &track.name),
        Group::Pose(_) => bone_name(&track.name),
        Group::BoneScales(_) => tr(messages::track_of_node(&bone_name(&track.name), &tr(track.field().label))),
        Group::Looks(_) => {
            let look = session.project().all_looks().find(|(name, _)| *name == track.name);
            look.map_or_else(|| tr!("removed-look"), |(_, look)| BuiltIn::Look.name(&look.name))
        }
        group if Group::OF_NODES.contains(&group) => tr(messages::track_of_node(&track.name, &tr(track.field().label))),
        _ => tr(track.field().label),
    }
}

pub(crate) fn ease_name(ease: Ease) -> String {
    tr(Ease::PRESETS.iter().find(|(_, preset)| *preset == ease).map_or(label!("custom-curve"), |(name, _)| *name))
}

/// A shot by intent in a few words. `None` for a camera that is placed by hand.
pub(crate) fn shot_name(session: &Session, framing: &Framing) -> Option<String> {
    let [subject, partner] = [framing.subject, framing.partner]
        .map(|actor| actor.map_or_else(|| tr!("nobody"), |id| item_name(session, &Item::Actor(id))));
    let size = tr(framing.size.label());
    Some(match framing.kind {
        ShotKind::Single => format!("{size}: {subject}"),
        ShotKind::OverShoulder => tr(messages::subject_past_partner(&subject, &partner)),
        ShotKind::TwoShot => tr(messages::shot_of_two(&subject, &partner)),
        ShotKind::PointOfView => tr(messages::partner_sees_subject(&subject, &partner)),
        ShotKind::Group => format!("{size}: {}", tr!("everyone")),
        _ => return None,
    })
}

/// The languages that are offered for translations. A project file may use any other code too.
pub(crate) const LANGUAGES: [(&str, &str); 10] = [
    ("en", "English"),
    ("ja", "日本語"),
    ("ko", "한국어"),
    ("zh", "中文"),
    ("zh-CN", "简体中文"),
    ("zh-TW", "繁體中文"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pt", "Português"),
];

/// Empty for work that fits its words.
pub(crate) fn freshness_name(freshness: Freshness) -> String {
    match freshness {
        Freshness::Current => String::new(),
        Freshness::Unconfirmed => tr!("unconfirmed"),
        Freshness::OutOfDate => tr!("out-of-date"),
    }
}

pub(crate) fn language_name(code: &str) -> String {
    LANGUAGES.iter().find(|(known, _)| *known == code).map_or(code, |(_, name)| name).into()
}

pub(crate) fn motion_options(session: &Session, actor: Id<Actor>) -> Vec<(MotionSource, String)> {
    let mut options = motions_for(session, actor);
    options.push((MotionSource::Nothing, motion_name(session, actor, &MotionSource::Nothing)));
    options
}

/// What sets a cut apart, as icons with their words.
pub(crate) fn cut_badges(session: &Session, cut: &Cut) -> Vec<(&'static str, String)> {
    let place = |then: Destination| fields::destination_name(session.scene(), then);
    let jumps = cut
        .destinations()
        .filter(|destination| *destination != Destination::Onward)
        .map(|destination| (icon::ARROW_BEND_DOWN_RIGHT, place(destination)));
    let marks = [
        (cut.transition.style != TransitionStyle::Cut)
            .then(|| (icon::INTERSECT_SQUARE, tr(cut.transition.style.label()))),
        (!cut.takes.is_empty())
            .then(|| (icon::CARDS, tr(messages::take_number_of_count(cut.take + 1, cut.takes.len() + 1)))),
        (!cut.condition.trim().is_empty()).then(|| (icon::QUESTION, tr(messages::only_if_condition(&cut.condition)))),
    ];
    marks.into_iter().flatten().chain(jumps).collect()
}

/// What most decides whether a scene may be published.
pub(crate) fn licence_summary(licence: &Licence) -> String {
    let authors =
        if licence.authors.is_empty() { String::new() } else { tr(messages::by_authors(&licence.authors.join(", "))) };
    let decisive = licence.decisive_terms();
    let terms: String =
        decisive.map(|(subject, rule)| format!(" {}: {}.", tr(subject), tr(rule).to_lowercase())).collect();
    format!("{authors}{}.{terms}", licence.name.as_ref().map(tr).unwrap_or_default())
}
