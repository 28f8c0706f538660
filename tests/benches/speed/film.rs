//! The editor on a project of 500 cuts, 8 actors and 100,000 keys, and on one ten times that size. It is given no
//! graphics adapter, so the viewport is evaluated and not drawn.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use egui::{Event, Modifiers, MouseWheelUnit, TouchPhase, vec2};
use glam::Vec3;
use koma::shell::{Command, Editor};
use koma_authoring::project;
use koma_core::document::{Group, Value};

use crate::headless_editor::{HeadlessEditor, LOWER_PANEL};
use crate::large_project::{LONG_EVERY, large_project};
use crate::measuring::{alone, median, megabytes, quantile, timed};

pub(crate) const ALONE: &str = "--film";
const TRIES: usize = 21;

pub(crate) fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut columns = Vec::new();
    for cuts in [500, 5000] {
        let path = folder.path().join(format!("{cuts}.koma.ron"));
        project::save(&large_project(cuts), &path)?;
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

fn report(name: &str, figure: f64) {
    println!("{}", serde_json::json!([name, if figure.is_finite() { figure } else { 0.0 }]));
}

fn report_time(name: &str, time: Duration) {
    report(&format!("{name}, ms"), time.as_secs_f64() * 1e3);
}

fn report_times(name: &str, times: &[Duration]) {
    report_time(name, median(times));
    report_time("  95 in 100 under", quantile(times, 0.95));
}

/// How long the editor takes to answer an action.
struct Response {
    /// The time to the first frame of the interface.
    shown: Duration,
    /// The time to the first frame in which hair has settled.
    settled: Duration,
}

impl HeadlessEditor {
    /// Waits for all but the review of shots, which takes seconds and is left running as it would be for an artist.
    fn wait_until_idle(&mut self) {
        self.wait(|editor| !editor.is_catching_up());
    }

    fn respond(&mut self, action: impl FnOnce(&mut Editor)) -> Response {
        let start = Instant::now();
        action(&mut self.editor);
        self.frame(Vec::new());
        let shown = start.elapsed();
        if !self.editor.is_settled() {
            self.wait(Editor::is_settled);
        }
        Response { shown, settled: start.elapsed() }
    }

    fn report_interface_time(&mut self, name: &str) {
        self.wait_until_idle();
        report_times(name, &[(); 201].map(|()| self.frame(Vec::new()) - self.editor.timings().evaluation));
    }

    fn zoom(&mut self, factor: f32) {
        let delta = vec2(0.0, factor.ln() / 0.003 / 200.0);
        let modifiers = Modifiers::NONE;
        let wheel = Event::MouseWheel { unit: MouseWheelUnit::Point, delta, phase: TouchPhase::Move, modifiers };
        self.frame(vec![Event::PointerMoved(LOWER_PANEL)]);
        self.frame(vec![wheel; 200]);
        for _ in 0..60 {
            self.frame(vec![Event::PointerGone]);
        }
    }
}

pub(crate) fn measure(path: &Path) -> Result<()> {
    let mut app = HeadlessEditor::new(None)?;
    let mut rng = fastrand::Rng::with_seed(2);
    app.editor.run(Command::OpenSample);
    app.wait(|editor| !editor.is_working());
    report_time("Open, to the first frame", app.respond(|editor| editor.open_files(vec![path.into()])).shown);
    let scene = &app.editor.document().project().scenes[0];
    let starts: Vec<i64> = scene.timed_cuts().map(|(start, _)| start).collect();
    let actor = scene.actors[0].id;
    app.report_interface_time("Interface with all cuts in sight");
    app.zoom(starts.len() as f32 / 40.0);
    app.report_interface_time("Interface with 40 in sight");
    app.zoom(5.0);
    app.report_interface_time("Interface with 8 in sight");

    let mut seeks = Vec::new();
    let mut scrubs = Vec::new();
    let mut edits = Vec::new();
    let mut undos = Vec::new();
    let mut long_cuts: Vec<i64> = starts.iter().copied().step_by(LONG_EVERY).collect();
    rng.shuffle(&mut long_cuts);
    for &start in &long_cuts[..TRIES] {
        seeks.push(app.respond(|editor| editor.step_to(start + 239)));
        for _ in 0..20 {
            scrubs.push(app.respond(|editor| editor.step_to(start + rng.i64(0..240))).settled);
        }
        app.respond(|editor| editor.step_to(start + 239));
        app.wait_until_idle();
        let track = Group::Pose(actor).track("neck");
        let value = Value::Vector(Vec3::X * 20.0);
        edits.push(app.respond(|editor| editor.edit_at_playhead(|cut, frame| cut.set_value(&track, frame, value))));
        app.wait_until_idle();
        undos.push(timed(|| app.editor.run(Command::Undo)));
        ensure!(!app.editor.document().is_modified(), "the edit was not undone");
        app.wait_until_idle();
    }
    report_times("A step of scrubbing, with hair", &scrubs);
    for (name, times) in [("First seek to the end of 10 s", seeks), ("An edit there", edits)] {
        report_times(&format!("{name}: pose"), &times.iter().map(|response| response.shown).collect::<Vec<_>>());
        report_times(&format!("{name}: hair"), &times.iter().map(|response| response.settled).collect::<Vec<_>>());
    }
    report_times("Undo", &undos);
    report("Memory, MB", megabytes("VmRSS"));
    let saves = ["One", "Two", "Three"].map(|name| {
        app.editor.edit_at_playhead(|cut, _| cut.name = name.into());
        app.wait_until_idle();
        timed(|| app.editor.run(Command::Save))
    });
    report_time("Save", median(&saves));
    ensure!(!app.editor.document().is_modified(), "the project was not saved");
    report("Memory at most, MB", megabytes("VmHWM"));
    report("File, MB", path.metadata()?.len() as f64 / 1e6);
    Ok(())
}
