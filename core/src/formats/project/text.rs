//! A project as RON text.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;

use super::{ScriptReader, format1};
use crate::document::{FORMAT, Project};
use crate::formats::plain_text::decode;
use crate::formats::{ParseError, ParseResult};

/// What lies deeper stays on one line, which is an actor's key. A line for each of its fields would treble a film's size.
const DEEPEST_LINES: usize = 9;

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// A project or a tree file as it is saved: indented, with `\n` for line ends.
pub fn print(project: &impl serde::Serialize) -> ParseResult<String> {
    // The same line ends on every system, so that git sees only real changes.
    let style = PrettyConfig::new().new_line("\n").indentor("  ").depth_limit(DEEPEST_LINES);
    let text = options().to_string_pretty(project, style).map_err(|error| ParseError::new("", error))?;
    Ok(text + "\n")
}

pub(super) fn parse(bytes: &[u8], read_script: ScriptReader) -> ParseResult<Project> {
    match format_of(bytes) {
        Some(1) => parse_as(bytes).map(|old: format1::Project| old.migrate(read_script)),
        _ => parse_as(bytes),
    }
}

/// A project, or a tree file, which is written in the same way.
pub fn parse_as<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> ParseResult<T> {
    let format = format_of(bytes);
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        let cause = format!(
            "a newer Koma saved this project, in format {format}, and this one reads up to {FORMAT}; update Koma to open it"
        );
        return Err(ParseError::new("", cause));
    }
    if bytes.is_empty() {
        return Err(ParseError::new("", "the file is empty"));
    }
    let text = decode(bytes);
    if format.is_none() && !text.contains("scenes:") {
        return Err(ParseError::new("", "this is not a Koma project"));
    }
    if encoding_rs::Encoding::for_bom(bytes).is_none()
        && let Err(error) = std::str::from_utf8(bytes)
    {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        return Err(ParseError::new(format!("line {line}"), "the text is not UTF-8; save the file again as UTF-8"));
    }
    if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<< ")) {
        return Err(ParseError::new(format!("line {}", line + 1), "a merge conflict has not been resolved"));
    }
    let project: T = options().from_str(&text).map_err(|error| {
        let ends_early = text.lines().count() <= error.span.end.line && !text.trim_end().ends_with(')');

        let cause = match &error.code {
            ron::Error::SuggestRawIdentifier(found) => {
                format!("a name is expected before `{found}`, as in `Fixed({found})`")
            }
            other => other.to_string(),
        };
        let cause = if ends_early { format!("{cause}; the file seems to be cut short") } else { cause };
        ParseError::new(format!("line {}, column {}", error.span.start.line, error.span.start.col), cause)
    })?;
    if format.is_none_or(|format| format == 0) {
        return Err(ParseError::new(
            "line 1",
            format!("a project starts with its version, as in `(format: {FORMAT},`"),
        ));
    }
    Ok(project)
}

/// The version at the head of a file. Nothing after it is parsed, as a newer format may have any syntax.
pub fn format_of(bytes: &[u8]) -> Option<u32> {
    let text = decode(bytes);
    let mut rest = skip_blank(&text);
    for token in ["Project", "(", "format", ":"] {
        // RON lets a struct's name be left out.
        rest = skip_blank(rest.strip_prefix(token).or((token == "Project").then_some(rest))?);
    }
    rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

/// Skips white space, comments and RON's `#![enable(…)]` lines.
fn skip_blank(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let closers = [("//", "\n"), ("/*", "*/"), ("#!", "]")];
        let Some((_, closer)) = closers.iter().find(|(opener, _)| text.starts_with(opener)) else { return text };
        text = text.split_once(closer).map_or("", |(_, rest)| rest);
    }
}
