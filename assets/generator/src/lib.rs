//! What the generators share. Each of the binaries `cast`, `motions` and `sets` writes a folder of `assets/files`.

#![deny(missing_docs)]

pub mod glb;

use std::path::Path;

use glam::Vec3;

/// Writes a file, given by its path in `assets/files`.
pub fn write(name: &str, content: &[u8]) -> std::io::Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../files").join(name);
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    println!("{name}: {} kB", content.len() / 1000);
    std::fs::write(path, content)
}

/// An sRGB colour, such as `0xff8800`, with its parts from zero to one.
pub fn srgb(hex: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| ((hex >> shift) & 255) as f32 / 255.0))
}

/// An sRGB colour converted to linear light, as glTF's factors and vertex colours are.
pub fn linear(hex: u32) -> Vec3 {
    srgb(hex).map(|channel| if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) })
}

/// Goes from zero at `from` to one at `to`, easing at both ends.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let fraction = ((value - from) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}
