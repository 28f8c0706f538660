//! Who plays each actor, and all else that every cut of a scene draws on. An edit to a cut leaves it as it is.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::assets::{Library, placeholder_model};
use crate::document::{Actor, Character, Id, Lane, Project, Scene};
use crate::motion::Rig;
use crate::crowd::CompiledCrowd;
use crate::frame::StyleTemplate;

#[derive(Debug)]
pub(super) struct CharacterResources {
    pub(super) rig: Rig,
    pub(super) is_placeholder: bool,
    pub(super) style_template: StyleTemplate,
}

#[derive(Debug)]
pub(super) struct SceneResources {
    /// Only the parts that [`Self::suits`] compares.
    pub(super) project: Project,
    /// Only its actors and its rate.
    pub(super) scene: Scene,
    /// Those that are disabled, and in the editor those that are muted.
    pub(super) silent_lanes: BTreeSet<Lane>,
    pub(super) library: Library,
    /// For each actor. Those who play one character share its casting.
    pub(super) cast: Vec<Arc<CharacterResources>>,
    pub(super) actor_indices: HashMap<Id<Actor>, usize>,
    /// With their actors' seats.
    pub(super) crowds: Vec<(usize, CompiledCrowd)>,
    /// Each look's name, and its track's.
    pub(super) look_tracks: Vec<(String, String)>,
}

/// Declares, once, the parts of a project that a company is made from.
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

impl SceneResources {
    pub(super) fn new(project: &Project, scene: &Scene, library: &Library, silent_lanes: BTreeSet<Lane>) -> Self {
        let (project, mut known) = (parts_of(project), HashMap::new());
        let casting = |actor: &Actor| {
            let cast = || Arc::new(CharacterResources::new(&project, actor.character, library));
            Arc::clone(known.entry(actor.character).or_insert_with(cast))
        };
        let crowd = |(actor_index, own): (usize, &Actor)| {
            Some((actor_index, CompiledCrowd::new(&project, own.crowd.as_ref()?, library)))
        };
        let bare = Scene { actors: scene.actors.clone(), rate: scene.rate, cuts: Vec::new(), ..Scene::default() };

        Self {
            cast: scene.actors.iter().map(casting).collect(),
            actor_indices: scene
                .actors
                .iter()
                .enumerate()
                .map(|(actor_index, actor)| (actor.id, actor_index))
                .collect(),
            crowds: scene.actors.iter().enumerate().filter_map(crowd).collect(),
            look_tracks: project.all_looks().map(|(track, own)| (own.name.clone(), track)).collect(),
            library: library.clone(),
            scene: bare,
            silent_lanes,
            project,
        }
    }

    /// Whether a new one would be just the same.
    pub(super) fn suits(
        &self,
        project: &Project,
        scene: &Scene,
        library: &Library,
        silent_lanes: &BTreeSet<Lane>,
    ) -> bool {
        self.library.is(library)
            && (&self.scene.actors, self.scene.rate) == (&scene.actors, scene.rate)
            && self.silent_lanes == *silent_lanes
            && have_same_parts(&self.project, project)
    }
}

impl CharacterResources {
    fn new(project: &Project, character: Option<Id<Character>>, library: &Library) -> Self {
        let own = library.character_model(project, character);
        let is_placeholder = own.is_none();
        let model = own.unwrap_or_else(placeholder_model);
        let character = character.and_then(|id| project.character(id)).cloned().unwrap_or_default();
        Self {
            style_template: StyleTemplate::new(project, &character, &model, library),
            rig: Rig::of_character(project, &character, &model),
            is_placeholder,
        }
    }
}
