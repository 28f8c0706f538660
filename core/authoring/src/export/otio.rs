//! OpenTimelineIO: a clip for each cut, and tracks of voices, sounds and music.

use std::ops::Range;

use koma_core::base::ruby;
use koma_core::document::{Cut, Lane, SoundClip};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::SceneExport;
use crate::export::ProjectVideoName;
use crate::files::AssetPathOnDisk;

const IN_A_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

fn track(name: &str, kind: &str, children: Vec<Value>) -> Value {
    json!({"OTIO_SCHEMA": "Track.1", "name": name, "kind": kind, "children": children})
}

/// A sound, with the scene's frame that its start is counted from.
struct TimedSound {
    origin: i64,
    clip: SoundClip,
}

/// A track that is being filled from the scene's start.
#[derive(Default)]
struct AudioTrack {
    /// The scene's frame on which its last clip ends.
    end: i64,
    children: Vec<Value>,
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
        for (number, (origin, cut)) in (1..).zip(scene.timed_cuts()) {
            let cut = self.player.played(cut.id);
            let name = format!("c{number:03} {}", cut.name);
            let file = format!("{}.mp4", self.project.video_name(scene, Some(number)));
            let length = i64::from(cut.length);
            let line_keys: Vec<_> = cut.lines.iter().map(|line| keys.get(&line.id)).collect();
            let mut clip = self.clip(name.trim(), &file, 0..length, length);
            clip["markers"] = self.markers(cut).into();
            clip["metadata"] = json!({"koma": {"id": cut.id, "notes": cut.notes, "lines": line_keys}});
            clips.push(clip);
            for line in cut.lines.iter().filter(|line| line.start < cut.length) {
                voices.push(TimedSound { origin, clip: line.voice_clip() });
            }
            for sound in cut.sounds.iter().filter(|sound| sound.start < cut.length) {
                sounds.push(TimedSound { origin, clip: sound.clone() });
            }
        }
        let music = scene.music.iter().map(|clip| TimedSound { origin: 0, clip: clip.clone() }).collect();
        let mut tracks = vec![track("Cuts", "Video", clips)];
        for (name, lane, sounds) in
            [("Voices", Lane::Voices, voices), ("Sounds", Lane::SOUNDS, sounds), ("Music", Lane::Music, music)]
        {
            if self.player.plays(lane) {
                tracks.extend(self.audio_tracks(sounds).into_iter().map(|audio| track(name, "Audio", audio.children)));
            }
        }
        let metadata = json!({"id": scene.id, "width": scene.width, "height": scene.height, "credits": self.credits});
        let timeline = json!({
            "OTIO_SCHEMA": "Timeline.1",
            "name": scene.name,
            "global_start_time": self.time(0),
            "metadata": {"koma": metadata},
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

    /// A marker for each line, event and marker that starts before the cut ends.
    fn markers(&self, cut: &Cut) -> Vec<Value> {
        let marker = |name: &str, color: &str, start: i32, length: i32| {
            let start = start.max(0);
            let range = self.range(start.into(), length.min(cut.length - start).into());
            (start < cut.length)
                .then(|| json!({"OTIO_SCHEMA": "Marker.2", "name": name, "color": color, "marked_range": range}))
        };
        let mut markers = Vec::new();
        for line in &cut.lines {
            markers.extend(marker(&ruby::plain(line.text_in(self.language)), "GREEN", line.start, line.length));
        }
        for event in &cut.events {
            markers.extend(marker(&event.name, "RED", event.start, 0));
        }
        for note in &cut.markers {
            markers.extend(marker(&note.name, "YELLOW", note.start, 0));
        }
        markers
    }

    /// A clip that plays some frames of a file.
    fn clip(&self, name: &str, file: &str, frames: Range<i64>, file_length: i64) -> Value {
        let url = utf8_percent_encode(file, IN_A_URL).to_string();
        let available = self.range(0, file_length);
        let media = json!({"OTIO_SCHEMA": "ExternalReference.1", "target_url": url, "available_range": available});
        json!({
            "OTIO_SCHEMA": "Clip.2",
            "name": name,
            "source_range": self.range(frames.start, frames.end - frames.start),
            "media_references": {"DEFAULT_MEDIA": media},
            "active_media_reference_key": "DEFAULT_MEDIA",
        })
    }

    /// Lays sounds on as many tracks as keep them apart. A loop is laid out round by round.
    fn audio_tracks(&self, mut sounds: Vec<TimedSound>) -> Vec<AudioTrack> {
        let scene = self.player.scene();
        let mut tracks: Vec<AudioTrack> = Vec::new();
        sounds.sort_by_key(|sound| sound.origin + i64::from(sound.clip.start));
        for TimedSound { origin, clip } in sounds {
            let Some(path) = &clip.file else { continue };
            let Some(sound) = self.player.library().sound(path) else { continue };
            let start = origin + i64::from(clip.start);
            let file_length = i64::from(scene.rate.frames_in(sound.seconds()).max(1));
            let offset = i64::from(scene.rate.frames_in(clip.offset.into()));
            let file_end = if clip.loops { i64::MAX } else { start + file_length - offset };
            let trimmed_end = if clip.length > 0 { start + i64::from(clip.length) } else { i64::MAX };
            let end = file_end.min(scene.length()).min(trimmed_end);
            let mut cursor = start.max(origin);
            while cursor < end {
                let first = (offset + cursor - start) % file_length;
                let length = (file_length - first).min(end - cursor);
                let index = tracks.iter().position(|track| track.end <= cursor).unwrap_or(tracks.len());
                if index == tracks.len() {
                    tracks.push(AudioTrack::default());
                }
                let track = &mut tracks[index];
                if cursor > track.end {
                    let gap = self.range(0, cursor - track.end);
                    track.children.push(json!({"OTIO_SCHEMA": "Gap.1", "source_range": gap}));
                }
                let file = path.seen_from(self.folder);
                let mut child = self.clip(&path.short_name(), &file, first..first + length, file_length);
                // The format has no standard place for these.
                child["metadata"] =
                    json!({"koma": {"gain": clip.gain, "fade_in": clip.fade_in, "fade_out": clip.fade_out}});
                track.children.push(child);
                cursor += length;
                track.end = cursor;
            }
        }
        tracks
    }
}
