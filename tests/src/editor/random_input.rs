//! Random clicks, drags, keys and commands through the whole editor.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use fastrand::Rng;
use koma::shell::Command;

use super::driver::Driver;
use crate::support::Folder;

/// The commands that would put another project in the place of the one being watched.
const EXCLUDED_COMMANDS: [Command; 9] = [
    Command::OpenShowcase,
    Command::Revert,
    Command::Preferences,
    Command::New,
    Command::OpenSample,
    Command::OpenFestival,
    Command::OpenGuard,
    Command::OpenTutorial,
    Command::Quit,
];

fn any_widget(driver: &Driver, rng: &mut Rng) -> Pos2 {
    let rects = driver.harness.query_all_by(|node| node.label().is_some() && node.bounding_box().is_some());
    let named = rects.filter(|node| {
        !EXCLUDED_COMMANDS.iter().any(|command| {
            egui_kittest::kittest::NodeT::accesskit_node(node).label().as_deref() == Some(command.label().english())
        })
    });
    let rect = rng.choice(named.map(|node| node.rect()).collect::<Vec<_>>()).unwrap();
    rect.lerp_inside(vec2(rng.f32(), rng.f32()))
}

fn act(driver: &mut Driver, rng: &mut Rng) {
    let place = any_widget(driver, rng);
    let button = rng
        .choice([PointerButton::Primary, PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle])
        .unwrap();
    match rng.u8(..10) {
        0..=3 => {
            driver.hover(place);
            for pressed in [true, false] {
                driver.button(place, button, pressed);
            }
        }
        4 | 5 => {
            let by = vec2(rng.f32() - 0.5, rng.f32() - 0.5) * rng.choice([60.0, 400.0, 4000.0]).unwrap();
            driver.hold_and_move(button, place, by);
            driver.button(place + by, button, false);
        }
        6 => driver
            .harness
            .event(Event::Text(rng.choice(["0", "-1", "1e30", "あ", "99999999999", "2+06"]).unwrap().into())),
        7 => driver.harness.key_press(rng.choice([Key::Enter, Key::Escape, Key::Tab]).unwrap()),
        _ => {
            let shortcuts = Command::ALL
                .iter()
                .filter(|command| !EXCLUDED_COMMANDS.contains(command))
                .flat_map(|command| command.shortcuts());
            let shortcut = rng.choice(shortcuts.collect::<Vec<_>>()).unwrap();
            driver.harness.key_press_modifiers(shortcut.modifiers, shortcut.logical_key);
        }
    }
    driver.harness.step();
}

/// Even seeds wait for the editor's threads, and so repeat exactly. Odd ones race them.
#[test]
fn random_input_never_panics_and_undoes_to_the_start() {
    let number = |name: &str, usual: u64| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let seeds = number("KOMA_INPUT_FIRST", 0)..number("KOMA_INPUT_SEEDS", 1);
    for (seed, sample) in seeds.flat_map(|seed| [(seed, "greeting"), (seed, "guard")]) {
        let folder = Folder::new();
        let mut rng = Rng::with_seed(seed);
        fastrand::seed(seed);
        folder.koma(&format!("new @a.koma.ron --sample {sample}")).ok();
        let mut driver = Driver::start(&folder, Some(folder.join("a.koma.ron")));
        driver.run(if sample == "guard" { Command::PlayMode } else { Command::ShowTimeline });
        let mut start = driver.project();
        let mut most_steps = 0;
        for _ in 0..400 {
            act(&mut driver, &mut rng);
            if seed % 2 == 0 {
                driver.catch_up();
            }
            most_steps = most_steps.max(driver.undo_steps());
            // A click meant for a widget under a menu may still open another project, which is then the one to return to.
            if driver.undo_steps() == 0 && driver.project().scenes[0].id != start.scenes[0].id {
                start = driver.project();
            }
        }
        assert!(most_steps > 3, "seed {seed} hardly touched the project");
        for _ in 0..4 {
            driver.key(Modifiers::NONE, Key::Escape);
        }
        for left in (0..driver.editor().undo_steps()).rev() {
            let step = driver.editor().document().next_undo();
            driver.press(Command::Undo);
            assert_eq!(driver.editor().undo_steps(), left, "seed {seed} on {sample}, undoing {step:?}");
        }
        assert!(driver.project() == start, "seed {seed} on {sample} did not come back to its start");
    }
}
