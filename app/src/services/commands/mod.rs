//! The one list of things that a user can name. Menus, shortcuts, tooltips and the palette all come from it.
//!
//! It lies below the features so that they can queue commands. `shell/dispatch.rs` says what each one does.

pub(crate) mod menus;
mod queue;

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::ui::icon;

pub(crate) use queue::{CommandQueue, CommandState, open_effect, open_tree};

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub(crate) struct Menu {
    pub(crate) title: &'static str,
    pub(crate) groups: &'static [&'static [Command]],
}

macro_rules! commands {
    ($($title:literal { $([ $($name:ident $label:literal $icon:ident $($modifiers:ident + $key:ident)*,)* ])* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($($($name,)*)*)*
        }

        pub(crate) const MENUS: &[Menu] = &[$(Menu { title: $title, groups: &[$(&[$(Command::$name,)*],)*] },)*];

        impl Command {
            pub const ALL: &[Self] = &[$($($(Self::$name,)*)*)*];

            /// In English.
            pub fn label(self) -> &'static str {
                match self {
                    $($($(Self::$name => $label,)*)*)*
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
    "File" {
        [
            New "New project" FILE_PLUS CTRL + N,
            Open "Open…" FOLDER_OPEN CTRL + O,
        ] [
            OpenShowcase "Open the showcase" STAR,
            OpenSample "Open the sample" FILM_SLATE,
            OpenFestival "Open the festival sample" CONFETTI,
            OpenGuard "Open the guard sample" SWORD,
            OpenTutorial "Open the tutorial sample" SIGNPOST,
        ]
        [
            Save "Save" FLOPPY_DISK CTRL + S,
            SaveAs "Save as…" FLOPPY_DISK_BACK CTRL_SHIFT + S,
            Revert "Read the project's file again" ARROW_COUNTER_CLOCKWISE,
            OpenBackup "Open a backup…" CLOCK_COUNTER_CLOCKWISE,
        ]
        [
            Import "Import files…" DOWNLOAD_SIMPLE CTRL + I,
            ReloadAssets "Reload assets" ARROWS_CLOCKWISE PLAIN + F5,
            Relink "Find missing files…" LINK,
        ]
        [
            Export "Export…" EXPORT CTRL + E,
            ExportData "Export for other tools…" SHARE_NETWORK CTRL_SHIFT + E,
            Collect "Collect into one folder…" PACKAGE,
        ]
        [
            BakeVat "Bake a vertex animation…" WAVES,
            BakeMelt "Bake a melt…" DROP,
            BakeImposters "Bake imposters…" CARDS_THREE,
        ]
        [
            Quit "Quit" SIGN_OUT CTRL + Q,
        ]
    }
    "Edit" {
        [
            Undo "Undo" ARROW_U_UP_LEFT CTRL + Z,
            Redo "Redo" ARROW_U_UP_RIGHT CTRL + Y CTRL_SHIFT + Z,
        ]
        [
            CutOut "Cut to the clipboard" SCISSORS CTRL + X,
            Copy "Copy" COPY_SIMPLE CTRL + C,
            Paste "Paste" CLIPBOARD CTRL + V,
            Delete "Delete" TRASH PLAIN + Delete PLAIN + Backspace,
            SelectAll "Select all" SELECTION_ALL CTRL + A,
        ]
        [
            Key "Key the selection" DIAMOND PLAIN + I,
            AutoKey "Auto-key" RECORD SHIFT + I,
            Snap "Snap" MAGNET PLAIN + S,
        ]
        [
            NewLook "New look" SPARKLE,
            NewEffect "New effect" PLUS,
            DuplicateEffect "Duplicate effect" COPY,
            SavePose "Save pose" BOOKMARK_SIMPLE,
            ClearPose "Clear pose" ERASER,
        ]
        [
            Palette "Find a command…" MAGNIFYING_GLASS CTRL + P CTRL_SHIFT + P,
            Shortcuts "Keyboard shortcuts…" KEYBOARD PLAIN + F1,
            Preferences "Preferences…" GEAR CTRL + Comma,
        ]
    }
    "Script" {
        [
            OpenScript "Open a script…" SCROLL CTRL_SHIFT + O,
            ReloadScript "Read the script's file again" ARROWS_CLOCKWISE,
        ]
        [
            MakeScenes "Make scenes" MAGIC_WAND CTRL + R,
            StartAfresh "Make scenes afresh…" ERASER,
        ]
        [
            ImportVoices "Import a folder of voices…" MICROPHONE,
            ExportLines "Export a sheet of lines…" EXPORT,
            ImportLines "Import a sheet of lines…" DOWNLOAD_SIMPLE,
        ]
        [
            ShowScript "Show the script" SCROLL,
            ShowLines "Show all lines" TABLE,
        ]
    }
    "Add" {
        [
            AddCut "Add cut" PLUS PLAIN + N,
            AddLine "Add line" CHAT_TEXT PLAIN + T,
        ]
        [
            AddSound "Add sound effect…" WAVEFORM,
            AddMusic "Add music…" MUSIC_NOTES,
            AddTitle "Add title" TEXT_T SHIFT + T,
            AddPicture "Add picture…" IMAGE,
            AddEvent "Add event" LIGHTNING,
            AddMarker "Add marker" FLAG PLAIN + M,
        ]
        [
            AddEffect "Add effect…" FIRE,
            AddCrowd "Add crowd" USERS_FOUR,
            NewVariant "Add a variant of the set" MOUNTAINS,
        ]
        [
            WalkHere "Walk to here" PERSON_SIMPLE_WALK PLAIN + G,
            RunHere "Run to here" PERSON_SIMPLE_RUN SHIFT + G,
            TurnToPartner "Turn to the partner" ARROW_BEND_UP_RIGHT PLAIN + H,
        ]
        [
            NewScene "Add scene" FILM_SLATE,
            DuplicateScene "Duplicate scene" COPY,
            DeleteScene "Delete scene" TRASH,
        ]
    }
    "Cut" {
        [
            DuplicateCut "Duplicate cut" COPY CTRL + D,
            SplitCut "Split cut at the playhead" SCISSORS CTRL + K,
            JoinCuts "Join with the next cut" ARROWS_IN_LINE_HORIZONTAL CTRL + J,
            FitCut "Fit cut to its lines" ARROW_LINE_RIGHT ALT + F,
        ]
        [
            NewTake "New take" CARDS,
            NextTake "Next take" SWAP ALT + T,
            DeleteTake "Delete take" TRASH,
        ]
        [
            MoveCutEarlier "Move cut earlier" ARROW_LEFT ALT + ArrowLeft,
            MoveCutLater "Move cut later" ARROW_RIGHT ALT + ArrowRight,
            DisableCut "Disable cut" PROHIBIT SHIFT + E,
            DeleteCut "Delete cut" TRASH SHIFT + Delete,
        ]
    }
    "Camera" {
        [
            LookThroughCamera "Camera view" VIDEO_CAMERA PLAIN + C PLAIN + Num0,
            BothViews "Free and camera views" COLUMNS PLAIN + V,
            CameraFromView "Set camera from view" CAMERA_PLUS SHIFT + C,
        ]
        [
            CloseUp "Close-up" USER_FOCUS PLAIN + Num1,
            MediumShot "Medium shot" USER PLAIN + Num2,
            FullShot "Full shot" PERSON PLAIN + Num3,
            GroupShot "Group shot" USERS_THREE PLAIN + Num4,
            OverShoulder "Over the shoulder" USER_SWITCH PLAIN + Num5,
            TwoShot "Two-shot" USERS PLAIN + Num6,
            PointOfView "Point of view" BINOCULARS PLAIN + Num7,
            ExtremeCloseUp "Extreme close-up" EYES PLAIN + Num8,
            WideShot "Wide shot" PANORAMA PLAIN + Num9,
        ]
        [
            PushIn "Push in" ARROWS_IN,
            PullOut "Pull out" ARROWS_OUT,
            Pan "Pan across" ARROWS_LEFT_RIGHT,
            Orbit "Orbit round" ARROWS_CLOCKWISE,
            CrashZoom "Crash zoom" MAGNIFYING_GLASS_PLUS,
            Shake "Shake on impact" VIBRATE,
            RackFocus "Rack focus" APERTURE,
        ]
    }
    "Playback" {
        [
            Play "Play or pause" PLAY PLAIN + Space,
            PlayStory "Play the story" GAME_CONTROLLER SHIFT + Space,
            PlayBackwards "Shuttle backwards" REWIND PLAIN + J,
            Stop "Stop" STOP PLAIN + K,
            PlayForwards "Shuttle forwards" FAST_FORWARD PLAIN + L,
        ]
        [
            Loop "Loop" REPEAT CTRL + L,
            LoopFrom "Loop from here" ARROW_LINE_LEFT PLAIN + OpenBracket,
            LoopTo "Loop to here" ARROW_LINE_RIGHT PLAIN + CloseBracket,
            ClearLoop "Clear the loop range" X ALT + X,
        ]
        [
            PreviousFrame "Previous frame" CARET_LEFT PLAIN + ArrowLeft,
            NextFrame "Next frame" CARET_RIGHT PLAIN + ArrowRight,
            PreviousCut "Previous cut" CARET_DOUBLE_LEFT PLAIN + ArrowUp,
            NextCut "Next cut" CARET_DOUBLE_RIGHT PLAIN + ArrowDown,
            ToStart "Go to the start" SKIP_BACK PLAIN + Home,
            ToEnd "Go to the end" SKIP_FORWARD PLAIN + End,
        ]
    }
    "Tree" {
        [
            NewTree "New tree" PLUS,
            DeclareNode "Declare a node of the game's" PUZZLE_PIECE,
            ImportTrees "Import trees…" DOWNLOAD_SIMPLE,
            ExportTrees "Export trees as XML…" EXPORT,
            ExportPalette "Export Koma's nodes for Groot…" PALETTE,
        ] [
            AddNode "Add node…" PLUS_SQUARE PLAIN + Insert,
            WrapNode "Wrap in…" BRACKETS_SQUARE CTRL + G,
            UnwrapNode "Unwrap" ARROW_LINE_UP CTRL_SHIFT + G,
            ExtractSubtree "Extract a subtree" TREE_STRUCTURE ALT + S,
            DuplicateNodes "Duplicate nodes" COPY CTRL + D,
        ] [
            MoveNodeEarlier "Move node earlier" ARROW_LEFT ALT + ArrowLeft,
            MoveNodeLater "Move node later" ARROW_RIGHT ALT + ArrowRight,
            DetachNode "Disconnect" LINK_BREAK,
            MakeRoot "Make the root" CROWN_SIMPLE,
            DisableNode "Disable nodes" PROHIBIT ALT + D,
            FoldNode "Fold nodes" CARET_UP_DOWN ALT + F,
        ] [
            TidyTree "Tidy the layout" BROOM ALT + T,
            FrameTree "Show the whole tree" CORNERS_OUT PLAIN + Home,
            FindNode "Find a node…" MAGNIFYING_GLASS CTRL + F,
        ]
    }
    "Run" {
        [
            PlayMode "Play mode" JOYSTICK PLAIN + F6 CTRL + Enter,
            PauseRun "Pause or go on" PAUSE PLAIN + Space,
        ] [
            PreviousTick "Previous tick" CARET_LEFT PLAIN + ArrowLeft,
            NextTick "Next tick" CARET_RIGHT PLAIN + ArrowRight,
            PreviousDecision "Previous decision" CARET_DOUBLE_LEFT PLAIN + ArrowUp,
            NextDecision "Next decision" CARET_DOUBLE_RIGHT PLAIN + ArrowDown,
        ] [
            Breakpoint "Breakpoint" PAUSE_CIRCLE PLAIN + F9,
            ForceSuccess "Force success" CHECK_CIRCLE,
            ForceFailure "Force failure" MINUS_CIRCLE,
        ]
    }
    "View" {
        [
            MoveTool "Move tool" ARROWS_OUT_CARDINAL PLAIN + W,
            RotateTool "Rotate tool" ARROW_CLOCKWISE PLAIN + E,
            ScaleTool "Scale tool" RESIZE PLAIN + R,
            ShowBones "Pose bones" BONE PLAIN + P,
        ]
        [
            FrameSelection "Frame the selection" CORNERS_OUT PLAIN + F,
            ComparePost "Before and after" SQUARE_SPLIT_HORIZONTAL PLAIN + B,
            Thirds "Thirds" GRID_NINE,
            SafeAreas "Safe areas" FRAME_CORNERS,
            Statistics "Statistics" GAUGE,
            FitTimeline "Fit the timeline" ARROWS_HORIZONTAL SHIFT + F,
        ]
        [
            ShowViewport "Show the viewport" MONITOR,
            ShowStoryboard "Show the storyboard" SQUARES_FOUR,
            ShowCharacter "Preview motions" PERSON_SIMPLE_RUN,
            ShowFace "Blend a face" SMILEY,
            ShowCastSheet "Show the cast sheet" USERS_THREE,
            ShowEffects "Edit effects" FIRE,
            ShowTimeline "Show the timeline" FILM_STRIP,
            ShowCurves "Show the curves" BEZIER_CURVE,
            ShowBehavior "Show behaviour trees" TREE_STRUCTURE,
            ShowProblems "Show problems" WARNING,
        ]
    }
    "Window" {
        [
            ForDirecting "Directing" FILM_SLATE CTRL + Num1,
            ForFaces "Faces" SMILEY CTRL + Num2,
            ForBehavior "Behaviour" TREE_STRUCTURE CTRL + Num3,
            ForLooks "Looks" PAINT_BRUSH CTRL + Num4,
            ResetLayout "Reset the layout" LAYOUT,
        ]
        [
            Larger "Larger interface" MAGNIFYING_GLASS_PLUS CTRL + Plus CTRL + Equals,
            Smaller "Smaller interface" MAGNIFYING_GLASS_MINUS CTRL + Minus,
        ]
    }
    "Help" {
        [
            OpenLog "Open the log" FILE_TEXT,
        ]
    }
}

impl Command {
    pub(crate) fn shortcut_text(self, context: &egui::Context) -> String {
        self.shortcuts().first().map(|shortcut| context.format_shortcut(shortcut)).unwrap_or_default()
    }

    /// Such a command may share a shortcut with one of the timeline's, and has it while a tree or a run is being worked on.
    pub(crate) fn is_for_trees(self) -> bool {
        let menus = MENUS.iter().filter(|menu| ["Tree", "Run"].contains(&menu.title));
        menus.flat_map(|menu| menu.groups).any(|group| group.contains(&self))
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
