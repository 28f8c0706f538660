//! The features' state, and the panel that each tab shows.

use egui::Ui;
use koma_core::base::Label;
use serde::{Deserialize, Serialize};

use crate::features::{
    assets, behavior, cast_sheet, character, clipboard, curves, effects, export, face, inspector, lines, outliner,
    problems, script, storyboard, timeline, viewport, welcome,
};
use crate::services::EditorContext;

/// Every feature's state, which is made afresh when another project is opened. A feature is given only its own.
#[derive(Default)]
pub(super) struct Features {
    pub(super) assets: assets::AssetsPanel,
    pub(super) behavior: behavior::BehaviorPanel,
    pub(super) cast_sheet: cast_sheet::CastSheetPanel,
    pub(super) character: character::CharacterPanel,
    pub(super) clipboard: clipboard::Clipboard,
    pub(super) curves: curves::CurvesPanel,
    pub(super) effects: effects::EffectsPanel,
    pub(super) export: export::video::VideoExport,
    pub(super) face: face::FacePanel,
    pub(super) lines: lines::LinesPanel,
    pub(super) outliner: outliner::OutlinerPanel,
    pub(super) script: script::ScriptPanel,
    pub(super) timeline: timeline::TimelinePanel,
    pub(super) viewport: viewport::ViewportPanel,
    pub(super) welcome: welcome::WelcomeScreen,
}

impl Features {
    pub(super) fn show(&mut self, tab: Tab, context: &mut EditorContext, ui: &mut Ui) {
        match tab {
            Tab::Viewport => viewport::show(&mut self.viewport, context, ui),
            Tab::Storyboard => storyboard::show(context, ui),
            Tab::Character => character::show(&mut self.character, context, ui),
            Tab::Face => face::show(&mut self.face, context, ui),
            Tab::CastSheet => cast_sheet::show(&mut self.cast_sheet, context, ui),
            Tab::Effects => effects::show(&mut self.effects, context, ui),
            Tab::Outliner => outliner::show(&mut self.outliner, context, ui),
            Tab::Assets => assets::show(&mut self.assets, context, ui),
            Tab::Inspector => inspector::show(context, ui),
            Tab::Timeline => timeline::show(&mut self.timeline, context, ui),
            Tab::Curves => curves::show(&mut self.curves, context, ui),
            Tab::Script => script::show(&mut self.script, context, ui),
            Tab::Lines => lines::show(&mut self.lines, context, ui),
            Tab::Behavior => behavior::show(&mut self.behavior, context, ui),
            Tab::Problems => problems::show(context, ui),
        }
    }

    pub(super) fn cancel_drags(&mut self) {
        self.timeline.cancel_drag();
        self.viewport.cancel_drag();
        self.curves.cancel_drag();
        self.behavior.cancel_drag();
    }
}

/// Saved layouts name a tab by its variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Tab {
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

impl Tab {
    pub(super) const ALL: [Self; 15] = [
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

    pub(super) fn title(self) -> Label {
        match self {
            Self::Viewport => label!("viewport"),
            Self::Character => label!("character"),
            Self::Storyboard => label!("storyboard"),
            Self::Curves => label!("curves"),
            Self::Behavior => label!("behaviour"),
            Self::Script => label!("script"),
            Self::Lines => label!("lines"),
            Self::Face => label!("face"),
            Self::CastSheet => label!("cast-sheet"),
            Self::Effects => label!("effects"),
            Self::Outliner => label!("outliner"),
            Self::Assets => label!("assets"),
            Self::Inspector => label!("inspector"),
            Self::Timeline => label!("timeline"),
            Self::Problems => label!("problems"),
        }
    }
}
