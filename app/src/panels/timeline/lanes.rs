//! The lanes under the cuts: lines, camera, light, post effects, and each actor's motions, face, looks and keys.

use std::collections::BTreeSet;

use egui::{Align2, Rect, Response, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2};
use koma_core::document::{Actor, Group, Id, Item, Line, TrackId};
use koma_core::play::Player;

use super::scale::TimeScale;
use super::{Strip, blocks, keys, summary};
use crate::editor::{Command, Editor};
use crate::panels::names;
use crate::ui::{fill, icon, rows, theme, tr};

pub(super) struct Lanes<'a> {
    pub(super) editor: &'a mut Editor,
    pub(super) player: &'a Player,
    pub(super) scale: TimeScale,
    /// Every track that has keys in some cut.
    keyed: BTreeSet<TrackId>,
    /// Every group of which some cut sets anything.
    set: BTreeSet<Group>,
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui, scale: TimeScale) {
    let player = editor.session.player();
    let tracks: Vec<_> = player.scene().cuts.iter().flat_map(|cut| cut.tracks()).collect();
    let set = tracks.iter().map(|(id, _)| id.group).collect();
    let keyed = tracks.into_iter().filter(|(_, track)| !track.keys().is_empty()).map(|(id, _)| id).collect();
    let mut lanes = Lanes { editor, player: &player, scale, keyed, set };
    lanes.lines(ui);
    lanes.mouth(ui);
    lanes.group(ui, Group::Camera, Item::Camera);
    for (group, item) in [(Group::Light, Item::Light), (Group::Wind, Item::Wind), (Group::Post, Item::Post)] {
        if lanes.set.contains(&group) {
            lanes.group(ui, group, item);
        }
    }
    for actor in player.scene().actors.iter().map(|actor| actor.id) {
        lanes.motions(ui, actor);
        lanes.tracks(ui, Group::Place(actor), &Item::Actor(actor));
        for (group, title) in [
            (Group::Attachment(actor), "Attached"),
            (Group::Acting(actor), "Acting"),
            (Group::Pose(actor), "Pose"),
            (Group::Gaze(actor), "Gaze"),
            (Group::Face(actor), "Expression"),
            (Group::Looks(actor), "Look"),
        ] {
            lanes.of_actor(ui, actor, group, title);
        }
        lanes.tracks(ui, Group::Features(actor), &Item::Actor(actor));
        lanes.tracks(ui, Group::Shading(actor), &Item::Actor(actor));
    }
}

pub(super) fn label(ui: &Ui, rect: Rect, icon: &str, text: &str, depth: u8) {
    let left = rect.left() + theme::PADDING;
    ui.painter().text(
        pos2(left + 8.0, rect.center().y),
        Align2::CENTER_CENTER,
        icon,
        theme::icon_font(14.0, false),
        theme::TEXT_WEAK,
    );
    let (font, color) =
        if depth == 0 { (theme::body_font(), theme::TEXT) } else { (theme::small_font(), theme::TEXT_WEAK) };
    rows::elided(ui.painter(), rect.with_min_x(left + 23.0).with_max_x(rect.right() - 4.0), text, font, color);
}

