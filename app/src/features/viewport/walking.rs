//! Sends an actor to the ground under the pointer, to a mark, a prop or an actor, or beside another.

use egui::{Align2, Painter, Pos2, Response, Ui, vec2};
use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::document::{Actor, ClipId, Gait, Id, Item, Lane, Walk, WalkGoal};
use koma_core::frame::Frame;

use super::ground::Ground;
use super::{ViewportPanel, guides, marks, messages};
use crate::services::EditorContext;
use crate::services::dialogs::{Dialog, Placement};
use crate::session::notices::Notice;
use crate::session::{Session, names};
use crate::ui::finder::{Finder, rank};
use crate::ui::rows::{self, ListRow};
use crate::ui::screen::Screen;
use crate::ui::strings::BuiltIn;
use crate::ui::{buttons, icon, overlay, tr};

/// Ground within so many metres of a mark stands for it.
const MARK_METRES: f32 = 0.35;

/// Something with a name that can be walked to.
#[derive(Clone)]
pub(super) enum Destination {
    Mark(String),
    Actor(Id<Actor>),
}

/// What the open context menu can send someone to. They were the subject before the click selected anything else.
#[derive(Clone)]
pub(super) struct Offer {
    walker: Id<Actor>,
    destination: Destination,
}

impl Destination {
    fn name(&self, session: &Session) -> String {
        match self {
            Self::Mark(name) => BuiltIn::Mark.name(name),
            Self::Actor(actor) => names::item_name(session, &Item::Actor(*actor)),
        }
    }

    fn walk(&self, gait: Gait) -> Walk {
        match self {
            Self::Mark(name) => Walk { goal: WalkGoal::Mark, mark: name.clone(), gait, ..Walk::default() },
            Self::Actor(actor) => Walk { goal: WalkGoal::Actor, actor: Some(*actor), gait, ..Walk::default() },
        }
    }

    fn person(&self, session: &Session) -> Option<Id<Actor>> {
        let Self::Actor(actor) = self else { return None };
        session.scene().actor(*actor).filter(|actor| !actor.is_prop).map(|actor| actor.id)
    }
}

impl Offer {
    pub(super) fn new(session: &Session, destination: Destination) -> Option<Self> {
        let walker = session.subject().filter(|_| can_walk(session))?;
        let is_the_walker = matches!(destination, Destination::Actor(actor) if actor == walker);
        (!is_the_walker).then_some(Self { walker, destination })
    }

    /// For the mark, the prop or the actor under the pointer.
    pub(super) fn at(
        panel: &ViewportPanel,
        session: &Session,
        screen: &Screen,
        frame: &Frame,
        pointer: Pos2,
    ) -> Option<Self> {
        // Marks are not always drawn, but the ground that they are on is.
        let mark = || {
            if let Some(Item::Mark(name)) = marks::mark_at(panel, session, screen, pointer) {
                return Some(Destination::Mark(name));
            }
            let point = panel.pointed?;
            let nearest = session
                .marks()
                .into_iter()
                .min_by(|a, b| a.position.distance(point).total_cmp(&b.position.distance(point)));
            nearest.filter(|mark| mark.position.distance(point) < MARK_METRES).map(|mark| Destination::Mark(mark.name))
        };
        let actor =
            super::actor_at(screen, frame, pointer).and_then(|actor| Self::new(session, Destination::Actor(actor)));
        actor.or_else(|| Self::new(session, mark()?))
    }

    /// Its items, for the top of a context menu.
    pub(super) fn menu(&self, session: &mut Session, ui: &mut Ui) {
        let walker = names::item_name(session, &Item::Actor(self.walker));
        let goal = self.destination.name(session);
        let mut item = |icon: &str, text: String| buttons::menu_item(ui, icon, &text).clicked();
        if item(icon::PERSON_SIMPLE_WALK, tr(messages::have_walk_to(&walker, &goal))) {
            send(session, self.walker, self.destination.walk(Gait::Walk));
        }
        if item(icon::PERSON_SIMPLE_RUN, tr(messages::have_run_to(&walker, &goal))) {
            send(session, self.walker, self.destination.walk(Gait::Run));
        }
        if let Some(leader) = self.destination.person(session)
            && item(icon::USERS, tr(messages::have_walk_beside(&walker, &goal)))
        {
            send_beside(session, self.walker, leader);
        }
        ui.separator();
    }
}

/// Whether the subject can be given a walk.
pub(crate) fn can_walk(session: &Session) -> bool {
    let is_open = |actor| !session.scene().lanes.locks(Lane::Walks(actor));
    session.subject().is_some_and(|actor| session.is_humanoid(actor) && is_open(actor))
}

/// Returns whether a click is for sending an actor.
pub(super) fn interact(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    response: &Response,
    screen: &Screen,
) -> bool {
    if !egui::Popup::is_any_open(&response.ctx) {
        let pointer = response.ctx.pointer_hover_pos().filter(|_| response.contains_pointer());
        let session = &context.session;
        panel.pointed = pointer
            .zip(session.subject())
            .and_then(|(pointer, actor)| Ground::of_actor(session, actor).under(screen, pointer));
    }
    if response.ctx.input(|input| input.key_pressed(egui::Key::Escape)) || response.secondary_clicked() {
        panel.pending_walk = None;
    }
    let Some(gait) = panel.pending_walk else { return false };
    if response.clicked() && panel.pointed.is_some() {
        panel.pending_walk = None;
        walk(panel, &mut context.session, gait);
    }
    true
}

