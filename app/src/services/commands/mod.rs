//! The one list of things that a user can name. Menus, shortcuts, tooltips and the palette all come from it.
//!
//! It lies below the features so that they can queue commands. `shell/dispatch.rs` says what each one does.

pub(crate) mod menus;
mod queue;

use egui::{Key, KeyboardShortcut, Modifiers};
use koma_core::base::Label;
use koma_core::document::{ClipKind, Lane};

use crate::ui::icon;

pub(crate) use queue::{CommandQueue, CommandState, actor_menu, open_effect, open_tree};

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub(crate) struct Menu {
    pub(crate) title: Label,
    pub(crate) groups: &'static [&'static [Command]],
}

macro_rules! commands {
    ($($title:literal { $([ $($name:ident $label:literal $icon:ident $($modifiers:ident + $key:ident)*,)* ])* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($($($name,)*)*)*
        }

        pub(crate) const MENUS: &[Menu] = &[$(Menu { title: label!($title), groups: &[$(&[$(Command::$name,)*],)*] },)*];

        impl Command {
            pub const ALL: &[Self] = &[$($($(Self::$name,)*)*)*];

            /// Its name in menus and the palette.
            pub fn label(self) -> Label {
                match self {
                    $($($(Self::$name => label!($label),)*)*)*
                }
            }

            pub(crate) fn icon(self) -> &'static str {
                match self {
                    $($($(Self::$name => icon::$icon,)*)*)*
                }
            }

            /// Menus show the first.
            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self {
                    $($($(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key),)*] },)*)*)*
                }
            }
        }
    };
}

