//! How large a bake may be, and why one is refused.

use super::messages;
use crate::base::{Message, ToMessage};

/// The most that a bake may take of a graphics adapter and of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BakeLimits {
    /// Texels along a texture's side.
    pub side: u32,
    /// The memory for one bake, while it is being made.
    pub bytes: u64,
}

impl Default for BakeLimits {
    /// The limits that every adapter meets.
    fn default() -> Self {
        Self::with_side(8192)
    }
}

impl BakeLimits {
    /// The limits for an adapter whose textures have up to `side` texels each way.
    pub fn with_side(side: u32) -> Self {
        Self { side, bytes: 2 << 30 }
    }

    /// Refuses a texture or an amount of memory that is too large. `advice` says what to lower.
    pub(crate) fn check(
        self,
        [width, height]: [u64; 2],
        bytes: u64,
        advice: impl FnOnce() -> Message,
    ) -> Result<(), BakeError> {
        let cause = if width.max(height) > self.side.into() {
            messages::bake_texture_too_large(width, height, self.side, advice())
        } else if bytes > self.bytes {
            messages::bake_needs_too_much_memory(bytes >> 20, self.bytes >> 20, advice())
        } else {
            return Ok(());
        };
        Err(BakeError::Refused(cause))
    }
}

/// Why a bake gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_message())]
pub enum BakeError {
    /// The bake is too large or has nothing to work on, for the reason given.
    Refused(Message),
    /// The bake's [`crate::base::Progress`] was cancelled.
    Cancelled,
}

impl ToMessage for BakeError {
    fn to_message(&self) -> Message {
        match self {
            Self::Refused(cause) => cause.clone(),
            Self::Cancelled => messages::bake_cancelled(),
        }
    }
}