/// Asks for a click, while one is awaited.
pub(super) fn paint(panel: &ViewportPanel, context: &EditorContext, painter: &Painter, screen: &Screen) {
    let session = &context.session;
    if let Some(actor) = session.subject().filter(|_| panel.pending_walk.is_some()) {
        let advice = tr(messages::click_the_ground_where_should_go(&names::item_name(session, &Item::Actor(actor))));
        overlay::badge(painter, Align2::CENTER_TOP, screen.rect.center_top() + vec2(0.0, 16.0), advice);
        if let Some(point) = panel.pointed {
            guides::ring(painter, screen, point);
        }
    }
}

/// Sends the subject to the ground under the pointer, or else to where the artist clicks next.
pub(crate) fn walk(panel: &mut ViewportPanel, session: &mut Session, gait: Gait) {
    let Some(actor) = session.subject() else { return };
    match panel.pointed {
        Some(point) => send(session, actor, Walk { point, gait, ..Walk::default() }),
        None => panel.pending_walk = Some(gait),
    }
}

/// Asks which mark, prop or actor the subject is to go to.
pub(crate) fn ask_for_destination(context: &mut EditorContext, gait: Gait) {
    let session = &context.session;
    let Some(walker) = session.subject() else { return };
    let marks = session.marks().into_iter().map(|mark| Destination::Mark(mark.name));
    let destinations = others(session, walker).chain(marks).collect();
    ask(context, label!("walk-to-where"), destinations, move |session, destination| {
        send(session, walker, destination.walk(gait));
    });
}

/// Asks whom the subject is to walk beside.
pub(crate) fn ask_for_companion(context: &mut EditorContext) {
    let session = &context.session;
    let Some(walker) = session.subject() else { return };
    let people = others(session, walker).filter(|other| other.person(session).is_some()).collect();
    ask(context, label!("walk-beside-whom"), people, move |session, destination| {
        if let Some(leader) = destination.person(session) {
            send_beside(session, walker, leader);
        }
    });
}

fn others(session: &Session, walker: Id<Actor>) -> impl Iterator<Item = Destination> {
    let actors = session.scene().actors.iter().filter(move |other| other.id != walker && other.crowd.is_none());
    actors.map(|other| Destination::Actor(other.id))
}

fn ask(
    context: &mut EditorContext,
    hint: Label,
    destinations: Vec<Destination>,
    then: impl Fn(&mut Session, &Destination) + 'static,
) {
    let mut finder = Finder::default();
    let dialog = Dialog::new("walk goal", move |context, ui| {
        let session = &context.session;
        let search =
            |query: &str| destinations.iter().filter(|goal| rank(&goal.name(session), query).is_some()).collect();
        let (found, picked) = finder.show(ui, &tr(hint), search, |ui, destination: &&Destination, selected| {
            let icon = match destination {
                Destination::Mark(_) => icon::MAP_PIN,
                Destination::Actor(actor) => names::icon_in_scene(session, &Item::Actor(*actor)),
            };
            ui.add(ListRow { selected, ..ListRow::new(icon, &destination.name(session)) })
        });
        if found.is_empty() {
            rows::hint(ui, &tr!("walk-no-destination"));
        }
        if let Some(index) = picked {
            then(&mut context.session, found[index]);
        }
        picked.is_some()
    });
    context.services.dialogs.open(dialog.placed(Placement::Top));
}

fn send(session: &mut Session, actor: Id<Actor>, walk: Walk) {
    send_on(session, session.playhead(), actor, walk);
}

/// The two set off together, on the leader's walk that is under way, or else the nearest in the cut.
fn send_beside(session: &mut Session, actor: Id<Actor>, leader: Id<Actor>) {
    let player = session.unmuted_player();
    let cut = session.current_cut();
    let walks = || player.walks(cut).iter().filter(|walk| walk.actor == leader);
    let led = walks().find(|walk| walk.end() > session.action_frame()).or_else(|| walks().next_back());
    let start = led.map_or(session.playhead(), |led| player.frame_of_action(cut, led.start.max(0)));
    let gait = led.map_or(Gait::Walk, |led| led.gait);
    send_on(session, start, actor, Walk { goal: WalkGoal::Beside, actor: Some(leader), gait, ..Walk::default() });
}

/// Starts a walk on a frame of the scene. The playhead goes to the arrival, so that the next walk follows on.
fn send_on(session: &mut Session, frame: i64, actor: Id<Actor>, walk: Walk) {
    let player = session.unmuted_player();
    match session.edit_scene(label!("walk"), None, |scene| scene.add_walk(&player, frame, actor, walk)) {
        Some(solved) => {
            // It may have waited for an action, or for its actor to get up.
            session.seek(session.player().frame_of_action(solved.cut, solved.end()));
            if let Some(fault) = solved.fault {
                let notice = Notice::warning(tr!("walk-has-a-problem"), session.walk_fault_text(fault));
                session.notify(
                    notice.leading_to(label!("show-the-walk"), Item::Clip(solved.cut, ClipId::Walk(solved.id))),
                );
            }
        }
        None => session.notify(Notice::new(tr!("nowhere-to-walk"), tr!("walk-refused"))),
    }
    session.select([Item::Actor(actor)]);
}
