//! The lanes under the cuts, in their order, and those that hold a group of tracks.

use egui::{Color32, Rect, Response, Sense, Stroke, Ui, WidgetInfo, WidgetType};
use koma_core::base::Label;
use koma_core::document::{Actor, ClipId, Group, Id, Item, Lane, TrackId};
use koma_core::play::Player;

use super::lane_index::LaneContent;
use super::scale::TimeScale;
use super::visible_cuts::{MIN_BLOCK_WIDTH, VisibleCuts};
use super::{LaneRow, TimelinePanel, blocks, box_selection, headers, keys, messages, poses, summary};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::services::commands::menus::{CAMERA_MOVES_MENU, POSE_MENU};
use crate::session::names;
use crate::ui::{theme, tr};

pub(super) struct Lanes<'a> {
    pub(super) panel: &'a mut super::TimelinePanel,
    pub(super) context: &'a mut EditorContext,
    pub(super) player: &'a Player,
    pub(super) scale: TimeScale,
    pub(super) visible: &'a VisibleCuts,
}

pub(super) fn show(panel: &mut TimelinePanel, context: &mut EditorContext, ui: &mut Ui, visible: &VisibleCuts) {
    let player = &*visible.player;
    let mut lanes = Lanes { panel, context, player, scale: visible.scale, visible };
    lanes.lines(ui);
    lanes.mouth(ui);
    lanes.clip_lanes(ui);
    lanes.camera(ui);
    for (group, item) in
        [(Group::Scenery, Item::Set), (Group::Light, Item::Light), (Group::Wind, Item::Wind), (Group::Post, Item::Post)]
    {
        let node_groups = if group == Group::Scenery { &Group::OF_NODES[..] } else { &[] };
        if lanes.is_set(group) || node_groups.iter().any(|&group| lanes.is_set(group)) {
            lanes.group(ui, group, &item, &[group]);
            lanes.tracks(ui, group, &item);
            lanes.nodes(ui, node_groups);
        }
    }
    for actor in player.scene().actors.iter().map(|actor| actor.id) {
        let is_folded = lanes.panel.folded.contains(&Lane::Actor(actor));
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
    pub(super) fn begin_lane(
        &mut self,
        ui: &mut Ui,
        icon: &str,
        name: &str,
        owner: Option<&Item>,
        part_of: Lane,
        is_head: bool,
    ) -> Option<(LaneRow, Ui, Response)> {
        let lane_row = LaneRow::next(ui, theme::ROW_HEIGHT, self.scale);
        let id = ui.id().with((owner, name, icon));
        let selection = self.context.session.selection();
        let is_selected = !icon.is_empty() && owner.is_some() && selection == owner;
        if is_selected {
            ui.painter().rect_filled(lane_row.label, 0.0, theme::selected());
        }
        let holds_selection =
            is_head && part_of == Lane::LINES && matches!(selection, Some(Item::Clip(_, ClipId::Line(_))));
        if (is_selected || holds_selection) && self.panel.scrolled_to.as_ref() != selection {
            self.panel.scrolled_to = selection.cloned();
            ui.scroll_to_rect(lane_row.label, None);
        }
        if !self.visible.is_short() && !ui.is_rect_visible(lane_row.label) {
            return None;
        }
        let head = ui.interact(lane_row.label, id, Sense::CLICK);
        let room = if is_head {
            headers::switches(self.panel, self.context, ui, lane_row.label, part_of, name)
        } else {
            lane_row.label
        };
        headers::label(ui, room, icon, name);

        let mut lane = lane_row.lane_ui(ui, id);
        let switches = &self.player.scene().lanes;
        let is_unheard = part_of == Lane::LINES && !self.player.plays(Lane::Voices);
        if is_unheard
            || !self.player.plays(part_of)
            || part_of.parent().is_some_and(|parent| !self.player.plays(parent))
        {
            lane.multiply_opacity(0.35);
        }
        for x in (0..lane_row.lane.width() as usize + 24).step_by(12).filter(|_| switches.locks(part_of)) {
            let top = lane_row.lane.left_top() + egui::vec2(x as f32, 0.0);
            lane.painter().line_segment(
                [top, top + egui::vec2(-1.0, 1.0) * lane_row.lane.height()],
                Stroke::new(1.0, theme::hover()),
            );
        }
        let empty = lane.interact(lane_row.lane, id.with("lane"), Sense::CLICK | Sense::DRAG);
        box_selection::watch(self.panel, self.context, &empty);
        empty.widget_info(|| WidgetInfo::labeled(WidgetType::Panel, true, tr(messages::name_lane(name))));
        let clicked = empty.interact_pointer_pos().filter(|_| empty.clicked() || empty.secondary_clicked());
        if let Some(pointer) = clicked {
            self.context.session.step_to(self.scale.frame_at(pointer.x));
        }
        if owner.is_some() && (head.clicked() || clicked.is_some()) {
            self.context.session.select(owner.cloned());
        }
        for (start, cut) in self.visible.timed_cuts().take_while(|_| self.visible.has_room(MIN_BLOCK_WIDTH)) {
            let x = self.scale.x_of(start + i64::from(cut.length));
            if lane_row.lane.x_range().contains(x) {
                lane.painter().vline(x, lane_row.lane.y_range(), Stroke::new(1.0, theme::hover()));
            }
        }
        Some((lane_row, lane, empty))
    }

    fn is_set(&self, group: Group) -> bool {
        self.visible.lane_index.has(&LaneContent::Set(group))
    }

    fn camera(&mut self, ui: &mut Ui) {
        self.group(ui, Group::Camera, &Item::Camera, &[Group::Framing, Group::Camera]);
        if self.panel.folded.contains(&Lane::CAMERA) {
            return;
        }
        for group in [Group::Framing, Group::Camera] {
            self.tracks(ui, group, &Item::Camera);
        }
        // One lane, as a cut seldom has two moves and a scene has many kinds.
        if self.is_set(Group::Moves)
            && let Some((lane_row, lane, empty)) =
                self.begin_lane(ui, "", &tr!("moves"), Some(&Item::Camera), Lane::Tracks(Group::Moves), true)
        {
            empty.context_menu(|ui| self.context.commands.menu(ui, CAMERA_MOVES_MENU));
            summary::show(&self.context.session, &lane, lane_row, self.visible, Group::Moves);
            keys::show(
                self.panel,
                self.context,
                &lane,
                lane_row,
                self.visible,
                &self.visible.lane_index.keyed_in(Group::Moves),
                &tr!("moves"),
            );
        }
    }

    /// A lane that says what a group holds, with the keys of `keyed` groups on it.
    fn group(&mut self, ui: &mut Ui, group: Group, item: &Item, keyed: &[Group]) {
        let name = names::item_name(&self.context.session, item);
        let Some((lane_row, lane, empty)) =
            self.begin_lane(ui, names::item_icon(item), &name, Some(item), Lane::Tracks(group), true)
        else {
            return;
        };
        let moves = if group == Group::Camera { CAMERA_MOVES_MENU } else { &[] };
        empty.context_menu(|ui| {
            self.context.commands.menu(ui, &[&[&[Command::Key, Command::Paste][..]], moves].concat())
        });
        summary::show(&self.context.session, &lane, lane_row, self.visible, group);
        let tracks: Vec<TrackId> = keyed.iter().flat_map(|&group| self.visible.lane_index.keyed_in(group)).collect();
        keys::show(self.panel, self.context, &lane, lane_row, self.visible, &tracks, &name);
    }

    /// A lane for each of a group's keyed fields.
    fn tracks(&mut self, ui: &mut Ui, group: Group, owner: &Item) {
        for track in self.visible.lane_index.keyed_in(group) {
            let name = names::track_name(&self.context.session, &track);
            ui.push_id(track.clone(), |ui| self.keys(ui, &name, owner, &[track]));
        }
    }

    /// A lane for each keyed track of the scenery's nodes, with those of one node together.
    fn nodes(&mut self, ui: &mut Ui, groups: &[Group]) {
        let mut tracks: Vec<TrackId> =
            groups.iter().flat_map(|&group| self.visible.lane_index.keyed_in(group)).collect();
        tracks.sort_by(|a, b| a.name.cmp(&b.name));
        for track in tracks {
            let name = names::track_name(&self.context.session, &track);
            self.keys(ui, &name, &Item::SetNode(track.name.clone()), &[track]);
        }
    }

    fn keys(&mut self, ui: &mut Ui, name: &str, owner: &Item, tracks: &[TrackId]) {
        let Some(first) = tracks.first() else { return };
        let Some((lane_row, lane, empty)) =
            self.begin_lane(ui, "", name, Some(owner), Lane::of_group(first.group), false)
        else {
            return;
        };
        empty.context_menu(|ui| self.context.commands.menu(ui, &[&[Command::Paste]]));
        keys::show(self.panel, self.context, &lane, lane_row, self.visible, tracks, name);
    }

    /// A block that can be picked up. Its caption is painted apart, over whatever else it shows.
    pub(super) fn block(&mut self, lane: &Ui, rect: Rect, item: &Item, name: &str, fill: Color32) {
        blocks::interact(self.panel, self.context, lane, rect, item, name).on_hover_text(name);
        lane.painter().rect_filled(rect, theme::RADIUS, fill);
        blocks::outline(lane, rect, self.context.session.is_selected(item));
    }

    fn details(&mut self, ui: &mut Ui, actor: Id<Actor>) {
        self.walks(ui, actor);
        self.actions(ui, actor);
        self.pins(ui, actor);
        self.holds(ui, actor);
        self.tracks(ui, Group::Place(actor), &Item::Actor(actor));
        if self.visible.lane_index.has(&LaneContent::Visibility(actor))
            && let Some((lane_row, lane, _)) =
                self.begin_lane(ui, "", &tr!("visibility"), Some(&Item::Actor(actor)), Lane::Actor(actor), false)
        {
            summary::show(&self.context.session, &lane, lane_row, self.visible, Group::Place(actor));
        }
        for (group, title) in [
            (Group::Attachment(actor), label!("attached")),
            (Group::Acting(actor), label!("acting")),
            (Group::Posture(actor), label!("posture")),
            (Group::PinWeights(actor), label!("pin-weights")),
            (Group::Pose(actor), label!("pose")),
            (Group::BoneScales(actor), label!("bone-scale")),
            (Group::Gaze(actor), label!("gaze")),
            (Group::Face(actor), label!("expression")),
            (Group::Looks(actor), label!("look")),
        ] {
            self.of_actor(ui, actor, group, title);
        }
        self.tracks(ui, Group::Features(actor), &Item::Actor(actor));
        self.tracks(ui, Group::Shading(actor), &Item::Actor(actor));
    }

    /// A lane for a group of an actor's tracks, if any cut sets one, and under it one for each that is keyed.
    fn of_actor(&mut self, ui: &mut Ui, actor: Id<Actor>, group: Group, title: Label) {
        if !self.is_set(group) {
            return;
        }
        let owner = if group == Group::Gaze(actor) { Item::Gaze(actor) } else { Item::Actor(actor) };
        // A pose is keyed whole, and a lane for each of its bones would bury everything else.
        let tracks = self.visible.lane_index.keyed_in(group);
        let is_whole = group == Group::Pose(actor);
        if let Some((lane_row, lane, empty)) =
            self.begin_lane(ui, "", &tr(title), Some(&owner), Lane::Tracks(group), true)
        {
            if is_whole {
                empty.context_menu(|ui| self.context.commands.menu(ui, POSE_MENU));
                poses::show(&self.context.session, &lane, lane_row, self.visible, actor);
            } else {
                summary::show(&self.context.session, &lane, lane_row, self.visible, group);
            }
            keys::show(
                self.panel,
                self.context,
                &lane,
                lane_row,
                self.visible,
                if is_whole { &tracks } else { &[] },
                &tr(title),
            );
        }
        if is_whole {
            return;
        }
        if group == Group::Face(actor) && tracks.len() > 1 {
            // A change of face is keys on several tracks, which are retimed as one.
            self.keys(ui, &tr!("whole-face"), &owner, &tracks);
        }
        self.tracks(ui, group, &owner);
    }
}
