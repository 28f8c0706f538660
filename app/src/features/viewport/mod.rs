//! The scene at the playhead, through the cut's camera or from a free view.

mod acting;
mod compare;
mod composition;
mod crowds;
mod derived;
mod drop_target;
mod gizmo;
mod gizmo_target;
mod ground;
mod guides;
mod handles;
mod marks;
mod messages;
mod navigation_mesh;
mod onion_skins;
mod paths;
pub(crate) mod picking;
mod pinning;
mod play_mode;
mod point_handles;
mod prop_marks;
mod selection;
mod statistics;
pub(crate) mod story;
pub(crate) mod top_view;
mod trails;
pub(crate) mod walking;

use egui::{Align, Layout, Rect, Response, Sense, Ui, UiBuilder, WidgetInfo, WidgetType};
use koma_authoring::direct::ActionTarget;
use koma_core::camera;
use koma_core::document::{Actor, Camera, Gait, Id, Item};
use koma_core::frame::{Figure, Frame};
use koma_core::model::Bounds;

use crate::services::commands::menus::{CAMERA_MOVES_MENU, CAMERA_SET_COMMANDS, POSE_MENU, STAGE_MENU};
use crate::services::commands::{Command, actor_menu};
use crate::services::{EditorContext, picture};
use crate::session::action_menu::ActionMenu;
use crate::session::{Session, edits};
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::screen::Screen;
use crate::ui::{icon, navigation, theme};

pub use statistics::Timings;

const POINTER_COMMANDS: &[Command] = &[Command::PlaceMark, Command::SelectSetNode, Command::StandHere];
const SCENE_MENU: &[&[Command]] = &[
    &[Command::LookThroughCamera, Command::TopView, Command::CameraFromView, Command::GroupShot],
    &[Command::FrameSelection, Command::Import],
];
const SHOTS: &[&[Command]] = &[
    &[Command::ExtremeCloseUp, Command::CloseUp, Command::MediumShot, Command::FullShot],
    &[Command::OverShoulder, Command::TwoShot, Command::PointOfView],
    &[Command::GroupShot, Command::WideShot],
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
}

#[derive(Default)]
pub(crate) struct ViewportPanel {
    pub(crate) tool: Tool,
    pub(crate) timings: Timings,
    /// How far across the picture the post effects begin, while before and after are compared.
    pub(crate) split: Option<f32>,
    /// The selected actor's bones are shown, and can be picked.
    pub(crate) shows_bones: bool,
    pub(crate) shows_onion_skins: bool,
    pub(crate) shows_trails: bool,
    pub(crate) shows_prop_marks: bool,
    pub(crate) shows_thirds: bool,
    pub(crate) shows_safe_areas: bool,
    pub(crate) shows_statistics: bool,
    pub(crate) shows_navigation: bool,
    /// The ground under the pointer, or where it opened the menu.
    pointed: Option<glam::Vec3>,
    /// The next click sends the subject there.
    pending_walk: Option<Gait>,
    handles: gizmo::GizmoState,
    /// What the open context menu offers to walk to.
    offer: Option<walking::Offer>,
    /// And the actions that it offers.
    actions: ActionMenu,
    /// The handles of paths and of the top view.
    points: handles::Handles,
    chosen_point: Option<paths::PathPoint>,
    floor_plan: top_view::FloorPlan,
    navigation: navigation_mesh::NavigationMesh,
    onion_skins: onion_skins::OnionSkins,
    trails: trails::Trails,
    pub(crate) hides_marks: bool,
    picking: picking::Picking,
}

pub(crate) fn picture_id() -> egui::Id {
    egui::Id::new("viewport picture")
}

impl ViewportPanel {
    pub(crate) fn toggle_bones(&mut self, session: &mut Session) {
        self.shows_bones ^= true;
        if self.shows_bones || matches!(session.selection(), Some(Item::Bone(..))) {
            session.select(session.subject().map(Item::Actor));
        }
    }

    pub(crate) fn toggle_comparison(&mut self) {
        self.split = self.split.xor(Some(0.5));
    }

    pub(crate) fn cancel_drag(&mut self) {
        self.handles = Default::default();
        self.picking.box_corner = None;
        self.points = Default::default();
    }

    /// Takes in the jobs that have ended, whether or not the panel is showing.
    pub(crate) fn poll(&mut self) {
        self.floor_plan.poll();
        self.shows_navigation &= !self.navigation.poll();
        if !self.shows_navigation {
            self.navigation = Default::default();
        }
        self.onion_skins.poll();
        if !self.shows_onion_skins {
            self.onion_skins = Default::default();
        }
        self.trails.poll();
        if !self.shows_trails {
            self.trails = Default::default();
        }
    }
}

