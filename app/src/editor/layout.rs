//! The docked panels.

use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};
use koma_core::document::Item;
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
    Script,
    Lines,
    Behavior,
    Problems,
}

pub(super) type Dock = DockState<Tab>;

/// The share of the window's height that lies over the lower panels.
const ABOVE_TIMELINE: f32 = 0.61;
const ABOVE_TREES: f32 = 0.42;

impl Tab {
    const ALL: [Self; 15] = [
        Self::Script,
        Self::Lines,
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
            Self::Script => "Script",
            Self::Lines => "Lines",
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
    pub(super) fn file_name(self) -> &'static str {
        ["layout.ron", "layout-faces.ron", "layout-behaviour.ron", "layout-looks.ron"][self as usize]
    }

    pub(super) fn default_layout(self) -> Dock {
        use Tab::*;
        type Share = (&'static [Tab], f32);
        // The tabs in the middle, any beside them with the middle's share, and those below with the share above them.
        let (middle, beside, below): (&[Tab], Share, Share) = match self {
            Self::Directing => (
                &[Viewport, Storyboard, Character, Face, CastSheet, Effects],
                (&[], 1.0),
                (&[Timeline, Curves, Script, Lines, Behavior, Problems], ABOVE_TIMELINE),
            ),
            Self::Faces => (
                &[Face, CastSheet, Viewport, Character, Storyboard, Effects],
                (&[], 1.0),
                (&[Timeline, Curves, Lines, Script, Behavior, Problems], 0.7),
            ),
            Self::Behavior => (
                &[Viewport, Character, Face, CastSheet, Effects, Storyboard],
                (&[], 1.0),
                (&[Behavior, Problems, Timeline, Curves, Script, Lines], 0.38),
            ),
            Self::Looks => (
                &[Viewport, Effects, Character, Face],
                (&[Storyboard, CastSheet], 0.66),
                (&[Timeline, Curves, Script, Lines, Behavior, Problems], 0.72),
            ),
        };
        let mut dock = Dock::new(middle.into());
        let tree = dock.main_surface_mut();
        let [left, _] =
            tree.split_right(NodeIndex::root(), if self == Self::Looks { 0.745 } else { 0.775 }, vec![Inspector]);
        let [top, _] = tree.split_below(left, below.1, below.0.into());
        let [middle, side] = tree.split_left(top, 0.21, vec![Outliner]);
        tree.split_below(side, 0.46, vec![Assets]);
        if !beside.0.is_empty() {
            tree.split_right(middle, beside.1, beside.0.into());
        }
        dock
    }
}

/// A layout from another version may lack a panel.
pub(super) fn is_complete(dock: &Dock) -> bool {
    dock.iter_all_tabs().count() == Tab::ALL.len() && Tab::ALL.iter().all(|tab| dock.find_tab(tab).is_some())
}

/// A tree or a script needs more height than the timeline, and gets it while it shows, unless the divider has been moved by hand.
fn make_room_for_trees(dock: &mut Dock) {
    let tree = dock.main_surface_mut();
    let Some((node, _)) = tree.find_tab(&Tab::Behavior) else { return };
    let shown = tree[node].get_leaf().and_then(|leaf| leaf.tabs.get(leaf.active.0)).copied();
    if let Some(egui_dock::Node::Vertical(split)) = node.parent().map(|own| &mut tree[own])
        && [ABOVE_TIMELINE, ABOVE_TREES].contains(&split.fraction)
    {
        split.fraction = match shown {
            Some(Tab::Behavior | Tab::Script | Tab::Lines) => ABOVE_TREES,
            Some(Tab::Problems) => split.fraction,
            _ => ABOVE_TIMELINE,
        };
    }
}

impl Editor {
    pub(super) fn remember_layout(&mut self) {
        self.settings.remember_layout(self.workspace, &self.dock);
    }

    pub(super) fn reset_layout(&mut self) {
        self.dock = self.workspace.default_layout();
        self.remember_layout();
    }

    pub(super) fn enter_workspace(&mut self, workspace: Workspace) {
        self.remember_layout();
        (self.workspace, self.dock) = (workspace, self.settings.layout(workspace));
        if workspace == Workspace::Looks
            && !matches!(self.session.selection(), Some(Item::Actor(_) | Item::Look(_) | Item::Matcap))
        {
            self.session.select(Some(Item::Post));
        }
    }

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
            Tab::Script => panels::script::show,
            Tab::Lines => panels::lines::show,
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
