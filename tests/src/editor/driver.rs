use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use eframe::egui_wgpu::RenderState;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::wgpu::WgpuTestRenderer;
use koma::shell::{AudioFeed, Command, Editor, FileRequest, Host, Reply};
use koma_core::document::{Project, Scene};

use crate::support::Folder;

/// Seconds of the editor's clock in one step.
pub(crate) const STEP: f32 = 1.0 / 24.0;

type Answers = Arc<Mutex<VecDeque<PathBuf>>>;

/// The machine's audio output.
#[derive(Default)]
pub(crate) struct Output {
    pub(crate) is_missing: bool,
    pub(crate) times_opened: usize,
    pub(crate) feed: Option<AudioFeed>,
}

/// The files that the editor has asked the system to show.
type OpenedFiles = Arc<Mutex<Vec<PathBuf>>>;

type Speaker = Arc<Mutex<Output>>;

struct TestHost {
    settings: PathBuf,
    answers: Answers,
    speaker: Speaker,
    opened_files: OpenedFiles,
}

impl Host for TestHost {
    /// With no answer waiting, the dialog is cancelled.
    fn choose_files(&mut self, _: FileRequest, reply: Reply) {
        reply(Ok(self.answers.lock().unwrap().pop_front().into_iter().collect()));
    }

    fn settings_folder(&self) -> Option<PathBuf> {
        Some(self.settings.clone())
    }

    fn language(&self) -> Option<String> {
        std::fs::read_to_string(self.settings.with_file_name("locale")).ok()
    }

    fn open_file(&mut self, path: &Path) -> Result<(), koma_core::base::Message> {
        self.opened_files.lock().unwrap().push(path.into());
        Ok(())
    }

