//! Directing by intent: scenes from a script, where actors stand and walk, and where the camera goes.

mod moves;
mod script;
mod shots;
mod staging;
mod trial;
mod walking;

pub use moves::CameraMove;
pub use moves::CutMoves;
pub use script::ProjectCasting;
pub use script::ProjectDirecting;
pub use shots::CutFraming;
pub use shots::clear_side;
pub use staging::CutCamera;
pub use staging::add_actor;
pub use trial::EffectTrial;
pub use trial::Trial;
pub use walking::Gait;
pub use walking::SceneWalking;
