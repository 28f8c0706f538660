//! Koma's benchmarks: `cargo bench -p koma-tests`, or with `-- NAME...` only some. See `docs/performance.md`.

mod blocking;
mod contacts;
mod crowds;
mod film;
mod frames;
mod headless_editor;
#[path = "../../src/support/large_project.rs"]
mod large_project;
mod measuring;
mod memory;
mod navigation;
mod poses;
mod tree_editor;
mod trees;
mod voice;

use anyhow::{Result, ensure};

type Benchmark = (&'static str, fn() -> Result<()>);

const ALL: [Benchmark; 12] = [
    ("poses", poses::run),
    ("contacts", contacts::run),
    ("trees", trees::run),
    ("model", frames::model),
    ("export", frames::export),
    ("film", film::run),
    ("memory", memory::run),
    ("crowds", crowds::run),
    ("navigation", navigation::run),
    ("blocking", blocking::run),
    ("tree-editor", tree_editor::run),
    ("voice", voice::run),
];

fn main() -> Result<()> {
    let names: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match names.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [film::ALONE, project] => return film::measure(project.as_ref()),
        [memory::ALONE] => return memory::measure(),
        _ => {}
    }
    let known = ALL.map(|(name, _)| name);
    ensure!(names.iter().all(|wanted| known.contains(&&**wanted)), "the benchmarks are {}", known.join(", "));
    for (name, run) in ALL.into_iter().filter(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name))
    {
        println!("\n== {name}");
        run()?;
    }
    Ok(())
}
