//! The Fluent catalogues agree with each other and with the source. Most texts are shown only now and then, so the
//! source is read instead of waiting for the editor to show them.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use proc_macro2::{TokenStream, TokenTree};

use crate::corpus::files_under;
use crate::support::workspace;

const CRATES: [&str; 4] = ["core", "core/authoring", "render", "app"];
/// Functions that show their text as it is given.
const WIDGETS: &[&str] = &[
    "Button::icon",
    "Button::new",
    "Button::text",
    "Label::new",
    "ListRow::new",
    "Message::verbatim",
    "Notice::new",
    "Notice::warning",
    "RichText::new",
    "WidgetInfo::labeled",
    "button",
    "checkbox",
    "choice",
    "colored_label",
    "decline",
    "elided",
    "empty_state",
    "fact_row",
    "heading",
    "hint",
    "hint_text",
    "label",
    "link",
    "menu_button",
    "on_disabled_hover_text",
    "on_hover_text",
    "property_row",
    "question",
    "selectable_label",
    "set_name",
    "strong",
    "tooltip",
    "weak",
    "wide_fact_row",
    "wide_row",
];
/// The same in every language.
const PROPER_NAMES: [&str; 1] = ["Koma"];

/// Each text's variables, by its `id` or `id.attribute`.
type Texts = BTreeMap<String, BTreeSet<String>>;

fn variables_in_pattern(pattern: &Pattern<&str>, variables: &mut BTreeSet<String>) {
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { .. } => {}
            PatternElement::Placeable { expression: Expression::Inline(inline) } => variables_in(inline, variables),
            PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                variables_in(selector, variables);
                for variant in variants {
                    variables_in_pattern(&variant.value, variables);
                }
            }
        }
    }
}

fn variables_in(expression: &InlineExpression<&str>, variables: &mut BTreeSet<String>) {
    match expression {
        InlineExpression::VariableReference { id } => _ = variables.insert(id.name.into()),
        InlineExpression::FunctionReference { id, arguments } if id.name == "LOWERCASE" => {
            variables_in(&arguments.positional[0], variables);
        }
        InlineExpression::StringLiteral { .. } => {}
        other => panic!("Koma's catalogues have no use for {other:?}"),
    }
}

fn parse(source: &str, texts: &mut Texts) {
    let resource = fluent_syntax::parser::parse(source).unwrap_or_else(|(_, errors)| {
        panic!("a catalogue does not parse at {:?}", &source[errors[0].slice.clone().unwrap_or_default()])
    });
    for entry in resource.body {
        let Entry::Message(message) = entry else { continue };
        let id = message.id.name;
        let attributes = message.attributes.iter().map(|item| (format!("{id}.{}", item.id.name), &item.value));
        for (key, pattern) in message.value.iter().map(|pattern| (id.to_owned(), pattern)).chain(attributes) {
            let mut variables = BTreeSet::new();
            variables_in_pattern(pattern, &mut variables);
            assert!(texts.insert(key.clone(), variables).is_none(), "{key} is there twice");
        }
    }
}

fn catalog(folder: &str, locale: &str) -> Texts {
    let mut texts = Texts::new();
    for path in files_under(&workspace().join(folder).join("locales").join(locale), &["ftl"]) {
        parse(&std::fs::read_to_string(path).unwrap(), &mut texts);
    }
    assert!(!texts.is_empty(), "{folder} has no catalogue for {locale}");
    texts
}

/// A call of a function or a macro, such as `Button::text(…)` or `label!(…)`.
struct Call {
    /// Without the `!`.
    name: String,
    /// The name with the word before it, joined by `::`.
    path: String,
    is_macro: bool,
    arguments: Vec<TokenTree>,
}

fn string(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    Some(litrs::StringLit::parse(literal.to_string()).ok()?.value().to_owned())
}

