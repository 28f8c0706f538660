//! How large a bake may be, and why one is refused.

/// What a graphics adapter can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Texels along a texture's side.
    pub side: u32,
    /// For one bake, while it is being made.
    pub bytes: u64,
}

impl Default for Limits {
    /// Those that every adapter meets.
    fn default() -> Self {
        Self::with_side(8192)
    }
}

impl Limits {
    pub fn with_side(side: u32) -> Self {
        Self { side, bytes: 2 << 30 }
    }

    /// `advice` says what to lower.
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

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BakeError {
    #[error("{0}")]
    Refused(String),
    #[error("the bake was cancelled")]
    Cancelled,
}
