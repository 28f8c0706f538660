//! Messages that several modules give.

use crate::base::Message;

crate::messages! {
    in crate::CATALOG;
    /// ""`text`" is not a colour such as "#ff8800"".
    pub fn not_a_color(text: &str) = "not-a-color";
    /// "tree "`tree`", node "`node`"".
    pub fn tree_node(tree: &str, node: &str) = "tree-node";
    /// "tree "`name`"".
    pub fn tree_named(name: &str) = "tree-named";
    /// "it lies more than `most` nodes deep".
    pub fn node_too_deep(most: usize) = "node-too-deep";
    /// "line `number`".
    pub fn line(number: usize) = "line";
    /// "there is no scene "`name`"".
    pub fn no_such_scene(name: &str) = "no-such-scene";
    /// "`text`".
    pub fn verbatim(text: &str) = "verbatim";
    /// "`first` or `second`".
    pub fn either(first: Message, second: Message) = "either";
}
