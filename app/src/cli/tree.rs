use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use koma_authoring::files::WriteGuard;
use koma_authoring::formats::trees;
use koma_authoring::project;
use koma_core::base::Severity;
use koma_core::behavior::{Call, Definition, Family, Instance, NodeEvent, Program, Status, Step, World};
use koma_core::document::{Behaviors, Declared};
use serde_json::json;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Run a tree with no window, and print what each tick did
    Run(Run),
    /// Convert between BehaviorTree.CPP's XML and RON, by extension. Included files are merged in
    Convert {
        /// An XML file in format 3 or 4, a .tree.ron file or a project
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// A .xml or .tree.ron file
        #[arg(value_name = "OUT")]
        output: PathBuf,
    },
    /// Write Koma's own nodes as a palette that Groot can load
    Palette {
        /// A .xml file
        #[arg(value_name = "OUT")]
        output: PathBuf,
    },
}

#[derive(clap::Args)]
pub(super) struct Run {
    /// An XML file in format 3 or 4, a .tree.ron file or a project
    file: PathBuf,
    /// How many ticks to run. A tree that ends starts again
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    ticks: u32,
    /// Have the leaves of a kind or a name answer each tick with the next of some letters: S, F or R
    #[arg(long, value_name = "LEAF=RESULTS", value_parser = stub)]
    stub: Vec<(String, Vec<Status>)>,
    /// The tree to run [default: the file's main tree, or its first]
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
    /// The simulated time between ticks
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 100)]
    step: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn stub(text: &str) -> Result<(String, Vec<Status>), String> {
    let status = |letter: char| {
        "SFR".find(letter.to_ascii_uppercase()).map(|at| [Status::Success, Status::Failure, Status::Running][at])
    };
    let parts = text
        .rsplit_once('=')
        .and_then(|(leaf, results)| Some((leaf.to_owned(), results.chars().map(status).collect::<Option<Vec<_>>>()?)));
    parts
        .filter(|(_, results)| !results.is_empty())
        .ok_or_else(|| "give a leaf and some of the letters S, F and R, as in Attack=RRS".into())
}

/// Goes before the kind of a stubbed leaf, so that it is no built-in one.
const STUBBED: &str = "stub:";

/// One tick's answers, and its trace.
struct Stubs<'a> {
    stubs: &'a [(String, Vec<Status>)],
    tick: usize,
    ticked: Vec<String>,
    halted: Vec<String>,
}

impl World for Stubs<'_> {
    fn act(&mut self, call: &mut Call) -> Status {
        let names = [&call.step.label, call.step.kind.trim_start_matches(STUBBED)];
        let stub = names.into_iter().find_map(|name| self.stubs.iter().rfind(|(leaf, _)| leaf == name));
        stub.map_or(Status::Success, |(_, results)| results[self.tick % results.len()])
    }

    fn observe(&mut self, step: &Step, event: NodeEvent) {
        match event {
            NodeEvent::Returned(status) if step.is_leaf() && status != Status::Skipped => {
                self.ticked.push(step.label.to_string())
            }
            NodeEvent::Halted if step.is_leaf() => self.halted.push(step.label.to_string()),
            _ => {}
        }
    }
}

/// Returns what to print.
pub(super) fn run(command: &Command, messages: &mut dyn Write) -> Result<String> {
    let mut guard = WriteGuard::default();
    let (behaviors, output) = match command {
        Command::Run(arguments) => return run_tree(arguments, messages),
        Command::Convert { input, output } => {
            if let Ok(project) = project::load(input) {
                guard = WriteGuard::of_project(&project, None, &Default::default());
            }
            (trees::read_guarded(input, &mut guard)?, output)
        }
        Command::Palette { output } => (trees::palette(), output),
    };
    trees::write(&behaviors, output, &guard)?;
    super::note(messages, format_args!("Wrote {}", output.display()));
    Ok(String::new())
}

/// Hands each stubbed leaf to the world, whatever it was. Returns the stubs that fit none.
fn declare_stubs<'a>(behaviors: &mut Behaviors, stubs: &'a [(String, Vec<Status>)]) -> Vec<&'a str> {
    let before = behaviors.clone();
    let mut unused = Vec::new();
    for (leaf, _) in stubs {
        let is_a_leaf =
            |node: &koma_core::document::Node| matches!(Family::of(&before, node), Family::Leaf | Family::Condition);
        let nodes = behaviors.trees.iter_mut().flat_map(|tree| &mut tree.nodes);
        let mut stubbed =
            nodes.filter(|node| is_a_leaf(node) && (node.kind == *leaf || node.label() == leaf)).peekable();
        if stubbed.peek().is_none() {
            unused.push(leaf.as_str());
        }
        for node in stubbed.filter(|node| !matches!(Definition::of(&before, node), Definition::Declared(_))) {
            let label = node.label().to_owned();
            node.attributes.retain(|(name, _)| name.starts_with('_'));
            node.set_attribute("name", Some(&label));
            node.kind = format!("{STUBBED}{leaf}");
        }
        let declared = Declared { name: format!("{STUBBED}{leaf}"), ..Declared::default() };
        behaviors.declared.push(declared.into());
    }
    unused
}

fn run_tree(arguments: &Run, messages: &mut dyn Write) -> Result<String> {
    let mut behaviors = trees::read(&arguments.file)?;
    let file = arguments.file.display();
    if let Some(leaf) = declare_stubs(&mut behaviors, &arguments.stub).first() {
        bail!("{file}: --stub: no leaf is called {leaf}");
    }
    let tree =
        arguments.tree.as_ref().map_or_else(|| behaviors.main_tree(), |name| behaviors.tree_named(name)).ok_or_else(
            || {
                let names: Vec<&str> = behaviors.trees.iter().map(|tree| tree.name.as_str()).collect();
                anyhow!(
                    "{file}: there is no such tree to run; it has: {}",
                    if names.is_empty() { "none".into() } else { names.join(", ") }
                )
            },
        )?;
    let program = Program::compile(&behaviors, tree.id);
    let (errors, warnings): (Vec<_>, Vec<_>) =
        program.faults().iter().partition(|fault| fault.severity == Severity::Error);
    if !errors.is_empty() {
        bail!(errors.iter().take(20).map(|fault| format!("{file}: {fault}")).collect::<Vec<_>>().join("\nerror: "));
    }
    for fault in warnings.iter() {
        super::note(messages, format_args!("warning: {file}: {fault}"));
    }
    let mut instance = Instance::new(&program, 0);
    let mut ticks = Vec::new();
    let mut lines = String::new();
    for tick in 0..arguments.ticks {
        let mut world = Stubs { stubs: &arguments.stub, tick: tick as usize, ticked: Vec::new(), halted: Vec::new() };
        let status = match instance.tick(Duration::from_millis(arguments.step.into()) * tick, &mut world) {
            Status::Running => "running",
            Status::Success => "success",
            Status::Failure => "failure",
            Status::Skipped => "skipped",
        };
        if arguments.json {
            ticks.push(json!({"status": status, "ticked": world.ticked, "halted": world.halted}));
        } else {
            let halted =
                if world.halted.is_empty() { String::new() } else { format!("; halted {}", world.halted.join(", ")) };
            lines += &format!("{tick}: {status}; ticked {}{halted}\n", world.ticked.join(", "));
        }
    }
    Ok(if arguments.json { format!("{}\n", json!({"ticks": ticks})) } else { lines })
}
