//! Questions and refusals, which stop other work until they are answered. The shell shows them one at a time.

use std::collections::VecDeque;

use egui::{Pos2, Ui};
use koma_core::base::{Label, ToMessage};

use super::EditorContext;
use crate::ui::prompts::question;
use crate::ui::tr;

const DEFAULT_WIDTH: f32 = 440.0;

#[derive(Clone, Copy)]
pub(crate) enum Placement {
    Centered,
    /// Under the menu bar, as the palette is.
    Top,
    /// With its top left corner at a point of the screen, and nothing dimmed.
    At(Pos2),
}

/// Draws a dialog's contents, and returns whether it is done with.
type Contents = Box<dyn FnMut(&mut EditorContext, &mut Ui) -> bool>;

enum Body {
    Message { title: Label, text: String },
    Custom(Contents),
}

pub(crate) struct Dialog {
    /// Tells one kind of dialog from another. It is not shown.
    pub(crate) name: &'static str,
    /// The width, in points.
    pub(crate) width: f32,
    pub(crate) placement: Placement,
    body: Body,
}

impl Dialog {
    /// `contents` returns whether the dialog is done with. Escape closes it too.
    pub(crate) fn new(name: &'static str, contents: impl FnMut(&mut EditorContext, &mut Ui) -> bool + 'static) -> Self {
        Self { name, width: DEFAULT_WIDTH, placement: Placement::Centered, body: Body::Custom(Box::new(contents)) }
    }

    pub(crate) fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub(crate) fn placed(self, placement: Placement) -> Self {
        Self { placement, ..self }
    }

    /// Draws the dialog, and returns whether it is done with.
    pub(crate) fn show(&mut self, context: &mut EditorContext, ui: &mut Ui) -> bool {
        match &mut self.body {
            Body::Message { title, text } => question(ui, &tr(*title), text, &[label!("ok")]).is_some(),
            Body::Custom(contents) => contents(context, ui),
        }
    }
}

pub(crate) struct Dialogs {
    egui: egui::Context,
    /// The first dialog is showing.
    waiting: VecDeque<Dialog>,
}

impl Dialogs {
    pub(super) fn new(egui: &egui::Context) -> Self {
        Self { egui: egui.clone(), waiting: VecDeque::new() }
    }

    /// Queues a dialog, which is shown once those before it have been answered.
    pub(crate) fn open(&mut self, dialog: Dialog) {
        self.waiting.push_back(dialog);
        self.egui.request_repaint();
    }

    /// Tells the user why something that they asked for was not done, and logs it.
    pub(crate) fn error(&mut self, title: Label, cause: impl ToMessage) {
        tracing::error!("{title}: {}", cause.to_message());
        self.message(title, tr(cause));
    }

    /// Tells the user something that they must not miss.
    pub(crate) fn message(&mut self, title: Label, text: String) {
        match self.waiting.back_mut().map(|dialog| &mut dialog.body) {
            // A folder's worth of bad files makes one message.
            Some(Body::Message { title: last_title, text: last_text }) if *last_title == title => {
                *last_text += &format!("\n\n{text}");
            }
            _ => {
                let body = Body::Message { title, text };
                self.open(Dialog { name: "message", width: DEFAULT_WIDTH, placement: Placement::Centered, body });
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whether one of that name is showing or waiting.
    pub(crate) fn is_open(&self, name: &str) -> bool {
        self.waiting.iter().any(|dialog| dialog.name == name)
    }

    pub(crate) fn close_all_but_messages(&mut self) {
        self.waiting.retain(|dialog| matches!(dialog.body, Body::Message { .. }));
    }

    /// The first dialog is taken out while it is drawn, since it may open others.
    pub(crate) fn take_first(&mut self) -> Option<Dialog> {
        self.waiting.pop_front()
    }

    pub(crate) fn put_back(&mut self, dialog: Dialog) {
        self.waiting.push_front(dialog);
    }
}
