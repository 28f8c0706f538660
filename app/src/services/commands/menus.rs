//! The context menus that several panels share.

use super::Command;

pub(crate) const WALK_COMMANDS: &[Command] = &[
    Command::WalkHere,
    Command::RunHere,
    Command::WalkTo,
    Command::RunTo,
    Command::WalkBeside,
    Command::TurnToPartner,
    Command::AddAction,
];
/// How a shot treats the set.
pub(crate) const CAMERA_SET_COMMANDS: &[Command] = &[Command::ClearView, Command::CutAwayWall];
pub(crate) const ACTOR_MENU: &[&[Command]] = &[
    WALK_COMMANDS,
    &[Command::CloseUp, Command::MediumShot, Command::FullShot, Command::OverShoulder, Command::TwoShot],
    &[Command::AddLine, Command::HoldPose, Command::Key, Command::FrameSelection],
    &[Command::ShowBones, Command::SavePose, Command::ShowCharacter, Command::ShowFace],
    &[Command::PutOnMark, Command::GroupSelection, Command::Duplicate, Command::Delete],
];
pub(crate) const PROP_MENU: &[&[Command]] = &[
    &[Command::CloseUp, Command::MediumShot, Command::FullShot],
    &[Command::Key, Command::FrameSelection],
    &[Command::PutOnMark, Command::GroupSelection, Command::Duplicate, Command::Delete],
];
/// For a bone, and for the lane of an actor's pose.
pub(crate) const POSE_MENU: &[&[Command]] = &[
    &[Command::CopyPose, Command::PastePose, Command::PasteMirroredPose, Command::SavePose],
    &[Command::FlipPose, Command::MirrorLeftToRight, Command::MirrorRightToLeft],
    &[Command::EndPose, Command::EndCarriedPose, Command::KeepPoseToCut, Command::ClearPose],
];
/// For marks, groups, and several things on the stage.
pub(crate) const STAGE_MENU: &[&[Command]] = &[
    &[Command::GroupSelection, Command::Ungroup, Command::PutOnMark],
    &[Command::Key, Command::FrameSelection],
    &[Command::Duplicate, Command::Delete],
];
pub(crate) const CUT_MENU: &[&[Command]] = &[
    &[Command::AddCut, Command::DuplicateCut, Command::SplitCut, Command::JoinCuts, Command::FitCut],
    &[Command::HitStop, Command::SlowMotion],
    &[Command::NewTake, Command::NextTake],
    &[Command::Copy, Command::Paste, Command::MoveCutEarlier, Command::MoveCutLater],
    &[Command::DisableCut, Command::DeleteCut],
];
pub(crate) const CAMERA_MOVES_MENU: &[&[Command]] = &[
    &[Command::PushIn, Command::PullOut, Command::Pan, Command::Orbit],
    &[Command::CrashZoom, Command::Shake, Command::RackFocus],
    &[Command::AddCameraPath, Command::AddCameraPoint, Command::RemoveCameraPath],
];
