//! Directing by intent: scenes from a script, where actors stand and walk, and where the camera goes.

mod acting;
mod anchors;
mod effect_preview;
mod messages;
mod moves;
mod offers;
mod prop_uses;
mod scenery;
mod script;
mod shots;
mod staging;
mod walking;

pub use acting::{SceneActing, pin_weight_track};
pub use anchors::{anchor_space, point_in_space};
pub use effect_preview::{EffectCues, EffectPreview};
pub use moves::{CameraMove, CutMoves};
pub use offers::{ActionOffers, ActionTarget, SurfaceSpot, doors};
pub use scenery::{ProjectScenery, SetScenery};
pub use script::{ProjectCasting, ProjectDirecting};
pub use shots::CutFraming;
pub use staging::{CutCamera, add_actor};
pub use walking::SceneWalking;
