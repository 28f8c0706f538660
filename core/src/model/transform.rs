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
    pub rotation: Quat,
    pub translation: Vec3,
    pub scale: Vec3,
}

impl Transform {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    pub fn to_affine(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// Moves its translation and scale a share of the way to another's.
    #[inline(always)]
    pub(crate) fn approach(&mut self, other: &Self, amount: f32) {
        let parts = |own: &Self| (own.translation.extend(own.scale.x), Vec2::new(own.scale.y, own.scale.z));
        let (from, to) = (parts(self), parts(other));
        let (first, second) = (from.0 + (to.0 - from.0) * amount, from.1 + (to.1 - from.1) * amount);
        (self.translation, self.scale) = (first.truncate(), Vec3::new(first.w, second.x, second.y));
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
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let (xx, xy, xz, yy, yz, zz) = (x * x2, x * y2, x * z2, y * y2, y * z2, z * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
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
        let (Transform { translation: by, scale, .. }, [x, y, z]) = (local, &self.0);
        Affine3A::from_cols(
            (x_axis * x[0][lane] + y_axis * x[1][lane] + z_axis * x[2][lane]) * scale.x,
            (x_axis * y[0][lane] + y_axis * y[1][lane] + z_axis * y[2][lane]) * scale.y,
            (x_axis * z[0][lane] + y_axis * z[1][lane] + z_axis * z[2][lane]) * scale.z,
            (x_axis * by.x + y_axis * by.y) + (z_axis * by.z + parent.translation),
        )
    }
}
