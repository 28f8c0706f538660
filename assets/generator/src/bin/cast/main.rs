//! Generates the built-in characters as VRM 1.0 files.

mod atlas;
mod body;
mod curve;
mod expressions;
mod features;
mod figure;
mod hair;
mod hina;
mod mio;
mod ren;
mod skeleton;
mod skull;
mod surface;
mod vrm;

fn main() -> std::io::Result<()> {
    for figure in [hina::figure(), ren::figure(), mio::figure()] {
        koma_generator::write(&format!("cast/{}.vrm", figure.name.to_lowercase()), &vrm::write(&figure))?;
    }
    Ok(())
}