fn strings_within(tokens: &[TokenTree]) -> Vec<String> {
    let strings = |token: &TokenTree| match token {
        TokenTree::Group(group) => strings_within(&Vec::from_iter(group.stream())),
        _ => Vec::from_iter(string(token)),
    };
    tokens.iter().flat_map(strings).collect()
}

fn gather_calls(tokens: TokenStream, calls: &mut Vec<Call>) {
    let mut previous = String::new();
    let mut name = String::new();
    let mut is_macro = false;
    for token in tokens {
        match token {
            TokenTree::Ident(word) => {
                previous = std::mem::replace(&mut name, word.to_string());
                is_macro = false;
            }
            TokenTree::Punct(mark) if mark.as_char() == '!' => is_macro = true,
            TokenTree::Punct(mark) if mark.as_char() == ':' => {}
            TokenTree::Group(_) if previous == "mod" && name == "tests" => {}
            TokenTree::Group(group) => {
                let path = format!("{previous}::{name}");
                calls.push(Call {
                    name: std::mem::take(&mut name),
                    path,
                    is_macro,
                    arguments: group.stream().into_iter().collect(),
                });
                gather_calls(group.stream(), calls);
            }
            _ => name.clear(),
        }
    }
}

fn calls_in(folder: &str) -> Vec<Call> {
    let mut calls = Vec::new();
    for path in files_under(&workspace().join(folder).join("src"), &["rs"]) {
        if !path.ends_with("tests.rs") {
            gather_calls(std::fs::read_to_string(path).unwrap().parse().unwrap(), &mut calls);
        }
    }
    calls
}

/// Each `fn name(parameter: Type) = "id";` of a `messages!`.
fn declare(tokens: &[TokenTree], used: &mut Texts) {
    for window in tokens.windows(3) {
        let (TokenTree::Group(parameters), Some(id)) = (&window[0], string(&window[2])) else { continue };
        let parameters = parameters.stream().to_string();
        let names = parameters.split(',').filter_map(|parameter| Some(parameter.split_once(':')?.0.trim().to_owned()));
        assert!(used.insert(id.clone(), names.collect()).is_none(), "{id} is declared twice");
    }
}

/// The `id` of each `=> (id, …)` of a `fields!`.
fn field_ids(tokens: &[TokenTree]) -> Vec<String> {
    let mut ids = Vec::new();
    for pair in tokens.windows(2) {
        let TokenTree::Group(group) = &pair[1] else { continue };
        let inner = Vec::from_iter(group.stream());
        if pair[0].to_string() == ">" {
            ids.extend(inner.first().and_then(string));
        } else {
            ids.extend(field_ids(&inner));
        }
    }
    ids
}

/// The texts that a crate's source asks for, with the variables that it gives each.
fn used_texts(folder: &str) -> Texts {
    let is_an_id =
        |text: &String| text.contains('-') && text.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '-'));
    let mut used = Texts::new();
    let mut labels = Vec::new();
    for call in calls_in(folder).iter().filter(|call| call.is_macro) {
        match call.name.as_str() {
            "messages" => declare(&call.arguments, &mut used),
            "label" | "tr" => labels.extend(call.arguments.first().and_then(string)),
            "bones" | "choice" | "commands" => {
                labels.extend(strings_within(&call.arguments).into_iter().filter(is_an_id))
            }
            "fields" => {
                for id in field_ids(&call.arguments) {
                    labels.extend([format!("{id}.help"), id]);
                }
            }
            _ => {}
        }
    }
    for id in labels {
        assert!(used.entry(id.clone()).or_default().is_empty(), "{id} needs arguments, and is used as a label");
    }
    used
}

fn assert_same(first: &Texts, second: &Texts, complaint: &str) {
    let differences: Vec<_> = first
        .keys()
        .chain(second.keys())
        .filter(|id| first.get(*id) != second.get(*id))
        .map(|id| (id, first.get(id), second.get(id)))
        .collect();
    assert!(differences.is_empty(), "{complaint}: {differences:?}");
}

