//! Ticks 1,000 instances of a selector over 16 sequences, whose comparisons all fail, and a last action.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use bonsai_bt::{Action, BT, Event, Select, Sequence, UpdateArgs};
use koma_authoring::formats::trees;
use koma_core::behavior::{Call, Instance, Program, Status, World};
use koma_core::expression::Datum;

use crate::measuring::side_by_side;

const INSTANCES: usize = 1000;
const BRANCHES: usize = 16;
const ROUNDS: usize = 301;

struct Game {
    actions_run: usize,
}

impl World for Game {
    fn act(&mut self, _: &mut Call) -> Status {
        self.actions_run += 1;
        Status::Success
    }
}

#[derive(Clone)]
enum Leaf {
    Less(&'static str, &'static str),
    Act,
}

pub(crate) fn run() -> Result<()> {
    let name = |stem: &str, index: usize| -> &'static str { format!("{stem}{index}").leak() };
    let pairs: Vec<[&str; 2]> = (0..BRANCHES).map(|index| [name("level", index), name("limit", index)]).collect();
    let board: HashMap<&str, f64> = pairs.iter().flat_map(|&[level, limit]| [(level, 2.0), (limit, 1.0)]).collect();

    let branch = |[a, b]: &[&str; 2]| format!(r#"<Sequence><ScriptCondition code="{a} &lt; {b}"/><Act/></Sequence>"#);
    let branches: String = pairs.iter().map(branch).collect();
    let xml = format!("<root><BehaviorTree><Fallback>{branches}<Act/></Fallback></BehaviorTree></root>");
    let behaviors = trees::parse(xml.as_bytes(), "selector.xml".as_ref())?;
    let mut instance = Instance::new(&Program::compile(&behaviors, behaviors.trees[0].id), 0);
    ensure!(board.iter().all(|(key, value)| instance.set(key, Datum::Number(*value))), "the tree lacks a key");
    let mut instances = vec![instance; INSTANCES];
    let mut game = Game { actions_run: 0 };
    let mut by_koma = || {
        for instance in &mut instances {
            black_box(instance.tick(Duration::ZERO, &mut game));
        }
    };

    let branches = pairs.iter().map(|&[a, b]| Sequence(vec![Action(Leaf::Less(a, b)), Action(Leaf::Act)]));
    let mut peers = vec![BT::new(Select(branches.chain([Action(Leaf::Act)]).collect()), board); INSTANCES];
    let event: Event = UpdateArgs { dt: 0.0 }.into();
    let mut acts: usize = 0;
    let mut by_bonsai = || {
        for peer in &mut peers {
            black_box(peer.tick(&event, &mut |call, board| {
                acts += usize::from(matches!(call.action, Leaf::Act));
                let fails = matches!(call.action, Leaf::Less(a, b) if board[a] >= board[b]);
                (if fails { bonsai_bt::Failure } else { bonsai_bt::Success }, call.dt)
            }));
            // Koma's trees start again by themselves.
            peer.reset_bt();
        }
    };
    let [peer, koma] = side_by_side(ROUNDS, [&mut by_bonsai, &mut by_koma]).map(|time| time / INSTANCES as u32);
    ensure!([acts, game.actions_run] == [ROUNDS * INSTANCES; 2], "each tick should run one action");
    println!("A tick: bonsai-bt {peer:.2?}, Koma {koma:.2?}; {:.1} times faster", peer.div_duration_f64(koma));
    Ok(())
}