commands! {
    "menu-file" {
        [
            New "command-new" FILE_PLUS CTRL + N,
            Open "command-open" FOLDER_OPEN CTRL + O,
        ] [
            OpenShowcase "command-open-showcase" STAR,
            OpenSample "command-open-sample" FILM_SLATE,
            OpenFestival "command-open-festival" CONFETTI,
            OpenGuard "command-open-guard" SWORD,
            OpenTutorial "command-open-tutorial" SIGNPOST,
        ]
        [
            Save "command-save" FLOPPY_DISK CTRL + S,
            SaveAs "command-save-as" FLOPPY_DISK_BACK CTRL_SHIFT + S,
            Revert "command-revert" ARROW_COUNTER_CLOCKWISE,
            OpenBackup "command-open-backup" CLOCK_COUNTER_CLOCKWISE,
        ]
        [
            Import "command-import" DOWNLOAD_SIMPLE CTRL + I,
            ChooseSet "command-choose-set" MOUNTAINS,
            ReloadAssets "command-reload-assets" ARROWS_CLOCKWISE PLAIN + F5,
            Relink "command-relink" LINK,
        ]
        [
            Export "command-export" EXPORT CTRL + E,
            ExportData "command-export-data" SHARE_NETWORK CTRL_SHIFT + E,
            Collect "command-collect" PACKAGE,
        ]
        [
            BakeVat "command-bake-vat" WAVES,
            BakeMelt "command-bake-melt" DROP,
            BakeImposters "command-bake-imposters" CARDS_THREE,
        ]
        [
            Quit "command-quit" SIGN_OUT CTRL + Q,
        ]
    }
    "menu-edit" {
        [
            Undo "command-undo" ARROW_U_UP_LEFT CTRL + Z,
            Redo "command-redo" ARROW_U_UP_RIGHT CTRL + Y CTRL_SHIFT + Z,
        ]
        [
            CutOut "command-cut-out" SCISSORS CTRL + X,
            Copy "command-copy" COPY_SIMPLE CTRL + C,
            Paste "command-paste" CLIPBOARD CTRL + V,
            Duplicate "command-duplicate" COPY CTRL + D,
            Delete "command-delete" TRASH PLAIN + Delete PLAIN + Backspace,
            SelectAll "command-select-all" SELECTION_ALL CTRL + A,
        ]
        [
            GroupSelection "command-group-selection" BOUNDING_BOX CTRL + G,
            Ungroup "command-ungroup" SELECTION_SLASH CTRL_SHIFT + G,
        ]
        [
            Key "command-key" DIAMOND PLAIN + I,
            AutoKey "command-auto-key" RECORD SHIFT + I,
            Snap "command-snap" MAGNET PLAIN + S,
        ]
        [
            NewLook "command-new-look" SPARKLE,
            NewEffect "command-new-effect" PLUS,
            DuplicateEffect "command-duplicate-effect" COPY,
        ]
        [
            Palette "command-palette" MAGNIFYING_GLASS CTRL + P CTRL_SHIFT + P,
            Shortcuts "command-shortcuts" KEYBOARD PLAIN + F1,
            Preferences "command-preferences" GEAR CTRL + Comma,
        ]
    }
    "menu-script" {
        [
            OpenScript "command-open-script" SCROLL CTRL_SHIFT + O,
            ReloadScript "command-reload-script" ARROWS_CLOCKWISE,
            ChooseColumns "command-choose-columns" COLUMNS,
        ]
        [
            MakeScenes "command-make-scenes" MAGIC_WAND CTRL + R,
            StartAfresh "command-start-afresh" ERASER,
        ]
        [
            ImportVoices "command-import-voices" MICROPHONE,
            ExportLines "command-export-lines" EXPORT,
            ImportLines "command-import-lines" DOWNLOAD_SIMPLE,
        ]
        [
            ShowScript "command-show-script" SCROLL,
            ShowLines "command-show-lines" TABLE,
        ]
    }
    "menu-add" {
        [
            AddCut "command-add-cut" PLUS PLAIN + N,
            AddLine "command-add-line" CHAT_TEXT PLAIN + T,
        ]
        [
            AddSound "command-add-sound" WAVEFORM,
            AddMusic "command-add-music" MUSIC_NOTES,
            AddTitle "command-add-title" TEXT_T SHIFT + T,
            AddPicture "command-add-picture" IMAGE,
            AddEvent "command-add-event" LIGHTNING,
            AddMarker "command-add-marker" FLAG PLAIN + M,
        ]
        [
            HitStop "command-hit-stop" HAND_FIST,
            SlowMotion "command-slow-motion" GAUGE,
            HoldPose "command-hold-pose" PAUSE,
        ]
        [
            AddEffect "command-add-effect" FIRE,
            AddCrowd "command-add-crowd" USERS_FOUR,
            NewVariant "command-new-variant" MOUNTAINS,
        ]
        [
            WalkHere "command-walk-here" PERSON_SIMPLE_WALK PLAIN + G,
            RunHere "command-run-here" PERSON_SIMPLE_RUN SHIFT + G,
            WalkTo "command-walk-to" FOOTPRINTS ALT + G,
            RunTo "command-run-to" PERSON_SIMPLE_RUN,
            WalkBeside "command-walk-beside" USERS,
            TurnToPartner "command-turn-to-partner" ARROW_BEND_UP_RIGHT PLAIN + H,
            AddAction "command-add-action" HAND_GRABBING SHIFT + A,
        ]
        [
            NewScene "command-new-scene" FILM_SLATE,
            DuplicateScene "command-duplicate-scene" COPY,
            DeleteScene "command-delete-scene" TRASH,
        ]
    }
    "menu-set" {
        [
            StandHere "command-stand-here" FOOTPRINTS,
            ProposeLayout "command-propose-layout" MAGIC_WAND,
            SelectSetNode "command-select-set-node" CUBE_TRANSPARENT,
        ]
        [
            PlaceMark "command-place-mark" MAP_PIN_PLUS SHIFT + M,
            PutOnMark "command-put-on-mark" MAP_PIN_AREA,
            ShowMarks "command-show-marks" MAP_PIN,
        ]
        [
            PropToSet "command-prop-to-set" MOUNTAINS,
            SetToProp "command-set-to-prop" CUBE,
        ]
    }
    "menu-cut" {
        [
            DuplicateCut "command-duplicate-cut" COPY,
            SplitCut "command-split-cut" SCISSORS CTRL + K,
            JoinCuts "command-join-cuts" ARROWS_IN_LINE_HORIZONTAL CTRL + J,
            FitCut "command-fit-cut" ARROW_LINE_RIGHT ALT + F,
        ]
        [
            NewTake "command-new-take" CARDS,
            NextTake "command-next-take" SWAP ALT + T,
            DeleteTake "command-delete-take" TRASH,
        ]
        [
            MoveCutEarlier "command-move-cut-earlier" ARROW_LEFT ALT + ArrowLeft,
            MoveCutLater "command-move-cut-later" ARROW_RIGHT ALT + ArrowRight,
            DisableCut "command-disable-cut" PROHIBIT SHIFT + E,
            DeleteCut "command-delete-cut" TRASH SHIFT + Delete,
        ]
    }
    "menu-pose" {
        [
            ShowBones "command-show-bones" BONE PLAIN + P,
            OnionSkins "command-onion-skins" GHOST SHIFT + O,
            MotionTrails "command-motion-trails" LINE_SEGMENTS ALT + O,
            ShowPropMarks "command-show-prop-marks" ARMCHAIR,
        ]
        [
            CopyPose "command-copy-pose" COPY_SIMPLE,
            PastePose "command-paste-pose" CLIPBOARD,
            PasteMirroredPose "command-paste-mirrored-pose" CLIPBOARD_TEXT CTRL_SHIFT + V,
            SavePose "command-save-pose" BOOKMARK_SIMPLE,
        ]
        [
            FlipPose "command-flip-pose" FLIP_HORIZONTAL ALT + M,
            MirrorLeftToRight "command-mirror-left-to-right" ARROW_FAT_LINE_RIGHT,
            MirrorRightToLeft "command-mirror-right-to-left" ARROW_FAT_LINE_LEFT,
        ]
        [
            EndPose "command-end-pose" STOP_CIRCLE SHIFT + P,
            EndCarriedPose "command-end-carried-pose" ARROW_LINE_LEFT,
            KeepPoseToCut "command-keep-pose-to-cut" ARROW_LINE_RIGHT,
            ClearPose "command-clear-pose" ERASER,
        ]
    }
    "menu-camera" {
        [
            LookThroughCamera "command-look-through-camera" VIDEO_CAMERA PLAIN + C PLAIN + Num0,
            BothViews "command-both-views" COLUMNS PLAIN + V,
            TopView "command-top-view" MAP_TRIFOLD PLAIN + O,
            CameraFromView "command-camera-from-view" CAMERA_PLUS SHIFT + C,
        ]
        [
            CloseUp "command-close-up" USER_FOCUS PLAIN + Num1,
            MediumShot "command-medium-shot" USER PLAIN + Num2,
            FullShot "command-full-shot" PERSON PLAIN + Num3,
            GroupShot "command-group-shot" USERS_THREE PLAIN + Num4,
            OverShoulder "command-over-shoulder" USER_SWITCH PLAIN + Num5,
            TwoShot "command-two-shot" USERS PLAIN + Num6,
            PointOfView "command-point-of-view" BINOCULARS PLAIN + Num7,
            ExtremeCloseUp "command-extreme-close-up" EYES PLAIN + Num8,
            WideShot "command-wide-shot" PANORAMA PLAIN + Num9,
        ]
        [
            PushIn "command-push-in" ARROWS_IN,
            PullOut "command-pull-out" ARROWS_OUT,
            Pan "command-pan" ARROWS_LEFT_RIGHT,
            Orbit "command-orbit" ARROWS_CLOCKWISE,
            CrashZoom "command-crash-zoom" MAGNIFYING_GLASS_PLUS,
            Shake "command-shake" VIBRATE,
            RackFocus "command-rack-focus" APERTURE,
        ]
        [
            AddCameraPath "command-add-camera-path" PATH,
            AddCameraPoint "command-add-camera-point" PLUS_CIRCLE,
            RemoveCameraPath "command-remove-camera-path" X,
        ]
        [
            ClearView "command-clear-view" SCAN_SMILEY,
            CutAwayWall "command-cut-away-wall" WALL,
        ]
    }
    "menu-playback" {
        [
            Play "command-play" PLAY PLAIN + Space,
            PlayStory "command-play-story" GAME_CONTROLLER SHIFT + Space,
            PlayBackwards "command-play-backwards" REWIND PLAIN + J,
            Stop "command-stop" STOP PLAIN + K,
            PlayForwards "command-play-forwards" FAST_FORWARD PLAIN + L,
        ]
        [
            Loop "command-loop" REPEAT CTRL + L,
            LoopFrom "command-loop-from" ARROW_LINE_LEFT PLAIN + OpenBracket,
            LoopTo "command-loop-to" ARROW_LINE_RIGHT PLAIN + CloseBracket,
            ClearLoop "command-clear-loop" X ALT + X,
        ]
        [
            PreviousFrame "command-previous-frame" CARET_LEFT PLAIN + ArrowLeft,
            NextFrame "command-next-frame" CARET_RIGHT PLAIN + ArrowRight,
            PreviousCut "command-previous-cut" CARET_DOUBLE_LEFT PLAIN + ArrowUp,
            NextCut "command-next-cut" CARET_DOUBLE_RIGHT PLAIN + ArrowDown,
            ToStart "command-to-start" SKIP_BACK PLAIN + Home,
            ToEnd "command-to-end" SKIP_FORWARD PLAIN + End,
        ]
    }
    "menu-tree" {
        [
            NewTree "command-new-tree" PLUS,
            DeclareNode "command-declare-node" PUZZLE_PIECE,
            ImportTrees "command-import-trees" DOWNLOAD_SIMPLE,
            ExportTrees "command-export-trees" EXPORT,
            ExportPalette "command-export-palette" PALETTE,
        ] [
            AddNode "command-add-node" PLUS_SQUARE PLAIN + Insert,
            WrapNode "command-wrap-node" BRACKETS_SQUARE CTRL + G,
            UnwrapNode "command-unwrap-node" ARROW_LINE_UP CTRL_SHIFT + G,
            ExtractSubtree "command-extract-subtree" TREE_STRUCTURE ALT + S,
            DuplicateNodes "command-duplicate-nodes" COPY CTRL + D,
        ] [
            MoveNodeEarlier "command-move-node-earlier" ARROW_LEFT ALT + ArrowLeft,
            MoveNodeLater "command-move-node-later" ARROW_RIGHT ALT + ArrowRight,
            DetachNode "command-detach-node" LINK_BREAK,
            MakeRoot "command-make-root" CROWN_SIMPLE,
            DisableNode "command-disable-node" PROHIBIT ALT + D,
            FoldNode "command-fold-node" CARET_UP_DOWN ALT + F,
        ] [
            TidyTree "command-tidy-tree" BROOM ALT + T,
            FrameTree "command-frame-tree" CORNERS_OUT PLAIN + Home,
            FindNode "command-find-node" MAGNIFYING_GLASS CTRL + F,
        ]
    }
    "menu-run" {
        [
            PlayMode "command-play-mode" JOYSTICK PLAIN + F6 CTRL + Enter,
            PauseRun "command-pause-run" PAUSE PLAIN + Space,
        ] [
            PreviousTick "command-previous-tick" CARET_LEFT PLAIN + ArrowLeft,
            NextTick "command-next-tick" CARET_RIGHT PLAIN + ArrowRight,
            PreviousDecision "command-previous-decision" CARET_DOUBLE_LEFT PLAIN + ArrowUp,
            NextDecision "command-next-decision" CARET_DOUBLE_RIGHT PLAIN + ArrowDown,
        ] [
            Breakpoint "command-breakpoint" PAUSE_CIRCLE PLAIN + F9,
            ForceSuccess "command-force-success" CHECK_CIRCLE,
            ForceFailure "command-force-failure" MINUS_CIRCLE,
        ]
    }
    "menu-view" {
        [
            MoveTool "command-move-tool" ARROWS_OUT_CARDINAL PLAIN + W,
            RotateTool "command-rotate-tool" ARROW_CLOCKWISE PLAIN + E,
            ScaleTool "command-scale-tool" RESIZE PLAIN + R,
        ]
        [
            FrameSelection "command-frame-selection" CORNERS_OUT PLAIN + F,
            ComparePost "command-compare-post" SQUARE_SPLIT_HORIZONTAL PLAIN + B,
            Thirds "command-thirds" GRID_NINE,
            SafeAreas "command-safe-areas" FRAME_CORNERS,
            ShowNavigation "command-show-navigation" POLYGON,
            Statistics "command-statistics" GAUGE,
            FitTimeline "command-fit-timeline" ARROWS_HORIZONTAL SHIFT + F,
        ]
        [
            ShowViewport "command-show-viewport" MONITOR,
            ShowStoryboard "command-show-storyboard" SQUARES_FOUR,
            ShowCharacter "command-show-character" PERSON_SIMPLE_RUN,
            ShowFace "command-show-face" SMILEY,
            ShowCastSheet "command-show-cast-sheet" USERS_THREE,
            ShowEffects "command-show-effects" FIRE,
            ShowTimeline "command-show-timeline" FILM_STRIP,
            ShowCurves "command-show-curves" BEZIER_CURVE,
            ShowBehavior "command-show-behavior" TREE_STRUCTURE,
            ShowProblems "command-show-problems" WARNING,
        ]
    }
    "menu-window" {
        [
            ForDirecting "command-for-directing" FILM_SLATE CTRL + Num1,
            ForFaces "command-for-faces" SMILEY CTRL + Num2,
            ForBehavior "command-for-behavior" TREE_STRUCTURE CTRL + Num3,
            ForLooks "command-for-looks" PAINT_BRUSH CTRL + Num4,
            ResetLayout "command-reset-layout" LAYOUT,
        ]
        [
            Larger "command-larger" MAGNIFYING_GLASS_PLUS CTRL + Plus CTRL + Equals,
            Smaller "command-smaller" MAGNIFYING_GLASS_MINUS CTRL + Minus,
        ]
    }
    "menu-help" {
        [
            OpenLog "command-open-log" FILE_TEXT,
        ]
    }
}

