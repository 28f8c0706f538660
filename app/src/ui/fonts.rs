//! The interface's fonts come from the system. egui's own stand behind them, and have no Japanese or Korean.

use egui::{FontData, FontDefinitions, FontFamily};
use koma_core::text::system_font;

pub(super) const STRONG: &str = "strong";
pub(super) const DIGITS: &str = "digits";
pub(super) const ICONS: &str = "icons";
pub(super) const FILLED_ICONS: &str = "filled icons";

const SANS: &[&str] = &["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans"];
/// Families whose digits are all one width.
const TABULAR: &[&str] = &["Noto Sans", "Segoe UI", "Helvetica Neue", "DejaVu Sans"];
/// The first of each list that is installed is used. Noto's covers Japanese, Korean and Chinese together.
const FALLBACKS: [&[&str]; 4] = [
    &["Noto Sans CJK JP", "Noto Sans JP", "Source Han Sans", "Hiragino Sans", "Yu Gothic UI", "Meiryo"],
    &["Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans KR", "NanumGothic"],
    &[
        "Microsoft YaHei UI",
        "Microsoft YaHei",
        "PingFang SC",
        "Hiragino Sans GB",
        "Noto Sans SC",
        "WenQuanYi Micro Hei",
    ],
    &["Microsoft JhengHei UI", "Microsoft JhengHei", "PingFang TC", "Heiti TC", "Noto Sans TC"],
];

pub(super) fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let mut add = |name: &str, families: &[&str], weight: u16| {
        let found = system_font(families, weight)?;
        fonts
            .font_data
            .insert(name.into(), FontData { index: found.index, ..FontData::from_static(found.bytes) }.into());
        Some(name.to_owned())
    };
    let regular = add("sans", SANS, 400);
    let strong = add(STRONG, SANS, 600);
    let digits = add(DIGITS, TABULAR, 400);
    let fallbacks: Vec<String> = FALLBACKS.iter().filter_map(|families| add(families[0], families, 400)).collect();

    let built_in = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    let chain = |first: Option<String>| -> Vec<String> {
        let first = first.or(built_in.first().cloned());
        first.into_iter().chain(fallbacks.clone()).chain(built_in.iter().skip(1).cloned()).collect()
    };
    fonts.families.insert(FontFamily::Proportional, chain(regular));
    fonts.families.insert(FontFamily::Name(STRONG.into()), chain(strong));
    fonts.families.insert(FontFamily::Name(DIGITS.into()), chain(digits));
    // Icons have families of their own, since text fonts use the same private code points.
    for (name, variant) in [(ICONS, egui_phosphor::Variant::Regular), (FILLED_ICONS, egui_phosphor::Variant::Fill)] {
        fonts.font_data.insert(name.into(), FontData::from_static(variant.font_bytes()).into());
        fonts
            .families
            .insert(FontFamily::Name(name.into()), std::iter::once(name.into()).chain(built_in.clone()).collect());
    }
    fonts
}