/// Looks at what is selected on the stage, or the camera and its target, or else everyone.
pub(crate) fn frame_selection(session: &mut Session) {
    if session.view.top().is_some() {
        return top_view::frame_selection(session);
    }
    let camera = session.camera();
    let figures = session.frame().shot.figures;
    let mut subjects = selection::bounds(session, &figures);
    if subjects.is_empty() {
        subjects.extend(figures.iter().map(Figure::bounds));
    }
    let mut from = session.view.free_camera().unwrap_or_else(|| camera.clone());
    if session.selection() == Some(&Item::Camera) || subjects.is_empty() {
        subjects.extend([camera.position, camera.target].map(Bounds::point));
        from = session.view.free_camera().unwrap_or_else(|| navigation::standing_back_from(&camera));
    }
    // A door has two sides, and is wanted from the one that the scene is played on.
    let node = subjects.first().copied().filter(|_| matches!(session.selection(), Some(Item::SetNode(_))));
    let towards_the_action = node.and_then(|node| (camera.target - node.center()).with_y(0.0).try_normalize());
    let back = towards_the_action.map_or(from.position - from.target, |way| way.with_y(0.3));
    let view = camera::frame_bounds(&subjects, back, Camera::default().lens, session.scene().aspect());
    session.view.set_free(session.in_the_open(view, node));
}

