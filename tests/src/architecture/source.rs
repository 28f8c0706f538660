//! A crate's source, parsed, with every path that it names.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::visit::{self, Visit};

use crate::corpus::files_under;
use crate::support::workspace;

/// One Rust file.
pub(super) struct SourceFile {
    /// From the crate's source folder, with forward slashes.
    pub(super) name: String,
    /// The path of its module. It is empty for the crate's root.
    pub(super) module: Vec<String>,
    pub(super) syntax: syn::File,
    /// Whatever it imports or names in full, macros' arguments included. A path within the crate starts with `crate`.
    pub(super) paths: Vec<Vec<String>>,
}

impl SourceFile {
    pub(super) fn parse(name: &str, text: &str) -> Self {
        let mut module: Vec<String> = name.trim_end_matches(".rs").split('/').map(String::from).collect();
        module.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
        let syntax = syn::parse_file(text).unwrap_or_else(|error| panic!("{name}: {error}"));
        let mut collector = PathCollector { module: module.clone(), paths: Vec::new() };
        collector.visit_file(&syntax);
        Self { name: name.into(), module, syntax, paths: collector.paths }
    }

    /// The names of the structs and enums that it defines.
    pub(super) fn types(&self) -> Vec<String> {
        let names = self.syntax.items.iter().flat_map(|item| match item {
            syn::Item::Struct(item) => vec![item.ident.to_string()],
            syn::Item::Enum(item) => vec![item.ident.to_string()],
            syn::Item::Macro(item) => types_in(item.mac.tokens.clone()),
            _ => Vec::new(),
        });
        names.collect()
    }

    /// The names of the types that it gives methods of their own. An extension trait gives none.
    pub(super) fn implemented_types(&self) -> Vec<String> {
        let mut names = Vec::new();
        for item in &self.syntax.items {
            if let syn::Item::Impl(block) = item
                && block.trait_.is_none()
                && !block.attrs.iter().any(|attribute| attribute.path().is_ident("ext"))
                && let syn::Type::Path(implemented) = &*block.self_ty
            {
                names.push(implemented.path.segments.last().unwrap().ident.to_string());
            }
        }
        names
    }
}

/// Every Rust file under a folder of the workspace, which must have some.
pub(super) fn read_source(folder: &str) -> Vec<SourceFile> {
    let root = workspace().join(folder);
    assert!(root.is_dir(), "a rule names {folder}, which is gone");
    let mut files = Vec::new();
    for path in files_under(&root, &["rs"]) {
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        files.push(SourceFile::parse(&name, &std::fs::read_to_string(&path).unwrap()));
    }
    assert!(!files.is_empty(), "a rule names {folder}, which has no Rust files");
    files
}

/// The structs and enums that a macro such as `fields!` is given, or makes.
fn types_in(tokens: TokenStream) -> Vec<String> {
    let mut names = Vec::new();
    let mut follows_keyword = false;
    for token in tokens {
        match &token {
            TokenTree::Ident(name) if follows_keyword => names.push(name.to_string()),
            TokenTree::Group(group) => names.extend(types_in(group.stream())),
            _ => {}
        }
        follows_keyword = matches!(token, TokenTree::Ident(word) if word == "struct" || word == "enum");
    }
    names
}

struct PathCollector {
    /// The module that is being visited, which may be written inside its parent's file.
    module: Vec<String>,
    paths: Vec<Vec<String>>,
}

impl PathCollector {
    fn add(&mut self, path: Vec<String>) {
        let relative = path.iter().take_while(|segment| ["self", "super"].contains(&segment.as_str())).count();
        if relative == 0 {
            self.paths.push(path);
            return;
        }
        let levels_up = path[..relative].iter().filter(|segment| *segment == "super").count();
        let parent = &self.module[..self.module.len().saturating_sub(levels_up)];
        self.paths.push([&["crate".into()], parent, &path[relative..]].concat());
    }

    fn add_use_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let joined = |segment: String| [prefix, &[segment]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_use_tree(&joined(path.ident.to_string()), &path.tree),
            syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.add(if ident == "self" { prefix.into() } else { joined(ident.to_string()) });
            }
            syn::UseTree::Glob(_) => self.add(joined("*".into())),
            syn::UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use_tree(prefix, tree);
                }
            }
        }
    }

    /// A macro's arguments have no syntax tree, so their paths are found as names joined by `::`.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut paths: Vec<Vec<String>> = Vec::new();
        let mut continues_path = false;
        let mut follows_colon = false;
        for token in tokens {
            match &token {
                TokenTree::Ident(name) => match paths.last_mut() {
                    Some(path) if continues_path => path.push(name.to_string()),
                    _ => paths.push(vec![name.to_string()]),
                },
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
            let colon = match &token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => Some(mark.spacing()),
                _ => None,
            };
            continues_path = follows_colon && colon.is_some();
            follows_colon = colon == Some(Spacing::Joint);
        }
        for path in paths.into_iter().filter(|path| path.len() > 1) {
            self.add(path);
        }
    }
}

impl Visit<'_> for PathCollector {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    // `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_tokens(call.tokens.clone());
        visit::visit_macro(self, call);
    }
}
