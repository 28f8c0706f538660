//! Makes a model the scenery of a set. Looking it over and finding the actors room take a job, which ends in one undo step.

use std::sync::OnceLock;

use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::base::Label;
use koma_core::base::message::Decimal;
use koma_core::document::{Actor, AssetPath, Id, Item, Project, Scene, Set, SetLayout};
use koma_core::geometry::{Proposal, prepare_shape, propose_layout};

use super::commands::Command;
use super::edit_jobs::{self, EditOutcome};
use super::{EditorContext, messages};
use crate::session::Session;
use crate::session::edits::{self, DropTarget, Placeable};
use crate::session::notices::{ImportedModel, Notice};
use crate::ui::tr;

/// The name of the job, and of its undo step.
pub(crate) const CHANGE: Label = label!("change-the-set");

/// A model that is to be a set's scenery.
pub(crate) struct SceneryChange {
    scene: Id<Scene>,
    /// `None` for the scene's own set.
    variant: Option<usize>,
    path: AssetPath,
    /// How it is to stand. `None` has Koma propose that.
    pub(crate) placement: Option<Proposal>,
    /// The prop that the model has been until now, which goes.
    pub(crate) prop: Option<Id<Actor>>,
    /// Koma, and not the artist, took the model for a set.
    pub(crate) is_guess: bool,
}

impl SceneryChange {
    /// `set` is the open scene's own set or one of its variants.
    pub(crate) fn new(session: &Session, set: &Item, path: AssetPath) -> Self {
        let variant = if let Item::Variant(index) = set { Some(*index) } else { None };
        Self { scene: session.scene().id, variant, path, placement: None, prop: None, is_guess: false }
    }

    /// For standing the scenery that a set has in another way. `None` if it has none.
    pub(crate) fn of_layout(session: &Session, set: &Item) -> Option<Self> {
        let variant = session.layout_owner(set);
        let path = session.set_of(variant).model.clone()?;
        Some(Self::new(session, &variant.map_or(Item::Set, Item::Variant), path))
    }

    pub(crate) fn start(self, context: &mut EditorContext) {
        // A script that was dropped along with the set is staged in it, and so must wait for it.
        let is_for_script = context.services.edit_jobs.is_waiting(label!("make-scenes-from-the-script"));
        // The work is done again if the project is edited meanwhile, but the proposal holds.
        let proposed = OnceLock::new();
        edit_jobs::start(context, CHANGE, move |project, library, _| {
            let proposal =
                self.placement.clone().or_else(|| proposed.get_or_init(|| propose(library, &self.path)).clone());
            if self.apply(project, library, proposal.as_ref(), is_for_script).is_none() {
                return EditOutcome::refusal(label!("nothing-was-changed"), label!("set-is-gone"));
            }
            let scene = self.scene;
            let set = self.variant.map_or(Item::Set, Item::Variant);
            let path = self.path.clone();
            let is_guess = self.is_guess;
            let announced = proposal.filter(|_| self.placement.is_none());
            EditOutcome::new(move |context| {
                let session = &mut context.session;
                if session.scene().id == scene && !matches!(session.selection(), Some(Item::Variant(_))) {
                    session.select([set]);
                }
                if let Some(proposal) = announced {
                    announce(session, &path, &proposal, is_guess);
                }
            })
        });
        if is_for_script {
            context.services.edit_jobs.bring_last_forward();
        }
    }

    fn apply(
        &self,
        project: &mut Project,
        library: &Library,
        proposal: Option<&Proposal>,
        is_for_script: bool,
    ) -> Option<()> {
        if let Some(prop) = self.prop {
            project.remove(self.scene, &Item::Actor(prop));
        }
        match self.variant {
            Some(index) => {
                project.scene_mut(self.scene)?.variants.get_mut(index)?.use_scenery(self.path.clone(), proposal)
            }
            None => project.use_scenery(self.scene, &self.path, proposal, library)?,
        }
        if is_for_script {
            project.script.set = Some(script_set(&self.path, proposal).into());
        }
        Some(())
    }
}

/// `None` for a built-in set, which stands as it was made, and for a file that is not read.
fn propose(library: &Library, path: &AssetPath) -> Option<Proposal> {
    let model = library.model(path)?;
    prepare_shape(&model);
    matches!(path, AssetPath::File(_)).then(|| propose_layout(&model))
}

fn script_set(path: &AssetPath, proposal: Option<&Proposal>) -> Set {
    let mut set = Set::default();
    set.use_scenery(path.clone(), proposal);
    set
}

fn announce(session: &mut Session, path: &AssetPath, proposal: &Proposal, is_guess: bool) {
    let scale = match proposal.layout.scale {
        1.0 => tr!("set-taken-as-metres"),
        0.01 => tr!("set-taken-as-centimetres"),
        scale => {
            let decimals = scale.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len().min(5));
            tr(messages::set_scaled_by(Decimal::new(scale, decimals)))
        }
    };
    let floor = if proposal.has_floor { tr!("set-floor-found") } else { tr!("set-has-no-floor") };
    let warnings = session.library().model(path).map(|model| model.warnings.clone()).unwrap_or_default();
    let text: Vec<String> = [scale, floor].into_iter().chain(warnings.iter().take(3).map(tr)).collect();
    let notice = Notice::new(tr(messages::file_is_the_set(&path.short_name())), text.join("\n"));
    let model = ImportedModel { path: path.clone(), is_set: true, revision: session.document().revision() };
    session.notify(if is_guess { notice.offering_other_role(model) } else { notice });
}

/// Gives a set a model that has been read as its scenery.
pub(crate) fn use_model(context: &mut EditorContext, set: &Item, path: AssetPath) {
    if has_something_to_show(context, &path) {
        SceneryChange::new(&context.session, set, path).start(context);
    }
}

/// Refuses a file of motions alone.
fn has_something_to_show(context: &mut EditorContext, path: &AssetPath) -> bool {
    let is_empty = context.session.library().model(path).is_some_and(|model| !model.has_geometry());
    if is_empty {
        context.services.dialogs.error(label!("nothing-was-changed"), messages::set_has_no_mesh(&path.to_string()));
    }
    !is_empty
}

/// Stands the scenery of the selected set, or of the one at the playhead, as it was when it was first chosen.
pub(crate) fn propose_again(context: &mut EditorContext) {
    let Some(mut change) = SceneryChange::of_layout(&context.session, &context.session.selected_set()) else { return };
    if matches!(change.path, AssetPath::Builtin(_)) {
        change.placement = Some(Proposal { layout: SetLayout::default(), has_floor: true });
    }
    change.start(context);
}

/// Has the script's scenes made in a model that has been read, and makes again those that there are.
pub(crate) fn use_for_script(context: &mut EditorContext, path: AssetPath) {
    if !has_something_to_show(context, &path) {
        return;
    }
    edit_jobs::start(context, CHANGE, move |project, library, _| {
        let proposal = propose(library, &path);
        project.script.set = Some(script_set(&path, proposal.as_ref()).into());
        let path = path.clone();
        EditOutcome::new(move |context| {
            if let Some(proposal) = proposal {
                announce(&mut context.session, &path, &proposal, false);
            }
            if !context.session.project().script.drafts.is_empty() {
                context.commands.push(Command::MakeScenes);
            }
        })
    });
}

/// As [`edits::place`], for sets too.
pub(crate) fn place(context: &mut EditorContext, placeable: &Placeable, target: DropTarget) {
    match placeable.scenery() {
        Some(path) => use_model(context, &context.session.set_in_use(), path),
        None => edits::place(&mut context.session, placeable, target),
    }
}
