//! How large a bake may be, and why one is refused.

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
        advice: impl FnOnce() -> String,
    ) -> Result<(), BakeError> {
        let cause = if width.max(height) > self.side.into() {
            format!("it needs a texture of {width}x{height}, and the most on a side is {}; {}", self.side, advice())
        } else if bytes > self.bytes {
            format!("it needs {} MB of memory, and the most is {} MB; {}", bytes >> 20, self.bytes >> 20, advice())
        } else {
            return Ok(());
        };
        Err(BakeError::Refused(cause))
    }
}

/// Why a bake gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BakeError {
    /// The bake is too large or has nothing to work on, for the reason given.
    #[error("{0}")]
    Refused(String),
    /// The bake's [`crate::base::Progress`] was cancelled.
    #[error("the bake was cancelled")]
    Cancelled,
}
