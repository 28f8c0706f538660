//! Scenery that is built of boxes.

use glam::Vec3;
use koma_core::document::{AssetPath, Project};
use serde_json::json;

use super::Folder;
use super::gltf::Gltf;

/// A node's name, and the least and the greatest corner of its box.
pub(crate) type Block<'a> = (&'a str, [f32; 3], [f32; 3]);

/// A file with a white, unlit node for each block.
pub(crate) fn blocks(blocks: &[Block]) -> Gltf {
    let mut file = Gltf::new();
    let material = file.push("materials", json!({"extensions": {"KHR_materials_unlit": {}}}));
    for &(name, min, max) in blocks {
        let center = Vec3::from(min).midpoint(max.into());
        let [x, y, z] = Vec3::AXES.map(|axis| axis * (Vec3::from(max) - center));
        let mut corners = Vec::new();
        for (right, up, out) in [(x, y, z), (-x, y, -z), (-z, y, x), (z, y, -x), (x, -z, y), (x, z, -y)] {
            let side = [-right - up, right - up, right + up, -right - up, right + up, up - right];
            corners.extend(side.into_iter().flat_map(|corner| (center + out + corner).to_array()));
        }
        let positions = file.floats(&corners, "VEC3");
        let node = file.place(json!({"material": material, "attributes": {"POSITION": positions}}));
        file.root["nodes"][node]["name"] = name.into();
    }
    file
}

/// A project whose set is a file, where that stands, with no plain ground.
pub(crate) fn project_in(folder: &Folder, scenery: &Gltf) -> Project {
    let mut project = Project::default();
    project.scenes[0].set.set_model(Some(AssetPath::File(folder.write("set.gltf", scenery.bytes()))));
    project
}
