//! One character, live: click clips to move between them, and see what the blend is made of. Nothing here is saved.

mod controls;
mod stage;

use std::collections::BTreeMap;
use std::time::Duration;

use egui::{Rect, Ui, UiBuilder};
use glam::Vec3;
use koma_core::document::{Camera, Character, Id, Item, MotionClip, MotionLayer};
use koma_core::look::{Style, Stylist};
use koma_core::motion::{Controller, Rig};

use crate::editor::session::Session;
use crate::editor::{Command, Editor};
use crate::ui::buttons::Emphasis;
use crate::ui::{icon, rows, theme, tr};

/// Seconds. A longer gap between two frames of the interface means that the panel was hidden.
const LONGEST_STEP: f64 = 0.25;

#[derive(Clone, Copy, Default, PartialEq)]
enum Watching {
    #[default]
    Nothing,
    /// A handle that can be dragged.
    Target,
    Pointer,
    Camera,
}

#[derive(Default)]
pub(crate) struct Preview {
    live: Option<Live>,
    /// The selection that was last followed to its character.
    followed: Option<Item>,
    character: Option<Id<Character>>,
    /// What the next clip will be played with. `None` until the panel is first shown.
    options: Option<MotionClip>,
    search: String,
    watching: Watching,
    is_paused: bool,
    shows_skeleton: bool,
    shows_limits: bool,
}

struct Live {
    controller: Controller,
    style: Style,
    /// The session's version that these were made from.
    version: u64,
    /// The clip last started on each layer, and whether the layer is on.
    layers: BTreeMap<MotionLayer, (MotionClip, bool)>,
    latest: Option<MotionClip>,
    /// Both are counted from the character's feet, so that they travel along.
    camera: Option<Camera>,
    target: Option<Vec3>,
    /// By egui's clock.
    clock: f64,
}

impl Preview {
    pub(crate) fn controller(&self) -> Option<&Controller> {
        self.live.as_ref().map(|live| &live.controller)
    }

    /// Follows the selection to a character, and any edit of it.
    fn keep_current(&mut self, session: &Session, now: f64) -> Option<()> {
        let project = session.project();
        if self.followed.as_ref() != session.selection() {
            self.followed = session.selection().cloned();
            let actor =
                session.actor_in_hand().and_then(|actor| session.scene().actor(actor)).filter(|actor| !actor.is_prop);
            let selected = if let Some(Item::Character(id)) = self.followed { Some(id) } else { None };
            self.choose(selected.or(actor.and_then(|actor| actor.character)).or(self.character));
        }
        let character = self.character.and_then(|id| project.character(id)).or(project.characters.first());
        self.choose(character.map(|own| own.id));
        if self.live.as_ref().is_some_and(|live| live.version == session.version()) {
            return Some(());
        }
        let earlier = self.live.take();
        let (character, model) = (character?, session.library().character_model(project, self.character)?);
        let style =
            Stylist::new(project, character, &model, session.library()).style(&character.shading, &BTreeMap::new());
        let rig = Rig::new(&model, &character.springs);
        let mut live = earlier.filter(|live| live.controller.rig().model() == &model).unwrap_or_else(|| Live {
            controller: Controller::new(rig.clone(), session.scene().rate),
            style: Style::default(),
            version: 0,
            layers: BTreeMap::new(),
            latest: None,
            camera: None,
            target: None,
            clock: now,
        });
        live.controller.set_rig(rig);
        self.live = Some(Live { style, version: session.version(), ..live });
        Some(())
    }

    fn choose(&mut self, character: Option<Id<Character>>) {
        if std::mem::replace(&mut self.character, character) != character {
            self.live = None;
        }
    }
}

impl Live {
    fn play(&mut self, session: &Session, clip: MotionClip) {
        if let Some((source, index)) =
            session.library().clip(session.project(), &clip.source, self.controller.rig().model())
        {
            self.controller.play(&source, index, &clip);
            self.layers.insert(clip.layer(), (clip.clone(), true));
            self.latest = Some(clip);
        }
    }
}

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let (mut preview, now) = (std::mem::take(&mut editor.preview), ui.input(|input| input.time));
    preview.keep_current(&editor.session, now);
    match preview.live.take() {
        Some(mut live) => {
            let step = (now - std::mem::replace(&mut live.clock, now)).clamp(0.0, LONGEST_STEP);
            live.controller.advance(Duration::from_secs_f64(if preview.is_paused { 0.0 } else { step }));
            if !preview.is_paused {
                ui.ctx().request_repaint_after(Duration::from_millis(16));
            }
            let character = preview.character;
            columns(editor, ui, &mut preview, &mut live);
            preview.live = Some(live).filter(|_| preview.character == character);
        }
        None => rows::empty_state(ui, icon::PERSON_SIMPLE_RUN, &tr("Import a character to try motions on."), |ui| {
            editor.labelled_button(ui, Command::Import, Emphasis::Primary)
        }),
    }
    editor.preview = preview;
}

fn columns(editor: &mut Editor, ui: &mut Ui, preview: &mut Preview, live: &mut Live) {
    let whole = ui.available_rect_before_wrap();
    let (left, rest) = whole.split_left_right_at_x(whole.left() + (whole.width() * 0.2).clamp(110.0, 220.0));
    let (middle, right) =
        rest.split_left_right_at_x((rest.right() - (whole.width() * 0.28).clamp(180.0, 290.0)).max(rest.left()));
    let column = |ui: &mut Ui, name: &str, rect: Rect| {
        let mut column = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
        column.shrink_clip_rect(rect);
        column
    };
    controls::clips(editor, &mut column(ui, "clips", left), preview, live);
    controls::options(editor, &mut column(ui, "options", right), preview, live);
    stage::show(editor, &mut column(ui, "stage", middle), preview, live);
    [left.right(), right.left()].into_iter().for_each(|x| _ = ui.painter().vline(x, whole.y_range(), theme::divider()));
}
