//! The command line. Results go to standard output; messages and progress go to standard error.

mod bake;
mod check;
mod collect;
mod export;
mod faces;
mod inspect;
mod interrupt;
mod new;
mod output;
mod pose;
mod preflight;
mod preview;
mod render;
mod script_input;
mod stage;
mod tree;
mod update;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Koma makes anime-style cutscenes from VRM, glTF and FBX characters.
#[derive(Parser)]
#[command(name = "koma", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 for success, 1 for refused input, 2 for wrong usage.")]
struct Arguments {
    /// A project, script, model or tree to open in the editor
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a new project
    New(new::Arguments),
    /// Bring a project up to date with a script, a sheet of lines, a folder of voices or files that have moved
    Update(update::Arguments),
    /// List a project's problems, and fail if any is an error
    Check(check::Arguments),
    /// Render a project's scene to video or images
    Render(render::Arguments),
    /// Write a scene for a game, an editing suite, a translator or a printer
    Export(export::Arguments),
    /// Copy a project and every file that it uses to one folder
    Collect(collect::Arguments),
    /// Draw one character, with no project
    Preview(preview::Arguments),
    /// Draw characters in every expression, as one sheet
    Faces(faces::Arguments),
    /// Print a model's pose, or where a project's actors and camera are on each frame
    Pose(pose::Arguments),
    /// Bake vertex animation textures or imposters
    #[command(subcommand)]
    Bake(bake::Command),
    /// Run or convert behaviour trees
    #[command(subcommand)]
    Tree(tree::Command),
    /// Describe any file that Koma reads, after fully decoding it
    Inspect(inspect::Arguments),
}

pub fn main() -> ExitCode {
    interrupt::watch();
    ExitCode::from(run(std::env::args_os(), &mut std::io::stdout(), &mut std::io::stderr()))
}

/// Runs one command line, whose first word is the program's name, and returns the exit status.
pub fn run(words: impl IntoIterator<Item = OsString>, out: &mut dyn Write, messages: &mut dyn Write) -> u8 {
    // A stream that has been closed, as by `| head`, leaves nobody to tell.
    let arguments = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments,
        Err(usage) if usage.use_stderr() => {
            _ = write!(messages, "{usage}");
            return 2;
        }
        Err(help) => {
            _ = write!(out, "{help}");
            return 0;
        }
    };
    match dispatch(arguments, messages) {
        Ok((result, status)) => match out.write_all(result.as_bytes()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => fail(messages, &error.into()),
            _ => status,
        },
        Err(error) => fail(messages, &error),
    }
}

fn fail(messages: &mut dyn Write, error: &anyhow::Error) -> u8 {
    _ = writeln!(messages, "error: {error}");
    1
}

/// Returns what to print, and the exit status.
fn dispatch(arguments: Arguments, messages: &mut dyn Write) -> Result<(String, u8)> {
    match arguments.command {
        Some(Command::Pose(arguments)) => return Ok((pose::run(&arguments, messages)?, 0)),
        Some(Command::Tree(command)) => return Ok((tree::run(&command, messages)?, 0)),
        Some(Command::Inspect(arguments)) => return Ok((inspect::run(&arguments)?, 0)),
        Some(Command::Check(arguments)) => return check::run(&arguments),
        Some(Command::Update(arguments)) => return Ok((update::run(&arguments, messages)?, 0)),
        Some(Command::Export(arguments)) => export::run(&arguments, messages)?,
        Some(Command::Collect(arguments)) => collect::run(&arguments, messages)?,
        Some(Command::New(arguments)) => new::run(&arguments, messages)?,
        Some(Command::Render(arguments)) => render::run(&arguments, messages)?,
        Some(Command::Preview(arguments)) => preview::run(&arguments, messages)?,
        Some(Command::Bake(command)) => bake::run(&command, messages)?,
        Some(Command::Faces(arguments)) => faces::run(&arguments, messages)?,
        None => crate::shell::launch(arguments.file)?,
    }
    Ok(Default::default())
}

/// Tells the user something that does not stop the command.
fn note(messages: &mut dyn Write, text: impl std::fmt::Display) {
    _ = writeln!(messages, "{text}");
}

/// "1 cut", "2 cuts".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn note_strays(files: impl IntoIterator<Item = PathBuf>, messages: &mut dyn Write) {
    for file in files {
        note(
            messages,
            format_args!("Embedding a file from outside the project's and the model's folders: {}", file.display()),
        );
    }
}
