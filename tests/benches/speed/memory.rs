//! The editor's memory while it loops the default sample, drawing as fast as it can, for ten minutes of its own clock.

use anyhow::{Result, ensure};
use koma::shell::Command;

use crate::headless_editor::HeadlessEditor;
use crate::measuring::{alone, megabytes};

pub(crate) const ALONE: &str = "--memory";

pub(crate) fn run() -> Result<()> {
    ensure!(alone(ALONE)?.status()?.success(), "the editor failed");
    Ok(())
}

pub(crate) fn measure() -> Result<()> {
    let mut app = HeadlessEditor::new(None)?;
    app.editor.run(Command::OpenSample);
    app.wait(|editor| !editor.is_working() && editor.viewport_picture().is_some());
    println!("At rest: {:.0} MB", megabytes("VmRSS"));
    for command in [Command::Loop, Command::Play] {
        app.editor.run(command);
    }
    app.step = 1.0 / 24.0;
    for minute in 1..=10 {
        for _ in 0..60 * 24 {
            app.frame(Vec::new());
        }
        println!("After minute {minute}: {:.0} MB", megabytes("VmRSS"));
    }
    println!("At most: {:.0} MB", megabytes("VmHWM"));
    Ok(())
}