impl Command {
    pub(crate) fn shortcut_text(self, context: &egui::Context) -> String {
        self.shortcuts().first().map(|shortcut| context.format_shortcut(shortcut)).unwrap_or_default()
    }

    /// Such a command may share a shortcut with one of the timeline's, and has it while a tree or a run is being worked on.
    pub(crate) fn is_for_trees(self) -> bool {
        let menus = MENUS.iter().filter(|menu| [label!("menu-tree"), label!("menu-run")].contains(&menu.title));
        menus.flat_map(|menu| menu.groups).any(|group| group.contains(&self))
    }

    /// The lane that it adds a clip to. That lane's menu offers it, and its lock holds it.
    pub(crate) fn adds_to(self) -> Option<Lane> {
        Some(match self {
            Self::AddLine => Lane::LINES,
            Self::AddSound => Lane::SOUNDS,
            Self::AddMusic => Lane::Music,
            Self::AddTitle | Self::AddPicture => Lane::Clips(ClipKind::Overlay),
            Self::AddEvent => Lane::Clips(ClipKind::Event),
            Self::HitStop | Self::SlowMotion => Lane::Clips(ClipKind::Ramp),
            Self::AddEffect => Lane::Clips(ClipKind::Effect),
            _ => return None,
        })
    }

    /// Holding its key down runs it again.
    pub(crate) fn repeats(self) -> bool {
        matches!(
            self,
            Self::Undo
                | Self::Redo
                | Self::PreviousFrame
                | Self::NextFrame
                | Self::PreviousCut
                | Self::NextCut
                | Self::PreviousTick
                | Self::NextTick
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_shortcut_or_a_label() {
        for (index, first) in Command::ALL.iter().enumerate() {
            for second in &Command::ALL[index + 1..] {
                assert_ne!(first.label(), second.label());
                assert!(
                    first.is_for_trees() != second.is_for_trees()
                        || first.shortcuts().iter().all(|shortcut| !second.shortcuts().contains(shortcut)),
                    "{first:?} and {second:?}"
                );
            }
        }
    }
}
