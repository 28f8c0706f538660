//! How fast a body walks and runs.

use crate::animation::natural_speed;
use crate::assets::builtin_model;
use crate::document::Gait;
use crate::model::{Model, Side};

/// Metres a second, for a model that has no legs to measure.
const WALK_SPEED: f32 = 1.2;
const RUN_SPEED: f32 = 3.0;

/// Metres a second at which a model's feet do not slide, at its own size.
pub(crate) fn gait_speed(model: &Model, gait: Gait) -> f32 {
    let motion = builtin_model(gait.motion()).filter(|_| model.humanoid.is_some());
    let measured = motion.and_then(|motion| Some(natural_speed(model, &motion, motion.clips.first()?)));
    measured.unwrap_or(match gait {
        Gait::Walk => WALK_SPEED,
        Gait::Run => RUN_SPEED,
    })
}

/// The seconds into a gait's motion at which one foot is under the body, as in standing, and the `first` is passing it.
pub(crate) fn setting_off(gait: Gait, first: Side) -> f32 {
    let phase = match gait {
        Gait::Walk => 0.22,
        Gait::Run => 0.1,
    };
    let duration = builtin_model(gait.motion()).and_then(|motion| Some(motion.clips.first()?.duration));
    duration.unwrap_or(0.0) * if first == Side::Left { phase + 0.5 } else { phase }
}
