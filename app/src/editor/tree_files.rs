//! Trees to and from BehaviorTree.CPP's XML.

use std::path::Path;

use koma_authoring::formats::trees;
use koma_authoring::prelude::*;
use koma_core::base::Severity;
use koma_core::document::{Behaviors, Tree};

use super::layout::Tab;
use super::notices::Notice;
use super::{Editor, FileMode};
use crate::ui::{fill, tr};

/// The open tree, unless it is another's subtree and so not what a game should start.
fn main_for_export<'a>(all: &'a Behaviors, open: &'a Tree) -> &'a Tree {
    let calls = || all.trees.iter().flat_map(|own| &own.nodes).filter(|own| own.kind == "SubTree");
    let mut likely = [open].into_iter().chain(all.main_tree()).chain(all.trees.iter().map(|own| &**own));
    likely.find(|tree| calls().all(|own| own.attribute("ID") != Some(&tree.name))).unwrap_or(open)
}

impl Editor {
    pub(super) fn ask_for_trees(&mut self) {
        self.ask("Import behaviour trees", FileMode::OpenMany, &["xml", "ron"], |editor, paths| {
            paths.iter().for_each(|path| editor.import_trees(path));
        });
    }

    pub(super) fn import_trees(&mut self, path: &Path) {
        let read = match trees::read(path) {
            Ok(read) => read,
            Err(error) => return self.report("The trees could not be imported", error),
        };
        let mut text = fill("Trees: {0}. Declared nodes: {1}.", &[&read.trees.len(), &read.declared.len()]);
        let clashes = self.session.project().behaviors.clashes(&read).join(", ");
        if !clashes.is_empty() {
            text += &fill("\nIts {0} was left out, since your trees use Koma's node of that name.", &[&clashes]);
        }
        let main = self.session.edit("Import trees", None, |project| project.behaviors.import(read));
        self.welcoming = false;
        self.show_tab(Tab::Behavior);
        main.into_iter().for_each(|own| self.open_tree(own));
        self.notify(Notice::new(fill("Imported {0}", &[&path.file_name().unwrap_or_default().display()]), text));
    }

    /// All the project's trees, with the one on show as the main one.
    pub(super) fn export_trees(&mut self) {
        let Some(open) = self.tree() else { return };
        let mut behaviors = self.session.project().behaviors.clone();
        behaviors.set_main_tree(&main_for_export(&self.session.project().behaviors, open).name);
        self.write_trees("Export the trees as XML", &self.session.name(), behaviors);
    }

    pub(super) fn write_trees(&mut self, title: &str, stem: &str, behaviors: Behaviors) {
        self.ask_where(title, stem, "xml", move |editor, path| {
            match trees::write(&behaviors, &path, &editor.session.write_guard()) {
                Ok(()) => {
                    let main = behaviors
                        .main_tree()
                        .map(|tree| fill("\nIts main tree is {0}.", &[&tree.name]))
                        .unwrap_or_default();
                    let text = format!("{}{main}{}", path.display(), editor.cautions(&behaviors));
                    editor.notify(Notice::new(tr("Exported for BehaviorTree.CPP and Groot"), text))
                }
                Err(error) => editor.report("The trees could not be exported", error),
            }
        });
    }

    /// Why exported trees may not run in a game, with a line break before each reason.
    fn cautions(&mut self, behaviors: &Behaviors) -> String {
        let problems = self.session.problems();
        let errors = problems.iter().filter(|own| own.severity == Severity::Error);
        let errors = errors.filter(|own| own.item.tree().and_then(|own| behaviors.tree(own)).is_some()).count();
        let texts = || behaviors.trees.iter().flat_map(|own| &own.nodes).flat_map(|own| &own.attributes);
        let functions = ["distance(", "position(", "vector(", "min(", "max(", "abs("];
        let called = functions.into_iter().filter(|name| texts().any(|own| own.1.contains(name)));
        let called = called.map(|own| format!("{own})")).collect::<Vec<_>>().join(", ");
        let cautions = [
            (errors > 0).then(|| fill("\nErrors in them: {0}. See the Problems panel.", &[&errors])),
            (!called.is_empty())
                .then(|| fill("\nBehaviorTree.CPP does not have {0}. A sensor's key can stand in.", &[&called])),
        ];
        cautions.into_iter().flatten().collect()
    }
}
