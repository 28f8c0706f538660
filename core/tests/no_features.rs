//! `koma-core` with none of its features. `packaging/check-portable` runs these, and an ordinary build leaves them out.
#![allow(clippy::unwrap_used, reason = "a helper that cannot go on should fail its test")]

use std::path::Path;
use std::time::Duration;

use koma_core::Runtime;
use koma_core::assets::MemorySource;
use koma_core::base::Progress;
use koma_core::formats::parse_model;
use serde_json::{Value, json};

/// One triangle, whose corners are in `triangle.bin`.
fn triangle() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "triangle.bin"}],
    })
}

fn files() -> MemorySource {
    let corners: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let mut files = MemorySource::default();
    files.insert("triangle.gltf", triangle().to_string().into_bytes());
    files.insert("triangle.bin", bytemuck::bytes_of(&corners).to_vec());
    files
}

fn sample(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/format-1");
    std::fs::read_to_string(folder.join(format!("{name}.koma.ron"))).unwrap()
}

fn open(project: String) -> Runtime {
    let mut files = files();
    files.insert("game.koma.ron", project.into_bytes());
    Runtime::open_from(files, "game.koma.ron".as_ref()).unwrap()
}

#[test]
fn a_model_from_memory_is_in_the_frame() {
    let runtime = open(sample("greeting").replace("builtin:hina", "triangle.gltf"));
    let frame = runtime.frame();
    assert!(
        frame.shot.figures.iter().any(|figure| figure.model.name == "triangle" && figure.model.triangle_count() == 1)
    );
}

#[test]
fn cutscenes_and_live_scenes_play_with_placeholders_for_the_built_in_cast() {
    for name in ["conversation", "festival", "guard", "showcase"] {
        let mut runtime = open(sample(name));
        let errors = runtime.asset_errors();
        assert!(!errors.is_empty(), "{name}");
        assert!(errors.iter().all(|error| error.to_string().contains("\"builtin\" feature")), "{errors:?}");
        let mut placeholders = 0;
        for _ in 0..40 {
            runtime.advance(Duration::from_millis(500));
            runtime.proceed(Some(0));
            runtime.mix(8000, &mut [[0.0; 2]; 80]);
            let frame = runtime.frame();
            assert!(frame.shot.view.eye.is_finite(), "{name}");
            placeholders += frame.shot.figures.iter().filter(|figure| figure.model.name == "placeholder").count();
        }
        assert!(placeholders > 0, "{name}");
    }
}

#[test]
fn a_file_that_needs_a_feature_is_refused_with_its_name() {
    let mut draco = triangle();
    draco["meshes"][0]["primitives"][0]["extensions"] = json!({"KHR_draco_mesh_compression": {"bufferView": 0}});
    let mut meshopt = triangle();
    meshopt["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": {"byteLength": 36}});
    let fbx = include_str!("../../tests/fixtures/flag.fbx");
    for (feature, content) in [("draco", draco.to_string()), ("meshopt", meshopt.to_string()), ("fbx", fbx.into())] {
        let error = parse_model(&files(), content.as_bytes(), "model".as_ref(), &Progress::default()).unwrap_err();
        assert!(error.to_string().contains(&format!("\"{feature}\" feature of koma-core")), "{error}");
    }
}
