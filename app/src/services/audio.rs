//! Keeps what is heard with what is seen. The playhead leads, and the sound is put back on it when they drift apart.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use koma_core::base::Message;
use koma_core::base::time::Ticks;
use koma_core::sound::Soundtrack;

use super::host::Host;
use super::messages;
use crate::session::Session;
use crate::session::notices::Notice;
use crate::ui::tr;

/// Seconds that are heard of each frame that is scrubbed to.
const SCRUB_SECONDS: f64 = 0.1;
/// Seconds over which any sound is faded as it starts or stops.
const FADE_SECONDS: f64 = 0.005;
/// Seconds that the sound may stray from the playhead, beyond what the device's own buffer explains.
const MAX_DRIFT: f64 = 0.04;

/// How often a lost output is opened again at once. More would be one that fails as soon as it opens.
const MAX_REOPENINGS: u32 = 3;

/// What an audio device plays. Clones share it.
#[derive(Clone, Default)]
pub struct AudioFeed(Arc<Mutex<Cursor>>);

#[derive(Default)]
struct Cursor {
    track: Arc<Soundtrack>,
    /// In the film's seconds: where this run began, where it has been mixed up to, and where it ends.
    from: f64,
    at: f64,
    until: f64,
    /// The run has not reached the device yet, and should make up for the device's delay when it does.
    is_late: bool,
    /// The seconds that the device last asked for, and how long they took to be heard.
    buffer: f64,
    delay: f64,
    failure: Option<Message>,
}

impl AudioFeed {
    fn cursor(&self) -> MutexGuard<'_, Cursor> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fills the next left and right samples, at `rate` a second, which will be heard `delay` seconds from now.
    pub fn fill(&self, rate: u32, delay: f64, out: &mut [[f32; 2]]) {
        let per_second = f64::from(rate);
        let mut cursor = self.cursor();
        if std::mem::take(&mut cursor.is_late) {
            cursor.at += delay;
            cursor.from = cursor.at;
        }
        let track = Arc::clone(&cursor.track);
        let first = (cursor.at * per_second).round() as i64;
        let from = cursor.from;
        let until = cursor.until;
        cursor.at = (first + out.len() as i64) as f64 / per_second;
        cursor.buffer = out.len() as f64 / per_second;
        cursor.delay = delay;
        drop(cursor);
        if first as f64 >= until * per_second {
            return out.fill([0.0; 2]);
        }
        track.mix(first, rate, out);
        for (index, frame) in (first..).zip(out) {
            let now = index as f64 / per_second;
            let level = ((now - from).min(until - now) / FADE_SECONDS).clamp(0.0, 1.0) as f32;
            *frame = frame.map(|sample| sample * level);
        }
    }

    /// Says that the stream has stopped for good, as it does when the system changes its output.
    pub fn fail(&self, cause: Message) {
        self.cursor().failure = Some(cause);
    }
}

#[derive(Clone, Copy, PartialEq)]
struct MixVersion {
    session: u64,
    runs_started: u64,
    /// The version of the story preview's route, while there is one.
    route_version: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Audio {
    feed: AudioFeed,
    /// `None` until there is first something to hear, and then the open device, if there is one.
    device: Option<Option<Box<dyn Any>>>,
    /// The timeline's sound, as of the scene's last compilation in the background.
    timeline: Arc<Soundtrack>,
    /// The state that the feed's track was made from.
    mixed: Option<MixVersion>,
    last_frame: i64,
    was_running: bool,
    /// How often the output has been opened again since playing last began.
    reopenings: u32,
    /// An output has worked at some time, so there may be one again.
    has_had_device: bool,
    has_warned_of_silence: bool,
}

impl Audio {
    pub(super) fn set_timeline(&mut self, sound: Arc<Soundtrack>) {
        self.timeline = sound;
        self.mixed = None;
    }

    pub(crate) fn follow_playhead(&mut self, session: &mut Session, host: &mut dyn Host) {
        let was_scrubbed = std::mem::take(&mut session.transport.is_scrubbed);
        let run = session.play_mode.as_ref().filter(|run| !run.is_paused);
        let cutscene = run.and_then(|run| {
            let (player, _) = run.simulation.cutscene()?;
            Some((player, run.cutscene_preview.as_ref()?))
        });
        let transport = &session.transport;
        let story_preview = session.story_preview.as_ref().or(cutscene.map(|(_, preview)| preview));
        let has_moved = std::mem::replace(&mut self.last_frame, transport.frame) != transport.frame;
        let is_running = transport.speed == 1 || story_preview.is_some();
        // Shuttling is heard as scrubbing is, in snatches at their own pitch.
        let is_scrubbed = (was_scrubbed || transport.speed != 0) && has_moved;
        let version = Some(MixVersion {
            session: session.version(),
            runs_started: session.runs_started(),
            route_version: story_preview.map(|story| story.route_version),
        });
        if (is_running || is_scrubbed) && std::mem::replace(&mut self.mixed, version) != version {
            let open = session.player();
            let player = cutscene.map_or(&*open, |(player, _)| player);
            let track = story_preview.map(|preview| Arc::new(Soundtrack::new(player, &preview.route)));
            self.feed.cursor().track = track.unwrap_or_else(|| Arc::clone(&self.timeline));
        }
        let rate = session.scene().rate;
        let mut cursor = self.feed.cursor();
        let on_frame = rate.seconds(Ticks::from_frames(transport.frame));
        let now = story_preview.map_or(on_frame + transport.between / rate.per_second(), |preview| preview.seconds);
        let has_drifted =
            (cursor.at - cursor.delay - cursor.buffer / 2.0 - now).abs() > MAX_DRIFT + cursor.buffer / 2.0;
        if is_running && (cursor.until < f64::INFINITY || cursor.is_late || has_drifted) {
            cursor.at = now;
            cursor.until = f64::INFINITY;
            cursor.is_late = true;
        } else if !is_running && is_scrubbed {
            cursor.from = on_frame;
            cursor.at = on_frame;
            cursor.until = on_frame + SCRUB_SECONDS;
            cursor.is_late = false;
        } else if !is_running && cursor.until == f64::INFINITY {
            cursor.until = cursor.at + FADE_SECONDS;
        }
        let is_audible = !cursor.track.is_silent();
        let mut failure = cursor.failure.take();
        drop(cursor);
        if is_running && !std::mem::replace(&mut self.was_running, true) {
            self.reopenings = 0;
            self.device.take_if(|device| device.is_none() && self.has_had_device);
        }
        self.was_running = is_running;
        if failure.is_some() && self.reopenings < MAX_REOPENINGS {
            self.reopenings += 1;
            self.device = None;
            failure = None;
        }
        if is_audible && self.device.is_none() {
            let device = match host.open_speaker(self.feed.clone()) {
                Ok(device) => Some(device),
                Err(cause) => {
                    failure = Some(cause);
                    None
                }
            };
            self.has_had_device |= device.is_some();
            self.has_warned_of_silence &= device.is_none();
            self.device = Some(device);
        }
        let Some(cause) = failure else { return };
        self.device = Some(None);
        if !std::mem::replace(&mut self.has_warned_of_silence, true) {
            let text = tr(messages::audio_unavailable(cause));
            session.notify(Notice::warning(tr!("no-audio-device"), text));
        }
    }
}
