//! A crate's words, in each language.

use std::collections::HashMap;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;

use super::{Label, Message, common};

/// A language that Koma itself speaks. A project's lines may be in any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Locale {
    /// What `Display` and the command line use.
    #[default]
    English,
    /// 日本語.
    Japanese,
}

impl Locale {
    fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }
    }

    pub(super) fn comma(self) -> &'static str {
        match self {
            Self::English => ", ",
            Self::Japanese => "、",
        }
    }
}

/// Lets a catalogue put a label within a sentence.
fn lowercase<'a>(arguments: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    match arguments {
        [FluentValue::String(text)] => text.to_lowercase().into(),
        _ => FluentValue::Error,
    }
}

/// One Fluent file, parsed.
pub struct Phrasebook {
    bundle: FluentBundle<FluentResource>,
    /// The texts that have no variables, by `id` or `id.attribute`. An interface asks for them on every frame.
    plain: HashMap<String, String>,
    fault: Option<Message>,
}

impl Phrasebook {
    /// An entry that does not parse is left out, and [`Self::fault`] tells of it.
    pub fn new(locale: Locale, source: &str) -> Self {
        let (resource, errors) =
            FluentResource::try_new(source.into()).map_or_else(|failure| failure, |whole| (whole, Vec::new()));
        let fault = errors.first().map(|error| {
            let line = source.bytes().take(error.pos.start).filter(|&byte| byte == b'\n').count() + 1;
            Message::verbatim(error).at(common::line(line))
        });
        let mut bundle = FluentBundle::new_concurrent(locale.tag().parse().into_iter().collect());
        // Isolation marks would show as boxes in egui, and break searches of the command line's output.
        bundle.set_use_isolating(false);
        // Adding fails only for a name that is taken, and the bundle is still empty.
        _ = bundle.add_function("LOWERCASE", lowercase);
        let mut plain = HashMap::new();
        for entry in resource.entries() {
            let Entry::Message(message) = entry else { continue };
            let id = message.id.name;
            let value = message.value.iter().map(|pattern| (id.to_owned(), pattern));
            let attributes = message.attributes.iter().map(|item| (format!("{id}.{}", item.id.name), &item.value));
            for (key, pattern) in value.chain(attributes) {
                let mut missing_variables = Vec::new();
                let text = bundle.format_pattern(pattern, None, &mut missing_variables);
                if missing_variables.is_empty() {
                    plain.insert(key, text.into_owned());
                }
            }
        }
        bundle.add_resource_overriding(resource);
        Self { bundle, plain, fault }
    }

    /// Why the first entry that was left out does not parse.
    pub fn fault(&self) -> Option<&Message> {
        self.fault.as_ref()
    }

    /// A variable that is given no value is shown by its name.
    pub(super) fn format(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        if let Some(text) = self.plain.get(id) {
            return Some(text.clone());
        }
        let pattern = self.bundle.get_message(id)?.value()?;
        Some(self.bundle.format_pattern(pattern, Some(arguments), &mut Vec::new()).into_owned())
    }
}

/// A crate's Fluent files. Each is parsed when it is first needed.
pub struct Catalog {
    /// Both are indexed by [`Locale`].
    sources: [&'static str; 2],
    phrasebooks: [OnceLock<Phrasebook>; 2],
}

impl Catalog {
    /// Takes the text of the two `.ftl` files.
    pub const fn new(english: &'static str, japanese: &'static str) -> Self {
        Self { sources: [english, japanese], phrasebooks: [OnceLock::new(), OnceLock::new()] }
    }

    /// For an id that is made from data. `None` unless there is such a text, with no variables.
    pub fn find(&'static self, id: &str) -> Option<Label> {
        let (id, _) = self.phrasebook(Locale::English).plain.get_key_value(id)?;
        Some(Label::new(self, id))
    }

    pub(super) fn plain(&self, id: &str, locale: Locale) -> Option<&str> {
        self.phrasebook(locale).plain.get(id).map(String::as_str)
    }

    pub(super) fn phrasebook(&self, locale: Locale) -> &Phrasebook {
        self.phrasebooks[locale as usize].get_or_init(|| Phrasebook::new(locale, self.sources[locale as usize]))
    }
}
