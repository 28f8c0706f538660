//! Decoded recordings, and the mouth shapes that are found in them or in text.

mod formants;
mod resample;
mod sound;
mod speech;
mod text;
mod voice;

pub use sound::Sound;
pub use speech::{Mouth, Speech, SpeechSource};
pub use voice::Voice;