#[test]
fn japanese_has_the_ids_and_the_variables_that_english_has() {
    for folder in CRATES {
        assert_same(&catalog(folder, "en"), &catalog(folder, "ja"), &format!("{folder}'s English and Japanese differ"));
    }
}

#[test]
fn a_catalogue_has_the_texts_that_the_source_uses_and_no_others() {
    // Built-ins are looked up by their names, and `ui/strings.rs` tests that each has one.
    let mut built_in_names = Texts::new();
    parse(include_str!("../../app/locales/en/names.ftl"), &mut built_in_names);
    for folder in CRATES {
        let mut english = catalog(folder, "en");
        english.retain(|id, _| !built_in_names.contains_key(id));
        assert_same(&used_texts(folder), &english, &format!("{folder}'s source and its English differ"));
    }
}

#[test]
fn no_two_crates_share_an_id() {
    let mut seen = BTreeSet::new();
    for id in CRATES.into_iter().flat_map(|folder| catalog(folder, "en").into_keys()) {
        assert!(seen.insert(id.clone()), "{id} is in two crates");
    }
}

#[test]
fn the_frozen_wording_of_format_1_fits_the_messages_of_today() {
    let mut frozen = Texts::new();
    parse(include_str!("../../core/authoring/src/project/format1_wording.ftl"), &mut frozen);
    let mut today = catalog("core", "en");
    today.extend(catalog("core/authoring", "en"));
    for (id, variables) in frozen {
        let given = today.get(&id).unwrap_or_else(|| panic!("{id} is gone, so its silenced problems would come back"));
        assert!(variables.is_subset(given), "{id} needs {variables:?} for format 1's keys");
    }
}

#[test]
fn every_key_of_an_old_string_table_leads_to_texts_of_today() {
    let keys: BTreeMap<String, Vec<String>> =
        ron::from_str(include_str!("../../app/src/services/english_keys.ron")).unwrap();
    let today: Texts = CRATES.into_iter().flat_map(|folder| catalog(folder, "en")).collect();
    for target in keys.values().flatten() {
        let mut words = target.split(' ').map(String::from);
        let id = words.next().unwrap();
        assert_eq!(today.get(&id), Some(&words.collect()), "mend {id} in english_keys.ron");
    }
}

/// The texts with words in them that a widget is handed as literals, or through `format!`.
fn english_handed_to_widgets(calls: &[Call]) -> Vec<String> {
    let has_words = |text: &String| {
        let outside_braces = text.split('{').map(|piece| piece.rsplit('}').next().unwrap_or_default());
        let mut words = outside_braces.flat_map(|piece| piece.split(|letter: char| !letter.is_ascii_alphabetic()));
        words.any(|word| word.len() > 2 && !PROPER_NAMES.contains(&word))
    };
    let mut found = Vec::new();
    for call in calls.iter().filter(|call| !call.is_macro) {
        if WIDGETS.contains(&call.name.as_str()) || WIDGETS.contains(&call.path.as_str()) {
            found.extend(call.arguments.iter().filter_map(string));
            for window in call.arguments.windows(3) {
                if let [TokenTree::Ident(name), _, TokenTree::Group(group)] = window
                    && name == "format"
                {
                    found.extend(group.stream().into_iter().next().as_ref().and_then(string));
                }
            }
        }
    }
    found.retain(has_words);
    found
}

#[test]
fn no_widget_is_handed_english() {
    let sample = r#"ui.label("Hello"); Button::text(format!("Cut {number}")); ui.label(tr!("add-cut")); ui.weak(format!("{count}%"));"#;
    let mut calls = Vec::new();
    gather_calls(sample.parse().unwrap(), &mut calls);
    assert_eq!(english_handed_to_widgets(&calls), ["Hello", "Cut {number}"]);

    let found = english_handed_to_widgets(&calls_in("app"));
    assert!(found.is_empty(), "give these ids in app/locales: {found:#?}");
}
