//! Who plays each actor, and all else that every cut of a scene draws on. An edit to a cut leaves it as it is.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::assets::{Library, placeholder_model};
use crate::crowd::CompiledCrowd;
use crate::document::{Actor, Character, Id, Lane, LaneSwitches, Project, Scene, Set};
use crate::frame::StyleTemplate;
use crate::motion::Rig;

/// What it takes to pose and draw one character.
#[derive(Debug)]
pub(super) struct CharacterResources {
    pub(super) rig: Rig,
    /// The character's model is missing, and the built-in stand-in plays it.
    pub(super) is_placeholder: bool,
    pub(super) style_template: StyleTemplate,
}

#[derive(Debug)]
pub(super) struct SceneResources {
    /// A copy of only those parts of the project that [`Self::is_valid_for`] compares.
    pub(super) project: Project,
    /// A copy of only those parts of the scene that [`cast_and_stage`] keeps.
    pub(super) scene: Scene,
    /// The lanes that are disabled, and in the editor those that are muted.
    pub(super) silent_lanes: BTreeSet<Lane>,
    pub(super) library: Library,
    /// One for each actor. Those who play the same character share theirs.
    pub(super) cast: Vec<Arc<CharacterResources>>,
    pub(super) actor_indices: HashMap<Id<Actor>, usize>,
    /// Each crowd, with the index of its actor.
    pub(super) crowds: Vec<(usize, CompiledCrowd)>,
    /// Each look's name, with the name of its track.
    pub(super) look_tracks: Vec<(String, String)>,
}

/// Declares, once, the parts of a project that a scene's resources are made from.
macro_rules! parts {
    ($($part:ident),*) => {
        fn parts_of(project: &Project) -> Project {
            Project { $($part: project.$part.clone(),)* ..Project::default() }
        }

        fn have_same_parts(a: &Project, b: &Project) -> bool {
            $(a.$part == b.$part)&&*
        }
    };
}

parts!(characters, motions, bone_maps, expressions, matcap, looks, effects);

/// A scene's actors and rate, and all of its sets that bodies can meet. A change to the sky compiles nothing again.
fn cast_and_stage(scene: &Scene) -> Scene {
    let solid_parts = |set: &Set| Set {
        name: set.name.clone(),
        without: set.without.clone(),
        model: set.model.clone(),
        layout: set.layout.clone(),
        ground_shown: set.ground_shown,
        ..Set::default()
    };
    Scene {
        id: Id::from_bits(0),
        actors: scene.actors.clone(),
        rate: scene.rate,
        set: solid_parts(&scene.set),
        solid: scene.solid,
        variants: scene.variants.iter().map(solid_parts).collect(),
        lanes: LaneSwitches { disabled: scene.lanes.disabled.clone(), ..LaneSwitches::default() },
        cuts: Vec::new(),
        ..Scene::default()
    }
}

impl SceneResources {
    /// Whether an actor is in the scene as it is exported. Muting hides someone, but moves nobody else.
    pub(super) fn takes_part(&self, actor: Id<Actor>, set: &Set) -> bool {
        !self.scene.lanes.disabled.contains(&Lane::Actor(actor)) && !set.without.contains(&actor)
    }

    pub(super) fn new(project: &Project, scene: &Scene, library: &Library, silent_lanes: BTreeSet<Lane>) -> Self {
        let project = parts_of(project);
        let mut by_character = HashMap::new();
        let mut cast = Vec::with_capacity(scene.actors.len());
        let mut crowds = Vec::new();
        for (actor_index, actor) in scene.actors.iter().enumerate() {
            let character = by_character
                .entry(actor.character)
                .or_insert_with(|| Arc::new(CharacterResources::new(&project, actor.character, library)));
            cast.push(Arc::clone(character));
            if let Some(crowd) = &actor.crowd {
                crowds.push((actor_index, CompiledCrowd::new(&project, crowd, library)));
            }
        }

        Self {
            cast,
            actor_indices: scene
                .actors
                .iter()
                .enumerate()
                .map(|(actor_index, actor)| (actor.id, actor_index))
                .collect(),
            crowds,
            look_tracks: project.all_looks().map(|(track, look)| (look.name.clone(), track)).collect(),
            library: library.clone(),
            scene: cast_and_stage(scene),
            silent_lanes,
            project,
        }
    }

    /// Whether resources made from these would be just the same.
    pub(super) fn is_valid_for(
        &self,
        project: &Project,
        scene: &Scene,
        library: &Library,
        silent_lanes: &BTreeSet<Lane>,
    ) -> bool {
        self.library.is(library)
            && self.scene == cast_and_stage(scene)
            && self.silent_lanes == *silent_lanes
            && have_same_parts(&self.project, project)
    }
}

impl CharacterResources {
    fn new(project: &Project, character: Option<Id<Character>>, library: &Library) -> Self {
        let model = library.character_model(project, character);
        let is_placeholder = model.is_none();
        let model = model.unwrap_or_else(placeholder_model);
        let character = character.and_then(|id| project.character(id)).cloned().unwrap_or_default();
        Self {
            style_template: StyleTemplate::new(project, &character, &model, library),
            rig: Rig::of_character(project, &character, &model),
            is_placeholder,
        }
    }
}
