//! Key frames of every sample, each chosen to show something that the others do not.

use koma_authoring::{project, samples};
use koma_core::assets::Library;
use koma_core::document::DialogueStyle;
use koma_core::play::Player;

use super::gallery::Gallery;
use super::{repeatable_sample, to_rgba};
use crate::support::{Folder, adapter, cjk_fonts, interface_fonts};

const SIZE: [u32; 2] = [384, 216];

struct KeyFrame {
    sample: &'static str,
    name: &'static str,
    /// Counted from zero.
    cut: usize,
    /// From the cut's start.
    frame: i64,
    variation: Variation,
}

#[derive(Clone, Copy, PartialEq)]
enum Variation {
    Plain,
    Japanese,
    DialogueBox,
    Transparent,
}

const fn key(sample: &'static str, name: &'static str, cut: usize, frame: i64, variation: Variation) -> KeyFrame {
    KeyFrame { sample, name, cut, frame, variation }
}

const KEY_FRAMES: &[KeyFrame] = {
    use Variation::{DialogueBox, Japanese, Plain, Transparent};
    &[
        key("conversation", "wide", 0, 30, Plain),
        key("conversation", "over-the-shoulder-with-ruby", 1, 40, Japanese),
        key("conversation", "close-up", 3, 30, Plain),
        key("showcase", "title", 0, 40, Plain),
        key("showcase", "dialogue-box", 1, 50, DialogueBox),
        key("showcase", "dissolve", 4, 7, Plain),
        key("showcase", "flashback", 4, 60, Plain),
        key("showcase", "fireball", 6, 24, Plain),
        key("showcase", "petrified", 9, 70, Plain),
        key("showcase", "melt", 14, 56, Plain),
        key("showcase", "fade", 15, 12, Plain),
        key("showcase", "fireworks", 18, 110, Plain),
        key("showcase", "transparent-dissolve", 4, 7, Transparent),
        key("showcase", "transparent-fireball", 6, 24, Transparent),
        key("greeting", "wide", 0, 24, Plain),
        key("greeting", "close-up", 1, 24, Plain),
        key("greeting", "transparent", 2, 24, Transparent),
        key("festival", "crowd", 0, 40, Plain),
        key("festival", "aura", 1, 40, Plain),
        key("festival", "slash", 3, 19, Plain),
        key("festival", "stand", 4, 30, Plain),
        key("festival", "transparent-aura", 1, 40, Transparent),
        key("guard", "opening", 0, 12, Plain),
        key("tutorial", "opening", 0, 12, Plain),
        key("empty", "stage", 0, 0, Plain),
    ]
};

#[test]
fn the_samples_key_frames_look_as_they_did() {
    let (Some(adapter), Some(()), Some(())) = (adapter(), cjk_fonts(), interface_fonts()) else { return };
    let mut gallery = Gallery::open("samples");
    let folder = Folder::new();
    for &sample in samples::NAMES {
        let project = project::load(&repeatable_sample(&folder, sample)).unwrap();
        let library = Library::load(&project);
        let keys: Vec<&KeyFrame> = KEY_FRAMES.iter().filter(|key| key.sample == sample).collect();
        assert!(!keys.is_empty(), "the sample {sample} has no key frame");
        for key in keys {
            let mut project = project.clone();
            if key.variation == Variation::DialogueBox {
                project.subtitles.style = DialogueStyle::Box;
            }
            let player = Player::new(&project, &project.scenes[0], &library);
            let language = (key.variation == Variation::Japanese).then(|| "ja".into());
            let moment = player.moment_at(player.frames_of(key.cut).start + key.frame).in_language(language);
            let frame = player.frame(&moment);
            let picture = match key.variation {
                Variation::Transparent => adapter.draw(&frame.without_set(), SIZE),
                _ => adapter.draw(&frame, SIZE),
            };
            gallery.check(&format!("{sample}-{}", key.name), &to_rgba(picture));
        }
    }
    gallery.finish();
}
