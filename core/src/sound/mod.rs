//! The mix of a scene's voices, music and effects. The audio device is the caller's.

#![deny(missing_docs)]

mod soundtrack;

pub use soundtrack::Soundtrack;
