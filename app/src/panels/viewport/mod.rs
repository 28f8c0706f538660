//! The scene at the playhead, through the cut's camera or from a free view.

mod compare;
mod composition;
mod crowds;
mod dropping;
mod gizmo;
mod grabbed;
pub(crate) mod guides;
pub(super) mod navigation;
mod playing;
pub(super) mod screen;
mod spots;
mod statistics;
mod story;
mod walking;

use egui::{Align, Layout, Rect, Response, Sense, Ui, UiBuilder, WidgetInfo, WidgetType};
use koma_authoring::direct;
use koma_core::camera;
use koma_core::document::{Actor, Camera, Id, Item};
use koma_core::frame::{Figure, Frame};
use koma_core::model::Bounds;

use self::screen::Screen;
use crate::editor::session::Session;
use crate::editor::{Command, Editor};
use crate::services::render_thread::Urgency;
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::{explain, icon, rows, theme, tr};

pub(super) const ACTOR_MENU: &[&[Command]] = &[
    &[Command::WalkHere, Command::RunHere, Command::TurnToPartner],
    &[Command::CloseUp, Command::MediumShot, Command::FullShot, Command::OverShoulder, Command::TwoShot],
    &[Command::AddLine, Command::Key, Command::FrameSelection],
    &[Command::ShowBones, Command::SavePose, Command::ShowCharacter, Command::ShowFace],
    &[Command::Delete],
];
const SCENE_MENU: &[&[Command]] = &[
    &[Command::LookThroughCamera, Command::CameraFromView, Command::GroupShot],
    &[Command::FrameSelection, Command::Import],
];
const SHOTS: &[&[Command]] = &[
    &[Command::ExtremeCloseUp, Command::CloseUp, Command::MediumShot, Command::FullShot],
    &[Command::OverShoulder, Command::TwoShot, Command::PointOfView],
    &[Command::GroupShot, Command::WideShot],
];
/// The pixels that a software adapter draws while things move, unless that would be under half the width and height.
const DRAFT: f32 = 140_000.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
}

#[derive(Default)]
pub(crate) struct Viewport {
    pub(crate) tool: Tool,
    /// Where this panel's picture, or the Character panel's, was last drawn.
    pub(crate) area: Option<Rect>,
    /// `None` until the artist first leaves the cut's camera.
    free: Option<Camera>,
    is_free: bool,
    /// How far across the picture the post effects begin, while before and after are compared.
    pub(crate) split: Option<f32>,
    /// The selected actor's bones are shown, and can be picked.
    pub(crate) shows_bones: bool,
    /// The camera's view is shown beside the free one.
    pub(crate) shows_both: bool,
    pub(crate) shows_thirds: bool,
    pub(crate) shows_safe_areas: bool,
    pub(crate) shows_statistics: bool,
    /// The ground under the pointer, or where it opened the menu.
    pub(crate) pointed: Option<glam::Vec3>,
    /// The next click sends the subject there.
    pub(crate) sending: Option<direct::Gait>,
    handles: gizmo::Handles,
}

pub(crate) fn picture_id() -> egui::Id {
    egui::Id::new("viewport picture")
}

impl Viewport {
    pub(crate) fn is_through_camera(&self) -> bool {
        !self.is_free
    }

    /// The free view, while it is the one shown.
    pub(crate) fn free_camera(&self) -> Option<Camera> {
        self.free.clone().filter(|_| self.is_free)
    }

    pub(crate) fn look_through_camera(&mut self) {
        (self.is_free, self.shows_both) = (false, false);
    }

    pub(crate) fn toggle_both(&mut self, camera: &Camera) {
        let shows_both = !self.shows_both;
        self.is_free = !shows_both;
        self.toggle_camera(camera);
        self.shows_both = shows_both;
    }

    pub(crate) fn toggle_camera(&mut self, camera: &Camera) {
        (self.is_free, self.shows_both) = (!self.is_free, false);
        self.free.get_or_insert_with(|| navigation::standing_back_from(camera));
    }

    pub(crate) fn cancel_drag(&mut self) {
        self.handles = Default::default();
    }

    /// Looks at the selected actor, or the camera and its target, or else everyone.
    pub(crate) fn frame_selection(&mut self, session: &Session) {
        let (camera, figures, actor) = (session.camera(), session.frame().shot.figures, session.actor_in_hand());
        let chosen = |figure: &&Figure| figure.actor == actor || figures.iter().all(|figure| figure.actor != actor);
        let crowd = actor.and_then(|own| crowds::bounds(session, own));
        let mut subjects: Vec<Bounds> =
            crowd.map_or_else(|| figures.iter().filter(chosen).map(Figure::bounds).collect(), |own| vec![own]);
        let mut from = self.free_camera().unwrap_or_else(|| camera.clone());
        if session.selection() == Some(&Item::Camera) || subjects.is_empty() {
            subjects.extend([camera.position, camera.target].map(Bounds::point));
            from = self.free_camera().unwrap_or_else(|| navigation::standing_back_from(&camera));
        }
        self.set_free(camera::frame_bounds(
            &subjects,
            from.position - from.target,
            Camera::default().lens,
            session.scene().aspect(),
        ));
    }

