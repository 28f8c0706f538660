//! The built-in status looks, light effects and post presets.

use std::sync::LazyLock;

use crate::color::Color;
use crate::document::{Blend, Fields, Id, Look, Matcap, Post};

/// A cut's track calls one of these by its name in lower case.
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
    let ice = shiny(0.7, 0.13, 0.2, matcap([120.0, 160.0], [0xffffff, 0xb4e6ff, 0x6fb4f2], [-0.3, -0.72], 0.03));
    let steel = shiny(1.0, 0.2, 0.35, matcap([80.0, 62.0], [0xdde6f5, 0x30364a, 0x8590ab], [0.42, -0.05], 0.04));
    let stone = matcap([60.0, 48.0], [0xcbc5b9, 0xa8a298, 0x8a857f], [0.55, 0.05], 0.06);
    let fire = matcap([-125.0, 78.0], [0xff9a3c, 0xa83e14, 0x2a0a00], [0.6, 0.26], 0.05);
    let moon = matcap([130.0, 72.0], [0xe4eeff, 0x8f9fdc, 0x6f7bc0], [0.58, 0.0], 0.02);
    let behind = matcap([90.0, 168.0], [0xfff1d0, 0x6f6272, 0x585068], [-0.36, -0.62], 0.03);
    [
        Look { drain: 0.9, wash: 0.5, ..look("Frozen", 0x2f6fc4, Matcap { gain: 1.35, ..ice }) },
        Look { drain: 1.0, wash: 0.65, ..look("Heavy metal", 0x0b0d16, Matcap { gain: 1.5, ..steel }) },
        Look { drain: 1.0, wash: 0.72, speckle: 0.6, ..look("Petrified", 0x38342f, stone) },
        Look { blend: Blend::Add, ink_amount: 0.7, ..look("Fire glow", 0x6e1e08, fire) },
        Look { drain: 0.3, ink_amount: 0.8, ..look("Moonlight", 0x141a40, moon) },
        Look { ink_amount: 0.85, ..look("Backlight", 0xfff0cf, Matcap { gain: 3.0, ..behind }) },
    ]
});

/// What a preset leaves alone, since it belongs to the shot and not to the mood.
const KEPT: [&str; 6] = ["blur", "focus", "focus_depth", "letterbox", "fade", "fade_color"];

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PostPreset {
    /// In English.
    pub name: &'static str,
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

/// The first clears the others.
pub const POST: &[PostPreset] = &[
    PostPreset { name: "None", settings: Post::default },
    PostPreset { name: "Flashback", settings: flashback },
    PostPreset { name: "Dream", settings: dream },
    PostPreset { name: "Dusk", settings: dusk },
    PostPreset { name: "Night", settings: night },
    PostPreset { name: "Impact", settings: impact },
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
        ..tinted(0xffbb8c, 1.0)
    }
}

fn night() -> Post {
    Post {
        exposure: -0.9,
        contrast: 0.15,
        saturation: -0.4,
        vignette: 0.65,
        vignette_color: Color::hex(0x060a24),
        ..tinted(0x8aa2f5, 1.0)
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
