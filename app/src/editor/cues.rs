//! Adds sounds, titles, events and markers at the playhead.

use koma_core::document::{Cut, Event, Fields, Item, Marker, Overlay, SoundClip, Value};

use super::Editor;
use crate::ui::{fill, texts};

impl Editor {
    /// `add` is given the cut and the frame at the playhead, and returns the new item.
    fn add_here(&mut self, label: &'static str, add: impl FnOnce(&mut Cut, i32) -> Item) {
        let (cut, frame) = self.session.here();
        let item = self.session.edit_scene(label, None, |scene| Some(add(scene.cut_mut(cut)?, frame)));
        self.welcoming = false;
        self.session.select(item);
    }

    pub(super) fn add_sound(&mut self, file: Value) {
        self.add_here("Add sound", |cut, frame| {
            let mut clip = SoundClip::default();
            clip.set("file", file);
            clip.start = frame;
            let item = Item::Sound(cut.id, clip.id);
            cut.sounds.push(clip);
            item
        });
    }

    /// It lies under the voices, and fades at its end.
    pub(super) fn add_music(&mut self, file: Value) {
        const UNDER_VOICES: f32 = -12.0;
        let (mut clip, scene) = (SoundClip::default(), self.session.scene());
        clip.set("file", file);
        clip.start = self.session.playhead().try_into().unwrap_or(0);
        (clip.gain, clip.fade_out) = (UNDER_VOICES, scene.rate.frames_in(1.0));
        let item = Item::Music(clip.id);
        self.session.edit_scene("Add music", None, |scene| {
            scene.music.push(clip);
            Some(())
        });
        self.welcoming = false;
        self.session.select([item]);
    }

    /// With no picture it is a title, which is typed next. The playhead moves on to where it has faded in.
    pub(super) fn add_overlay(&mut self, picture: Value) {
        let (mut overlay, is_title) = (Overlay::default(), picture == Value::File(None));
        overlay.set("picture", picture);
        (overlay.length, overlay.size) = (self.session.scene().rate.frames_in(2.5), if is_title { 1.0 } else { 0.5 });
        let mut shown = 0;
        self.add_here(if is_title { "Add title" } else { "Add picture" }, |cut, frame| {
            // It ends with its cut, unless that would leave no time to read it.
            overlay.length = Some(cut.length - frame)
                .filter(|left| (overlay.length / 2..overlay.length).contains(left))
                .unwrap_or(overlay.length);
            (overlay.start, shown) = (frame, overlay.fade_in.min(cut.length - 1 - frame));
            let item = Item::Overlay(cut.id, overlay.id);
            cut.overlays.push(overlay);
            item
        });
        self.step_to(self.session.playhead() + i64::from(shown));
        if is_title {
            texts::focus_next_paragraph(&self.context);
        }
    }

    pub(super) fn add_event(&mut self) {
        let mut event = Event::default();
        self.add_here("Add event", |cut, frame| {
            event.start = frame;
            let item = Item::Event(cut.id, event.id);
            cut.events.push(event);
            item
        });
        texts::focus_next_text(&self.context);
    }

    pub(super) fn add_marker(&mut self) {
        let (mut marker, count) =
            (Marker::default(), self.session.scene().cuts.iter().map(|cut| cut.markers.len()).sum::<usize>());
        marker.name = fill("Marker {0}", &[&(count + 1)]);
        self.add_here("Add marker", |cut, frame| {
            marker.start = frame;
            let item = Item::Marker(cut.id, marker.id);
            cut.markers.push(marker);
            item
        });
    }
}