    fn set_free(&mut self, camera: Camera) {
        (self.free, self.is_free) = (Some(camera), true);
    }
}

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    toolbar(editor, ui);
    let (mut area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let whole = area;
    if editor.viewport.shows_both && editor.session.live.is_none() {
        area.max.x = whole.center().x.round();
    }
    let response = ui.interact(area, ui.id().with("picture"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr("Scene picture")));
    ui.painter().rect_filled(whole, 0.0, theme::surround());
    editor.viewport.area = Some(whole);
    if area.size().min_elem() < 32.0 {
        return;
    } else if editor.session.live.is_some() {
        playing::show(editor, ui, &response);
        return statistics::show(editor, ui, whole);
    }
    let screen_of = |editor: &Editor| {
        let camera = editor.viewport.free_camera().unwrap_or_else(|| editor.session.camera());
        (
            Screen::new(area, editor.session.scene().aspect(), &camera, editor.viewport.is_free, ui.pixels_per_point()),
            camera,
        )
    };
    let (screen, camera) = screen_of(editor);
    let is_taken = story::interact(editor, &response, &screen) || walking::interact(editor, &response, &screen);
    let on_handle = !is_taken && gizmo::interact(editor, &response, &screen);
    if let Some(moved) = navigation::navigate(&response, &screen, &camera, on_handle) {
        editor.viewport.set_free(moved);
    }

    let (screen, start) = (screen_of(editor).0, std::time::Instant::now());
    let mut frame = editor.prompt_frame();
    editor.timings.evaluation = start.elapsed();
    if editor.viewport.shows_both {
        let beside = Screen::new(
            whole.with_min_x(area.right()),
            editor.session.scene().aspect(),
            &editor.session.camera(),
            false,
            ui.pixels_per_point(),
        );
        let is_playing = editor.session.is_playing();
        picture(editor, ui, egui::Id::new("camera picture"), &beside, &frame, is_playing);
        ui.interact(beside.rect, ui.id().with("camera"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr("Camera picture")));
        composition::paint(&editor.viewport, ui.painter(), beside.gate);
    }
    if editor.viewport.is_free {
        editor.session.player().look_from(&editor.session.moment(), &mut frame, screen.view, screen.aspect());
    }
    if editor.viewport.is_free {
        // The free view is for staging, and these would hide the stage.
        let post = &mut frame.effects.settings;
        (post.blur, post.letterbox, post.fade) = Default::default();
        (frame.crossing, frame.titles, frame.captions) = Default::default();
    }
    // A bone's handles lie over its neighbours, which a click must still reach.
    if !is_taken && (!on_handle || editor.viewport.shows_bones) && (response.clicked() || response.secondary_clicked())
    {
        pick(editor, &response, &screen, &frame, on_handle);
    }
    response.context_menu(|ui| {
        editor.command_menu(ui, if editor.session.actor_in_hand().is_some() { ACTOR_MENU } else { SCENE_MENU })
    });
    if let Some(size) = picture(editor, ui, picture_id(), &screen, &frame, editor.session.is_playing()) {
        compare::show(editor, ui, screen.rect, size, &frame);
    }
    let painter = ui.painter_at(area);
    if !editor.viewport.shows_both {
        composition::paint(&editor.viewport, &painter, screen.gate);
    }
    walking::paint(editor, &painter.with_clip_rect(screen.rect), &screen);
    playing::sensors(editor, &painter.with_clip_rect(screen.rect), &screen);
    spots::show(editor, ui, &screen);
    crowds::outline(&editor.session, &painter.with_clip_rect(screen.rect), &screen);
    story::paint(editor, &painter, &screen);
    guides::paint(editor, &painter, &screen, &frame, response.hover_pos());
    editor.viewport.handles.paint(&painter);
    dropping::show(editor, ui, &response, &screen, &frame);
    statistics::show(editor, ui, whole);
    let is_bare = editor.session.scene().actors.is_empty() && frame.shot.scenery.is_none();
    if is_bare
        && !egui::DragAndDrop::has_any_payload(ui.ctx())
        && !editor.is_using_files()
        && editor.render_thread.failure().is_none()
    {
        invitation(editor, ui, area);
    }
}

