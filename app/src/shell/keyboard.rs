//! Decides whether a key is text or a shortcut.

use std::collections::VecDeque;

use egui::{Event, Key, KeyboardShortcut, Rect};

use crate::features::behavior::BehaviorPanel;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::ui::texts;

#[derive(Default)]
pub(super) struct Keyboard {
    /// An input method has text that is not yet committed.
    composing: bool,
    /// Events held back for a later frame.
    queued: VecDeque<Event>,
    /// Save was pressed in a text box, which first has to be left so that it gives up its value.
    saves_next_frame: bool,
    /// The box to leave in this frame, while a press elsewhere waits.
    leaving: Option<egui::Id>,
    /// The modifiers that are held, as of the last event that was read.
    modifiers: egui::Modifiers,
}

/// Of two commands with the same shortcut, the one that `is_wanted`, or else the first.
fn command_of(event: &Event, is_wanted: impl Fn(Command) -> bool) -> Option<Command> {
    let (key, modifiers) = match event {
        Event::Key { key, modifiers, pressed: true, .. } => (key, modifiers),
        // A window reports these in place of their keys.
        Event::Copy => return Some(Command::Copy),
        Event::Cut => return Some(Command::CutOut),
        Event::Paste(_) => return Some(Command::Paste),
        _ => return None,
    };
    let fits =
        |shortcut: &KeyboardShortcut| shortcut.logical_key == *key && modifiers.matches_exact(shortcut.modifiers);
    Command::ALL
        .iter()
        .copied()
        .filter(|command| command.shortcuts().iter().any(fits))
        .min_by_key(|command| !is_wanted(*command))
}

fn is_a_letter(event: &Event) -> bool {
    match event {
        Event::Key { key, modifiers, .. } => key.name().len() == 1 && !modifiers.command && !modifiers.alt,
        _ => false,
    }
}

fn is_composing(event: &egui::ImeEvent) -> bool {
    matches!(event, egui::ImeEvent::Preedit { text, .. } if !text.is_empty())
}

impl Keyboard {
    /// Gives a key that moves the focus a frame of its own, and returns whether events are still waiting.
    ///
    /// egui settles the focus once a frame. On a slow frame, the letters typed just before Escape would be lost, and
    /// those just after "Add line" would be taken for shortcuts.
    ///
    /// A press outside the `unsettled` box waits a frame too, since a drag may hide that box before it has given up its value.
    pub(super) fn pace(&mut self, events: &mut Vec<Event>, unsettled: Option<(egui::Id, Rect)>) -> bool {
        let unsettled = unsettled.filter(|&(id, _)| self.leaving != Some(id));
        let presses_away = |event: &Event| match event {
            Event::PointerButton { pos, pressed: true, .. } => unsettled.is_some_and(|(_, rect)| !rect.contains(*pos)),
            _ => false,
        };
        let moves_focus = |event: &Event| {
            matches!(event, Event::Key { key: Key::Escape | Key::Enter | Key::Tab, pressed: true, .. })
                || matches!(
                    command_of(event, |_| true),
                    Some(Command::AddLine | Command::AddTitle | Command::Palette | Command::FindNode)
                )
        };
        // Some systems send a letter along with its Alt shortcut.
        events.dedup_by(|next, key| {
            let is_alt =
                matches!(key, Event::Key { modifiers, .. } if modifiers.alt) && command_of(key, |_| true).is_some();
            is_alt && matches!(next, Event::Text(text) if text.is_ascii())
        });
        self.queued.append(&mut std::mem::take(events).into());
        self.leaving = unsettled.filter(|_| self.queued.front().is_some_and(presses_away)).map(|(id, _)| id);
        let count = match self.queued.iter().position(|event| moves_focus(event) || presses_away(event)) {
            Some(0) if self.leaving.is_some() => 0,
            // The key's own letter goes with it, or it would be typed into the box that the key opened.
            Some(0) => 1 + usize::from(matches!(self.queued.get(1), Some(Event::Text(_)))),
            Some(later) => later,
            None => self.queued.len(),
        };
        events.extend(self.queued.drain(..count));
        !self.queued.is_empty()
    }
}

