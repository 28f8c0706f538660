//! A walk: its goal, its pace, and what those come to.

use egui::{RichText, Ui};
use koma_authoring::prelude::*;
use koma_core::base::message::Decimal;
use koma_core::base::rounded;
use koma_core::document::{Actor, ClipId, Cut, Id, Item, Value, Walk, WalkGoal};
use koma_core::play::{SolvedWalk, WalkFault};

use super::field_rows::named_item_rows;
use super::{messages, points};
use crate::services::EditorContext;
use crate::session::{Session, edits, names};
use crate::ui::forms::{action_button, button_group, choice_row};
use crate::ui::strings::BuiltIn;
use crate::ui::{common, icon, rows, theme, tr};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, id: Id<Walk>) {
    let player = context.session.player();
    let item = Item::Clip(cut, ClipId::Walk(id));
    let Some(home) = player.scene().cut(cut) else { return };
    let Some((walk, actor)) = home.find(id).zip(home.owner_of(ClipId::Walk(id))) else { return };
    let solved = player.finished_walk(cut, id);
    rows::fact_row(ui, &tr!("actor"), &names::item_name(&context.session, &Item::Actor(actor)));
    goal(context, ui, cut, walk, actor);
    named_item_rows(context, ui, &item, &["start", "gait"]);
    if let Some(fault) = solved.and_then(|solved| solved.fault) {
        let text = RichText::new(context.session.walk_fault_text(fault)).font(theme::small_font());
        rows::padded(ui, |ui| ui.add(egui::Label::new(text.color(theme::warning())).wrap()));
    }
    // Someone who walks beside another keeps to that one's way and pace.
    if walk.goal != WalkGoal::Beside {
        named_item_rows(context, ui, &item, if walk.length > 0 { &["length"] } else { &["pace"] });
        named_item_rows(context, ui, &item, if walk.turns { &["turns", "heading"] } else { &["turns"] });
    }
    if let Some(solved) = solved {
        measures(&context.session, ui, solved);
    }
    button_group(ui, |ui| {
        let natural = action_button(icon::TIMER, label!("natural-pace")).tooltip(tr!("natural-pace-help"));
        if walk.length > 0 && ui.add(natural).clicked() {
            edits::set_field(&mut context.session, &item, "length", Value::Whole(0), None);
        }
        let can_convert = solved.is_some_and(|solved| solved.fault != Some(WalkFault::Carried));
        let convert = action_button(icon::DIAMOND, label!("convert-to-keys")).tooltip(tr!("convert-to-keys-help"));
        if ui.add_enabled(can_convert, convert).clicked() {
            let unmuted = context.session.unmuted_player();
            context.session.edit_scene(label!("convert-to-keys"), None, |scene| scene.walk_to_keys(&unmuted, cut, id));
            context.session.select([Item::Actor(actor)]);
        }
    });
    if walk.goal != WalkGoal::Beside {
        rows::section(ui, label!("path"), true, |ui| {
            if let Some(change) = points::show(ui, context.session.scene(), &walk.via) {
                edits::edit_walk(&mut context.session, change.label(), change.gesture(), (cut, id), |walk| {
                    change.apply(&mut walk.via);
                });
            }
            rows::hint(ui, &tr!("walk-path-hint"));
        });
    }
}

/// The kind of goal, and the one row that says which.
fn goal(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, walk: &Walk, actor: Id<Actor>) {
    let session = &context.session;
    let item = Item::Clip(cut, ClipId::Walk(walk.id));
    let player = session.player();
    let marks = player.marks(&player.moment_at(session.cut(cut).map_or(0, |(start, _)| start)));
    let others = |goal: WalkGoal| {
        let can_be_goal = move |other: &&Actor| {
            other.id != actor && other.crowd.is_none() && (goal == WalkGoal::Actor || !other.is_prop)
        };
        player.scene().actors.iter().filter(can_be_goal)
    };
    let is_offered = |goal: &WalkGoal| match goal {
        WalkGoal::Point => true,
        WalkGoal::Mark => !marks.is_empty(),
        WalkGoal::Actor | WalkGoal::Beside => others(*goal).next().is_some(),
    };
    let kinds = WalkGoal::ALL.iter().copied().filter(is_offered).map(|goal| (goal, tr(goal.label())));
    let mut changed = walk.clone();
    if let Some(goal) = choice_row(ui, label!("goal"), &tr(walk.goal.label()), kinds).filter(|goal| *goal != walk.goal)
    {
        // The new goal is the one of its kind that is nearest to where the walk ends now.
        let end = session.solved_walk(cut, walk.id).map_or(walk.point, |solved| solved.path.end());
        let moment = session.moment();
        let distance = |other: &&Actor| player.position(&moment, other.id).unwrap_or_default().distance(end);
        changed = Walk { goal, point: Default::default(), mark: String::new(), actor: None, ..changed };
        match goal {
            WalkGoal::Point => changed.point = end.map(rounded),
            WalkGoal::Mark => {
                let nearest = marks.iter().min_by(|a, b| a.position.distance(end).total_cmp(&b.position.distance(end)));
                changed.mark = nearest.map(|mark| mark.name.clone()).unwrap_or_default();
            }
            WalkGoal::Actor | WalkGoal::Beside => {
                changed.actor = others(goal).min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|other| other.id);
            }
        }
    }
    match walk.goal {
        WalkGoal::Point => named_item_rows(context, ui, &item, &["point"]),
        WalkGoal::Mark => {
            let options = marks.iter().map(|mark| (mark.name.clone(), BuiltIn::Mark.name(&mark.name)));
            changed.mark =
                choice_row(ui, label!("goal-mark"), &BuiltIn::Mark.name(&walk.mark), options).unwrap_or(changed.mark);
        }
        WalkGoal::Actor | WalkGoal::Beside => {
            let current = walk.actor.map_or_else(|| tr!("nobody"), |id| names::item_name(session, &Item::Actor(id)));
            let options = others(walk.goal).map(|other| (other.id, other.name.clone()));
            changed.actor = choice_row(ui, label!("goal-actor"), &current, options).or(changed.actor);
        }
    }
    if changed != *walk {
        edits::edit_walk(&mut context.session, label!("change-a-value"), None, (cut, walk.id), |walk| *walk = changed);
    }
}

fn measures(session: &Session, ui: &mut Ui, solved: &SolvedWalk) {
    let frames = solved.end() - solved.start;
    let seconds = f64::from(frames) / session.scene().rate.per_second();
    let metres = solved.steps.last().map_or(0.0, |step| step.distance);
    rows::fact_row(ui, &tr!("walk-distance"), &tr(messages::metres_value(Decimal::new(metres, 1))));
    let timecode = session.scene().rate.timecode(frames.into());
    let time = format!("{}  ({timecode})", tr(common::seconds_value(Decimal::new(seconds, 1))));
    rows::fact_row(ui, &tr!("walk-time"), &time);
    // Turning and waiting are left out, as they would make a short walk seem slow.
    let moving = solved.steps.windows(2).filter(|pair| pair[1].distance > pair[0].distance).count();
    let speed = f64::from(metres) * session.scene().rate.per_second() / moving.max(1) as f64;
    rows::fact_row(ui, &tr!("walk-speed"), &tr(messages::metres_a_second(Decimal::new(speed, 1))));
}
