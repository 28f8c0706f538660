//! Boxes to type text in, and ways to give them the keyboard.

use egui::{Key, KeyboardShortcut, Modifiers, Rect, Response, TextEdit, Ui, vec2};

use super::fields::set_name;

/// Asks for the keyboard to go to the next paragraph box that is shown.
pub(crate) fn focus_next_paragraph(context: &egui::Context) {
    context.data_mut(|data| data.insert_temp(egui::Id::new("focus paragraph"), ()));
}

/// Asks for the keyboard to go to the next text box of any kind.
pub(crate) fn focus_next_text(context: &egui::Context) {
    context.data_mut(|data| data.insert_temp(egui::Id::new("focus text"), ()));
}

/// Asks for the keyboard to go to the next box with this name. Its text is selected, so that typing replaces it.
pub(crate) fn focus_named_text(context: &egui::Context, name: &str) {
    context.data_mut(|data| data.insert_temp(egui::Id::new(("focus", name)), ()));
}

fn focus_whole(response: &Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = TextEdit::load_state(&response.ctx, response.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&response.ctx, response.id);
    response.request_focus();
}

/// Notes a box whose value counts only once it is left. See [`unsettled_box`].
pub(super) fn settles_when_left(response: &Response) {
    if response.has_focus() {
        response.ctx.data_mut(|data| data.insert_temp(egui::Id::new("unsettled"), (response.id, response.rect)));
    }
}

/// The box that has the keyboard, if what is typed there would be lost with it.
pub(crate) fn unsettled_box(context: &egui::Context) -> Option<(egui::Id, Rect)> {
    let noted = context.data(|data| data.get_temp::<(egui::Id, Rect)>(egui::Id::new("unsettled")));
    noted.filter(|(id, _)| context.memory(|memory| memory.has_focus(*id)))
}

/// A box that gives up its text only when it is left, for a change that would be wrong half typed. Escape drops it.
pub(crate) fn settled_text(ui: &mut Ui, name: &str, value: &str, takes_focus: bool) -> Option<String> {
    let id = ui.id().with("settled text");
    let pass = ui.ctx().cumulative_pass_nr();
    // A draft from before the box was hidden would make an edit merely because it is shown again.
    let draft = ui.data_mut(|data| data.remove_temp::<(u64, (String, String))>(id));
    let draft = draft.filter(|(shown, _)| pass - shown <= 1).map(|(_, texts)| texts);
    let is_new = draft.is_none();
    let (first, mut text) = draft.unwrap_or_else(|| (value.into(), value.into()));
    let response =
        ui.add(TextEdit::singleline(&mut text).id(id).desired_width(ui.available_width()).margin(vec2(6.0, 3.5)));
    set_name(&response, name);
    if takes_focus || (is_new && response.has_focus()) {
        focus_whole(&response, &text);
    }
    settles_when_left(&response);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, (pass, (first, text))));
        return None;
    }
    Some(text).filter(|text| *text != first && !ui.input(|input| input.key_pressed(Key::Escape)))
}

/// Enter finishes a paragraph too; Shift+Enter breaks its line.
pub(crate) fn text(ui: &mut Ui, name: &str, mut value: String, is_paragraph: bool) -> Option<String> {
    let widget = if is_paragraph {
        TextEdit::multiline(&mut value).desired_rows(3).return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
    } else {
        TextEdit::singleline(&mut value)
    };
    let response = ui.add(widget.desired_width(ui.available_width()).margin(vec2(6.0, 3.5)));
    set_name(&response, name);
    if ui.data_mut(|data| data.remove_temp::<()>(egui::Id::new("focus text"))).is_some() {
        response.request_focus();
    }
    if ui.data_mut(|data| data.remove_temp::<()>(egui::Id::new(("focus", name)))).is_some() {
        focus_whole(&response, &value);
    }
    if is_paragraph {
        let entered = |event: &egui::Event| match event {
            egui::Event::Key { key: Key::Enter, pressed: true, modifiers, .. } => !modifiers.shift,
            _ => false,
        };
        let composing = |event: &egui::Event| matches!(event, egui::Event::Ime(_));
        if response.has_focus()
            && ui.input(|input| input.events.iter().any(entered) && !input.events.iter().any(composing))
        {
            response.surrender_focus();
        }
        if ui.data_mut(|data| data.remove_temp::<()>(egui::Id::new("focus paragraph"))).is_some() {
            response.request_focus();
        }
    }
    response.changed().then_some(value)
}

/// Notes whether an input method has text that is not yet committed.
pub(crate) fn set_composing(egui: &egui::Context, is_composing: bool) {
    egui.data_mut(|data| data.insert_temp(egui::Id::new("composing"), is_composing));
}

pub(super) fn is_composing(egui: &egui::Context) -> bool {
    egui.data(|data| data.get_temp(egui::Id::new("composing"))).unwrap_or(false)
}
