//! Generates the built-in sets, whose light is baked, and the props, which the engine shades.

mod backdrop;
mod bake;
mod door;
mod export;
mod furniture;
mod handheld;
mod hilltop;
mod marks;
mod model;
mod noise;
mod paint;
mod patterns;
mod plants;
mod rocks;
mod shapes;
mod sprites;
mod tavern;
mod town;

use bake::Lighting;
use glam::Vec3;
use koma_generator::write;
use marks::MarkKind;
use model::{BuildFn, Model};

const SETS: [(&str, BuildFn<Lighting>); 3] =
    [("town", town::build), ("tavern", tavern::build), ("hilltop", hilltop::build)];

const STANDING_PROPS: [(&str, BuildFn); 12] = [
    ("table", furniture::table),
    ("chair", furniture::chair),
    ("stool", furniture::stool),
    ("bench", furniture::bench),
    ("barrel", furniture::barrel),
    ("crate", furniture::packing_crate),
    ("chest", furniture::chest),
    ("lamp-post", furniture::lamp_post),
    ("signpost", furniture::signpost),
    ("tree", plants::solid_tree),
    ("bush", plants::solid_bush),
    ("rock", rocks::rock),
];

const HANDHELD_PROPS: [(&str, BuildFn); 8] = [
    ("sword", handheld::sword),
    ("staff", handheld::staff),
    ("mug", handheld::mug),
    ("book", handheld::book),
    ("lantern", handheld::lantern),
    ("apple", handheld::apple),
    ("bread", handheld::bread),
    ("letter", handheld::letter),
];

/// Arguments name the sets and props to write. Without any, all are written.
fn main() -> std::io::Result<()> {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    for (name, build) in SETS.into_iter().filter(|(name, _)| is_wanted(name)) {
        let mut model = Model::new();
        let lighting = build(&mut model);
        write(&format!("sets/{name}.glb"), &export::set(name, &model, &bake::bake(&model, &lighting)))?;
    }
    for (name, build) in STANDING_PROPS.into_iter().chain(HANDHELD_PROPS).filter(|(name, _)| is_wanted(name)) {
        let mut model = Model::new();
        model.is_prop = true;
        build(&mut model);
        if HANDHELD_PROPS.iter().any(|(handheld, _)| *handheld == name) {
            model.mark(MarkKind::Grip, "Grip", Vec3::ZERO, 0.0);
        }
        write(&format!("props/{name}.glb"), &export::prop(name, &model))?;
    }
    Ok(())
}
