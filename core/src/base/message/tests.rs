use super::*;

static CATALOG: Catalog = Catalog::new(
    "\
lacks = { $name } has no { $parts }
left-hand = left hand
cut = Cut { $number }
frames = { $count ->
    [one] { $count } frame
   *[other] { $count } frames
}
number = { $value }
",
    "\
lacks = { $name }に{ $parts }がありません
left-hand = 左手
cut = カット{ $number }
frames = { $count }フレーム
number = { $value }
",
);

crate::messages! {
    in CATALOG;
    fn lacks(name: &str, parts: Vec<Message>) = "lacks";
    fn left_hand() = "left-hand";
    fn cut(number: usize) = "cut";
    fn frames(count: u64) = "frames";
    fn number(value: Argument) = "number";
}

#[test]
fn a_users_words_stay_as_they_are_and_phrases_are_translated() {
    for name in ["left hand", "left-hand", "Cut 3", "{ $parts }", "{0}", "{", "007", "مرحبا", " two\nrows "] {
        let message = lacks(name, vec![left_hand(), cut(2)]).at(cut(3)).at(name);
        assert_eq!(message.to_string(), format!("{name}: Cut 3: {name} has no left hand, Cut 2"));
        assert_eq!(message.text(Locale::Japanese), format!("{name}: カット3: {name}に左手、カット2がありません"));
        assert_eq!(message.code(), "lacks");
    }
}

#[test]
fn numbers_print_as_rust_prints_them_and_choose_plurals() {
    assert_eq!([0, 1, 12_000].map(|count| frames(count).to_string()), ["0 frames", "1 frame", "12000 frames"]);
    assert_eq!(frames(u64::MAX).to_string(), format!("{} frames", u64::MAX));
    for value in [0.1, -2.0, 1e-7, f32::MAX, f32::NAN, f32::NEG_INFINITY] {
        assert_eq!(number(value.into()).to_string(), value.to_string());
        assert_eq!(number(Decimal::new(value, 2).into()).to_string(), format!("{value:.2}"));
    }
}

#[test]
fn control_characters_are_replaced_at_every_depth() {
    let message = lacks("\u{1b}", vec![Message::verbatim("\u{7}")]).at("\r").printable();
    assert_eq!(message.to_string(), "\u{fffd}: \u{fffd} has no \u{fffd}");
}

#[test]
fn overriding_wording_reaches_nested_phrases() {
    let overrides = Phrasebook::new(Locale::English, "left-hand = port hand");
    assert_eq!(
        lacks("Ren", vec![left_hand(), cut(1)]).text_with(Locale::English, &overrides),
        "Ren has no port hand, Cut 1"
    );
}
