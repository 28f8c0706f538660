//! The editor's memory while it loops the default sample, drawing as fast as it can, for ten minutes of its own clock.

use anyhow::{Result, ensure};
use koma::editor::Command;

use crate::desk::Desk;
use crate::measuring::{alone, megabytes};

pub(crate) const ALONE: &str = "--memory";

pub(crate) fn run() -> Result<()> {
    ensure!(alone(ALONE)?.status()?.success(), "the editor failed");
    Ok(())
}

pub(crate) fn measure() -> Result<()> {
    let mut desk = Desk::new(None);
    desk.editor.run(Command::OpenSample);
    desk.wait(|editor| !editor.is_working() && editor.viewport_picture().is_some());
    println!("At rest: {:.0} MB", megabytes("VmRSS"));
    [Command::Loop, Command::Play].into_iter().for_each(|command| desk.editor.run(command));
    desk.step = 1.0 / 24.0;
    for minute in 1..=10 {
        (0..60 * 24).for_each(|_| _ = desk.frame(Vec::new()));
        println!("After minute {minute}: {:.0} MB", megabytes("VmRSS"));
    }
    println!("At most: {:.0} MB", megabytes("VmHWM"));
    Ok(())
}
