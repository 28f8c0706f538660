//! The dock, and the workspaces that arrange it.

use std::collections::HashMap;

use egui::Ui;
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};
use koma_core::document::Item;

use super::panels::{Features, Tab};
use crate::services::EditorContext;
use crate::services::settings::Settings;
use crate::ui::{theme, tr};

pub(super) type Dock = DockState<Tab>;
/// The share of the window's height that lies over the lower panels.
const ABOVE_TIMELINE: f32 = 0.61;
const ABOVE_TREES: f32 = 0.42;

/// An arrangement of the panels for one kind of work. Each has every panel, and is remembered apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Workspace {
    #[default]
    Directing,
    Faces,
    Behavior,
    Looks,
}

impl Workspace {
    pub(crate) fn file_name(self) -> &'static str {
        ["layout.ron", "layout-faces.ron", "layout-behaviour.ron", "layout-looks.ron"][self as usize]
    }

    fn arrangement(self) -> Arrangement {
        use Tab::*;
        let directing = Arrangement {
            middle: &[Viewport, Storyboard, Character, Face, CastSheet, Effects],
            beside: &[],
            below: &[Timeline, Curves, Script, Lines, Behavior, Problems],
            above_share: ABOVE_TIMELINE,
            inspector_share: 0.225,
        };
        match self {
            Self::Directing => directing,
            Self::Faces => Arrangement {
                middle: &[Face, CastSheet, Viewport, Character, Storyboard, Effects],
                below: &[Timeline, Curves, Lines, Script, Behavior, Problems],
                above_share: 0.7,
                ..directing
            },
            Self::Behavior => Arrangement {
                middle: &[Viewport, Character, Face, CastSheet, Effects, Storyboard],
                below: &[Behavior, Problems, Timeline, Curves, Script, Lines],
                above_share: 0.38,
                ..directing
            },
            Self::Looks => Arrangement {
                middle: &[Viewport, Effects, Character, Face],
                beside: &[Storyboard, CastSheet],
                above_share: 0.72,
                inspector_share: 0.255,
                ..directing
            },
        }
    }

    pub(crate) fn default_layout(self) -> Dock {
        const OUTLINER_WIDTH_SHARE: f32 = 0.21;
        const OUTLINER_HEIGHT_SHARE: f32 = 0.46;
        const MIDDLE_SHARE: f32 = 0.66;
        let arrangement = self.arrangement();
        let mut dock = Dock::new(arrangement.middle.into());
        let tree = dock.main_surface_mut();
        let [left, _] = tree.split_right(NodeIndex::root(), 1.0 - arrangement.inspector_share, vec![Tab::Inspector]);
        let [top, _] = tree.split_below(left, arrangement.above_share, arrangement.below.into());
        let [middle, side] = tree.split_left(top, OUTLINER_WIDTH_SHARE, vec![Tab::Outliner]);
        tree.split_below(side, OUTLINER_HEIGHT_SHARE, vec![Tab::Assets]);
        if !arrangement.beside.is_empty() {
            tree.split_right(middle, MIDDLE_SHARE, arrangement.beside.into());
        }
        dock
    }
}

/// What differs between the workspaces' default layouts. The outliner and the assets are always at the left.
struct Arrangement {
    middle: &'static [Tab],
    /// Tabs at the right of the middle ones, if any.
    beside: &'static [Tab],
    below: &'static [Tab],
    /// The share of the window's height that is above the tabs `below`.
    above_share: f32,
    /// The inspector's share of the window's width.
    inspector_share: f32,
}

/// Gives a layout that an earlier version saved the panels that have been added since, each beside its usual neighbours.
/// `None` if it cannot be made whole.
fn with_all_tabs(mut dock: Dock, usual: &Dock) -> Option<Dock> {
    for tab in Tab::ALL {
        if dock.find_tab(&tab).is_some() {
            continue;
        }
        let usual_place = usual.find_tab(&tab)?;
        let neighbours = &usual[usual_place.surface][usual_place.node].get_leaf()?.tabs;
        let place = neighbours.iter().chain(&Tab::ALL).find_map(|neighbour| dock.find_tab(neighbour))?;
        dock[place.surface][place.node].get_leaf_mut()?.tabs.push(tab);
    }
    is_complete(&dock).then_some(dock)
}

