//! The lanes under the cuts, in their order, and those that hold a group of tracks.

use egui::{Color32, Rect, Response, Sense, Stroke, Ui, WidgetInfo, WidgetType};
use koma_core::document::{Actor, Group, Id, Item, Lane, TrackId};
use koma_core::play::Player;

use super::census::Mark;
use super::scale::TimeScale;
use super::sight::{ROOM_FOR_BLOCKS, Sight};
use super::{Strip, blocks, heads, keys, selecting, summary};
use crate::editor::{Command, Editor};
use crate::panels::{inspector, names};
use crate::ui::{fill, theme, tr};

pub(super) struct Lanes<'a> {
    pub(super) editor: &'a mut Editor,
    pub(super) player: &'a Player,
    pub(super) scale: TimeScale,
    pub(super) sight: &'a Sight,
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui, sight: &Sight) {
    let player = &*sight.player;
    let mut lanes = Lanes { editor, player, scale: sight.scale, sight };
    lanes.lines(ui);
    lanes.mouth(ui);
    lanes.cues(ui);
    lanes.camera(ui);
    for (group, item) in
        [(Group::Scenery, Item::Set), (Group::Light, Item::Light), (Group::Wind, Item::Wind), (Group::Post, Item::Post)]
    {
        if lanes.is_set(group) {
            lanes.group(ui, group, &item, &[group]);
            lanes.tracks(ui, group, &item);
        }
    }
    for actor in player.scene().actors.iter().map(|actor| actor.id) {
        let is_folded = lanes.editor.timeline.folded.contains(&Lane::Actor(actor));
        lanes.motions(ui, actor, is_folded);
        if !is_folded {
            lanes.details(ui, actor);
        }
    }
}

