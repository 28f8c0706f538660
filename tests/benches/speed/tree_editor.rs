//! Times frames of the whole editor, from input to triangles, with a tree of 2,000 nodes open.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, vec2};

use crate::headless_editor::{HeadlessEditor, LOWER_PANEL};
use crate::measuring::median;

const FRAMES: usize = 41;

fn key(modifiers: Modifiers, key: Key) -> Vec<Event> {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
}

pub(crate) fn run() -> anyhow::Result<()> {
    let leaves = r#"<ScriptCondition code="hp &lt; 50"/><Wait seconds="2"/><Flee/>"#.repeat(3);
    let branch = format!("<Fallback>{}</Fallback>", format!("<Sequence>{leaves}</Sequence>").repeat(10));
    let file = tempfile::Builder::new().suffix(".xml").tempfile()?;
    std::fs::write(
        &file,
        format!("<root><BehaviorTree><Fallback>{}</Fallback></BehaviorTree></root>", branch.repeat(20)),
    )?;
    let mut app = HeadlessEditor::new(Some(file.path().into()))?;
    let mut time = |name: &str, events: &dyn Fn(usize) -> Vec<Event>| {
        let times: [_; FRAMES] = std::array::from_fn(|frame| app.frame(events(frame)));
        let nodes = app.editor.document().project().behaviors.trees[0].nodes.len();
        let steps = app.editor.document().undo_steps();
        println!("{name}: {:.1?} (median of {FRAMES}; {nodes} nodes, {steps} undo steps)", median(&times));
    };
    let button = |button: PointerButton, pressed: bool| Event::PointerButton {
        pos: LOWER_PANEL,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let pan = |frame: usize| match frame {
        0 => vec![button(PointerButton::Middle, true)],
        _ if frame + 1 == FRAMES => vec![button(PointerButton::Middle, false), Event::PointerMoved(LOWER_PANEL)],
        _ => vec![Event::PointerMoved(LOWER_PANEL + vec2(5.0 * frame as f32, 0.0))],
    };
    time("At rest", &|_| vec![Event::PointerMoved(LOWER_PANEL)]);
    time("Pan", &pan);
    let unit = MouseWheelUnit::Point;
    let delta = vec2(0.0, -6.0);
    let phase = egui::TouchPhase::Move;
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
