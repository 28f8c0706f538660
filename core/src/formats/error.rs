//! Why a file could not be read.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The file at fault.
    pub path: PathBuf,
    /// Where in the file, such as "line 3, column 7" or `accessors[4]`. Empty when the whole file is at fault.
    pub place: String,
    /// What is wrong, and if it is known, what to do about it.
    pub cause: String,
}

impl FileError {
    /// An error of a whole file.
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        ParseError::new("", cause).in_file(path)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = if self.place.is_empty() { String::new() } else { format!("{}: ", self.place) };
        write!(formatter, "{}: {place}{}", self.path.display(), self.cause)
    }
}

impl std::error::Error for FileError {}

/// A place and a cause, from a parser that does not know its file's name.
#[derive(Debug)]
pub struct ParseError {
    place: String,
    /// What is wrong.
    pub cause: String,
}

/// What a parser gives: its result, or the place and the cause of its failure.
pub type ParseResult<T> = Result<T, ParseError>;

impl ParseError {
    /// A failure at a place in the file. An empty place stands for the whole file.
    pub fn new(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        // Words quoted from a file must not reach a terminal as a control sequence.
        let plain = |text: String| text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}");
        Self { place: plain(place.to_string()), cause: plain(cause.to_string()) }
    }

    /// The same failure, with the name of the file.
    pub fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.into(), place: self.place, cause: self.cause }
    }
}

/// An operating system's error in plain words.
pub fn describe_io_error(error: &std::io::Error) -> String {
    use std::io::ErrorKind;
    match error.kind() {
        ErrorKind::NotFound => "no such file or folder".into(),
        ErrorKind::PermissionDenied => "permission was denied".into(),
        ErrorKind::StorageFull => "the disk is full".into(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        ErrorKind::IsADirectory => "this is a folder, not a file".into(),
        ErrorKind::NotADirectory => "part of the path is a file, not a folder".into(),
        _ => error.to_string(),
    }
}

/// Why a file cannot be read by a build of this crate that leaves out a Cargo feature.
pub(crate) fn missing_feature(feature: &str) -> String {
    format!("it needs the \"{feature}\" feature of koma-core, which this program was built without")
}
