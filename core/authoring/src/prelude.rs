//! Every operation on the saved types, for `use koma_authoring::prelude::*`.

pub use crate::direct::{
    CutCamera, CutFraming, CutMoves, EffectCues, ProjectCasting, ProjectDirecting, ProjectScenery, SceneActing,
    SceneWalking, SetScenery,
};
pub use crate::edit::{
    BehaviorsEnums, BehaviorsKeys, BehaviorsTrees, CutKeying, CutLength, CutPosing, CutTakes, LayoutEditing,
    ProjectAssets, ProjectEffects, ProjectItems, ProjectKeys, ProjectScenes, SceneClipboard, SceneConverting,
    SceneCuts, SceneFitting, SceneGroups, SceneItems, SceneJoining, SceneLayouts, SceneSets, SceneSplitting,
    SceneTimedItems, SceneWalkKeys, TreeKeys, TreeNodes,
};
pub use crate::export::{ProjectSubset, ProjectVideoName};
pub use crate::files::AssetPathOnDisk;
pub use crate::formats::script::{ScriptCorrections, ScriptSourceFile};
pub use crate::lines::{ProjectLines, ProjectSheetExport, ProjectSheetImport, ProjectVoices};
pub use crate::project::ProjectRelinking;
