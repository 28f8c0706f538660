//! A node's place relative to its parent, and the SIMD helpers that work on four at once.

use glam::{Affine3A, Mat3A, Mat4, Quat, Vec2, Vec3, Vec4};

/// An array of an expression's values for four lanes. Unlike `map`, it is sure to be compiled in line.
macro_rules! four {
    (|$lane:ident| $value:expr) => {
        four!($lane, $value, 0 1 2 3)
    };
    ($lane:ident, $value:expr, $($index:literal)*) => {
        [$({
            let $lane: usize = $index;
            $value
        }),*]
    };
}
pub(crate) use four;

/// Scale, then rotation, then translation.
#[derive(Clone, Copy, Debug, PartialEq)]
// With translation and scale side by side, two vector operations blend both.
#[repr(C)]
pub struct Transform {
    /// A unit quaternion.
    pub rotation: Quat,
    /// In the parent's space.
    pub translation: Vec3,
    /// Along the node's own axes.
    pub scale: Vec3,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The same transform as a matrix.
    pub fn to_affine(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// Moves its translation and scale a share of the way to another's.
    #[inline(always)]
    pub(crate) fn approach(&mut self, other: &Self, amount: f32) {
        let parts = |transform: &Self| {
            (transform.translation.extend(transform.scale.x), Vec2::new(transform.scale.y, transform.scale.z))
        };
        let (from_four, from_two) = parts(self);
        let (to_four, to_two) = parts(other);
        let four = from_four + (to_four - from_four) * amount;
        let two = from_two + (to_two - from_two) * amount;
        self.translation = four.truncate();
        self.scale = Vec3::new(four.w, two.x, two.y);
    }

    /// Up to four, filled up with the identity.
    pub(crate) fn padded(few: &[Self]) -> [Self; 4] {
        four!(|lane| few.get(lane).copied().unwrap_or(Self::IDENTITY))
    }
}

/// Four rotations' matrices, by column and row, with a lane for each rotation.
pub(super) struct FourMatrices([[Vec4; 3]; 3]);

impl FourMatrices {
    #[inline(always)]
    pub(super) fn new(locals: &[Transform; 4]) -> Self {
        let [a, b, c, d] = four!(|lane| Vec4::from(locals[lane].rotation));
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = Mat4::from_cols(a, b, c, d).transpose();
        let x2 = x + x;
        let y2 = y + y;
        let z2 = z + z;
        let xx = x * x2;
        let xy = x * y2;
        let xz = x * z2;
        let yy = y * y2;
        let yz = y * z2;
        let zz = z * z2;
        let wx = w * x2;
        let wy = w * y2;
        let wz = w * z2;
        Self([
            [1.0 - (yy + zz), xy + wz, xz - wy],
            [xy - wz, 1.0 - (xx + zz), yz + wx],
            [xz + wy, yz - wx, 1.0 - (xx + yy)],
        ])
    }

    /// `parent * local.to_affine()`, for the transform whose rotation is in a lane.
    #[inline(always)]
    pub(super) fn under(&self, lane: usize, parent: &Affine3A, local: &Transform) -> Affine3A {
        let Mat3A { x_axis, y_axis, z_axis } = parent.matrix3;
        let Transform { translation: by, scale, .. } = local;
        let [x, y, z] = &self.0;
        Affine3A::from_cols(
            (x_axis * x[0][lane] + y_axis * x[1][lane] + z_axis * x[2][lane]) * scale.x,
            (x_axis * y[0][lane] + y_axis * y[1][lane] + z_axis * y[2][lane]) * scale.y,
            (x_axis * z[0][lane] + y_axis * z[1][lane] + z_axis * z[2][lane]) * scale.z,
            (x_axis * by.x + y_axis * by.y) + (z_axis * by.z + parent.translation),
        )
    }
}
