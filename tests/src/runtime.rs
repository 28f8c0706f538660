//! A project played by another program.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use koma_authoring::prelude::*;
use koma_core::Runtime;
use koma_core::behavior::Status;

use crate::exports::story;
use crate::trees::behaviors;

fn run(runtime: &mut Runtime, seconds: u32) -> Vec<String> {
    (0..seconds * 60).flat_map(|_| runtime.advance(Duration::from_secs(1) / 60)).collect()
}

#[test]
fn a_game_gets_events_choices_variables_words_and_sound() {
    let (folder, _) = story();
    let mut runtime = Runtime::open(&folder.join("p.koma.ron")).unwrap();
    runtime.language = Some("fr".into());
    assert_eq!((run(&mut runtime, 1), runtime.variable("rang")), (vec!["bell".into()], Some("true")));
    assert_eq!(runtime.frame().captions.lines[0].text, "Deux");
    let mut heard = [[0.0; 2]; 800];
    runtime.mix(8000, &mut heard);
    assert!(heard.iter().any(|sample| sample[0] > 0.1));

    assert!(run(&mut runtime, 9).is_empty() && runtime.is_waiting());
    assert_eq!(runtime.choices(), ["On", "Again"]);
    runtime.proceed(Some(1));
    assert_eq!(run(&mut runtime, 9), ["bell"]);
    runtime.proceed(Some(0));
    run(&mut runtime, 2);
    assert!(runtime.is_over());
    runtime.play("Scene 1").unwrap();
    assert_eq!((runtime.is_over(), runtime.variable("route")), (false, Some("on")));
    assert_eq!(runtime.play("Two").unwrap_err().to_string(), "there is no scene \"Two\"");
}

#[test]
fn a_games_own_node_runs_in_a_tree_that_plays_a_cutscene_with_a_choice() {
    let (_folder, mut project) = story();
    let field = project.add_scene(project.scenes[0].id).unwrap();
    let nodes = r#"<Sequence><PlayCutscene scene="Scene 1"/><GiveGold amount="7"/><EmitEvent event="paid"/><Wait seconds="99"/></Sequence>"#;
    project.behaviors = behaviors(nodes, &[]);
    project.scene_mut(field).unwrap().tree = Some(project.behaviors.trees[0].id);
    let mut runtime = Runtime::new(project);
    let purse = Arc::new(Mutex::new(0.0));
    let shared = Arc::clone(&purse);
    runtime.register("GiveGold", move |call| {
        *shared.lock().unwrap() += call.input("amount").number().unwrap();
        Status::Success
    });
    runtime.play("Scene 2").unwrap();
    assert_eq!((run(&mut runtime, 8), runtime.choices().len()), (vec!["bell".into()], 2));
    runtime.proceed(Some(0));
    assert_eq!((run(&mut runtime, 3), *purse.lock().unwrap()), (vec!["paid".into()], 7.0));
}

#[test]
fn cutscenes_that_a_tree_starts_are_heard_skipped_and_share_the_games_variables() {
    let (_folder, mut project) = story();
    let field = project.add_scene(project.scenes[0].id).unwrap();
    let play = r#"<PlayCutscene scene="Scene 1"/>"#;
    project.behaviors = behaviors(&format!(r#"<Sequence>{play}{play}<Wait seconds="99"/></Sequence>"#), &[]);
    project.scene_mut(field).unwrap().tree = Some(project.behaviors.trees[0].id);
    project.scenes[0].cuts[1].lines[0].text = "{hero} {route}".into();
    let mut plain = Runtime::new(project.clone());
    let mut live = Runtime::new(project);
    live.set_variable("hero", "Aoi");
    live.play("Scene 2").unwrap();
    let loudness = |runtime: &Runtime| {
        let mut heard = [[1.0; 2]; 800];
        runtime.mix(8000, &mut heard);
        heard.iter().map(|sample| sample[0] * sample[0]).sum::<f32>()
    };
    let hear_the_bell = |runtime: &mut Runtime| {
        assert!((0..600).any(|_| runtime.advance(Duration::from_secs(1) / 60) == ["bell"]));
        for _ in 0..30 {
            runtime.advance(Duration::from_secs(1) / 60);
        }
    };
    hear_the_bell(&mut plain);
    // The second starts in the tick that ends the first.
    for words in ["Aoi {route}", "Aoi on"] {
        hear_the_bell(&mut live);
        assert_eq!(live.variable("rang"), Some("true"));
        assert_eq!(live.frame().captions.lines[0].text, words);
        assert!((loudness(&live) / loudness(&plain) - 1.0).abs() < 0.05, "{} {}", loudness(&live), loudness(&plain));
        live.skip();
        run(&mut live, 1);
        assert_eq!(live.choices(), ["On", "Again"]);
        live.proceed(Some(0));
    }
    run(&mut live, 3);
    assert_eq!(loudness(&live), 0.0);
    live.play("Scene 1").unwrap();
    assert_eq!((live.variable("hero"), live.variable("route")), (Some("Aoi"), Some("on")));
}

#[test]
fn the_default_sample_plays_to_its_end() {
    let mut runtime = Runtime::new(koma_authoring::samples::default_sample());
    let mut frames = 0;
    while !runtime.is_over() {
        runtime.advance(Duration::from_millis(250));
        runtime.proceed(Some(0));
        frames += runtime.frame().shot.figures.len().min(1);
    }
    assert_eq!(frames, 56);
}
