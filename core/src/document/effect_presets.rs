//! The effects that every project has.

use std::sync::LazyLock;

use super::{Effect, Id, Shared};

/// The built-in effects. Their ids come of their names, so that a project's changed copy of one goes on standing for
/// it.
pub static EFFECT_PRESETS: LazyLock<Vec<Effect>> = LazyLock::new(|| {
    let mut presets: Vec<Effect> = ron::from_str(include_str!("effect_presets.ron")).expect("the presets are valid");
    let bits = |name: &str| {
        name.bytes()
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    };
    for preset in presets.iter_mut() {
        preset.id = Id::from_bits(bits(&preset.name));
    }
    presets
});

/// One of a project's effects, or else a preset, by its name in any letter case.
pub(crate) fn find_effect<'a>(effects: &'a [Shared<Effect>], name: &str) -> Option<&'a Effect> {
    effects.iter().map(|effect| &**effect).chain(&*EFFECT_PRESETS).find(|effect| effect.name.eq_ignore_ascii_case(name))
}
