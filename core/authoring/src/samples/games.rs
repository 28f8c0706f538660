//! The samples for play mode.

use glam::Vec3;
use koma_core::assets::Library;
use koma_core::document::{
    Actor, AssetPath, BoardKey, Framing, Group, Id, KeyType, Project, Sensor, SensorKind, ShotKind, ShotSize, Tree,
    Value,
};

use crate::direct::{self, CutFraming};
use crate::edit::{BehaviorsTrees, ProjectAssets};
use crate::formats::trees;

const GUARD: &str = r#"<root BTCPP_format="4"><BehaviorTree ID="Guard">
  <ReactiveFallback>
    <!-- Reactive, so that the distance is checked again during an attack. -->
    <ReactiveSequence name="Near">
      <ScriptCondition code="distance(self, player) &lt; 4"/>
      <ReactiveFallback name="Flee or fight">
        <ReactiveSequence name="Run away">
          <ScriptCondition code="hp &lt; 0.5 * max_hp"/>
          <Expression expression="afraid" weight="1"/>
          <Flee from="{player}" distance="8" run="true"/>
        </ReactiveSequence>
        <Sequence name="Attack">
          <Expression expression="angry" weight="1"/>
          <MoveTo target="{player}" within="1.3" run="false"/>
          <ForceSuccess><Hit target="{player}" motion="sword-swing" at="0.6" reach="1.8" key="hp" amount="-10"/></ForceSuccess>
        </Sequence>
      </ReactiveFallback>
    </ReactiveSequence>
    <Sequence name="Idle">
      <LookAt target="{player}"/>
      <Expression expression="neutral" weight="1"/>
      <PlayMotion motion="sword-ready" loop="true"/>
    </Sequence>
  </ReactiveFallback>
</BehaviorTree></root>"#;

const TUTORIAL: &str = r#"<root BTCPP_format="4"><BehaviorTree ID="Tutorial">
  <Sequence>
    <Sequence name="Moving">
      <ShowHint text="Move with W, A, S and D, or click the ground"/>
      <WaitForInput button="Move"/>
    </Sequence>
    <Sequence name="Finding Ren">
      <ShowHint text="Go over to Ren"/>
      <Highlight target="{ren}"/>
      <RetryUntilSuccessful num_attempts="-1"><ScriptCondition code="beside_ren"/></RetryUntilSuccessful>
    </Sequence>
    <Sequence name="Talking">
      <ShowHint text="Press E to talk"/>
      <WaitForInput button="Confirm"/>
      <Highlight target=""/>
      <PlayCutscene scene="Greeting"/>
    </Sequence>
    <EmitEvent event="tutorial_done"/>
    <ShowHint text="That is all there is to it"/>
    <!-- A tree that ends starts again. -->
    <KeepRunningUntilFailure><AlwaysSuccess/></KeepRunningUntilFailure>
  </Sequence>
</BehaviorTree></root>"#;

/// What both games start from.
struct Playground {
    project: Project,
    /// Hina and Ren.
    actors: [Id<Actor>; 2],
    tree: Id<Tree>,
}

/// Hina, who is steered, and Ren, some way off in the town square; and a tree with its keys' types and starting values.
fn playground(xml: &str, keys: Vec<BoardKey>) -> Option<Playground> {
    let mut project = Project::default();
    let [hina, ren] = [("hina", "Hina"), ("ren", "Ren")].map(|(file, name)| cast(&mut project, file, name));
    let hina = hina?;
    let ren = ren?;
    let scene = &mut *project.scenes[0];
    scene.set.set_model(Some(AssetPath::Builtin("town".into())));
    scene.actors[0].is_player = true;
    for (actor, position, turn) in [(hina, Vec3::new(-2.2, 0.0, 2.2), 120.0), (ren, Vec3::new(1.4, 0.0, -1.0), -35.0)] {
        for (name, value) in [("position", position), ("rotation", Vec3::Y * turn)] {
            scene.cuts[0].set_value(&Group::Place(actor).track(name), 0, Value::Vector(value));
        }
    }
    scene.cuts[0].set_framing(&Framing {
        kind: ShotKind::Group,
        size: ShotSize::Full,
        height: 8.0,
        ..Default::default()
    });
    let tree = project.behaviors.import(trees::parse(xml.as_bytes(), "sample".as_ref()).ok()?)?;
    project.behaviors.tree_mut(tree)?.keys = keys;
    Some(Playground { project, actors: [hina, ren], tree })
}

fn key(name: &str, holds: KeyType, initial: &str) -> BoardKey {
    BoardKey { name: name.into(), holds, initial: initial.into(), ..BoardKey::default() }
}

pub(super) fn cast(project: &mut Project, file: &str, name: &str) -> Option<Id<Actor>> {
    let character = project.import_character(&AssetPath::Builtin(file.into()), name);
    direct::add_actor(project, project.scenes[0].id, character, name, &Library::default())
}

pub(super) fn guard() -> Option<Project> {
    let keys = vec![
        key("player", KeyType::Actor, "player"),
        key("hp", KeyType::Number, "100"),
        key("max_hp", KeyType::Number, "100"),
    ];
    let Playground { mut project, actors, tree } = playground(GUARD, keys)?;
    project.scenes[0].actors[1].tree = Some(tree);
    for holder in actors {
        let sword = cast(&mut project, "sword", "Sword")?;
        let cut = &mut project.scenes[0].cuts[0];
        cut.clear(Group::Place(sword));
        cut.set_value(&Group::Attachment(sword).track("holder"), 0, Value::Actor(Some(holder)));
    }
    Some(project)
}

pub(super) fn tutorial() -> Option<Project> {
    let keys = vec![
        key("player", KeyType::Actor, "player"),
        key("ren", KeyType::Actor, "Ren"),
        key("beside_ren", KeyType::Flag, ""),
    ];
    let Playground { mut project, tree, .. } = playground(TUTORIAL, keys)?;
    let zone = Sensor {
        kind: SensorKind::Zone,
        key: "beside_ren".into(),
        center: Vec3::new(1.4, 0.0, -1.0),
        reach: 1.6,
        ..Sensor::default()
    };
    project.behaviors.tree_mut(tree)?.sensors.push(zone);
    project.scenes[0].tree = Some(tree);
    let mut greeting = super::sample("greeting")?.scenes.remove(0);
    greeting.name = "Greeting".into();
    greeting.set = project.scenes[0].set.clone();
    for (actor, character) in greeting.actors.iter_mut().zip(&project.characters) {
        actor.character = Some(character.id);
    }
    project.scenes.push(greeting);
    Some(project)
}
