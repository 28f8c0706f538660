//! Files that ask for too much, or for what is not theirs.

use koma_core::assets::FolderSource;
use koma_core::formats::read_image;
use serde_json::json;

use crate::support::gltf::{Gltf, png};
use crate::support::{Folder, assert_mentions};

/// The most bytes that this thread holds at once for a refusal.
const MEMORY: u64 = 200 << 20;

fn chain(nodes: usize, is_deep: bool) -> Gltf {
    let mut file = Gltf::triangle();
    for node in 0..nodes {
        file.push("nodes", if is_deep { json!({"children": [node]}) } else { json!({}) });
    }
    file
}

/// A whole and valid PNG's first bytes, which give its size.
fn picture_head(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = png(1, 1, |_, _| [0; 4]);
    bytes[16..24].copy_from_slice(&[width.to_be_bytes(), height.to_be_bytes()].concat());
    let sum = crc32fast::hash(&bytes[12..29]);
    bytes[29..33].copy_from_slice(&sum.to_be_bytes());
    bytes
}

#[test]
fn what_is_past_a_limit_is_refused_by_name_without_taking_the_memory() {
    let folder = Folder::new();
    let mut endless = Gltf::triangle();
    let mut copied = Gltf::new();
    let mut long = Gltf::triangle();
    endless.root["accessors"][0] = json!({"type": "VEC3", "componentType": 5126, "count": 4_000_000_000_u64});
    let positions = copied.floats(&[0.5; 9000], "VEC3");
    copied.place(json!({"attributes": {"POSITION": positions}}));
    for _ in 0..4000 {
        copied.push("nodes", json!({"mesh": 0}));
    }
    long.animate(0, "translation", "VEC3", &[&[0.0; 3], &[1.0; 3]]);
    long.root["animations"][0]["samplers"][0]["input"] = long.floats(&[0.0, 1e9], "SCALAR").into();
    let deep_bvh = "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 0 ".to_owned()
        + &"JOINT b { OFFSET 0 0 0 CHANNELS 0 ".repeat(600)
        + &"} ".repeat(601)
        + "\nMOTION\nFrames: 0\nFrame Time: 1\n";
    let deep_ron = format!("(format: 1, behaviors: (declared: {}", "[".repeat(100_000));
    std::fs::File::create(folder.join("huge.glb")).unwrap().set_len((1 << 30) + 1).unwrap();
    let cases: [(&str, Option<Vec<u8>>, &str); 9] = [
        ("huge.glb", None, "up to 1024 MB"),
        ("endless.gltf", Some(endless.bytes()), "accessors[0]"),
        ("copied.gltf", Some(copied.bytes()), "12003000 vertices"),
        ("many.gltf", Some(chain(50_000, false).bytes()), "up to 50000"),
        ("deep.gltf", Some(chain(512, true).bytes()), "512 nodes deep"),
        ("long.gltf", Some(long.bytes()), "over 3 hours"),
        ("deep.bvh", Some(deep_bvh.into()), "deep"),
        (
            "nested.gltf",
            Some(format!("{{\"nodes\": [{{\"extensions\": {}", "{\"a\":".repeat(100_000)).into()),
            "line 1",
        ),
        ("deep.koma.ron", Some(deep_ron.into()), "line 1"),
    ];
    for (name, bytes, cause) in cases {
        if let Some(bytes) = bytes {
            folder.write(name, bytes);
        }
        let taken = allocation_counter::measure(|| folder.koma(&format!("inspect @{name}")).fails(1, &[name, cause]));
        assert!(taken.bytes_max < MEMORY, "{name} took {} bytes", taken.bytes_max);
    }
    assert!(chain(511, true).read().is_ok());
    for [width, height] in [[16_385, 1], [16_384, 16_384]] {
        let refusal = read_image(&FolderSource, &folder.write("big.png", picture_head(width, height))).unwrap_err();
        assert_mentions(refusal, &["big.png", &format!("{width}x{height}"), "16384x8192"]);
    }
}

#[test]
fn a_file_from_elsewhere_is_listed_before_it_is_embedded() {
    let folder = Folder::new();
    let mut file = Gltf::new();
    let texture = file.texture(2, |_, _| [9; 4]);
    file.square(0.0, [0.0, 0.0, 1.0], json!({"pbrMetallicRoughness": {"baseColorTexture": texture}}));
    for (uri, is_listed) in [("../../private/photo.png", true), ("maps/photo.png", false)] {
        file.root["images"][0]["uri"] = uri.into();
        folder.write("work/cast/a.gltf", file.bytes());
        folder.write(&format!("work/cast/{uri}"), png(2, 2, |_, _| [9; 4]));
        _ = std::fs::remove_file(folder.join("work/a.koma.ron"));
        folder.koma("new @work/a.koma.ron --cast A=@work/cast/a.gltf").ok();
        let messages = folder.koma("export @work/a.koma.ron -o @a.glb").ok().messages;
        assert_eq!(messages.contains("photo.png"), is_listed, "{messages}");
    }
}
