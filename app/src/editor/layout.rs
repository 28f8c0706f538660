//! The docked panels.

use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};
use serde::{Deserialize, Serialize};

use super::Editor;
use crate::panels;
use crate::ui::{theme, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Tab {
    Viewport,
    Storyboard,
    Character,
    Face,
    CastSheet,
    Effects,
    Outliner,
    Assets,
    Inspector,
    Timeline,
    Curves,
    Behavior,
    Problems,
}

pub(super) type Dock = DockState<Tab>;

/// The share of the window's height that lies over the lower panels.
const ABOVE_TIMELINE: f32 = 0.61;
const ABOVE_TREES: f32 = 0.42;

impl Tab {
    const ALL: [Self; 13] = [
        Self::Effects,
        Self::Behavior,
        Self::Storyboard,
        Self::Curves,
        Self::Viewport,
        Self::Character,
        Self::Face,
        Self::CastSheet,
        Self::Outliner,
        Self::Assets,
        Self::Inspector,
        Self::Timeline,
        Self::Problems,
    ];

    fn title(self) -> &'static str {
        match self {
            Self::Viewport => "Viewport",
            Self::Character => "Character",
            Self::Storyboard => "Storyboard",
            Self::Curves => "Curves",
            Self::Behavior => "Behaviour",
            Self::Face => "Face",
            Self::CastSheet => "Cast sheet",
            Self::Effects => "Effects",
            Self::Outliner => "Outliner",
            Self::Assets => "Assets",
            Self::Inspector => "Inspector",
            Self::Timeline => "Timeline",
            Self::Problems => "Problems",
        }
    }
}

pub(super) fn default_layout() -> Dock {
    let mut dock =
        Dock::new(vec![Tab::Viewport, Tab::Storyboard, Tab::Character, Tab::Face, Tab::CastSheet, Tab::Effects]);
    let tree = dock.main_surface_mut();
    let [left, _] = tree.split_right(NodeIndex::root(), 0.775, vec![Tab::Inspector]);
    let [top, _] =
        tree.split_below(left, ABOVE_TIMELINE, vec![Tab::Timeline, Tab::Curves, Tab::Behavior, Tab::Problems]);
    let [_, side] = tree.split_left(top, 0.21, vec![Tab::Outliner]);
    tree.split_below(side, 0.46, vec![Tab::Assets]);
    dock
}

/// A layout from another version may lack a panel.
pub(super) fn is_complete(dock: &Dock) -> bool {
    dock.iter_all_tabs().count() == Tab::ALL.len() && Tab::ALL.iter().all(|tab| dock.find_tab(tab).is_some())
}

/// A tree needs more height than the timeline, and gets it while it shows, unless the divider has been moved by hand.
fn make_room_for_trees(dock: &mut Dock) {
    let tree = dock.main_surface_mut();
    let Some((node, tab)) = tree.find_tab(&Tab::Behavior) else { return };
    let is_shown = tree[node].get_leaf().is_some_and(|leaf| leaf.active == tab);
    if let Some(egui_dock::Node::Vertical(split)) = node.parent().map(|own| &mut tree[own])
        && [ABOVE_TIMELINE, ABOVE_TREES].contains(&split.fraction)
    {
        split.fraction = if is_shown { ABOVE_TREES } else { ABOVE_TIMELINE };
    }
}

impl Editor {
    pub(super) fn show_dock(&mut self, ui: &mut egui::Ui) {
        let mut dock = std::mem::replace(&mut self.dock, Dock::new(Vec::new()));
        make_room_for_trees(&mut dock);
        DockArea::new(&mut dock)
            .style(theme::dock_style(ui.style()))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Panels(self));
        self.dock = dock;
        std::mem::take(&mut self.wanted_tabs).into_iter().for_each(|tab| self.show_tab(tab));
    }
}

struct Panels<'a>(&'a mut Editor);

impl TabViewer for Panels<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::new(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        match (*tab, self.0.session.problems().len()) {
            (Tab::Problems, count @ 1..) => format!("{} ({count})", tr(tab.title())).into(),
            _ => tr(tab.title()).into(),
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, tab: &mut Tab) {
        let show = match tab {
            Tab::Viewport => panels::viewport::show,
            Tab::Character => panels::character::show,
            Tab::Storyboard => panels::storyboard::show,
            Tab::Curves => panels::curves::show,
            Tab::Behavior => panels::behavior::show,
            Tab::Face => panels::face::show,
            Tab::CastSheet => panels::cast_sheet::show,
            Tab::Effects => panels::effects::show,
            Tab::Outliner => panels::outliner::show,
            Tab::Assets => panels::assets::show,
            Tab::Inspector => panels::inspector::show,
            Tab::Timeline => panels::timeline::show,
            Tab::Problems => panels::problems::show,
        };
        show(self.0, ui);
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}
