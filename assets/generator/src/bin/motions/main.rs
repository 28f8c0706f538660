//! Generates the built-in motions: key poses on splines, loosened by springs, solved onto a skeleton and saved as VRMA.

mod clip_builder;
mod clips;
mod curve;
mod overlap;
mod pose;
mod posing;
mod skeleton;
mod solve;
#[cfg(test)]
mod tests;
mod vrma;

fn main() -> std::io::Result<()> {
    for (name, poses) in clips::all() {
        koma_generator::write(&format!("motions/{name}.vrma"), &vrma::encode(name, &poses))?;
    }
    Ok(())
}
