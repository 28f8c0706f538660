//! Why a file could not be read.

use std::fmt;
use std::path::{Path, PathBuf};

use super::messages;
use crate::base::message::Argument;
use crate::base::{Message, ToMessage};

/// Why a file could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The file at fault, which may be one that the opened file refers to.
    pub path: PathBuf,
    /// Such as "line 3, column 7" or `accessors[4]`. `None` when the whole file is at fault.
    pub place: Option<Argument>,
    /// What is wrong there.
    pub cause: Message,
}

impl FileError {
    /// For a fault of the whole file.
    pub fn new(path: &Path, cause: Message) -> Self {
        ParseError::new(cause).in_file(path)
    }
}

impl ToMessage for FileError {
    fn to_message(&self) -> Message {
        self.place.iter().cloned().fold(self.cause.clone(), Message::at).at(self.path.as_path())
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(formatter)
    }
}

impl std::error::Error for FileError {}

/// A place and a cause, from a parser that does not know its file's name.
#[derive(Debug)]
pub struct ParseError {
    place: Option<Argument>,
    /// What is wrong.
    pub cause: Message,
}

/// What a parser gives: its result, or the place and the cause of its failure.
pub type ParseResult<T> = Result<T, ParseError>;

impl ParseError {
    /// For a fault of the whole file.
    pub fn new(cause: Message) -> Self {
        Self { place: None, cause: cause.printable() }
    }

    /// `place` is a phrase, such as a line's number, or a key of the file, which is shown as it is.
    pub fn at(place: impl Into<Argument>, cause: Message) -> Self {
        let mut place = place.into();
        place.make_printable();
        Self { place: Some(place), cause: cause.printable() }
    }

    /// Names the file that was parsed.
    pub fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.into(), place: self.place, cause: self.cause }
    }
}

/// An operating system's error in plain words.
pub fn describe_io_error(error: &std::io::Error) -> Message {
    use std::io::ErrorKind;
    match error.kind() {
        ErrorKind::NotFound => messages::file_not_found(),
        ErrorKind::PermissionDenied => messages::permission_denied(),
        ErrorKind::StorageFull => messages::disk_full(),
        ErrorKind::ReadOnlyFilesystem => messages::disk_read_only(),
        ErrorKind::IsADirectory => messages::is_a_folder(),
        ErrorKind::NotADirectory => messages::not_a_folder(),
        _ => match error.get_ref().and_then(|inner| inner.downcast_ref::<Message>()) {
            Some(message) => message.clone(),
            None => Message::verbatim(error),
        },
    }
}

/// Why a file cannot be read by a build of this crate that leaves out a Cargo feature.
pub(crate) fn missing_feature(feature: &str) -> Message {
    messages::feature_missing(feature)
}
