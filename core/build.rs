//! Writes each field's English help to a file, which `fields!` includes as the field's doc comment.

use std::error::Error;
use std::path::PathBuf;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, PatternElement};

const CATALOG: &str = "locales/en/fields.ftl";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={CATALOG}");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    let source = std::fs::read_to_string(CATALOG)?;
    let resource =
        fluent_syntax::parser::parse(source.as_str()).map_err(|(_, errors)| format!("{CATALOG}: {errors:?}"))?;
    for entry in &resource.body {
        let Entry::Message(message) = entry else { continue };
        for attribute in &message.attributes {
            let mut text = String::new();
            for element in &attribute.value.elements {
                match element {
                    PatternElement::TextElement { value }
                    | PatternElement::Placeable {
                        expression: Expression::Inline(InlineExpression::StringLiteral { value }),
                    } => text += value,
                    PatternElement::Placeable { .. } => {
                        return Err(format!("{} must be plain text", message.id.name).into());
                    }
                }
            }
            std::fs::write(folder.join(format!("{}.{}", message.id.name, attribute.id.name)), text)?;
        }
    }
    Ok(())
}
