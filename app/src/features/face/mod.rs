//! The Face panel: a face is mixed here, live, and then keyed on an actor or saved as an expression.

pub(crate) mod history;
mod messages;
mod mixer;
mod morphs;
mod pad;
mod stage;
mod tiles;

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::animation::face::FaceState;
use koma_core::document::{Actor, Camera, FaceTrack, Group, Id, Item, Value};
use koma_core::motion::Controller;

use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::character_preview::{CharacterPicker, CharacterPreview};
use crate::session::{Session, edits};
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::{choices, forms, icon, rows, theme, tr};

/// The fields of [`koma_core::document::Features`] that are part of a blend.
const SIDES: [&str; 3] = ["brows_side", "eyes_side", "mouth_side"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Blend,
    Pad,
    Channels,
    Morphs,
}

#[derive(Default)]
pub(crate) struct FacePanel {
    picker: CharacterPicker,
    preview: Option<CharacterPreview>,
    /// The blend. It stays as it is when another character is picked, so that one blend can be tried on all.
    face: FaceState,
    /// The blend as it was last taken from an actor, given to one or saved. Any other is not dropped unasked.
    kept: FaceState,
    pub(crate) history: history::History,
    page: Page,
    /// The artist's camera, relative to where the face rests.
    camera: Option<Camera>,
    is_paused: bool,
    line: String,
    /// The expression whose parts are showing.
    unfolded: Option<String>,
    sides_apart: bool,
    search: String,
    /// The morph that the read-out explains.
    explained: Option<String>,
}

impl FacePanel {
    pub(crate) fn controller(&self) -> Option<&Controller> {
        self.preview.as_ref().map(|preview| &preview.controller)
    }

    /// Has the panel take up the selection again when it is next shown.
    pub(crate) fn follow_selection_again(&mut self) {
        self.picker.followed = None;
        self.kept = self.face.clone();
    }

    fn current(&mut self, session: &Session) -> Option<CharacterPreview> {
        if self.picker.follow(session) {
            match (session.selection(), session.selected_actor()) {
                (Some(&Item::Expression(id)), _) => self.load_expression(session, id),
                (_, Some(actor)) if self.kept == self.face || self.face.weights.is_empty() => {
                    self.take_from(session, actor)
                }
                _ => {}
            }
            self.history.accept_without_step(&self.face);
        }
        let character = self.picker.character?;
        if self.preview.as_ref().is_none_or(|preview| preview.character != character) {
            self.camera = None;
        }
        CharacterPreview::current(self.preview.take(), session, character)
    }

    fn take_from(&mut self, session: &Session, actor: Id<Actor>) {
        let state = session.state().actor(actor);
        self.face.weights = state.expressions;
        self.face.features = state.features;
        self.kept = self.face.clone();
    }

    /// Shows one of the project's expressions as its channels, so that it can be changed.
    fn load_expression(&mut self, session: &Session, expression: Id<koma_core::document::FaceExpression>) {
        let Some(expression) = session.project().expression(expression) else { return };
        self.clear();
        self.face.weights.clone_from(&expression.others);
        for (&channel, &sides) in expression.channels.iter() {
            mixer::set_channel(&mut self.face, channel, sides);
        }
        self.page = Page::Channels;
        self.kept = self.face.clone();
    }

    fn clear(&mut self) {
        self.face.weights.clear();
        let features = &mut self.face.features;
        features.brows_side = 0.0;
        features.eyes_side = 0.0;
        features.mouth_side = 0.0;
    }

    /// Gives an actor the blend: with a key at the playhead, or else for the whole cut.
    fn apply_to_actor(&mut self, context: &mut EditorContext, actor: Id<Actor>, is_keyed: bool) {
        context.session.select(Some(Item::Actor(actor)));
        self.picker.followed = Some(Item::Actor(actor));
        self.kept = self.face.clone();
        use koma_core::document::Fields;
        let now = context.session.state().actor(actor);
        let lead = context.session.scene().rate.frames_in(edits::FACE_CHANGE_SECONDS);
        context.session.edit_at_playhead(
            if is_keyed { label!("key-face") } else { label!("set-face") },
            None,
            |cut, frame| {
                let sides = SIDES.map(|name| {
                    (Group::Features(actor).track(name), now.features.get(name), self.face.features.get(name))
                });
                let changed = sides.into_iter().filter(|(_, old, new)| old != new);
                for (track, old, new) in changed.filter_map(|(track, old, new)| Some((track, old?, new?))) {
                    if !is_keyed {
                        cut.edit_track(&track, |track| track.unset());
                    } else if cut.track(&track).is_none_or(|existing| existing.keys().is_empty()) {
                        cut.key_value(&track, (frame - lead).max(0), old);
                    }
                    cut.set_value(&track, frame, new);
                }
                if is_keyed {
                    return cut.key_face(actor, [frame, lead], &now.expressions, &self.face.weights);
                }
                for name in now.expressions.keys().chain(self.face.weights.keys()) {
                    let track = Group::Face(actor).track(name);
                    let weight = weight(&self.face, name);
                    if weight != 0.0 || now.expressions.get(name) != Some(&0.0) || cut.track(&track).is_some() {
                        cut.edit_track(&track, |track| track.unset());
                        cut.set_value(&track, frame, Value::Number(weight));
                    }
                }
            },
        );
    }

