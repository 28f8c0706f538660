//! Carries a message past serde, whose errors hold only finished text.

use std::cell::Cell;

use super::Message;

thread_local! {
    static LATEST: Cell<Option<Message>> = const { Cell::new(None) };
}

/// Keeps `message` for [`take_refusal`], and hands it back for serde's `Error::custom`.
pub(crate) fn refuse(message: Message) -> Message {
    LATEST.set(Some(message.clone()));
    message
}

/// Why one of Koma's types last refused to be read or written on this thread. Ask when serde has given a custom error.
pub fn take_refusal() -> Option<Message> {
    LATEST.take()
}
