use koma_authoring::prelude::*;
use koma_core::document::KeyType::{Actor, Number};
use koma_core::document::{Declared, Port, Project, SensorKind};
use koma_core::expression::Datum;

use super::{behaviors, instance, key, tick};

#[test]
fn a_renamed_key_is_renamed_in_every_use_and_nowhere_else() {
    let nodes = r#"<Sequence _while="hp &gt; max_hp"><Script code="hp -= 1; max_hp := hp"/><Say text="hp" seconds="{hp}"/>
        <ScriptCondition code="'hp' == 'hp'"/><SubTree ID="Sub" life="{hp}"/><MoveTo target="foe"/></Sequence>
        </BehaviorTree><BehaviorTree ID="Sub"><Wait seconds="{@hp}"/>"#;
    let mut project = Project {
        behaviors: behaviors(nodes, &[("hp", Number, ""), ("max_hp", Number, ""), ("foe", Actor, "")]),
        ..Project::default()
    };
    let tree = &mut project.behaviors.trees[0];
    tree.add_sensor(SensorKind::Range);
    tree.sensors[0].watches = "foe".into();
    let id = tree.id;
    let hp = tree.keys[0].id;
    let foe = tree.keys[2].id;
    assert!(["max_hp", "two words", "", "self"].iter().all(|name| project.rename_key(id, hp, name).is_err()));
    assert_eq!([project.rename_key(id, hp, "体力"), project.rename_key(id, foe, "enemy")], [Ok(()), Ok(())]);
    let all = project.behaviors.trees.iter().flat_map(|tree| &tree.nodes).flat_map(|node| &node.attributes);
    let texts: Vec<&str> = all.map(|(_, text)| text.as_str()).collect();
    let expected = [
        "体力 > max_hp",
        "体力 -= 1; max_hp := 体力",
        "hp",
        "{体力}",
        "'hp' == 'hp'",
        "Sub",
        "{体力}",
        "enemy",
        "{@体力}",
    ];
    assert_eq!(texts, expected);
    assert_eq!((&*project.behaviors.trees[0].sensors[0].watches, &*project.scenes[0].controls.key), ("enemy", "体力"));
}

#[test]
fn an_extracted_subtree_does_what_the_branch_did() {
    let nodes = r#"<Sequence><A/><Sequence name="Heal"><Script code="hp += step"/><B/></Sequence><C/></Sequence>"#;
    let mut all = behaviors(nodes, &[("hp", Number, "1"), ("step", Number, "5"), ("unused", Number, "")]);
    let tree = all.trees[0].id;
    let branch = all.trees[0].nodes[2].id;
    all.extract(tree, branch).unwrap();
    all.rename_tree(all.trees[1].id, "Mend").unwrap();
    assert_eq!((all.trees[0].nodes.len(), all.trees[1].nodes.len(), all.trees[1].keys.len()), (4, 3, 2));
    let mut run = instance(&all);
    assert_eq!((tick(&mut run, 0.0, &[]).1, run.get("hp")), ("A B C".into(), Some(&Datum::Number(6.0))));
}

#[test]
fn a_node_cannot_go_under_itself_and_a_paste_brings_its_keys() {
    let mut all = behaviors(r#"<Sequence><Inverter><Wait seconds="{time}"/></Inverter></Sequence>"#, &[]);
    all.trees[0].keys.push(key("time", Number, "2"));
    let before = all.clone();
    let [root, inverter, _] = [0, 1, 2].map(|index| all.trees[0].nodes[index].id);
    assert!(all.trees[0].attach(root, inverter, None).is_none() && all == before);
    let copied = all.copy_branches(all.trees[0].id, &[inverter]).unwrap();
    let other = all.add_tree("Main");
    let other = all.tree_mut(other).unwrap();
    let pasted = other.paste(&copied, other.root, None);
    assert_eq!((&*other.name, other.branches(&pasted).len(), &*other.key("time").unwrap().initial), ("Main 2", 2, "2"));
}

#[test]
fn a_declared_kind_and_its_ports_are_renamed_with_their_uses() {
    let mut all = behaviors(r#"<Open door="{=}"/>"#, &[]);
    let port = Port { name: "door".into(), ..Port::default() };
    let declared = Declared { name: "Open".into(), ports: vec![port], ..Declared::default() };
    let id = declared.id;

    all.declared.push(declared.into());
    assert!(all.rename_declared(id, "Wait").or(all.rename_port(id, 0, "a b")).is_none());
    all.rename_declared(id, "Unlock").and(all.rename_port(id, 0, "gate")).unwrap();
    let node = &all.trees[0].nodes[0];
    assert_eq!((&*node.kind, &node.attributes[..]), ("Unlock", &[("gate".into(), "{door}".into())][..]));
}
