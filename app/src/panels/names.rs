//! What things are called, and their icons, wherever they are shown.

use koma_core::document::{Actor, Cut, Ease, Group, Id, Item, MotionSource, TrackId};
use koma_core::motion::can_play;

use crate::editor::session::Session;
use crate::ui::{fill, icon, tr};

pub(super) fn item_icon(item: &Item) -> &'static str {
    match item {
        Item::Character(_) => icon::USER_SQUARE,
        Item::Motion(_) | Item::Clip(..) => icon::PERSON_SIMPLE_RUN,
        Item::Subtitles => icon::SUBTITLES,
        Item::Look(_) => icon::SPARKLE,
        Item::Matcap => icon::SPHERE,
        Item::Post => icon::APERTURE,
        Item::Set => icon::MOUNTAINS,
        Item::Camera => icon::VIDEO_CAMERA,
        Item::Light => icon::SUN,
        Item::Actor(_) => icon::USER,
        Item::Cut(_) => icon::FILM_STRIP,
        Item::Line(..) => icon::CHAT_TEXT,
        Item::Keys(..) => icon::DIAMOND,
        _ => icon::FILM_SLATE,
    }
}

pub(super) fn item_name(session: &Session, item: &Item) -> String {
    let (project, scene) = (session.project(), session.scene());
    let name = match item {
        Item::Character(id) => project.character(*id).map(|character| character.name.clone()),
        Item::Motion(id) => project.motion(*id).map(|motion| motion.name.clone()),
        Item::Subtitles => Some(tr("Subtitles")),
        Item::Look(id) => project.look(*id).map(|look| look.name.clone()),
        Item::Matcap => Some(tr("Character light")),
        Item::Post => Some(tr("Post effects")),
        Item::Set => Some(tr("Sky and ground")),
        Item::Camera => Some(tr("Camera")),
        Item::Light => Some(tr("Light")),
        Item::Actor(id) => scene.actor(*id).map(|actor| actor.name.clone()),
        Item::Cut(id) => Some(cut_name(session, *id)),
        Item::Clip(cut, id) => {
            scene.cut(*cut).and_then(|cut| cut.clip(*id)).map(|(actor, clip)| motion_name(session, actor, &clip.source))
        }
        Item::Line(..) => Some(tr("Line")),
        Item::Keys(..) => Some(tr("Key")),
        _ => Some(scene.name.clone()),
    };
    name.filter(|name| !name.trim().is_empty()).unwrap_or_else(|| tr("Unnamed"))
}

pub(super) fn cut_name(session: &Session, cut: Id<Cut>) -> String {
    fill("Cut {0}", &[&(session.scene().cut_index(cut).unwrap_or(0) + 1)])
}

pub(super) fn motion_name(session: &Session, actor: Id<Actor>, source: &MotionSource) -> String {
    let name = match source {
        MotionSource::Builtin(name) => {
            koma_assets::MOTIONS.iter().find(|motion| motion.name == name).map(|motion| tr(motion.label))
        }
        MotionSource::Imported(id) => session.project().motion(*id).map(|motion| motion.name.clone()),
        MotionSource::Own(index) => session.model_of(actor).map(|model| model.clip_name(*index)),
        _ => None,
    };
    name.unwrap_or_else(|| tr("Missing motion"))
}

/// The motions that an actor can play, with their names.
pub(super) fn motions_for(session: &Session, actor: Id<Actor>) -> Vec<(MotionSource, String)> {
    let Some(model) = session.model_of(actor) else { return Vec::new() };
    let imported = session.project().motions.iter().map(|motion| MotionSource::Imported(motion.id));
    let builtin = koma_assets::MOTIONS.iter().map(|motion| MotionSource::Builtin(motion.name.into()));
    let fits = |source: &MotionSource| {
        session.library().clip(session.project(), source, &model).is_some_and(|(own, _)| can_play(&model, &own))
    };
    let sources = imported.chain((0..model.clips.len()).map(MotionSource::Own)).chain(builtin).filter(fits);
    sources.map(|source| (source.clone(), motion_name(session, actor, &source))).collect()
}

/// VRM's presets in plain words; any other expression keeps its author's name.
pub(super) fn expression_name(name: &str) -> String {
    tr(match name {
        "neutral" => "Neutral",
        "happy" => "Happy",
        "angry" => "Angry",
        "sad" => "Sad",
        "relaxed" => "Relaxed",
        "surprised" => "Surprised",
        "aa" => "Mouth A",
        "ih" => "Mouth I",
        "ou" => "Mouth U",
        "ee" => "Mouth E",
        "oh" => "Mouth O",
        "blink" => "Blink",
        "blinkLeft" => "Wink left",
        "blinkRight" => "Wink right",
        "lookUp" => "Look up",
        "lookDown" => "Look down",
        "lookLeft" => "Look left",
        "lookRight" => "Look right",
        other => return other.into(),
    })
}

pub(super) fn track_name(session: &Session, track: &TrackId) -> String {
    match track.group {
        Group::Face(_) => expression_name(&track.name),
        Group::Looks(_) => {
            let look = session.project().all_looks().find(|(name, _)| *name == track.name);
            tr(look.map_or("Removed look", |(_, look)| &look.name))
        }
        _ => tr(track.field().label),
    }
}

pub(super) fn ease_name(ease: Ease) -> String {
    tr(match ease {
        Ease::Linear => "Linear",
        Ease::Hold => "Hold",
        _ => "Smooth",
    })
}
