//! Names as artists and exporters write them, made fit to search for words in.

/// Lower case, with one space at each end and wherever a word ends: "F00_LFaceBrow" gives " f 00 l face brow ".
pub(crate) fn spaced(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::from(" ");
    for (index, &letter) in letters.iter().enumerate() {
        let (before, after) = (index.checked_sub(1).map_or(' ', |at| letters[at]), letters.get(index + 1));
        let capital_starts_word = letter.is_uppercase()
            && (before.is_lowercase() || (before.is_uppercase() && after.is_some_and(|next| next.is_lowercase())));
        let breaks = !letter.is_alphanumeric() || capital_starts_word || letter.is_numeric() != before.is_numeric();
        if breaks && !spaced.ends_with(' ') {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphanumeric()));
    }
    if spaced.ends_with(' ') { spaced } else { spaced + " " }
}
