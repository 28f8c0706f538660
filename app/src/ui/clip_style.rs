//! How each kind of clip looks, wherever it is shown.

use egui::Color32;
use koma_core::document::ClipKind;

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
