//! Names for new things.

/// `stem`, or that with the first number that is free.
pub(super) fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// `name` if it is free, or else that with its number replaced by the first that is: a copy of "Chair 2" is "Chair 3".
pub(super) fn copy_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem);
    if is_taken(name) { free_name(stem, |free| is_taken(free) || (free == stem && stem != name)) } else { name.into() }
}

/// As [`free_name`] with no space before the number, for a name that scripts use.
pub(crate) fn free_identifier(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