pub(crate) fn show(panel: &mut ViewportPanel, context: &mut EditorContext, ui: &mut Ui) {
    toolbar(context, ui);
    let (mut area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let whole = area;
    if context.session.view.shows_both && context.session.play_mode.is_none() {
        area.max.x = whole.center().x.round();
    }
    let response = ui.interact(area, ui.id().with("picture"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("scene-picture")));
    ui.painter().rect_filled(whole, 0.0, theme::surround());
    context.session.notices.anchor = Some(whole);
    if area.size().min_elem() < 32.0 {
        return;
    } else if context.session.play_mode.is_some() {
        play_mode::show(panel, context, ui, &response);
        return statistics::show(panel, context, ui, whole);
    }
    let screen_of = |context: &EditorContext| {
        let camera = context.session.view.free_camera().unwrap_or_else(|| context.session.camera());
        if let Some(top) = context.session.view.top() {
            return (top_view::screen(top, area, ui.pixels_per_point()), camera);
        }
        (
            Screen::new(
                area,
                context.session.scene().aspect(),
                &camera,
                context.session.view.is_free,
                ui.pixels_per_point(),
            ),
            camera,
        )
    };
    let (screen, camera) = screen_of(context);
    let is_taken = picking::interact(panel, context, &response, &screen)
        || story::interact(context, &response, &screen)
        || walking::interact(panel, context, &response, &screen);
    let has_gizmo = !top_view::has_handles(&context.session) && !is_camera_on_a_path(panel, &context.session);
    if !has_gizmo {
        panel.handles = Default::default();
    }
    let on_handle = !is_taken && has_gizmo && gizmo::interact(panel, context, &response, &screen);
    let on_handle = on_handle || (!is_taken && picking::drag_box(panel, &mut context.session, &response, &screen));
    panel.points.begin(ui, is_taken, on_handle);
    if context.session.view.top().is_some() {
        top_view::navigate(&mut context.session, &response, &screen, on_handle);
    } else if let Some(moved) = navigation::navigate(&response, &screen, &camera, on_handle) {
        context.session.view.set_free(moved);
    }

    let (screen, _) = screen_of(context);
    let start = std::time::Instant::now();
    let mut frame = context.services.settling.frame(&context.session);
    panel.timings.evaluation = start.elapsed();
    if context.session.view.shows_both {
        let beside = Screen::new(
            whole.with_min_x(area.right()),
            context.session.scene().aspect(),
            &context.session.camera(),
            false,
            ui.pixels_per_point(),
        );
        let is_playing = context.session.is_playing();
        picture::show(context, ui, egui::Id::new("camera picture"), &beside, &frame, is_playing);
        ui.interact(beside.rect, ui.id().with("camera"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("camera-picture")));
        composition::paint(panel, ui.painter(), beside.gate);
    }
    if context.session.view.is_free {
        context.session.player().look_from(&context.session.moment(), &mut frame, screen.view, screen.aspect());
        // The free view is for staging, and these would hide the stage.
        let post = &mut frame.effects.settings;
        post.blur = Default::default();
        post.letterbox = Default::default();
        post.fade = Default::default();
        frame.transition = Default::default();
        frame.titles = Default::default();
        frame.captions = Default::default();
    }
    let people = top_view::strip(&mut context.session, &mut frame);
    if panel.shows_navigation {
        panel.navigation.show(context, &mut frame);
    }
    let mut is_on_the_set = false;
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.secondary_clicked()) {
        let session = &context.session;
        let target = acting::target_at(panel, session, &screen, &frame, pointer);
        // A table that hides someone's knees is not them.
        is_on_the_set = matches!(target, Some(ActionTarget::Node(..))) && actor_at(&screen, &frame, pointer).is_some();
        panel.offer = walking::Offer::at(panel, session, &screen, &frame, pointer).filter(|_| !is_on_the_set);
        panel.actions = target.map(|target| ActionMenu::new(session, &target)).unwrap_or_default();
    }
    // A bone's handles lie over its neighbours, which a click must still reach.
    if !is_taken
        && !is_on_the_set
        && (!on_handle || panel.shows_bones || panel.shows_trails)
        && (response.clicked() || response.secondary_clicked())
    {
        pick(panel, context, &response, &screen, &frame, on_handle);
    }
    context_menu(panel, context, &response);
    if let Some(size) = picture::show(context, ui, picture_id(), &screen, &frame, context.session.is_playing()) {
        compare::show(panel, context, ui, screen.rect, size, &frame);
    }
    let painter = ui.painter_at(area);
    if panel.shows_onion_skins {
        panel.onion_skins.show(context, ui, &screen);
    }
    if panel.shows_trails {
        let is_free = |pointer: &egui::Pos2| guides::bone_at(panel, context, &screen, &frame, *pointer).is_none();
        let pointer = response.hover_pos().filter(|_| !is_taken && !response.dragged()).filter(is_free);
        panel.trails.show(context, ui, &screen, pointer);
    }
    marks::paint(panel, &context.session, &painter.with_clip_rect(screen.rect), &screen);
    if context.session.view.top().is_some() {
        top_view::show(panel, context, ui, &screen, &people);
    } else {
        if !context.session.view.shows_both {
            composition::paint(panel, &painter, screen.gate);
        }
        paths::show(panel, context, ui, &screen);
        pinning::show(panel, context, ui, &screen);
        prop_marks::show(panel, context, ui, &screen, &frame);
    }
    acting::paint(&context.session, &painter.with_clip_rect(screen.rect), &screen);
    walking::paint(panel, context, &painter.with_clip_rect(screen.rect), &screen);
    play_mode::sensors(context, &painter.with_clip_rect(screen.rect), &screen);
    point_handles::show(context, ui, &screen);
    crowds::outline(&context.session, &painter.with_clip_rect(screen.rect), &screen);
    selection::paint(&context.session, &painter.with_clip_rect(screen.rect), &screen, &frame);
    picking::paint(panel, &context.session, &painter, &screen);
    story::paint(context, &painter, &screen);
    guides::paint(panel, context, &painter, &screen, &frame, response.hover_pos());
    panel.handles.paint(&painter);
    drop_target::show(context, ui, &response, &screen, &frame);
    statistics::show(panel, context, ui, whole);
    let is_bare = context.session.scene().actors.is_empty() && frame.shot.scenery.is_none();
    if is_bare
        && !egui::DragAndDrop::has_any_payload(ui.ctx())
        && !context.services.is_using_files()
        && context.services.render_thread.failure().is_none()
    {
        empty_scene_card(context, ui, area);
    }
}

/// The picture's menu, which the handles over it share.
fn context_menu(panel: &ViewportPanel, context: &mut EditorContext, response: &Response) {
    response.context_menu(|ui| {
        panel.actions.show(&mut context.session, ui);
        if let Some(offer) = &panel.offer {
            offer.menu(&mut context.session, ui);
        }
        let menu = match context.session.selected() {
            [Item::Mark(_) | Item::Group(_)] => STAGE_MENU,
            [Item::Bone(..)] => POSE_MENU,
            [first, _, ..] if first.is_on_stage() => STAGE_MENU,
            _ if context.session.selected_actor().is_some() => {
                actor_menu(context, ui, &panel.actions);
                ui.separator();
                &[]
            }
            _ => SCENE_MENU,
        };
        context.commands.menu(ui, &[menu, &[POINTER_COMMANDS]].concat())
    });
}

