//! OpenTimelineIO: a clip for each cut, and tracks of voices, sounds and music.

use koma_core::base::ruby;
use koma_core::document::{Lane, SoundClip};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::SceneExport;
use crate::export::ProjectVideoName;
use crate::files::AssetPathOnDisk;

const IN_A_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

fn track(name: &str, kind: &str, children: Vec<Value>) -> Value {
    json!({"OTIO_SCHEMA": "Track.1", "name": name, "kind": kind, "children": children})
}

impl SceneExport<'_> {
    /// The scene as an OpenTimelineIO file. Its video clips name the MP4 files that rendering each cut into the same
    /// folder gives.
    pub fn otio(&self) -> String {
        let scene = self.player.scene();
        let keys = self.line_keys();
        let mut clips = Vec::new();
        let mut voices = Vec::new();
        let mut sounds = Vec::new();
        for (number, (start, cut)) in (1..).zip(scene.timed_cuts()) {
            let cut = self.player.played(cut.id);
            let marker = |name: String, color: &str, from: i32, length: i32| {
                let range = self.range(from.max(0).into(), length.min(cut.length - from.max(0)).into());
                (from < cut.length)
                    .then(|| json!({"OTIO_SCHEMA": "Marker.2", "name": name, "color": color, "marked_range": range}))
            };
            let lines = cut
                .lines
                .iter()
                .map(|line| marker(ruby::plain(line.text_in(self.language)), "GREEN", line.start, line.length));
            let markers = (lines
                .chain(cut.events.iter().map(|event| marker(event.name.clone(), "RED", event.start, 0))))
            .chain(cut.markers.iter().map(|mark| marker(mark.name.clone(), "YELLOW", mark.start, 0)));
            let file = format!("{}.mp4", self.project.video_name(scene, Some(number)));
            let mut clip = self.clip(
                format!("c{number:03} {}", cut.name).trim(),
                &file,
                [0, cut.length.into()],
                cut.length.into(),
            );
            clip["markers"] = markers.flatten().collect();
            let lines: Vec<_> = cut.lines.iter().map(|line| keys.get(&line.id)).collect();
            clip["metadata"] = json!({"koma": {"id": cut.id, "notes": cut.notes, "lines": lines}});
            clips.push(clip);
            voices
                .extend(cut.lines.iter().filter(|line| line.start < cut.length).map(|line| (start, line.voice_clip())));
            sounds.extend(cut.sounds.iter().filter(|clip| clip.start < cut.length).map(|clip| (start, clip.clone())));
        }
        let mut tracks = vec![track("Cuts", "Video", clips)];
        let music = scene.music.iter().map(|clip| (0, clip.clone())).collect();
        for (name, lane, clips) in
            [("Voices", Lane::Voices, voices), ("Sounds", Lane::SOUNDS, sounds), ("Music", Lane::Music, music)]
        {
            tracks.extend(
                self.lanes(clips)
                    .into_iter()
                    .filter(|_| self.player.plays(lane))
                    .map(|clips| track(name, "Audio", clips)),
            );
        }
        let timeline = json!({
            "OTIO_SCHEMA": "Timeline.1",
            "name": scene.name,
            "global_start_time": self.time(0),
            "metadata": {"koma": {"id": scene.id, "width": scene.width, "height": scene.height, "credits": self.credits}},
            "tracks": {"OTIO_SCHEMA": "Stack.1", "children": tracks},
        });
        format!("{timeline:#}\n")
    }

    fn time(&self, frames: i64) -> Value {
        json!({"OTIO_SCHEMA": "RationalTime.1", "rate": self.player.scene().rate.per_second(), "value": frames as f64})
    }

    fn range(&self, start: i64, length: i64) -> Value {
        json!({"OTIO_SCHEMA": "TimeRange.1", "start_time": self.time(start), "duration": self.time(length)})
    }

    /// The part from `start` of a file that is `whole` frames long.
    fn clip(&self, name: &str, file: &str, [start, length]: [i64; 2], whole: i64) -> Value {
        let url = utf8_percent_encode(file, IN_A_URL).to_string();
        let media =
            json!({"OTIO_SCHEMA": "ExternalReference.1", "target_url": url, "available_range": self.range(0, whole)});
        json!({
            "OTIO_SCHEMA": "Clip.2",
            "name": name,
            "source_range": self.range(start, length),
            "media_references": {"DEFAULT_MEDIA": media},
            "active_media_reference_key": "DEFAULT_MEDIA",
        })
    }

    /// Clips, each with the frame that its start is counted from, on as many tracks as keep them apart. A loop is laid
    /// out round by round.
    fn lanes(&self, mut clips: Vec<(i64, SoundClip)>) -> Vec<Vec<Value>> {
        let scene = self.player.scene();
        let mut lanes: Vec<(i64, Vec<Value>)> = Vec::new();
        clips.sort_by_key(|(origin, clip)| origin + i64::from(clip.start));
        for (origin, clip) in clips {
            let Some((path, sound)) =
                clip.file.as_ref().and_then(|path| Some((path, self.player.library().sound(path)?)))
            else {
                continue;
            };
            let start = origin + i64::from(clip.start);
            let whole = i64::from(scene.rate.frames_in(sound.seconds()).max(1));
            let skip = i64::from(scene.rate.frames_in(clip.offset.into()));
            let natural = if clip.loops { i64::MAX } else { start + whole - skip };
            let trimmed = if clip.length > 0 { start + i64::from(clip.length) } else { i64::MAX };
            let end = natural.min(scene.length()).min(trimmed);
            let mut at = start.max(origin);
            while at < end {
                let from = (skip + at - start) % whole;
                let length = (whole - from).min(end - at);
                let index = lanes.iter().position(|(filled, _)| *filled <= at).unwrap_or(lanes.len());
                lanes.resize(lanes.len().max(index + 1), (0, Vec::new()));
                let (filled, children) = &mut lanes[index];
                if at > *filled {
                    children.push(json!({"OTIO_SCHEMA": "Gap.1", "source_range": self.range(0, at - *filled)}));
                }
                let mut laid = self.clip(&path.short_name(), &path.seen_from(self.folder), [from, length], whole);
                // The format has no standard place for these.
                laid["metadata"] =
                    json!({"koma": {"gain": clip.gain, "fade_in": clip.fade_in, "fade_out": clip.fade_out}});
                children.push(laid);
                at += length;
                *filled = at;
            }
        }
        lanes.into_iter().map(|(_, children)| children).collect()
    }
}
