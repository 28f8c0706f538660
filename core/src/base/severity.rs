//! How much a problem matters.

/// How much a problem matters. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Something that the project asks for is not in the picture.
    Error,
    /// The picture is whole, but may not be what was meant.
    Warning,
}
