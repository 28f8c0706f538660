//! One character, live: click clips to move between them, and see what the blend is made of. Nothing here is saved.

mod controls;
mod stage;

use std::collections::BTreeMap;

use egui::Ui;
use glam::Vec3;
use koma_core::document::{Camera, MotionClip, MotionLayer};
use koma_core::motion::Controller;

use super::live::{self, Performer, Pick};
use crate::editor::session::Session;
use crate::editor::{Command, Editor};
use crate::ui::buttons::Emphasis;
use crate::ui::{icon, rows, tr};

#[derive(Clone, Copy, Default, PartialEq)]
enum Watching {
    #[default]
    Nothing,
    /// A handle that can be dragged.
    Target,
    Pointer,
    Camera,
}

#[derive(Default)]
pub(crate) struct Preview {
    live: Option<Live>,
    pick: Pick,
    /// What the next clip will be played with. `None` until the panel is first shown.
    options: Option<MotionClip>,
    search: String,
    watching: Watching,
    is_paused: bool,
    shows_skeleton: bool,
    shows_limits: bool,
}

struct Live {
    performer: Performer,
    /// The clip last started on each layer, and whether the layer is on.
    layers: BTreeMap<MotionLayer, (MotionClip, bool)>,
    latest: Option<MotionClip>,
    /// Both are counted from the character's feet, so that they travel along.
    camera: Option<Camera>,
    target: Option<Vec3>,
}

impl Preview {
    pub(crate) fn controller(&self) -> Option<&Controller> {
        self.live.as_ref().map(|live| &live.performer.controller)
    }

    /// Follows the selection to a character, and any edit of it.
    fn current(&mut self, session: &Session) -> Option<Live> {
        self.pick.follow(session);
        let character = self.pick.character?;
        Some(match self.live.take().filter(|live| live.performer.character == character) {
            Some(live) => Live { performer: Performer::current(Some(live.performer), session, character)?, ..live },
            None => {
                let performer = Performer::current(None, session, character)?;
                Live { performer, layers: BTreeMap::new(), latest: None, camera: None, target: None }
            }
        })
    }
}

impl Live {
    fn play(&mut self, session: &Session, clip: MotionClip) {
        if let Some((source, index)) =
            session.library().clip(session.project(), &clip.source, self.performer.controller.rig().model())
        {
            self.performer.controller.play(&source, index, &clip);
            self.layers.insert(clip.layer(), (clip.clone(), true));
            self.latest = Some(clip);
        }
    }
}

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let mut preview = std::mem::take(&mut editor.preview);
    match preview.current(&editor.session) {
        Some(mut live) => {
            live.performer.advance(ui, preview.is_paused);
            let [mut left, mut middle, mut right] = live::columns(ui, 0.2);
            controls::clips(editor, &mut left, &mut preview, &mut live);
            controls::options(editor, &mut right, &mut preview, &mut live);
            stage::show(editor, &mut middle, &mut preview, &mut live);
            preview.live = Some(live);
        }
        None => rows::empty_state(ui, icon::PERSON_SIMPLE_RUN, &tr("Import a character to try motions on."), |ui| {
            editor.labelled_button(ui, Command::Import, Emphasis::Primary)
        }),
    }
    editor.preview = preview;
}