    fn open_speaker(&mut self, feed: AudioFeed) -> Result<Box<dyn std::any::Any>, koma_core::base::Message> {
        let mut output = self.speaker.lock().unwrap();
        output.times_opened += 1;
        output.feed = Some(feed);
        if output.is_missing { Err(koma_core::base::Message::verbatim("unplugged")) } else { Ok(Box::new(())) }
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub(crate) struct Driver {
    pub(crate) harness: Harness<'static, Editor>,
    answers: Answers,
    pub(crate) speaker: Speaker,
    pub(crate) opened_files: OpenedFiles,
    held: Modifiers,
}

impl Driver {
    /// Starts the editor, with its settings in `folder`, and the system's language in a file `locale` there.
    pub(crate) fn start(folder: &Folder, file: Option<PathBuf>) -> Self {
        Self::start_on(folder, file, None)
    }

    /// The same. Given a window's device, the editor draws its pictures on that, as it does on a GPU.
    pub(crate) fn start_on(folder: &Folder, file: Option<PathBuf>, window: Option<RenderState>) -> Self {
        let answers = Answers::default();
        let speaker = Speaker::default();
        let opened_files = OpenedFiles::default();
        let host = TestHost {
            settings: folder.join("settings"),
            answers: answers.clone(),
            speaker: speaker.clone(),
            opened_files: opened_files.clone(),
        };
        let mut builder = Harness::builder().with_size([1400.0, 1000.0]).with_step_dt(STEP).with_max_steps(3);
        if let Some(window) = &window {
            builder = builder.renderer(WgpuTestRenderer::from_render_state(window.clone()));
        }
        let start_editor = |creation: &mut eframe::CreationContext| {
            let editor = Editor::new(&creation.egui_ctx, Box::new(host), file);
            if let Some(window) = &window {
                editor.use_window_device(window);
            }
            editor
        };
        let mut driver =
            Self { harness: builder.build_eframe(start_editor), answers, speaker, opened_files, held: Modifiers::NONE };
        driver.settle();
        driver
    }

    pub(crate) fn on_sample(folder: &Folder) -> Self {
        folder.koma("new @greeting.koma.ron --sample greeting");
        Self::start(folder, Some(folder.join("greeting.koma.ron")))
    }

    pub(crate) fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub(crate) fn project(&self) -> Project {
        self.editor().document().project().clone()
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.editor().document().project().scenes[0]
    }

    pub(crate) fn undo_steps(&self) -> usize {
        self.editor().document().undo_steps()
    }

    /// Steps until `done`. The bound only keeps a broken editor from hanging the tests.
    #[track_caller]
    pub(crate) fn wait(&mut self, done: impl Fn(&Editor) -> bool) {
        for _ in 0..12_000 {
            if done(self.editor()) {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
            self.harness.step();
        }
        panic!("the editor never got there");
    }

    pub(crate) fn settle(&mut self) {
        self.harness.run_steps(2);
        self.wait(|editor| !editor.is_working());
        self.harness.run_steps(3);
    }

    /// Waits for the editor's threads with its clock stopped, so that what follows does not depend on their speed.
    pub(crate) fn catch_up(&mut self) {
        self.catch_up_with(Editor::is_working);
    }

    /// Waits with the editor's clock stopped for as long as `is_busy`.
    pub(crate) fn catch_up_with(&mut self, is_busy: impl Fn(&Editor) -> bool) {
        let now = self.harness.ctx.input(|input| input.time);
        let mut quiet_frames = 0;
        // One job's end may start the next, and a layout takes two frames to settle.
        for _ in 0..100_000 {
            quiet_frames = if is_busy(self.editor()) { 0 } else { quiet_frames + 1 };
            match quiet_frames {
                0 => std::thread::sleep(Duration::from_millis(2)),
                3 => return,
                _ => {}
            }
            self.harness.input_mut().time = Some(now);
            self.harness.step();
        }
        panic!("the editor never caught up");
    }

    /// Whether some widget has this accessible name or text.
    pub(crate) fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// A widget's rectangle. Of several widgets with one name, the last is on top.
    #[track_caller]
    pub(crate) fn rect(&self, name: &str) -> Rect {
        let mut named =
            self.harness.query_all_by_label(name).filter(|node| node.accesskit_node().role() != Role::Label);
        named.next_back().unwrap_or_else(|| panic!("nothing is called {name:?}")).rect()
    }

    #[track_caller]
    pub(crate) fn rect_of(&self, role: Role, name: &str) -> Rect {
        let mut named = self.harness.query_all_by_label(name).filter(|node| node.accesskit_node().role() == role);
        named.next().unwrap_or_else(|| panic!("no {role:?} is called {name:?}")).rect()
    }

    pub(crate) fn button(&mut self, position: Pos2, button: PointerButton, pressed: bool) {
        self.harness.event(Event::PointerButton { pos: position, button, pressed, modifiers: self.held });
        self.harness.step();
    }

    pub(crate) fn hover(&mut self, position: Pos2) {
        self.harness.event(Event::PointerMoved(position));
        self.harness.step();
    }

    pub(crate) fn click_at(&mut self, position: Pos2) {
        self.hover(position);
        for pressed in [true, false] {
            self.button(position, PointerButton::Primary, pressed);
        }
        // Long enough that the next click is not a double one.
        self.harness.run_steps(6);
        self.settle();
    }

    #[track_caller]
    pub(crate) fn click(&mut self, name: &str) {
        if self.rect(name).bottom() > self.harness.ctx.content_rect().bottom() - 30.0 {
            self.harness.query_all_by_label(name).next_back().unwrap().scroll_to_me();
            self.harness.run_steps(16);
        }
        self.click_at(self.rect(name).center());
    }

    /// Selects a row of the outliner, which is the first panel to name anything.
    #[track_caller]
    pub(crate) fn select(&mut self, name: &str) {
        let rows = self.harness.query_all_by_label(name).map(|node| node.rect()).filter(|rect| rect.left() < 1.0);
        self.click_at(
            rows.min_by(|a, b| a.top().total_cmp(&b.top()))
                .unwrap_or_else(|| panic!("no row is called {name:?}"))
                .center(),
        );
    }

    /// A row of the Assets panel, which lies under the outliner.
    pub(crate) fn lowest_row(&self, name: &str) -> Rect {
        let rows = self.harness.query_all_by_label(name).map(|node| node.rect()).filter(|rect| rect.left() < 1.0);
        rows.max_by(|a, b| a.top().total_cmp(&b.top())).unwrap()
    }

    pub(crate) fn choose(&mut self, list: &str, option: &str) {
        let list = self.rect_of(Role::ComboBox, list);
        self.click_at(list.center());
        let in_the_list =
            |rect: &Rect| (rect.width() - list.width()).abs() < 20.0 && list.x_range().contains(rect.center().x);
        let found = self.harness.query_all_by_label(option).map(|node| node.rect()).find(in_the_list);
        self.click_at(found.unwrap_or_else(|| panic!("the list has no {option:?}")).center());
    }

    /// Presses a button and moves the pointer in several steps, without letting go.
    pub(crate) fn hold_and_move(&mut self, button: PointerButton, from: Pos2, by: Vec2) {
        self.hover(from);
        self.button(from, button, true);
        for step in 1..=5 {
            self.hover(from + by * step as f32 / 5.0);
        }
    }

    pub(crate) fn drag_with(&mut self, button: PointerButton, from: Pos2, by: Vec2) {
        self.hold_and_move(button, from, by);
        self.button(from + by, button, false);
        self.settle();
    }

    pub(crate) fn drag(&mut self, from: Pos2, by: Vec2) {
        self.drag_with(PointerButton::Primary, from, by);
    }

    pub(crate) fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Presses a command's shortcut.
    pub(crate) fn press(&mut self, command: Command) {
        let shortcut = command.shortcuts()[0];
        self.key(shortcut.modifiers, shortcut.logical_key);
    }

    /// Runs a command through the palette.
    pub(crate) fn run(&mut self, command: Command) {
        self.press(Command::Palette);
        self.harness.event(Event::Text(command.label().english().into()));
        self.key(Modifiers::NONE, Key::Enter);
    }

    pub(crate) fn holding(&mut self, modifiers: Modifiers, gesture: impl FnOnce(&mut Self)) {
        let hold = |driver: &mut Self, held: Modifiers| {
            driver.held = held;
            driver.harness.event(Event::ModifiersChanged(held));
            driver.harness.step();
        };
        hold(self, modifiers);
        gesture(self);
        hold(self, Modifiers::NONE);
    }

    /// Clicks a frame on the ruler.
    pub(crate) fn seek(&mut self, frame: i64) {
        let x = self.rect("Cut 1").left() + frame as f32 * super::gestures::frame_width(self);
        self.click_at(egui::pos2(x, self.rect("Playhead").bottom() - 2.0));
        assert_eq!(self.editor().playhead(), frame);
    }

    /// Types as a keyboard does: a key and then its text, for each letter that has a key.
    pub(crate) fn type_text(&mut self, text: &str) {
        for letter in text.chars().map(String::from) {
            if let Some(key) = Key::from_name(&letter) {
                self.harness.key_press(key);
            }
            self.harness.event(Event::Text(letter));
            self.harness.step();
        }
    }

    /// Types as an input method does.
    pub(crate) fn compose(&mut self, reading: &str, text: &str) {
        self.harness.event(Event::Ime(egui::ImeEvent::Preedit { text: reading.into(), active_range_chars: None }));
        self.harness.event(Event::Ime(egui::ImeEvent::Commit(text.into())));
        self.settle();
    }

    pub(crate) fn drop_files(&mut self, paths: &[PathBuf]) {
        self.harness
            .input_mut()
            .dropped_files
            .extend(paths.iter().map(|path| Arc::new(Dropped(path.clone())) as egui::DroppedFileHandle));
        self.settle();
    }

    /// What the next file dialog will answer.
    pub(crate) fn will_choose(&mut self, path: PathBuf) {
        self.answers.lock().unwrap().push_back(path);
    }

    /// The viewport's picture, once it has caught up.
    pub(crate) fn picture(&mut self) -> egui::ColorImage {
        self.settle();
        self.wait(|editor| editor.viewport_picture().is_some());
        self.editor().viewport_picture().unwrap().clone()
    }

    /// Where a point of the scene is on the screen, through the cut's camera.
    pub(crate) fn on_screen(&self, point: glam::Vec3) -> Pos2 {
        let available = self.rect("Scene picture").shrink(8.0);
        let aspect = self.scene().aspect();
        let view =
            crate::support::frame_at(&crate::support::player(&self.project()), self.editor().playhead()).shot.view;
        let place = view.project(point, aspect).unwrap();
        let height = available.height().min(available.width() / aspect);
        available.center() + egui::vec2(place.x * aspect, -place.y) * height / 2.0
    }
}