impl Lanes<'_> {
    /// Starts a lane that belongs to `owner`. A lane with no icon is a detail of the one above.
    ///
    /// A click on the lane's empty stretch brings the playhead there; its response is returned.
    pub(super) fn begin(&mut self, ui: &mut Ui, icon: &str, name: &str, owner: Option<&Item>) -> (Strip, Ui, Response) {
        let (strip, depth) = (Strip::next(ui, theme::ROW_HEIGHT, self.scale), u8::from(icon.is_empty()));
        let id = ui.id().with((owner, name, depth));
        let head = ui.interact(strip.label, id, Sense::CLICK);
        if depth == 0 && owner.is_some() && self.editor.session.selection() == owner {
            ui.painter().rect_filled(strip.label, 0.0, theme::SELECTED);
            if self.editor.timeline.scrolled_to.as_ref() != owner {
                self.editor.timeline.scrolled_to = owner.cloned();
                ui.scroll_to_rect(strip.label, None);
            }
        }
        label(ui, strip.label, icon, name, depth);

        let lane = strip.lane_ui(ui, id);
        let empty = lane.interact(strip.lane, id.with("lane"), Sense::CLICK);
        empty.widget_info(|| WidgetInfo::labeled(WidgetType::Panel, true, fill("{0} lane", &[&name])));
        let clicked = empty.interact_pointer_pos().filter(|_| empty.clicked() || empty.secondary_clicked());
        clicked.into_iter().for_each(|pointer| self.editor.step_to(self.scale.frame_at(pointer.x)));
        if owner.is_some() && (head.clicked() || clicked.is_some()) {
            self.editor.session.select(owner.cloned());
        }
        for (start, cut) in self.player.scene().timed_cuts() {
            let x = self.scale.x_of(start + i64::from(cut.length));
            if strip.lane.x_range().contains(x) {
                lane.painter().vline(x, strip.lane.y_range(), Stroke::new(1.0, theme::HOVER));
            }
        }
        (strip, lane, empty)
    }

    fn keyed_in(&self, group: Group) -> Vec<TrackId> {
        let mut tracks: Vec<TrackId> = self.keyed.iter().filter(|track| track.group == group).cloned().collect();
        tracks.sort_by_key(|track| group.fields().iter().position(|field| field.name == track.name));
        tracks
    }

    /// A lane with all of a group's keys, and under it one for each keyed field.
    fn group(&mut self, ui: &mut Ui, group: Group, item: Item) {
        let name = names::item_name(&self.editor.session, &item);
        let (strip, lane, empty) = self.begin(ui, names::item_icon(&item), &name, Some(&item));
        empty.context_menu(|ui| self.editor.command_menu(ui, &[&[Command::Key]]));
        summary::show(&self.editor.session, &lane, strip, group);
        let tracks = self.keyed_in(group);
        keys::show(self.editor, &lane, strip, &tracks, &name);
        self.tracks(ui, group, &item);
    }

    fn tracks(&mut self, ui: &mut Ui, group: Group, owner: &Item) {
        for track in self.keyed_in(group) {
            let name = names::track_name(&self.editor.session, &track);
            ui.push_id(track.clone(), |ui| {
                let (strip, lane, _) = self.begin(ui, "", &name, Some(owner));
                keys::show(self.editor, &lane, strip, &[track], &name);
            });
        }
    }

    /// Lines that are said at once take a lane each.
    fn lines(&mut self, ui: &mut Ui) {
        let scene = self.player.scene();
        let mut rows: Vec<Vec<(Item, &Line, [i64; 2])>> = vec![Vec::new()];
        for (start, cut) in scene.timed_cuts() {
            let mut lines: Vec<&Line> = cut
                .lines
                .iter()
                .filter(|line| line.start < cut.length && line.start.saturating_add(line.length) > 0)
                .collect();
            lines.sort_by_key(|line| line.start);
            for line in lines {
                let (from, to) =
                    (start + i64::from(line.start.max(0)), start + i64::from(line.start) + i64::from(line.length));
                // A line from an earlier cut gives way to this one.
                let earlier =
                    rows.iter_mut().filter_map(|row| row.last_mut()).filter(|(item, ..)| item.cut() != Some(cut.id));
                earlier.for_each(|(.., span)| span[1] = span[1].min(from));
                let entry = (Item::Line(cut.id, line.id), line, [from, to]);
                match rows.iter_mut().find(|row| row.last().is_none_or(|(.., span)| span[1] <= from)) {
                    Some(row) => row.push(entry),
                    None => rows.push(vec![entry]),
                }
            }
        }
        for (index, row) in rows.into_iter().enumerate() {
            ui.push_id(index, |ui| self.row_of_lines(ui, index == 0, row));
        }
    }

    fn row_of_lines(&mut self, ui: &mut Ui, is_first: bool, row: Vec<(Item, &Line, [i64; 2])>) {
        let (icon, title) = if is_first { (icon::CHAT_TEXT, "Lines") } else { ("", "At the same time") };
        let (strip, lane, empty) = self.begin(ui, icon, &tr(title), None);
        empty.context_menu(|ui| self.editor.command_menu(ui, &[&[Command::AddLine]]));
        if empty.double_clicked() {
            self.editor.request(Command::AddLine);
        }
        for (item, line, [from, to]) in row {
            let Some(rect) = strip.block(from, to) else { continue };
            let (speaker, text) = (
                line.speaker.and_then(|id| self.player.scene().actor(id)),
                line.text_in(self.editor.session.language.as_deref()),
            );
            let voice = line.voice.as_ref().filter(|_| text.is_empty()).map(|path| path.short_name());
            let text = voice.as_deref().unwrap_or(text);
            let name = speaker.map_or_else(|| text.into(), |actor| format!("{}: {text}", actor.name));
            self.clip(&lane, rect, &item, &name, theme::LINE_CLIP);
            blocks::trim_grips(self.editor, &lane, rect, &item, &name);
        }
    }

    pub(super) fn clip(&mut self, lane: &Ui, rect: Rect, item: &Item, name: &str, fill: egui::Color32) {
        let response = blocks::interact(self.editor, lane, rect, item, name).on_hover_text(name);
        response.context_menu(|ui| self.editor.command_menu(ui, &[&[Command::Delete]]));
        blocks::paint(lane, rect, fill, name, self.editor.session.selection() == Some(item));
    }

    /// A lane for a group of an actor's tracks, if any cut sets one, and under it one for each that is keyed.
    fn of_actor(&mut self, ui: &mut Ui, actor: Id<Actor>, group: Group, title: &str) {
        if !self.set.contains(&group) {
            return;
        }
        let owner = if group == Group::Gaze(actor) { Item::Gaze(actor) } else { Item::Actor(actor) };
        let (strip, lane, _) = self.begin(ui, "", &tr(title), Some(&owner));
        summary::show(&self.editor.session, &lane, strip, group);
        if group == Group::Pose(actor) {
            // A pose is keyed whole, and a lane for each of its bones would bury everything else.
            let tracks = self.keyed_in(group);
            keys::show(self.editor, &lane, strip, &tracks, &tr(title));
        } else if group == Group::Face(actor) && self.keyed_in(group).len() > 1 {
            // A change of face is keys on several tracks, which are retimed as one.
            let ((strip, lane, _), tracks) =
                (self.begin(ui, "", &tr("Whole face"), Some(&owner)), self.keyed_in(group));
            keys::show(self.editor, &lane, strip, &tracks, &tr("Whole face"));
            self.tracks(ui, group, &owner);
        } else {
            self.tracks(ui, group, &owner);
        }
    }
}
