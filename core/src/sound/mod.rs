//! The mix of a scene's voices, music and effects. The audio device is the caller's.

mod soundtrack;

pub use soundtrack::Soundtrack;
