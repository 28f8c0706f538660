//! Generates the built-in characters as VRM 1.0 files.

mod atlas;
mod body;
mod character;
mod curve;
mod expressions;
mod face;
mod hair;
mod hina;
mod mesh;
mod mio;
mod ren;
mod skeleton;
mod skull;
mod vrm;

fn main() -> std::io::Result<()> {
    for character in [hina::character(), ren::character(), mio::character()] {
        koma_generator::write(&format!("cast/{}.vrm", character.name.to_lowercase()), &vrm::write(&character))?;
    }
    Ok(())
}
