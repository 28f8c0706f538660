//! The built-in status looks, light effects and post presets.

use std::sync::LazyLock;

use super::{Blend, Fields, Id, Look, Matcap, Post};
use crate::base::Label;
use crate::base::color::Color;

/// The built-in status looks. A cut's track calls one by its name in lower case.
pub static LOOKS: LazyLock<[Look; 6]> = LazyLock::new(|| {
    let plain = Matcap { highlight: 0.0, highlight_stretch: 0.0, ..Matcap::default() };
    let matcap = |[angle, tilt]: [f32; 2], tones: [u32; 3], [shade_edge, deep_edge]: [f32; 2], softness: f32| {
        let [lit, shade, deep] = tones.map(Color::hex);
        Matcap { angle, tilt, lit, shade, deep, shade_edge, deep_edge, softness, ..plain.clone() }
    };
    let look = |name: &str, ink: u32, matcap: Matcap| Look {
        id: Id::from_bits(0),
        name: name.into(),
        ink: Color::hex(ink),
        matcap,
        ..Look::default()
    };
    let shiny = |highlight: f32, highlight_size: f32, highlight_stretch: f32, matcap: Matcap| Matcap {
        highlight,
        highlight_size,
        highlight_stretch,
        ..matcap
    };
    let ice = shiny(0.8, 0.1, 0.25, matcap([100.0, 150.0], [0xdcf6ff, 0xa6dcff, 0x86c2f6], [-0.3, -0.68], 0.02));
    let steel = shiny(0.9, 0.12, 0.6, matcap([75.0, 55.0], [0xdde6f6, 0x3d465c, 0x93a0bb], [0.42, 0.08], 0.03));
    let stone = matcap([60.0, 48.0], [0xe8e4db, 0xc2bdb4, 0x9f9a94], [0.5, 0.0], 0.04);
    let fire = matcap([-150.0, 98.0], [0xffa23e, 0x70280a, 0x1c0800], [0.56, 0.2], 0.03);
    let moon = matcap([130.0, 66.0], [0xe6f0ff, 0xbccbf4, 0x8493d6], [0.62, 0.12], 0.02);
    let behind = matcap([90.0, 172.0], [0xffe9c4, 0x2a1a10, 0], [-0.34, -0.46], 0.02);
    let glow =
        |dim: u32, ink_amount: f32, look: Look| Look { blend: Blend::Add, dim: Color::hex(dim), ink_amount, ..look };
    [
        Look { drain: 1.0, wash: 0.85, ..look("Frozen", 0x1f4fa8, Matcap { gain: 1.5, ..ice }) },
        Look { drain: 1.0, wash: 0.8, ..look("Heavy metal", 0x0b0d16, steel) },
        Look { drain: 1.0, wash: 0.8, speckle: 0.3, ..look("Petrified", 0x302c28, stone) },
        glow(0xf2c4a4, 0.6, look("Fire glow", 0x3c1004, fire)),
        Look { drain: 0.3, ink_amount: 0.8, ..look("Moonlight", 0x141a40, moon) },
        glow(0xc9bcd4, 0.3, look("Backlight", 0x4a2c24, Matcap { gain: 0.8, ..behind })),
    ]
});

/// What a preset leaves alone, since it belongs to the shot or the film and not to the mood.
const KEPT: [&str; 8] = ["lut", "lut_weight", "blur", "focus", "focus_depth", "letterbox", "fade", "fade_color"];

/// A mood made of post effects.
#[derive(Clone, Copy, Debug)]
pub struct PostPreset {
    /// As the command line takes it.
    pub name: &'static str,
    /// Its name in the interface.
    pub label: Label,
    settings: fn() -> Post,
}

impl PostPreset {
    /// `current` with this preset's mood in place of its own.
    pub fn over(&self, current: &Post) -> Post {
        let mut post = (self.settings)();
        for (name, value) in KEPT.iter().filter_map(|name| Some((name, current.get(name)?))) {
            post.set(name, value);
        }
        post
    }
}

/// The post presets. The first clears the others.
pub const POST: &[PostPreset] = &[
    PostPreset { name: "None", label: label!("post-preset-none"), settings: Post::default },
    PostPreset { name: "Flashback", label: label!("post-preset-flashback"), settings: flashback },
    PostPreset { name: "Dream", label: label!("post-preset-dream"), settings: dream },
    PostPreset { name: "Dusk", label: label!("post-preset-dusk"), settings: dusk },
    PostPreset { name: "Night", label: label!("post-preset-night"), settings: night },
    PostPreset { name: "Impact", label: label!("post-preset-impact"), settings: impact },
];

fn tinted(color: u32, tint: f32) -> Post {
    Post { tint, tint_color: Color::hex(color), ..Post::default() }
}

fn flashback() -> Post {
    let vignette_color = Color::hex(0x2a1a0c);
    Post {
        saturation: -0.88,
        contrast: 0.08,
        scratches: 0.7,
        noise: 0.3,
        vignette: 0.75,
        vignette_color,
        ..tinted(0xfadfb4, 1.0)
    }
}

fn dream() -> Post {
    let glowing = Post {
        bloom: 0.55,
        bloom_threshold: 0.35,
        bloom_spread: 0.75,
        exposure: -0.2,
        aberration: 0.025,
        ..tinted(0xffe2f6, 0.8)
    };
    Post {
        saturation: 0.15,
        vignette: 0.85,
        vignette_color: Color::hex(0xfff2fb),
        vignette_size: 0.5,
        vignette_softness: 0.5,
        ..glowing
    }
}

fn dusk() -> Post {
    let vignette_color = Color::hex(0x4a1f52);
    Post {
        bloom: 0.25,
        exposure: -0.1,
        contrast: 0.12,
        saturation: -0.15,
        vignette: 0.6,
        vignette_size: 0.3,
        vignette_softness: 0.8,
        vignette_color,
        ..tinted(0xffc2a6, 1.0)
    }
}

fn night() -> Post {
    Post {
        exposure: -0.55,
        contrast: 0.15,
        saturation: -0.4,
        vignette: 0.65,
        vignette_color: Color::hex(0x060a24),
        ..tinted(0x92a8f2, 1.0)
    }
}

fn impact() -> Post {
    let vignette_color = Color::hex(0x3a0008);
    Post {
        exposure: -0.25,
        contrast: 0.7,
        saturation: 0.2,
        aberration: 0.09,
        aberration_edge: 0.12,
        noise: 0.2,
        vignette: 0.9,
        vignette_size: 0.4,
        vignette_color,
        ..tinted(0xffc9bd, 0.7)
    }
}
