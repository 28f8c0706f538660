//! How each kind of clip looks, wherever it is shown.

use egui::Color32;
use koma_core::document::{ActionKind, ClipKind};

use super::{icon, theme};

#[derive(Clone, Copy)]
pub(crate) struct ClipStyle {
    pub(crate) icon: &'static str,
    pub(crate) color: Color32,
}

impl ClipStyle {
    pub(crate) fn of(kind: ClipKind) -> Self {
        let (icon, color) = match kind {
            ClipKind::Motion => (icon::PERSON_SIMPLE_RUN, theme::motion_clip()),
            ClipKind::Walk => (icon::FOOTPRINTS, theme::motion_clip()),
            ClipKind::Action => (icon::HAND_GRABBING, theme::motion_clip()),
            ClipKind::Pin => (icon::PUSH_PIN, theme::motion_clip()),
            ClipKind::Effect => (icon::FIRE, theme::effect_clip()),
            ClipKind::Ramp => (icon::GAUGE, theme::layer_clip()),
            ClipKind::Hold => (icon::PAUSE, theme::shot_clip()),
            ClipKind::Sound => (icon::WAVEFORM, theme::sound_clip()),
            ClipKind::Overlay => (icon::TEXT_T, theme::title_clip()),
            ClipKind::Event => (icon::LIGHTNING, theme::event()),
            ClipKind::Marker => (icon::FLAG, theme::marker()),
            ClipKind::Line => (icon::CHAT_TEXT, theme::line_clip()),
        };
        Self { icon, color }
    }

    pub(crate) fn music() -> Self {
        Self { icon: icon::MUSIC_NOTES, ..Self::of(ClipKind::Sound) }
    }
}

pub(crate) fn action_icon(kind: ActionKind) -> &'static str {
    use ActionKind::*;
    match kind {
        Sit => icon::CHAIR,
        StandUp => icon::PERSON,
        PickUp => icon::HAND_WITHDRAW,
        PutDown => icon::HAND_DEPOSIT,
        HandOver => icon::HAND_ARROW_UP,
        Slide => icon::HAND_SWIPE_RIGHT,
        Drink => icon::BEER_STEIN,
        Eat => icon::FORK_KNIFE,
        Read => icon::BOOK_OPEN,
        Open => icon::DOOR_OPEN,
        Close => icon::DOOR,
        Point => icon::HAND_POINTING,
        Touch | Pat => icon::HAND_PALM,
        Grab => icon::HAND_GRABBING,
        ShakeHands | HoldHands => icon::HANDSHAKE,
        Hug => icon::HEART,
        Punch => icon::HAND_FIST,
        Kick => icon::BOOT,
        Slap => icon::HAND_WAVING,
        Slash => icon::SWORD,
    }
}
