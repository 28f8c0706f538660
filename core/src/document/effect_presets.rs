//! The effects that every project has.

use std::sync::LazyLock;

use super::{Effect, Id, Shared};

/// Their ids come of their names, so that a project's changed copy of one goes on standing for it.
pub static PRESETS: LazyLock<Vec<Effect>> = LazyLock::new(|| {
    let mut presets: Vec<Effect> = ron::from_str(include_str!("effect_presets.ron")).expect("the presets are valid");
    let bits = |name: &str| {
        name.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |own, byte| (own ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    };
    presets.iter_mut().for_each(|own| own.id = Id::from_bits(bits(&own.name)));
    presets
});

/// One of a project's effects, or else a preset, by its name in any letter case.
pub(crate) fn find_effect<'a>(own: &'a [Shared<Effect>], name: &str) -> Option<&'a Effect> {
    own.iter().map(|own| &**own).chain(&*PRESETS).find(|own| own.name.eq_ignore_ascii_case(name))
}
