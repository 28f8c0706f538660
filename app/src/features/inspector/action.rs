//! An action: the rows that its kind reads, and what it comes to.

use egui::{RichText, Ui};
use koma_authoring::direct::doors;
use koma_core::base::message::Decimal;
use koma_core::document::{Action, ActionKind, Actor, ClipId, Cut, Id, Item, MarkKind, Value};
use koma_core::play::SolvedAction;

use super::effect::effect_names;
use super::field_rows::named_item_rows;
use super::messages;
use crate::services::EditorContext;
use crate::session::{Session, edits, names};
use crate::ui::forms::{action_button, button_group, choice_row};
use crate::ui::strings::BuiltIn;
use crate::ui::{common, icon, rows, theme, tr};

fn has_a_target(kind: ActionKind) -> bool {
    use ActionKind::*;
    !matches!(kind, StandUp | PickUp | Drink | Eat | Read)
}

fn without_a_target(action: &Action) -> Action {
    Action { target: None, mark: String::new(), node: String::new(), point: None, ..action.clone() }
}

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, id: Id<Action>) {
    use ActionKind::*;
    let player = context.session.player();
    let item = Item::Clip(cut, ClipId::Action(id));
    let Some(home) = player.scene().cut(cut) else { return };
    let Some((action, actor)) = home.find(id).zip(home.owner_of(ClipId::Action(id))) else { return };
    let solved = player.actions(cut).iter().find(|solved| solved.id == id);
    let kind = action.kind;
    rows::fact_row(ui, &tr!("actor"), &names::item_name(&context.session, &Item::Actor(actor)));
    let mut changed = kind_row(ui, action);
    if kind.uses_a_prop() {
        changed = prop_row(&context.session, ui, action).or(changed);
    }
    if has_a_target(kind) {
        changed = target_row(&context.session, ui, action, actor).or(changed);
    }
    if let Some(fault) = solved.and_then(|solved| solved.fault) {
        let text = RichText::new(context.session.action_fault_text(fault)).font(theme::small_font());
        rows::padded(ui, |ui| ui.add(egui::Label::new(text.color(theme::warning())).wrap()));
    }
    let is_on_a_person =
        action.target.and_then(|target| player.scene().actor(target)).is_some_and(|target| !target.is_prop);
    let wanted = [
        ("hand", !matches!(kind, Sit | StandUp | PutDown | Hug)),
        ("part", kind.has_a_part() && is_on_a_person),
        ("reaction", kind.is_blow() && is_on_a_person),
    ];
    for (name, _) in wanted.into_iter().filter(|(_, is_read)| *is_read) {
        named_item_rows(context, ui, &item, &[name]);
    }
    if kind.is_blow() {
        let current = if action.effect.is_empty() { tr!("none") } else { BuiltIn::Effect.name(&action.effect) };
        let options = [(String::new(), tr!("none"))].into_iter().chain(effect_names(context));
        changed = choice_row(ui, label!("effect"), &current, options)
            .map(|effect| Action { effect, ..action.clone() })
            .or(changed);
    }
    if action.can_be_done_already() {
        named_item_rows(context, ui, &item, &["already_done"]);
    }
    let solved = solved.filter(|_| !action.is_done_already());
    if !action.is_done_already() {
        if !matches!(kind, StandUp | Point) {
            named_item_rows(context, ui, &item, &["gait"]);
        }
        named_item_rows(context, ui, &item, &["start", "length"]);
    }
    if let Some(solved) = solved {
        measures(&context.session, ui, action, solved);
    }
    button_group(ui, |ui| {
        if let Some(solved) = solved.filter(|solved| solved.contact > solved.start)
            && ui.add(action_button(icon::CROSSHAIR, label!("go-to-the-contact"))).clicked()
        {
            context.session.step_to(player.frame_of_action(cut, solved.contact));
        }
        if action.length > 0 && ui.add(action_button(icon::TIMER, label!("natural-time"))).clicked() {
            edits::set_field(&mut context.session, &item, "length", Value::Whole(0), None);
        }
        let convert = action_button(icon::DIAMOND, label!("convert-to-keys")).tooltip(tr!("action-to-keys-help"));
        if ui.add_enabled(solved.is_some(), convert).clicked() {
            edits::convert_to_keys(&mut context.session, cut, ClipId::Action(id), actor);
        }
    });
    if let Some(changed) = changed {
        context.session.edit_scene(label!("change-a-value"), None, |scene| {
            *scene.cut_mut(cut)?.find_mut(id)? = changed;
            Some(())
        });
    }
}

