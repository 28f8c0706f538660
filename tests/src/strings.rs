//! Every text of the interface has its Japanese. Texts are found in the source, since most are shown only now and then.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};

use crate::corpus::files_under;
use crate::support::workspace;

/// These hold words that are read and not shown, samples' content, or the command line and exports, which are in English.
const NOT_SHOWN: [&str; 16] = [
    "format1/",
    "sheet_export.rs",
    "cli/",
    "samples/",
    "fonts.rs",
    "lexicon.rs",
    "columns.rs",
    "mapping/names.rs",
    "tests.rs",
    "export/companions.rs",
    "export/glb.rs",
    "export/otio.rs",
    "export/story",
    "authoring/src/export/mod.rs",
    "project/silenced.rs",
    "export/video.rs",
];
/// A text that follows one of these is an id, or is for programmers, as the log is.
const FOR_THE_PROGRAM: [&str; 10] = [
    "tracing : : error !",
    "tracing : : warn !",
    "tracing : : info !",
    "doc =",
    "reason =",
    "expect",
    "Id : : new",
    "with",
    "id_salt",
    "load_texture",
];

fn table() -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for path in files_under(&workspace().join("app/strings/ja"), &["ron"]) {
        for (english, own) in
            ron::from_str::<BTreeMap<String, String>>(&std::fs::read_to_string(&path).unwrap()).unwrap()
        {
            assert!(all.insert(english.clone(), own).is_none(), "{english:?} is translated twice");
        }
    }
    all
}

/// With each place for a value numbered, as the table has them.
fn as_pattern(text: &str) -> String {
    let mut pieces = text.split('{');
    let first = pieces.next().unwrap().to_owned();
    pieces.enumerate().fold(first, |all, (index, piece)| match piece.split_once('}') {
        Some((name, _)) if name.parse::<u8>().is_ok() => format!("{all}{{{piece}"),
        Some((_, rest)) => format!("{all}{{{index}}}{rest}"),
        None => format!("{all}{{{piece}"),
    })
}

/// Each string with the code just before it.
fn gather(tokens: TokenStream, before: &mut String, found: &mut Vec<(String, String)>) {
    for token in tokens {
        match token {
            TokenTree::Group(_) if before.ends_with("mod tests") => {}
            TokenTree::Group(group) => gather(group.stream(), before, found),
            TokenTree::Literal(literal) => {
                let text = litrs::StringLit::parse(literal.to_string()).map(|own| as_pattern(own.value()));
                found.extend(text.map(|own| (own, std::mem::take(before))));
            }
            other => *before += &format!(" {other}"),
        }
    }
}

fn is_prose(text: &str) -> bool {
    let is_word = |word: &&str| {
        word.len() > 1
            && word.starts_with(|own: char| own.is_ascii_alphabetic())
            && word.trim_end_matches([',', '.', ':', ';', '…', '?']).bytes().all(|own| own.is_ascii_alphanumeric())
    };
    let is_capitalised = text.starts_with(|own: char| own.is_ascii_uppercase())
        && !text[1..].contains(|own: char| !own.is_ascii_lowercase() && !" …?{}0123".contains(own));
    text.split(' ').filter(is_word).count() > usize::from(!is_capitalised)
}

#[test]
fn every_text_has_a_translation_and_every_translation_a_text() {
    let (table, mut in_the_source, mut missing) = (table(), BTreeSet::new(), BTreeSet::new());
    let kept = include_str!("../fixtures/untranslated.txt").lines().filter(|own| !own.starts_with('#'));
    let kept: BTreeSet<String> = kept.map(|own| own.replace("\\n", "\n")).collect();
    for path in ["app", "core", "core/authoring", "render", "assets"]
        .iter()
        .flat_map(|own| files_under(&workspace().join(own).join("src"), &["rs"]))
    {
        let (name, mut found) = (path.to_string_lossy().replace('\\', "/"), Vec::new());
        gather(std::fs::read_to_string(&path).unwrap().parse().unwrap(), &mut String::new(), &mut found);
        for (text, before) in found {
            let is_a_unit = name.ends_with("ui/fields.rs") && text.starts_with(' ') && text.len() > 3;
            let is_shown = !NOT_SHOWN.iter().any(|own| name.contains(own))
                && !FOR_THE_PROGRAM.iter().any(|own| before.ends_with(own));
            if is_shown
                && (is_prose(&text) || is_a_unit || before.ends_with(" tr"))
                && !table.contains_key(&text)
                && !kept.contains(&text)
            {
                missing.insert(text.clone());
            }
            in_the_source.insert(text);
        }
    }
    assert!(missing.is_empty(), "add these to app/strings/ja, or to tests/fixtures/untranslated.txt: {missing:#?}");
    // Names are made from data, and are not in the source.
    let names = std::fs::read_to_string(workspace().join("app/strings/ja/names.ron")).unwrap();
    let unused: Vec<_> = table
        .keys()
        .chain(&kept)
        .filter(|own| !in_the_source.contains(*own) && !names.contains(&format!("{own:?}:")))
        .collect();
    assert!(unused.is_empty(), "these are no longer used: {unused:#?}");
}

#[test]
fn a_translation_has_the_places_for_values_that_its_english_has() {
    let places = |text: &str| (0..10).filter(|own| text.contains(&format!("{{{own}}}"))).collect::<Vec<_>>();
    assert_eq!(table().into_iter().find(|(english, own)| places(english) != places(own) || own.is_empty()), None);
}
