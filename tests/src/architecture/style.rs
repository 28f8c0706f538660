//! The habits of plain code that a test can see.

use syn::visit::{self, Visit};

use super::source::{SourceFile, read_source};

const SOURCE_FOLDERS: [&str; 9] = [
    "app",
    "assets",
    "core/src",
    "core/authoring/src",
    "example",
    "render/src",
    "render/examples",
    "tests/src",
    "tests/benches",
];
const LIBRARIES: [&str; 4] = ["assets/src", "core/src", "core/authoring/src", "render/src"];

#[derive(Default)]
struct StyleCheck {
    /// The function that is being visited.
    function: String,
    faults: Vec<String>,
}

impl StyleCheck {
    fn report(&mut self, fault: &str) {
        self.faults.push(format!("{}: {fault}", self.function));
    }

    fn visit_macro_tokens(&mut self, tokens: proc_macro2::TokenStream) {
        for token in tokens {
            match token {
                proc_macro2::TokenTree::Ident(name) if name == "own" => self.report("a value is called `own`"),
                proc_macro2::TokenTree::Group(group) => self.visit_macro_tokens(group.stream()),
                _ => {}
            }
        }
    }
}

impl Visit<'_> for StyleCheck {
    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.function = signature.ident.to_string();
        visit::visit_signature(self, signature);
    }

    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        if binding.ident == "own" {
            self.report("a value is called `own`");
        }
        visit::visit_pat_ident(self, binding);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_macro_tokens(call.tokens.clone());
    }

    fn visit_local(&mut self, local: &syn::Local) {
        let pattern = if let syn::Pat::Type(typed) = &local.pat { &typed.pat } else { &local.pat };
        // A `let … else` tests its values together, which relates them.
        if let Some(init) = local.init.as_ref().filter(|init| init.diverge.is_none())
            && matches!(pattern, syn::Pat::Tuple(_) | syn::Pat::Slice(_))
            && is_packed(&init.expr)
        {
            self.report("a `let` packs several bindings");
        }
        visit::visit_local(self, local);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if matches!(&attribute.meta, syn::Meta::List(list) if list.path.is_ident("doc") && list.tokens.to_string() == "hidden")
        {
            self.report("an item is `doc(hidden)`");
        }
    }
}

/// Whether a value is only several written side by side, as opposed to the parts of one result.
fn is_packed(value: &syn::Expr) -> bool {
    match value {
        syn::Expr::Tuple(_) | syn::Expr::Array(_) => true,
        syn::Expr::Call(call) => {
            matches!(&*call.func, syn::Expr::Path(function) if function.path.segments[0].ident == "Default")
        }
        _ => false,
    }
}

fn style_faults(file: &SourceFile) -> Vec<String> {
    let mut check = StyleCheck::default();
    check.visit_file(&file.syntax);
    check.faults
}

#[test]
fn values_are_named_for_what_they_hold_and_bound_one_at_a_time() {
    let mut faults = Vec::new();
    for folder in SOURCE_FOLDERS {
        for file in read_source(folder) {
            faults.extend(style_faults(&file).iter().map(|fault| format!("{folder}/{}, {fault}", file.name)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn planted_faults_of_style_are_found() {
    let count =
        |body: &str| style_faults(&SourceFile::parse("planted.rs", &format!("fn planted() {{ {body} }}"))).len();
    assert_eq!(count("cuts.map(|own| 1);"), 1);
    assert_eq!(count("assert!(cuts.all(|own| true));"), 1);
    assert_eq!(count("let (cut, clock) = (1, 2);"), 1);
    assert_eq!(count("let (cut, clock): (u8, u8) = Default::default();"), 1);
    assert_eq!(count("#[doc(hidden)] pub mod inner {}"), 1);
    assert_eq!(count("let (sine, cosine) = angle.sin_cos(); let (Some(a), Some(b)) = (a, b) else { return };"), 0);
}

#[test]
fn library_crates_deny_missing_docs() {
    let denies = |attribute: &syn::Attribute| matches!(&attribute.meta, syn::Meta::List(list) if list.path.is_ident("deny") && list.tokens.to_string() == "missing_docs");
    for folder in LIBRARIES {
        let root = read_source(folder).into_iter().find(|file| file.name == "lib.rs").unwrap();
        assert!(root.syntax.attrs.iter().any(denies), "{folder}");
    }
}