/// Each of these returns the action as its row has changed it. Another kind keeps only what it reads.
fn kind_row(ui: &mut Ui, action: &Action) -> Option<Action> {
    let kinds = ActionKind::ALL.iter().map(|kind| (*kind, tr(kind.label())));
    let kind = choice_row(ui, label!("action-row-kind"), &tr(action.kind.label()), kinds)?;
    let kept = if has_a_target(kind) { action.clone() } else { without_a_target(action) };
    Some(Action { kind, prop: action.prop.filter(|_| kind.uses_a_prop()), ..kept })
}

fn prop_row(session: &Session, ui: &mut Ui, action: &Action) -> Option<Action> {
    let name = |prop: Option<Id<Actor>>| match prop {
        Some(prop) => names::item_name(session, &Item::Actor(prop)),
        None if action.kind == ActionKind::PickUp => tr!("none"),
        None => tr!("action-whatever-is-held"),
    };
    let props =
        session.scene().actors.iter().filter(|prop| prop.is_prop && prop.crowd.is_none()).map(|prop| Some(prop.id));
    let options = (action.kind != ActionKind::PickUp).then_some(None).into_iter().chain(props);
    let prop = choice_row(ui, label!("action-row-prop"), &name(action.prop), options.map(|prop| (prop, name(prop))))?;
    Some(Action { prop, ..action.clone() })
}

/// The actors, props, doors and marks that its kind can be done to.
fn target_row(session: &Session, ui: &mut Ui, action: &Action, actor: Id<Actor>) -> Option<Action> {
    use ActionKind::*;
    let kind = action.kind;
    let name = |action: &Action| {
        session.action_target_name(action).unwrap_or_else(|| match action.point {
            Some(_) => tr!("action-a-spot-of-the-set"),
            None if kind == PutDown => tr!("action-the-nearest-surface"),
            None => tr!("none"),
        })
    };
    let options = std::iter::once(()).flat_map(|()| {
        let bare = without_a_target(action);
        let fits = |other: &&Actor| match kind {
            _ if other.id == actor || Some(other.id) == action.prop || other.crowd.is_some() => false,
            Sit | PutDown | Open | Close => other.is_prop,
            _ => !kind.needs_a_person() || !other.is_prop,
        };
        let mut options = Vec::from_iter((kind == PutDown).then(|| bare.clone()));
        options.extend(
            session.scene().actors.iter().filter(fits).map(|other| Action { target: Some(other.id), ..bare.clone() }),
        );
        if matches!(kind, Open | Close | Point | Touch | Grab) || kind.is_blow() {
            let doors = doors(&session.player(), &session.moment());
            options.extend(doors.into_iter().map(|(node, _)| Action { node, ..bare.clone() }));
        }
        let marks = session.marks().into_iter().filter(|mark| match kind {
            Sit => mark.kind == MarkKind::Seat,
            _ => matches!(kind, PutDown | Slide | Point),
        });
        options.extend(marks.map(|mark| Action { mark: mark.name, ..bare.clone() }));
        options
    });
    let current = name(action);
    // Picking the target that it has keeps the very spot.
    choice_row(ui, label!("action-row-target"), &current, options.map(|option| (option.clone(), name(&option))))
        .filter(|picked| Action { point: action.point, ..picked.clone() } != *action || action.target.is_none())
}

fn measures(session: &Session, ui: &mut Ui, action: &Action, solved: &SolvedAction) {
    let rate = session.scene().rate;
    let time = |frames: i32| {
        let seconds = Decimal::new(f64::from(frames) / rate.per_second(), 1);
        format!("{}  ({})", tr(common::seconds_value(seconds)), rate.timecode(frames.into()))
    };
    if solved.start > action.start {
        rows::fact_row(ui, &tr!("action-waits-for"), &time(solved.start - action.start));
    }
    rows::fact_row(ui, &tr!("walk-time"), &time(solved.end - solved.start));
    if solved.contact > solved.start {
        rows::fact_row(ui, &tr!("action-contact"), &tr(messages::on_frame_number(solved.contact)));
    }
}
