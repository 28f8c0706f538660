//! Ghosts of the selected actor before and after the playhead. They are painted over the picture, and are no part of a frame.

mod drawing;

use egui::{Align2, Color32, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2};
use koma_core::base::View;
use koma_core::document::{Actor, Id};
use koma_core::play::Player;

use self::drawing::Ghost;
use super::derived::Derived;
use super::messages;
use super::trails::{guided_actor, key_frames};
use crate::services::EditorContext;
use crate::services::jobs::JobKind;
use crate::session::Session;
use crate::ui::screen::Screen;
use crate::ui::{icon, theme, tr};

/// How strongly each ghost on one side shows, from the nearest outwards.
const STRENGTHS: [f32; 2] = [1.0, 0.5];
/// Seconds between ghosts where there are no keys.
const SPACING_SECONDS: f64 = 0.125;

#[derive(Clone, PartialEq)]
struct Settings {
    version: u64,
    actor: Id<Actor>,
    playhead: i64,
    /// The scene's frames before the playhead and after it, nearest first.
    frames: [Vec<i64>; 2],
    view: View,
    /// The picture's size in pixels.
    size: Vec2,
}

struct Skins {
    settings: Settings,
    /// With the part of the picture that it covers, from zero to one. `None` if no ghost is in sight.
    texture: Option<(TextureHandle, Rect)>,
}

#[derive(Default)]
pub(super) struct OnionSkins(Derived<Settings, Skins>);

impl OnionSkins {
    pub(super) fn poll(&mut self) {
        self.0.poll();
    }

    pub(super) fn show(&mut self, context: &mut EditorContext, ui: &Ui, screen: &Screen) {
        let session = &context.session;
        let Some(actor) = guided_actor(session).filter(|_| !session.is_playing()) else {
            *self = Self::default();
            return;
        };
        let settings = Settings {
            version: session.version(),
            actor,
            playhead: session.playhead(),
            frames: ghost_frames(session, actor),
            view: screen.view,
            size: screen.rect.size() * ui.pixels_per_point(),
        };
        self.0.want(settings, |settings| {
            let player = session.player();
            let egui = ui.ctx().clone();
            context.services.jobs.start(JobKind::OnionSkins, move |_| draw(&player, settings, &egui))
        });
        let Some(skins) = self.0.value().filter(|skins| skins.settings.actor == actor) else { return };
        if let Some((texture, part)) = &skins.texture {
            let [min, max] = [part.min, part.max].map(|corner| screen.rect.lerp_inside(corner.to_vec2()));
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter_at(screen.rect).image(texture.id(), Rect::from_min_max(min, max), whole, Color32::WHITE);
        }
        legend(ui, screen, &skins.settings.frames);
    }
}

/// The actor's neighbouring keys in the cut, or on a side that has none, frames at an even spacing.
fn ghost_frames(session: &Session, actor: Id<Actor>) -> [Vec<i64>; 2] {
    let playhead = session.playhead();
    let player = session.player();
    let cut = player.frames_of(player.index_at(playhead));
    let keys = key_frames(session, actor);
    let spacing = i64::from(session.scene().rate.frames_in(SPACING_SECONDS).max(1));
    [-1, 1].map(|direction: i64| {
        let mut frames: Vec<i64> = keys.iter().copied().filter(|key| (key - playhead).signum() == direction).collect();
        frames.sort_by_key(|key| key.abs_diff(playhead));
        if frames.is_empty() {
            let spaced = (1..=STRENGTHS.len() as i64).map(|step| playhead + direction * step * spacing);
            frames.extend(spaced.filter(|frame| cut.contains(frame)));
        }
        frames.truncate(STRENGTHS.len());
        frames
    })
}

fn draw(player: &Player, settings: Settings, egui: &egui::Context) -> Skins {
    let figure_on = |frame: i64| player.sketch_of(&player.moment_at(frame), settings.actor, true);
    let mut ghosts = Vec::new();
    for (step, strength) in STRENGTHS.into_iter().enumerate().rev() {
        for (frames, color) in settings.frames.iter().zip(theme::BEFORE_AND_AFTER) {
            let figure = frames.get(step).and_then(|frame| figure_on(*frame));
            ghosts.extend(figure.map(|figure| Ghost { figure, color: color.gamma_multiply(strength) }));
        }
    }
    let drawn = drawing::draw(&ghosts, figure_on(settings.playhead).as_ref(), &settings.view, settings.size);
    let texture = drawn.map(|(image, part)| (egui.load_texture("onion skins", image, TextureOptions::LINEAR), part));
    Skins { settings, texture }
}

/// Says which frames the ghosts are of, in their colours.
fn legend(ui: &Ui, screen: &Screen, frames: &[Vec<i64>; 2]) {
    let painter = ui.painter_at(screen.rect);
    let mut place = screen.rect.left_bottom() + vec2(16.0, -20.0);
    for (side, (frames, color)) in frames.iter().zip(theme::BEFORE_AND_AFTER).enumerate() {
        if frames.is_empty() {
            continue;
        }
        let mut frames = frames.clone();
        frames.sort_unstable();
        let list = frames.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        let words = tr(if side == 0 { messages::ghosts_before(&list) } else { messages::ghosts_after(&list) });
        let text = painter.layout_no_wrap(words.clone(), theme::small_font(), theme::text_strong());
        let rect = Align2::LEFT_CENTER.anchor_size(place, text.size() + vec2(17.0, 0.0));
        painter.rect_filled(rect.expand2(vec2(7.0, 4.0)), theme::RADIUS, theme::scrim());
        painter.text(rect.left_center(), Align2::LEFT_CENTER, icon::GHOST, theme::icon_font(13.0, true), color);
        painter.galley(rect.min + vec2(17.0, 0.0), text, theme::text_strong());
        ui.interact(rect, ui.id().with(("ghosts", side)), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, &words));
        place.x = rect.right() + 18.0;
    }
}