/// Such a camera is moved by its path's points, and not by the gizmo.
fn is_camera_on_a_path(panel: &ViewportPanel, session: &Session) -> bool {
    panel.tool == Tool::Move && session.selection() == Some(&Item::Camera) && edits::camera_path_cut(session).is_some()
}

fn toolbar(context: &mut EditorContext, ui: &mut Ui) {
    use Command::*;
    buttons::toolbar(ui, |ui| {
        if context.session.play_mode.is_some() {
            context.commands.labelled_button(ui, PlayMode, Emphasis::Filled);
            context.commands.icon_buttons(ui, &[PauseRun, ShowNavigation]);
            buttons::gap(ui);
            return context.commands.labelled_button(ui, LookThroughCamera, Emphasis::Quiet);
        }
        let is_narrow = ui.available_width() < 610.0;
        let roomy = ui.available_width() > 680.0;
        // The Japanese labels need this much.
        let spacious = ui.available_width() > 1015.0;
        let has_room_for_posing = ui.available_width() > 735.0;
        context.commands.icon_buttons(ui, &[PlayMode, MoveTool, RotateTool, ScaleTool, ShowBones]);
        if has_room_for_posing {
            context.commands.icon_buttons(ui, &[OnionSkins, MotionTrails]);
        }
        buttons::gap(ui);
        // The menus have the buttons that a narrow panel has no room for.
        let guides = [ComparePost, BothViews, TopView, FrameSelection, Thirds, SafeAreas, ShowNavigation];
        context.commands.icon_buttons(ui, if is_narrow { &guides[..3] } else { &guides });
        context.commands.button(ui, LookThroughCamera, |button| if roomy { button.with_label() } else { button });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let emphasis =
                if context.session.view.free_camera().is_some() { Emphasis::Filled } else { Emphasis::Quiet };
            context.commands.button(ui, CameraFromView, |button| {
                if spacious { button.with_label() } else { button }.emphasis(emphasis)
            });
            buttons::gap(ui);
            context.commands.menu_button(
                ui,
                Button::icon(icon::CARET_DOWN, tr!("moves")).with_label(),
                &[CAMERA_MOVES_MENU, &[CAMERA_SET_COMMANDS]].concat(),
            );
            context.commands.menu_button(ui, Button::icon(icon::CARET_DOWN, tr!("shots")).with_label(), SHOTS);
            if !is_narrow {
                context.commands.icon_buttons(ui, &[GroupShot, FullShot, MediumShot, CloseUp]);
            }
        });
    });
}

fn pick(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    response: &Response,
    screen: &Screen,
    frame: &Frame,
    on_handle: bool,
) {
    let Some(pointer) = response.interact_pointer_pos() else { return };
    let bone = guides::bone_at(panel, context, screen, frame, pointer);
    if bone.is_some() {
        return context.session.select(bone);
    }
    if let Some((frame, _)) = panel.trails.dot_at(pointer).filter(|_| response.clicked()) {
        return context.session.step_to(frame);
    }
    if on_handle {
        return;
    }
    let camera = screen.to_screen(context.session.camera().position).filter(|_| context.session.view.is_free);
    if camera.is_some_and(|camera| camera.distance(pointer) < guides::CAMERA_RADIUS) {
        return context.session.select(Some(Item::Camera));
    }
    let session = &mut context.session;
    let actor = || actor_at(screen, frame, pointer).or_else(|| crowds::crowd_at(session, screen, frame, pointer));
    let clicked = marks::mark_at(panel, session, screen, pointer).or_else(|| actor().map(Item::Actor));
    picking::click(session, response, clicked);
}

fn actor_at(screen: &Screen, frame: &Frame, pointer: egui::Pos2) -> Option<Id<Actor>> {
    let ray = screen.ray(pointer);
    let hits = frame.shot.figures.iter().filter_map(|figure| Some((figure.hit(screen.view.eye, ray)?, figure.actor?)));
    hits.min_by(|(a, _), (b, _)| a.total_cmp(b)).filter(|_| screen.rect.contains(pointer)).map(|(_, actor)| actor)
}

fn empty_scene_card(context: &mut EditorContext, ui: &mut Ui, area: Rect) {
    let mut inside =
        ui.new_child(UiBuilder::new().max_rect(Rect::from_center_size(area.center(), egui::vec2(380.0, 110.0))));
    theme::card().show(&mut inside, |ui| {
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.heading(tr!("drop-your-characters-here"));
            ui.weak(tr!("viewport-empty-help"));
            ui.spacing_mut().interact_size.y = 28.0;
            context.commands.labelled_button(ui, Command::Import, Emphasis::Primary);
        });
    });
}
