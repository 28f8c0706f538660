use std::borrow::Cow;

/// Text however an editor saved it, with any line ends made `\n`: UTF-8, UTF-16 where a byte-order mark says so, or
/// Shift_JIS where only that makes sense of it.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let japanese = || encoding_rs::SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes);
    let text = is_damaged.then(japanese).flatten().unwrap_or(text);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}