    /// Saves the blend as a new expression, or over the selected one.
    fn save(
        &mut self,
        context: &mut EditorContext,
        preview: &CharacterPreview,
        over: Option<Id<koma_core::document::FaceExpression>>,
    ) {
        let mut expression = preview.subject.rig.flatten(&self.face);
        let project = context.session.project();
        let names = (project.expressions.len() + 1..).map(|number| tr(messages::expression_number(number)));
        let mut unused = names.filter(|name| project.expressions.iter().all(|expression| expression.name != *name));
        expression.name = unused.next().unwrap_or_default();
        let id = over.unwrap_or(expression.id);
        context.session.edit(label!("save-expression"), None, |project| {
            match project.expressions.iter_mut().find(|saved| saved.id == id) {
                Some(saved) => {
                    saved.channels = expression.channels;
                    saved.others = expression.others;
                }
                None => project.expressions.push(expression),
            }
        });
        self.clear();
        self.face
            .weights
            .extend(context.session.project().expression(id).map(|expression| (expression.track_name(), 1.0)));
        context.session.select(Some(Item::Expression(id)));
        self.picker.followed = Some(Item::Expression(id));
        self.page = Page::Blend;
        self.kept = self.face.clone();
        self.history.accept_without_step(&self.face);
    }
}

fn weight(face: &FaceState, track: &str) -> f32 {
    face.weights.get(track).copied().unwrap_or(0.0)
}

fn set_weight(face: &mut FaceState, track: impl Into<String>, weight: f32) {
    face.weights.insert(track.into(), koma_core::base::rounded(weight));
    face.weights.retain(|_, weight| *weight > 0.0);
}

/// Takes the expressions out of a blend, and leaves its channels and morphs.
fn drop_expressions(face: &mut FaceState) {
    face.weights.retain(|name, _| !matches!(FaceTrack::from(name.as_str()), FaceTrack::Expression(..)));
}

pub(crate) fn show(panel: &mut FacePanel, context: &mut EditorContext, ui: &mut Ui) {
    match panel.current(&context.session) {
        Some(mut preview) => {
            let [mut left, mut middle, mut right] = forms::columns(ui, 0.275);
            tiles::show(context, &mut left, panel, &preview);
            controls(context, &mut right, panel, &preview);
            stage::show(context, &mut middle, panel, &mut preview);
            panel.preview = Some(preview);
            panel.history.remember(context, &panel.face);
        }
        None => rows::empty_state(ui, icon::SMILEY, &tr!("face-panel-empty"), |ui| {
            context.commands.labelled_button(ui, Command::Import, Emphasis::Primary)
        }),
    }
}

fn controls(context: &mut EditorContext, ui: &mut Ui, panel: &mut FacePanel, preview: &CharacterPreview) {
    buttons::toolbar(ui, |ui| {
        let pages = [
            (Page::Blend, label!("blend")),
            (Page::Pad, label!("pad")),
            (Page::Channels, label!("channels")),
            (Page::Morphs, label!("morphs")),
        ]
        .map(|(page, name)| (page, tr(name)));
        let width_of = |name: &String| {
            ui.painter()
                .layout_no_wrap(name.clone(), egui::TextStyle::Button.resolve(ui.style()), theme::text())
                .size()
                .x
                + 16.0
        };
        if pages.iter().map(|(_, name)| width_of(name)).sum::<f32>() > ui.available_width() {
            let current =
                pages.iter().find(|(page, _)| *page == panel.page).map(|(_, name)| name.clone()).unwrap_or_default();
            panel.page = choices::choice(ui, &tr!("page"), &current, pages).unwrap_or(panel.page);
            return;
        }
        for (page, name) in pages {
            if ui.add(Button::text(name).emphasis(Emphasis::Quiet).selected(Some(panel.page == page))).clicked() {
                panel.page = page;
            }
        }
    });
    match panel.page {
        Page::Blend => mixer::expressions(context, ui, panel),
        Page::Pad => pad::show(context, ui, panel, preview),
        Page::Channels => mixer::channels(context, ui, panel, preview),
        Page::Morphs => morphs::show(context, ui, panel, preview),
    }
}

/// Takes back the blend's last step if that lies on top, and otherwise the project's.
pub(crate) fn undo(panel: &mut FacePanel, context: &mut EditorContext) {
    if panel.history.undo_steps(context) > 0 {
        panel.face.clone_from(panel.history.undo());
    } else {
        context.session.undo();
    }
}

pub(crate) fn redo(panel: &mut FacePanel, context: &mut EditorContext) {
    if panel.history.can_redo(context) {
        panel.face.clone_from(panel.history.redo());
    } else {
        context.session.redo();
    }
}
