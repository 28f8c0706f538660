//! Vertex animations from other programs.

use glam::Vec3;
use koma_core::assets::FolderSource;
use koma_core::base::Progress;
use koma_core::formats::read_model;
use serde_json::json;

use crate::support::gltf::{Gltf, png};
use crate::support::{Folder, assert_mentions};

fn triangle(x: u32) -> String {
    format!("v {x} 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\n")
}

#[test]
fn numbered_obj_files_play_in_the_order_of_their_numbers_from_any_one_of_them() {
    let folder = Folder::new();
    for number in [1, 2, 10] {
        folder.write(
            &format!("cloth_{number}.obj"),
            triangle(number).replace('\n', ["\n", "\r\n", "\r"][number as usize % 3]),
        );
    }
    folder.write("other_3.obj", triangle(7));
    folder.koma("bake vat @cloth_2.obj -o @out").ok();
    for path in ["cloth_2.obj", "out/cloth-Sequence.vat.ron"] {
        let model = read_model(&FolderSource, &folder.join(path), &Progress::default()).unwrap();
        let vat = model.clips[0].vat.as_ref().unwrap();
        assert_eq!(
            (0..vat.layout.frames).map(|frame| vat.point(0, frame).position.x.round()).collect::<Vec<_>>(),
            [1.0, 2.0, 10.0]
        );
        assert!(vat.point(0, 0).normal.z > 0.99);
    }
    folder.write("cloth_11.obj", triangle(0) + "v 5 5 5\nf 1 2 4\n");
    folder.koma("bake vat @cloth_2.obj -o @out").fails(1, &["cloth_11.obj", "has 4 vertices", "first frame has 3"]);
}

#[test]
fn openvats_offsets_are_read_by_the_second_uv_in_blenders_axes() {
    let folder = Folder::new();
    let mut mesh = Gltf::triangle();
    // The columns are in another order than the vertices. Two frames of offsets lie above two of normals.
    let uvs = mesh.floats(&[2.5 / 3.0, 0.125, 1.5 / 3.0, 0.125, 0.5 / 3.0, 0.125], "VEC2");
    mesh.primitive()["attributes"]["TEXCOORD_0"] = mesh.floats(&[0.0; 6], "VEC2").into();
    mesh.primitive()["attributes"]["TEXCOORD_1"] = uvs.into();
    folder.write("wave.gltf", mesh.bytes());
    let info = |frames: u32| {
        let text = json!({"os-remap": {"Min": [0, 0, 0], "Max": [1, 2, 3], "Frames": frames}}).to_string();
        read_model(&FolderSource, &folder.write("wave-remap_info.json", text), &Progress::default())
    };
    assert_mentions(info(2).unwrap_err(), &["wave-remap_info.json", "wave_vat.png"]);
    let texel = |x, y| match (x, y) {
        (2, 1) => [255; 4],
        (_, 2..) => [128, 128, 255, 255],
        _ => [0, 0, 0, 255],
    };
    folder.write("wave_vat.png", png(3, 4, texel));
    let vat = info(2).unwrap().clips[0].vat.clone().unwrap();
    assert!(vat.point(0, 1).position.abs_diff_eq(Vec3::new(1.0, 3.0, -2.0), 1e-3));
    assert!(vat.point(2, 1).position.abs_diff_eq(Vec3::Y, 1e-3) && vat.point(1, 0).normal.y > 0.99);
    assert_mentions(info(5).unwrap_err(), &["3 vertices", "5 frames"]);
}