impl Lanes<'_> {
    /// Starts a lane that belongs to `owner` and is part of `lane`, whose switches it carries if `is_head`.
    ///
    /// A click on the lane's empty stretch brings the playhead there; its response is returned. A long scene's
    /// lanes are left out while they are out of sight.
    pub(super) fn begin(
        &mut self,
        ui: &mut Ui,
        (icon, name): (&str, &str),
        owner: Option<&Item>,
        (part_of, is_head): (Lane, bool),
    ) -> Option<(Strip, Ui, Response)> {
        let strip = Strip::next(ui, theme::ROW_HEIGHT, self.scale);
        let id = ui.id().with((owner, name, icon));
        let selection = self.editor.session.selection();
        let is_selected = !icon.is_empty() && owner.is_some() && selection == owner;
        if is_selected {
            ui.painter().rect_filled(strip.label, 0.0, theme::selected());
        }
        let holds_it = is_head && part_of == Lane::Lines && matches!(selection, Some(Item::Line(..)));
        if (is_selected || holds_it) && self.editor.timeline.scrolled_to.as_ref() != selection {
            self.editor.timeline.scrolled_to = selection.cloned();
            ui.scroll_to_rect(strip.label, None);
        }
        if !self.sight.is_short() && !ui.is_rect_visible(strip.label) {
            return None;
        }
        let head = ui.interact(strip.label, id, Sense::CLICK);
        let room = if is_head { heads::switches(self.editor, ui, strip.label, part_of, name) } else { strip.label };
        heads::label(ui, room, icon, name);

        let (mut lane, switches) = (strip.lane_ui(ui, id), &self.player.scene().lanes);
        let is_unheard = part_of == Lane::Lines && !self.player.plays(Lane::Voices);
        if is_unheard
            || !self.player.plays(part_of)
            || part_of.parent().is_some_and(|parent| !self.player.plays(parent))
        {
            lane.multiply_opacity(0.35);
        }
        for x in (0..strip.lane.width() as usize + 24).step_by(12).filter(|_| switches.locks(part_of)) {
            let top = strip.lane.left_top() + egui::vec2(x as f32, 0.0);
            lane.painter().line_segment(
                [top, top + egui::vec2(-1.0, 1.0) * strip.lane.height()],
                Stroke::new(1.0, theme::hover()),
            );
        }
        let empty = lane.interact(strip.lane, id.with("lane"), Sense::CLICK | Sense::DRAG);
        selecting::watch(self.editor, &empty);
        empty.widget_info(|| WidgetInfo::labeled(WidgetType::Panel, true, fill("{0} lane", &[&name])));
        let clicked = empty.interact_pointer_pos().filter(|_| empty.clicked() || empty.secondary_clicked());
        clicked.into_iter().for_each(|pointer| self.editor.step_to(self.scale.frame_at(pointer.x)));
        if owner.is_some() && (head.clicked() || clicked.is_some()) {
            self.editor.session.select(owner.cloned());
        }
        for (start, cut) in self.sight.timed_cuts().take_while(|_| self.sight.has_room(ROOM_FOR_BLOCKS)) {
            let x = self.scale.x_of(start + i64::from(cut.length));
            if strip.lane.x_range().contains(x) {
                lane.painter().vline(x, strip.lane.y_range(), Stroke::new(1.0, theme::hover()));
            }
        }
        Some((strip, lane, empty))
    }

    fn is_set(&self, group: Group) -> bool {
        self.sight.census.has(&Mark::Set(group))
    }

    fn camera(&mut self, ui: &mut Ui) {
        self.group(ui, Group::Camera, &Item::Camera, &[Group::Framing, Group::Camera]);
        if self.editor.timeline.folded.contains(&Lane::CAMERA) {
            return;
        }
        [Group::Framing, Group::Camera].into_iter().for_each(|group| self.tracks(ui, group, &Item::Camera));
        // One lane, as a cut seldom has two moves and a scene has many kinds.
        if self.is_set(Group::Moves)
            && let Some((strip, lane, empty)) =
                self.begin(ui, ("", &tr("Moves")), Some(&Item::Camera), (Lane::Tracks(Group::Moves), true))
        {
            empty.context_menu(|ui| self.editor.command_menu(ui, inspector::MOVES));
            summary::show(&self.editor.session, &lane, (strip, self.sight), Group::Moves);
            keys::show(
                self.editor,
                &lane,
                (strip, self.sight),
                &self.sight.census.keyed_in(Group::Moves),
                &tr("Moves"),
            );
        }
    }

    /// A lane that says what a group holds, with the keys of `keyed` groups on it.
    fn group(&mut self, ui: &mut Ui, group: Group, item: &Item, keyed: &[Group]) {
        let name = names::item_name(&self.editor.session, item);
        let Some((strip, lane, empty)) =
            self.begin(ui, (names::item_icon(item), &name), Some(item), (Lane::Tracks(group), true))
        else {
            return;
        };
        let moves = if group == Group::Camera { inspector::MOVES } else { &[] };
        empty
            .context_menu(|ui| self.editor.command_menu(ui, &[&[&[Command::Key, Command::Paste][..]], moves].concat()));
        summary::show(&self.editor.session, &lane, (strip, self.sight), group);
        let tracks: Vec<TrackId> = keyed.iter().flat_map(|&group| self.sight.census.keyed_in(group)).collect();
        keys::show(self.editor, &lane, (strip, self.sight), &tracks, &name);
    }

    /// A lane for each of a group's keyed fields.
    fn tracks(&mut self, ui: &mut Ui, group: Group, owner: &Item) {
        for track in self.sight.census.keyed_in(group) {
            let name = names::track_name(&self.editor.session, &track);
            ui.push_id(track.clone(), |ui| self.keys(ui, &name, owner, &[track]));
        }
    }

    fn keys(&mut self, ui: &mut Ui, name: &str, owner: &Item, tracks: &[TrackId]) {
        let Some(first) = tracks.first() else { return };
        let Some((strip, lane, empty)) = self.begin(ui, ("", name), Some(owner), (Lane::of_group(first.group), false))
        else {
            return;
        };
        empty.context_menu(|ui| self.editor.command_menu(ui, &[&[Command::Paste]]));
        keys::show(self.editor, &lane, (strip, self.sight), tracks, name);
    }

    /// A block that can be picked up. Its caption is painted apart, over whatever else it shows.
    pub(super) fn block(&mut self, lane: &Ui, rect: Rect, item: &Item, name: &str, fill: Color32) {
        blocks::interact(self.editor, lane, rect, item, name).on_hover_text(name);
        lane.painter().rect_filled(rect, theme::RADIUS, fill);
        blocks::outline(lane, rect, self.editor.session.is_selected(item));
    }

    fn details(&mut self, ui: &mut Ui, actor: Id<Actor>) {
        self.tracks(ui, Group::Place(actor), &Item::Actor(actor));
        if self.sight.census.has(&Mark::Visibility(actor))
            && let Some((strip, lane, _)) =
                self.begin(ui, ("", &tr("Visibility")), Some(&Item::Actor(actor)), (Lane::Actor(actor), false))
        {
            summary::show(&self.editor.session, &lane, (strip, self.sight), Group::Place(actor));
        }
        for (group, title) in [
            (Group::Attachment(actor), "Attached"),
            (Group::Acting(actor), "Acting"),
            (Group::Pose(actor), "Pose"),
            (Group::Gaze(actor), "Gaze"),
            (Group::Face(actor), "Expression"),
            (Group::Looks(actor), "Look"),
        ] {
            self.of_actor(ui, actor, group, title);
        }
        self.tracks(ui, Group::Features(actor), &Item::Actor(actor));
        self.tracks(ui, Group::Shading(actor), &Item::Actor(actor));
    }

    /// A lane for a group of an actor's tracks, if any cut sets one, and under it one for each that is keyed.
    fn of_actor(&mut self, ui: &mut Ui, actor: Id<Actor>, group: Group, title: &str) {
        if !self.is_set(group) {
            return;
        }
        let owner = if group == Group::Gaze(actor) { Item::Gaze(actor) } else { Item::Actor(actor) };
        // A pose is keyed whole, and a lane for each of its bones would bury everything else.
        let (tracks, is_whole) = (self.sight.census.keyed_in(group), group == Group::Pose(actor));
        if let Some((strip, lane, _)) = self.begin(ui, ("", &tr(title)), Some(&owner), (Lane::Tracks(group), true)) {
            summary::show(&self.editor.session, &lane, (strip, self.sight), group);
            keys::show(self.editor, &lane, (strip, self.sight), if is_whole { &tracks } else { &[] }, &tr(title));
        }
        if is_whole {
            return;
        }
        if group == Group::Face(actor) && tracks.len() > 1 {
            // A change of face is keys on several tracks, which are retimed as one.
            self.keys(ui, &tr("Whole face"), &owner, &tracks);
        }
        self.tracks(ui, group, &owner);
    }
}
