//! Directing by intent: scenes from a script, where actors stand and walk, and where the camera goes.

mod effect_preview;
mod messages;
mod moves;
mod scenery;
mod script;
mod shots;
mod staging;
mod walking;

pub use effect_preview::{EffectCues, EffectPreview};
pub use moves::{CameraMove, CutMoves};
pub use scenery::{ProjectScenery, SetScenery};
pub use script::{ProjectCasting, ProjectDirecting};
pub use shots::CutFraming;
pub use staging::{CutCamera, add_actor};
pub use walking::SceneWalking;
