//! A camera's place and lens, and the projection that follows from them.

use glam::{Mat4, Quat, Vec2, Vec3, camera};

/// The longer side of the film, in millimetres.
const FILM: f32 = 36.0;
/// Metres. Depth is stored reversed, as floats, so a near plane this close costs no precision.
const NEAR: f32 = 0.01;

/// A camera, placed. It looks along its own -Z, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The camera's position in the world, in metres.
    pub eye: Vec3,
    /// From the camera's axes to the world's.
    pub rotation: Quat,
    /// The focal length in millimetres, on film whose longer side is 36 mm.
    pub lens: f32,
}

impl View {
    /// Looking straight up or down keeps -Z at the top or bottom; looking at the eye itself looks along -Z.
    pub fn looking_at(eye: Vec3, target: Vec3, roll_degrees: f32, lens: f32) -> Self {
        let back = (eye - target).normalize_or(Vec3::Z);
        let yaw = back.x.atan2(back.z);
        let pitch = -back.y.clamp(-1.0, 1.0).asin();
        Self { eye, rotation: Quat::from_euler(glam::EulerRot::YXZ, yaw, pitch, roll_degrees.to_radians()), lens }
    }

    /// Half the picture's width and height, one metre in front of the eye. `aspect` is width over height.
    pub fn half_extent(&self, aspect: f32) -> Vec2 {
        let longer = FILM / 2.0 / self.lens;
        if aspect >= 1.0 { Vec2::new(longer, longer / aspect) } else { Vec2::new(longer * aspect, longer) }
    }

    /// The view matrix.
    pub fn world_to_view(&self) -> Mat4 {
        Mat4::from_quat(self.rotation.inverse()) * Mat4::from_translation(-self.eye)
    }

    /// The projection matrix. Depth runs from one at the near plane to zero at infinity.
    pub fn view_to_clip(&self, aspect: f32) -> Mat4 {
        camera::rh::proj::directx::perspective_infinite_reverse(2.0 * self.half_extent(aspect).y.atan(), aspect, NEAR)
    }

    /// Where a point falls in the picture, from (-1, -1) at bottom left to (1, 1). `None` behind the eye.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let local = self.rotation.inverse() * (point - self.eye);
        (local.z < -NEAR).then(|| local.truncate() / -local.z / self.half_extent(aspect))
    }

    /// The unit direction through a place in the picture.
    pub fn ray(&self, place: Vec2, aspect: f32) -> Vec3 {
        (self.rotation * (place * self.half_extent(aspect)).extend(-1.0)).normalize()
    }
}
