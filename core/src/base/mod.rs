//! What every layer uses: time, colour, text, shared handles and severity.

mod cache;
pub mod color;
mod loaded;
pub mod message;
mod numbers;
pub(crate) mod parallel;
mod pooled;
mod progress;
pub mod ruby;
mod severity;
pub mod time;
mod view;
pub mod words;

pub(crate) use cache::{OnceCache, RecentCache};
pub use loaded::Loaded;
pub use message::{Label, Locale, Message, ToMessage};
pub use numbers::rounded;
pub use pooled::Pooled;
pub use progress::Progress;
pub use severity::Severity;
pub use view::View;