fn toolbar(editor: &mut Editor, ui: &mut Ui) {
    use Command::*;
    buttons::toolbar(ui, |ui| {
        if editor.session.live.is_some() {
            editor.labelled_button(ui, PlayMode, Emphasis::Filled);
            editor.icon_buttons(ui, &[PauseRun]);
            buttons::gap(ui);
            return editor.labelled_button(ui, LookThroughCamera, Emphasis::Quiet);
        }
        let is_narrow = ui.available_width() < 560.0;
        let (roomy, spacious) = (ui.available_width() > 620.0, ui.available_width() > 800.0);
        editor.icon_buttons(ui, &[PlayMode, MoveTool, RotateTool, ScaleTool, ShowBones]);
        buttons::gap(ui);
        // The menus have the buttons that a narrow panel has no room for.
        let guides = [ComparePost, BothViews, FrameSelection, Thirds, SafeAreas];
        editor.icon_buttons(ui, if is_narrow { &guides[..2] } else { &guides });
        editor.command_button(ui, LookThroughCamera, |button| if roomy { button.with_label() } else { button });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let emphasis = if editor.viewport.is_free { Emphasis::Filled } else { Emphasis::Quiet };
            editor.command_button(ui, CameraFromView, |button| {
                if spacious { button.with_label() } else { button }.emphasis(emphasis)
            });
            buttons::gap(ui);
            editor.menu_button(ui, Button::icon(icon::CARET_DOWN, tr("Moves")).with_label(), super::inspector::MOVES);
            editor.menu_button(ui, Button::icon(icon::CARET_DOWN, tr("Shots")).with_label(), SHOTS);
            if !is_narrow {
                editor.icon_buttons(ui, &[GroupShot, FullShot, MediumShot, CloseUp]);
            }
        });
    });
}

/// Paints a frame, and returns its size in pixels once there is something to show.
pub(super) fn picture(
    editor: &mut Editor,
    ui: &mut Ui,
    id: egui::Id,
    screen: &Screen,
    frame: &Frame,
    is_playing: bool,
) -> Option<[u32; 2]> {
    let moving = is_playing || ui.input(|input| input.pointer.is_decidedly_dragging() || input.is_scrolling());
    let is_slow = editor.render_thread.adapter().is_some_and(|(_, is_software)| *is_software);
    let size = screen.rect.size() * ui.pixels_per_point();
    let size =
        (size * if moving && is_slow { (DRAFT / (size.x * size.y)).sqrt().clamp(0.5, 1.0) } else { 1.0 }).round();
    let size = [size.x as u32, size.y as u32];
    if moving && is_slow {
        // Nothing else may wake the interface to sharpen the picture once the movement ends.
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(200));
    }
    let every_pass = ui.ctx().cumulative_pass_nr();
    let texture = editor.render_thread.picture(id, Urgency::Viewport, every_pass, size, || frame.clone());
    match (editor.render_thread.failure(), texture) {
        (Some(failure), _) => {
            let mut inside = ui.new_child(UiBuilder::new().max_rect(screen.rect));
            rows::empty_state(
                &mut inside,
                icon::MONITOR,
                &format!("{} {}", tr("The picture cannot be drawn:"), explain(format!("{failure}."))),
                |_| {},
            );
            None
        }
        (None, Some(texture)) => {
            rows::picture(ui.painter(), screen.rect, texture, 0.0);
            Some(size)
        }
        (None, None) => None,
    }
}

fn pick(editor: &mut Editor, response: &Response, screen: &Screen, frame: &Frame, on_handle: bool) {
    let Some(pointer) = response.interact_pointer_pos() else { return };
    let bone = guides::bone_at(editor, screen, frame, pointer);
    if bone.is_some() || on_handle {
        return bone.into_iter().for_each(|bone| editor.session.select(Some(bone)));
    }
    let camera = screen.to_screen(editor.session.camera().position).filter(|_| editor.viewport.is_free);
    if camera.is_some_and(|camera| camera.distance(pointer) < guides::CAMERA_RADIUS) {
        return editor.session.select(Some(Item::Camera));
    }
    let nearest =
        actor_at(screen, frame, pointer).or_else(|| crowds::crowd_at(&editor.session, screen, frame, pointer));
    // A right click on the ground keeps the actor in hand, whom its menu can send there.
    if nearest.is_some() || response.clicked() {
        editor.session.select(nearest.map(Item::Actor));
    }
}

fn actor_at(screen: &Screen, frame: &Frame, pointer: egui::Pos2) -> Option<Id<Actor>> {
    let ray = screen.ray(pointer);
    let hits = frame.shot.figures.iter().filter_map(|figure| Some((figure.hit(screen.view.eye, ray)?, figure.actor?)));
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| screen.rect.contains(pointer)).map(|(_, actor)| actor)
}

fn invitation(editor: &mut Editor, ui: &mut Ui, area: Rect) {
    let mut inside =
        ui.new_child(UiBuilder::new().max_rect(Rect::from_center_size(area.center(), egui::vec2(380.0, 110.0))));
    theme::card().show(&mut inside, |ui| {
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.heading(tr("Drop your characters here"));
            ui.weak(tr("VRM, glTF or FBX files, or the cast in the Assets panel"));
            ui.spacing_mut().interact_size.y = 28.0;
            editor.labelled_button(ui, Command::Import, Emphasis::Primary);
        });
    });
}
