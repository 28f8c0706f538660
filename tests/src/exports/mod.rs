//! Exports for games, editing suites, printers and other people.

mod baked;
mod files;
mod staged;
mod texts;

use koma_authoring::project;
use koma_core::document::{AssetPath, Destination, Event, Project, SoundClip};

use crate::directing::answer;
use crate::scripts::directed;
use crate::scripts::lines::voice;
use crate::support::Folder;

/// A project that is saved as `p.koma.ron`: five cuts, with a voice, a translation, an event, a choice and looping
/// music.
pub(crate) fn story() -> (Folder, Project) {
    let folder = Folder::new();
    let mut project = directed("Hina: =1+1\nRen (angry): <b>& --> {x} &amp;\nHina: ｜蛙《かえる》");
    let scene = &mut *project.scenes[0];
    let mut event = Event::default();
    let mut music = SoundClip::default();
    scene.width = 160;
    scene.height = 90;
    for (cut, length) in scene.cuts.iter_mut().zip([6, 36, 60, 48, 6]) {
        cut.length = length;
    }
    event.name = "bell".into();
    event.start = 2;
    event.variable = "rang".into();
    music.file = Some(AssetPath::File(folder.write("sound/theme.wav", voice(4.0))));
    music.loops = true;
    let first = scene.cuts[1].id;
    scene.cuts[1].events.push(event);
    scene.cuts[1].lines[0].voice = Some(AssetPath::File(folder.write("sound/声 1.wav", voice(1.0))));
    scene.cuts[1].lines[0].translations.insert("fr".into(), "Deux".into());
    scene.cuts[3].lines[0].choices =
        vec![answer("On", Destination::Onward, "route", "on"), answer("Again", Destination::Cut(first), "", "")];
    scene.cuts[4].condition = "route != off".into();
    scene.music.push(music);
    project::save(&project, &folder.join("p.koma.ron")).unwrap();
    (folder, project)
}

fn exported(folder: &Folder, name_and_flags: &str) -> String {
    folder.koma(&format!("export @p.koma.ron -o @{name_and_flags}")).ok();
    std::fs::read_to_string(folder.join(name_and_flags.split(' ').next().unwrap())).unwrap()
}