/// Whether a layout has each panel once.
fn is_complete(dock: &Dock) -> bool {
    dock.iter_all_tabs().count() == Tab::ALL.len() && Tab::ALL.iter().all(|tab| dock.find_tab(tab).is_some())
}

/// A tree or a script needs more height than the timeline, and gets it while it shows, unless the divider has been moved by hand.
fn make_room_for_trees(dock: &mut Dock) {
    let tree = dock.main_surface_mut();
    let Some((node, _)) = tree.find_tab(&Tab::Behavior) else { return };
    let shown = tree[node].get_leaf().and_then(|leaf| leaf.tabs.get(leaf.active.0)).copied();
    if let Some(egui_dock::Node::Vertical(split)) = node.parent().map(|parent| &mut tree[parent])
        && [ABOVE_TIMELINE, ABOVE_TREES].contains(&split.fraction)
    {
        split.fraction = match shown {
            Some(Tab::Behavior | Tab::Script | Tab::Lines) => ABOVE_TREES,
            Some(Tab::Problems) => split.fraction,
            _ => ABOVE_TIMELINE,
        };
    }
}

pub(super) struct DockLayout {
    pub(super) workspace: Workspace,
    dock: Dock,
    /// Each workspace's layout, as it was last written.
    saved: HashMap<Workspace, String>,
}

impl DockLayout {
    pub(super) fn load(settings: &Settings) -> Self {
        let mut layout = Self { workspace: Workspace::default(), dock: Dock::new(Vec::new()), saved: HashMap::new() };
        layout.restore(settings);
        layout
    }

    /// Arranges the dock as the artist left the workspace, or else by its default.
    fn restore(&mut self, settings: &Settings) {
        let kept = self.saved.get(&self.workspace).and_then(|text| ron::from_str(text).ok());
        let kept = kept.or_else(|| settings.read_or_ignore(self.workspace.file_name()));
        let usual = self.workspace.default_layout();
        self.dock = kept.and_then(|dock| with_all_tabs(dock, &usual)).unwrap_or(usual);
    }

    /// Writes the layout, if it has changed.
    pub(super) fn save(&mut self, settings: &Settings) {
        if let Some(text) = ron::to_string(&self.dock).ok().filter(|text| Some(text) != self.saved.get(&self.workspace))
        {
            settings.write(self.workspace.file_name(), &text);
            self.saved.insert(self.workspace, text);
        }
    }

    pub(super) fn reset(&mut self, settings: &Settings) {
        self.dock = self.workspace.default_layout();
        self.save(settings);
    }

    pub(super) fn enter_workspace(&mut self, context: &mut EditorContext, workspace: Workspace) {
        self.save(&context.services.settings);
        self.workspace = workspace;
        self.restore(&context.services.settings);
        let has_a_look = matches!(context.session.selection(), Some(Item::Actor(_) | Item::Look(_) | Item::Matcap));
        if workspace == Workspace::Looks && !has_a_look {
            context.session.select(Some(Item::Post));
        }
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        if let Some(path) = self.dock.find_tab(&tab) {
            // The path has just been found.
            _ = self.dock.set_active_tab(path);
        }
    }

    pub(super) fn show(&mut self, features: &mut Features, context: &mut EditorContext, ui: &mut Ui) {
        make_room_for_trees(&mut self.dock);
        DockArea::new(&mut self.dock)
            .style(theme::dock_style(ui.style()))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Panels { features, context });
    }
}

struct Panels<'a> {
    features: &'a mut Features,
    context: &'a mut EditorContext,
}

impl TabViewer for Panels<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::new(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        match (*tab, self.context.session.problems().len()) {
            (Tab::Problems, count @ 1..) => format!("{} ({count})", tr(tab.title())).into(),
            _ => tr(tab.title()).into(),
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, tab: &mut Tab) {
        self.features.show(*tab, self.context, ui);
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}