/// Returns the commands whose keys were pressed, and keeps those keys from the widgets.
pub(super) fn take_shortcuts(
    keyboard: &mut Keyboard,
    context: &EditorContext,
    behavior: &BehaviorPanel,
) -> Vec<Command> {
    let egui = &context.services.egui;
    if let Some(left) = keyboard.leaving {
        egui.memory_mut(|memory| memory.surrender_focus(left));
    }
    let is_pointed_at = behavior.is_pointed_at(egui);
    let is_live = context.session.play_mode.is_some();
    let has_nodes = behavior.area(egui).is_some() && context.session.selected_node().is_some();
    let is_wanted = |command: Command| match command {
        Command::PauseRun
        | Command::PreviousTick
        | Command::NextTick
        | Command::PreviousDecision
        | Command::NextDecision => is_live,
        _ if command.is_for_trees() => is_pointed_at || has_nodes,
        Command::Play | Command::PreviousFrame | Command::NextFrame | Command::PreviousCut | Command::NextCut => {
            !is_live
        }
        _ => !is_pointed_at && !has_nodes,
    };
    let typing = egui.text_edit_focused();
    let was_composing = keyboard.composing;
    egui.input_mut(|input| {
        input.events.retain(|event| {
            if let Event::Ime(ime) = event {
                keyboard.composing = is_composing(ime);
            }
            // The keys that an input method passes on while it composes are its own: Enter chooses a word, and
            // Backspace takes back a letter of the reading.
            !(keyboard.composing && matches!(event, Event::Key { pressed: true, .. }))
        })
    });
    keyboard.composing &= typing;
    texts::set_composing(egui, keyboard.composing);
    if was_composing || keyboard.composing || context.services.is_asking() {
        return Vec::new();
    }
    let has_focus = egui.memory(|memory| memory.focused().is_some());
    let in_menu = egui.any_popup_open();
    let has_chosen_text = egui.plugin::<egui::text_selection::LabelSelectionState>().lock().has_selection();
    let mut pressed = Vec::new();
    egui.input_mut(|input| {
        let dragging = input.pointer.primary_down();
        // On a slow frame, the rest of a node's name comes with the letter that starts it.
        let has_letters = input.events.iter().any(|event| matches!(event, Event::Text(text) if text != " "));
        let is_naming = is_pointed_at && !input.modifiers.alt && has_letters;
        input.events.retain(|event| {
            if let Event::ModifiersChanged(modifiers) = event {
                keyboard.modifiers = *modifiers;
            }
            // Over the graph a letter starts a node's name, and in play mode it is the player's.
            if is_naming || (is_a_letter(event) && (is_pointed_at || is_live)) {
                return true;
            }
            let Some(command) = command_of(event, is_wanted) else { return true };
            // A window reports a paste whether or not Shift is held.
            let is_mirrored = command == Command::Paste && keyboard.modifiers.command && keyboard.modifiers.shift;
            let command = if is_mirrored { Command::PasteMirroredPose } else { command };
            let repeat = matches!(event, Event::Key { repeat: true, .. });
            let navigates = matches!(
                event,
                Event::Key { key: Key::Space | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown, .. }
            );
            // Saving is the one shortcut that a text box lets through: it must not fail silently.
            keyboard.saves_next_frame |= typing && command == Command::Save;
            let withheld = typing
                || dragging
                || (has_chosen_text && command == Command::Copy)
                || ((has_focus || in_menu) && navigates);
            if !withheld && (!repeat || command.repeats()) {
                pressed.push(command);
            }
            withheld
        });
    });
    pressed
}

/// Runs a Save that was pressed in a text box, once that has been left. Call it once the panels have been drawn.
pub(super) fn save_when_typing_has_ended(keyboard: &mut Keyboard, context: &mut EditorContext) {
    let egui = &context.services.egui;
    if !keyboard.saves_next_frame {
        return;
    }
    match egui.memory(|memory| memory.focused()) {
        Some(focused) => egui.memory_mut(|memory| memory.surrender_focus(focused)),
        None => {
            keyboard.saves_next_frame = false;
            context.commands.push(Command::Save);
        }
    }
    egui.request_repaint();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_move_the_focus_get_a_frame_of_their_own() {
        let press = |key: Key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: egui::Modifiers::NONE,
        };
        let text = |text: &str| Event::Text(text.into());
        let mut events = vec![press(Key::T), text("t"), press(Key::N), text("n"), press(Key::Escape), press(Key::E)];
        let mut keyboard = Keyboard::default();
        let mut frames = Vec::new();
        while keyboard.pace(&mut events, None) {
            frames.push(std::mem::take(&mut events).len());
        }
        assert_eq!((frames, events), (vec![2, 2, 1], vec![press(Key::E)]));
    }

    #[test]
    fn the_letter_of_an_alt_shortcut_is_not_typed() {
        let KeyboardShortcut { modifiers, logical_key: key } = Command::DisableNode.shortcuts()[0];
        let pressed = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        let mut events = vec![pressed.clone(), Event::Text("d".into())];
        Keyboard::default().pace(&mut events, None);
        assert_eq!(events, [pressed]);
    }
}
