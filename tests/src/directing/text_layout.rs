//! Ruby, line breaking, the typewriter and the layout of dialogue.

use koma_core::assets::Library;
use koma_core::audio::Speech;
use koma_core::base::ruby;
use koma_core::base::time::FrameRate;
use koma_core::document::{Destination, DialogueStyle};
use koma_core::text::Typesetter;

use super::{answer, empty_cuts, say};
use crate::support::{cjk_fonts, frame_at, player};

#[test]
fn ruby_is_taken_out_of_the_text_and_read_in_its_place() {
    for (text, plain, spoken) in [
        ("｜漢字《かんじ》です", "漢字です", "かんじです"),
        ("この漢字《かんじ》と|a b《c》", "この漢字とa b", "このかんじとc"),
        ("｜本当《・・》だ", "本当だ", "本当だ"),
        ("あ《い》と漢｜《う》", "あ《い》と漢《う》", "あ《い》と漢《う》"),
        ("漢《あいたまま | 》《", "漢《", "あいたまま | 《"),
        ("a | b 漢《", "a | b 漢《", "a | b 漢《"),
    ] {
        assert_eq!((ruby::plain(text).as_str(), ruby::spoken(text).as_str()), (plain, spoken));
    }
    let mut project = empty_cuts(&[48]);
    let line = say(&mut project, 0, 0..48, "｜青《あお》い家《いえ》");
    assert_eq!(Library::default().speech_of(line, None, FrameRate::FILM).0, Speech::of_text("あおいいえ", 2.0));
}

#[test]
fn japanese_is_broken_by_its_own_rules_at_any_width() {
    let Some(()) = cjk_fonts() else { return };
    let mut typesetter = Typesetter::default();
    let text = "ちょっと待って、「｜魔法使い《ウィザード》」のコーヒーカップ（特注）がっ……ない！？本当だ。";
    for letters in 7..24 {
        let rows = typesetter.rows(text, None, letters as f32 + 0.1);
        assert_eq!(rows.concat(), ruby::plain(text));
        assert!(
            rows.iter().all(|row| row.chars().count() <= letters) && rows.iter().any(|row| row.contains("魔法使い")),
            "{rows:?}"
        );
        assert!(
            rows.iter().all(|row| !row.starts_with(['、', '。', '」', '）', 'っ', 'ょ', 'ッ', 'ー', '！', '？', '…'])
                && !row.ends_with(['「', '（'])),
            "{rows:?}"
        );
    }
}

#[test]
fn a_typewriter_only_adds_letters_and_finishes_within_the_line() {
    let mut project = empty_cuts(&[48]);
    project.subtitles.typewriter = 6.0;
    project.subtitles.style = DialogueStyle::Box;
    say(&mut project, 0, 0..48, "One two three four five six seven eight nine ten");
    let player = player(&project);
    let mut typesetter = Typesetter::default();
    let lit = [0, 10, 20, 39, 47].map(|frame| {
        let image = typesetter.captions(&frame_at(&player, frame).captions, [360, 640]).remove(0).image;
        image
            .pixels
            .chunks(4)
            .enumerate()
            .filter(|(_, pixel)| *pixel == [255; 4])
            .map(|(index, _)| index)
            .collect::<std::collections::BTreeSet<_>>()
    });
    assert!(lit.windows(2).all(|pair| pair[0].is_subset(&pair[1])), "the text moved");
    assert!(lit[..4].is_sorted_by(|a, b| a.len() < b.len()) && lit[3] == lit[4]);
}

#[test]
fn ruby_stands_over_its_word() {
    let Some(()) = cjk_fonts() else { return };
    let lit = |text: &str| {
        let mut project = empty_cuts(&[48]);
        say(&mut project, 0, 0..48, text);
        let piece = Typesetter::default().captions(&frame_at(&player(&project), 0).captions, [1280, 720]).remove(0);
        let places = piece.image.pixels.chunks(4).enumerate().filter(|(_, pixel)| pixel[0] > 200 && pixel[3] > 200);
        places.map(|(index, _)| (index as i32 % 1280, piece.corner[1] + index as i32 / 1280)).collect::<Vec<_>>()
    };
    let top = lit("あいうえ漢字").iter().map(|&(_, y)| y).min().unwrap();
    let above: Vec<i32> = lit("あいうえ漢字《かんじ》").iter().filter(|(_, y)| *y < top - 1).map(|&(x, _)| x).collect();
    // Six letters of 36 pixels in the middle, of which these are the last two.
    assert!(above.len() > 50 && above.iter().all(|x| (676..748).contains(x)), "{above:?}");
}

#[test]
fn the_box_and_its_choices_fit_any_picture_without_touching() {
    let mut project = empty_cuts(&[48]);
    project.subtitles.style = DialogueStyle::Box;
    say(&mut project, 0, 0..48, "A line that is long enough to need more than one row in any picture at all.")
        .choices = vec![
        answer(
            "An answer that is far too long for its button, whatever the shape of the picture",
            Destination::Onward,
            "",
            ""
        );
        6
    ];
    let captions = frame_at(&player(&project), 47).captions;
    for size in [[1280, 720], [720, 1280], [1680, 720], [16, 16]] {
        let pieces = Typesetter::default().captions(&captions, size);
        let ends: Vec<[u32; 2]> = pieces
            .iter()
            .map(|piece| [piece.corner[0] as u32 + piece.image.width, piece.corner[1] as u32 + piece.image.height])
            .collect();
        assert!(ends.iter().all(|end| end[0] <= size[0] && end[1] <= size[1]));
        assert!(size[0] == 16 || ends[1][1] <= pieces[0].corner[1] as u32 + 16, "{size:?}");
    }
}
