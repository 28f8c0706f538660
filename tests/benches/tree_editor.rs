//! Times frames of the whole editor, from input to triangles, with a tree of 2,000 nodes open.

use std::any::Any;
use std::path::PathBuf;
use std::time::Instant;

use eframe::App;
use egui::{Context, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use koma::editor::{Editor, Feed, FileRequest, Host, Reply};

const FRAMES: usize = 41;
const ON_THE_GRAPH: Pos2 = pos2(700.0, 760.0);

struct Bare;

impl Host for Bare {
    fn choose_files(&mut self, _: FileRequest, reply: Reply) {
        reply(Ok(Vec::new()));
    }

    fn settings_folder(&self) -> Option<PathBuf> {
        None
    }

    fn open_speaker(&mut self, _: Feed) -> Result<Box<dyn Any>, String> {
        Ok(Box::new(()))
    }
}

fn key(modifiers: Modifiers, key: Key) -> Vec<Event> {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
}

fn main() -> std::io::Result<()> {
    let leaves = r#"<ScriptCondition code="hp &lt; 50"/><Wait seconds="2"/><Flee/>"#.repeat(3);
    let branch = format!("<Fallback>{}</Fallback>", format!("<Sequence>{leaves}</Sequence>").repeat(10));
    let file = tempfile::Builder::new().suffix(".xml").tempfile()?;
    std::fs::write(
        &file,
        format!("<root><BehaviorTree><Fallback>{}</Fallback></BehaviorTree></root>", branch.repeat(20)),
    )?;
    let context = Context::default();
    let mut editor = Editor::new(&context, Box::new(Bare), Some(file.path().into()));
    let mut time = |name: &str, events: &dyn Fn(usize) -> Vec<Event>| {
        let mut times: [_; FRAMES] = std::array::from_fn(|frame| {
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0)));
            let (input, start) =
                (RawInput { screen_rect, events: events(frame), ..RawInput::default() }, Instant::now());
            let mut output = context.run_ui(input, |ui| editor.ui(ui, &mut eframe::Frame::_new_kittest()));
            output.textures_delta.clear();
            std::hint::black_box(context.tessellate(output.shapes, 1.0));
            start.elapsed()
        });
        times.sort();
        let nodes = editor.document().project().behaviors.trees[0].nodes.len();
        println!(
            "{name}: {:.1?} (median of {FRAMES}; {nodes} nodes, {} undo steps)",
            times[FRAMES / 2],
            editor.document().undo_steps()
        );
    };
    let button = |button: PointerButton, pressed: bool| Event::PointerButton {
        pos: ON_THE_GRAPH,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let pan = |frame: usize| match frame {
        0 => vec![button(PointerButton::Middle, true)],
        _ if frame + 1 == FRAMES => vec![button(PointerButton::Middle, false), Event::PointerMoved(ON_THE_GRAPH)],
        _ => vec![Event::PointerMoved(ON_THE_GRAPH + vec2(5.0 * frame as f32, 0.0))],
    };
    time("At rest", &|_| vec![Event::PointerMoved(ON_THE_GRAPH)]);
    time("Pan", &pan);
    let (unit, delta, phase) = (MouseWheelUnit::Point, vec2(0.0, -6.0), egui::TouchPhase::Move);
    time("Zoom out", &|_| vec![Event::MouseWheel { unit, delta, phase, modifiers: Modifiers::NONE }]);
    time("Show it all", &|_| key(Modifiers::NONE, Key::Home));
    time("Pan with all in sight", &pan);
    time("Select all", &|_| key(Modifiers::COMMAND, Key::A));
    time("Edit every node", &|_| key(Modifiers::ALT, Key::D));
    time("Undo that", &|_| key(Modifiers::COMMAND, Key::Z));
    time("Find a node", &|frame| match frame {
        0 => key(Modifiers::COMMAND, Key::F),
        3 => vec![Event::Text("flee".into())],
        5 => key(Modifiers::NONE, Key::Enter),
        39 => key(Modifiers::NONE, Key::Escape),
        _ => Vec::new(),
    });
    time("Duplicate it", &|_| key(Modifiers::COMMAND, Key::D));
    time("Undo that", &|_| key(Modifiers::COMMAND, Key::Z));
    Ok(())
}
