use std::borrow::Cow;

/// Text however an editor saved it: UTF-8, or UTF-16 where a byte-order mark says so, with any line ends made `\n`.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}
