//! The editor on a project of 500 cuts, 8 actors and 100,000 keys, and on one ten times that size. It is given no
//! graphics adapter, so the viewport is evaluated and not drawn.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use egui::{Event, Modifiers, MouseWheelUnit, TouchPhase, vec2};
use glam::Vec3;
use koma::editor::{Command, Editor};
use koma_core::document::{Group, Value};
use koma_core::formats::project;

use crate::desk::{Desk, LOW};
use crate::feature::{LONG_EVERY, feature};
use crate::measuring::{alone, median, megabytes, quantile, timed};

pub(crate) const ALONE: &str = "--film";
const TRIES: usize = 21;

pub(crate) fn run() -> Result<()> {
    let (folder, mut columns) = (tempfile::tempdir()?, Vec::new());
    for cuts in [500, 5000] {
        let path = folder.path().join(format!("{cuts}.koma.ron"));
        project::save(&feature(cuts), &path)?;
        let output = alone(ALONE)?.arg(&path).env("WGPU_BACKEND", "noop").output()?;
        ensure!(output.status.success(), "the editor failed on {cuts} cuts");
        columns.push(
            serde_json::Deserializer::from_slice(&output.stdout)
                .into_iter()
                .collect::<Result<Vec<(String, f64)>, _>>()?,
        );
    }
    println!("{:<52}{:>10}{:>12}{:>8}", "", "500 cuts", "5,000 cuts", "Ratio");
    for ((name, small), (_, large)) in columns[0].iter().zip(&columns[1]) {
        println!("{name:<52}{small:>10.3}{large:>12.3}{:>8.1}", large / small);
    }
    Ok(())
}

fn say(name: &str, figure: f64) {
    println!("{}", serde_json::json!([name, if figure.is_finite() { figure } else { 0.0 }]));
}

fn say_time(name: &str, time: Duration) {
    say(&format!("{name}, ms"), time.as_secs_f64() * 1e3);
}

fn say_times(name: &str, times: &[Duration]) {
    say_time(name, median(times));
    say_time("  95 in 100 under", quantile(times, 0.95));
}

impl Desk {
    /// Waits for all but the review of shots, which takes seconds and is left running as it would be for an artist.
    fn rest(&mut self) {
        self.wait(|editor| !editor.is_catching_up());
    }

    /// The time from an action to the first frame of the interface, and to the first in which hair has settled.
    fn respond(&mut self, action: impl FnOnce(&mut Editor)) -> [Duration; 2] {
        let start = Instant::now();
        action(&mut self.editor);
        self.frame(Vec::new());
        let shown = start.elapsed();
        if !self.editor.is_settled() {
            self.wait(Editor::is_settled);
        }
        [shown, start.elapsed()]
    }

    fn interface(&mut self, name: &str) {
        self.rest();
        say_times(name, &[(); 201].map(|()| self.frame(Vec::new()) - self.editor.timings().evaluation));
    }

    fn zoom(&mut self, factor: f32) {
        let (delta, modifiers) = (vec2(0.0, factor.ln() / 0.003 / 200.0), Modifiers::NONE);
        let wheel = Event::MouseWheel { unit: MouseWheelUnit::Point, delta, phase: TouchPhase::Move, modifiers };
        self.frame(vec![Event::PointerMoved(LOW)]);
        self.frame(vec![wheel; 200]);
        (0..60).for_each(|_| _ = self.frame(vec![Event::PointerGone]));
    }
}

pub(crate) fn measure(path: &Path) -> Result<()> {
    let (mut desk, mut rng) = (Desk::new(None), fastrand::Rng::with_seed(2));
    desk.editor.run(Command::OpenSample);
    desk.wait(|editor| !editor.is_working());
    say_time("Open, to the first frame", desk.respond(|editor| editor.open_files(vec![path.into()]))[0]);
    let (starts, actor): (Vec<i64>, _) = {
        let scene = &desk.editor.document().project().scenes[0];
        (scene.timed_cuts().map(|(start, _)| start).collect(), scene.actors[0].id)
    };
    desk.interface("Interface with all cuts in sight");
    desk.zoom(starts.len() as f32 / 40.0);
    desk.interface("Interface with 40 in sight");
    desk.zoom(5.0);
    desk.interface("Interface with 8 in sight");

    let (mut seeks, mut scrubs, mut edits, mut undos) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut long_cuts: Vec<i64> = starts.iter().copied().step_by(LONG_EVERY).collect();
    rng.shuffle(&mut long_cuts);
    for &start in &long_cuts[..TRIES] {
        seeks.push(desk.respond(|editor| editor.step_to(start + 239)));
        scrubs.extend((0..20).map(|_| desk.respond(|editor| editor.step_to(start + rng.i64(0..240)))[1]));
        desk.respond(|editor| editor.step_to(start + 239));
        desk.rest();
        let (track, value) = (Group::Pose(actor).track("neck"), Value::Vector(Vec3::X * 20.0));
        edits.push(desk.respond(|editor| editor.edit_here("Pose", |cut, frame| cut.set_value(&track, frame, value))));
        desk.rest();
        undos.push(timed(|| desk.editor.run(Command::Undo)));
        ensure!(!desk.editor.document().is_modified(), "the edit was not undone");
        desk.rest();
    }
    say_times("A step of scrubbing, with hair", &scrubs);
    for (name, times) in [("First seek to the end of 10 s", seeks), ("An edit there", edits)] {
        say_times(&format!("{name}: pose"), &times.iter().map(|own| own[0]).collect::<Vec<_>>());
        say_times(&format!("{name}: hair"), &times.iter().map(|own| own[1]).collect::<Vec<_>>());
    }
    say_times("Undo", &undos);
    say("Memory, MB", megabytes("VmRSS"));
    let saves = ["One", "Two", "Three"].map(|name| {
        desk.editor.edit_here("Name", |cut, _| cut.name = name.into());
        desk.rest();
        timed(|| desk.editor.run(Command::Save))
    });
    say_time("Save", median(&saves));
    ensure!(!desk.editor.document().is_modified(), "the project was not saved");
    say("Memory at most, MB", megabytes("VmHWM"));
    say("File, MB", path.metadata()?.len() as f64 / 1e6);
    Ok(())
}
