//! The library. Each clip is a pose for every key.

mod blows;
mod falling;
mod gaits;
mod gestures;
mod reactions;
mod sitting;
mod standing;
mod struck;
mod sword;
mod talking;
mod turning;

use crate::pose::Pose;
use crate::skeleton::{LEFT, RIGHT};

pub(crate) fn all() -> Vec<(&'static str, Vec<Pose>)> {
    vec![
        ("idle", standing::idle()),
        ("arms-crossed", standing::arms_crossed()),
        ("hand-on-hip", standing::hand_on_hip()),
        ("think", standing::think()),
        ("laugh", standing::laugh()),
        ("talk", talking::talk()),
        ("explain", talking::explain()),
        ("insist", talking::insist()),
        ("walk", gaits::walk()),
        ("run", gaits::run()),
        ("walk-left", gaits::side_step(LEFT)),
        ("walk-right", gaits::side_step(RIGHT)),
        ("turn-left", turning::turn(LEFT)),
        ("turn-right", turning::turn(RIGHT)),
        ("nod", gestures::nod()),
        ("shake-head", gestures::shake_head()),
        ("bow", gestures::bow()),
        ("wave", gestures::wave_hello()),
        ("point", gestures::point()),
        ("shrug", gestures::shrug()),
        ("startled", reactions::startled()),
        ("cheer", reactions::cheer()),
        ("hit", reactions::hit()),
        ("punch", blows::punch()),
        ("slap", blows::slap()),
        ("kick", blows::kick()),
        ("block", struck::block()),
        ("hit-face", struck::hit_face()),
        ("hit-body", struck::hit_body()),
        ("fall", falling::fall()),
        ("get-up", falling::get_up()),
        ("sit", sitting::sit()),
        ("sit-down", sitting::sit_down()),
        ("stand-up", sitting::stand_up()),
        ("sword-ready", sword::ready()),
        ("sword-swing", sword::swing()),
        ("slash", sword::slash()),
    ]
}
