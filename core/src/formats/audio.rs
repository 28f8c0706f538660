//! WAV, Ogg Vorbis, MP3 and FLAC, through Symphonia.

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::{ParseError, ParseResult, messages};
use crate::audio::Sound;
use crate::base::Progress;

/// Seconds. A longer file would take gigabytes to hold.
const LONGEST: usize = 1800;
/// Samples a second.
const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;

/// Stereo stays so, and any other channels are mixed to one. A file that is cut short gives what it has.
pub(super) fn decode(bytes: Vec<u8>, progress: &Progress) -> ParseResult<Sound> {
    let unreadable = |error: Error| match error {
        Error::Unsupported(_) => ParseError::new(messages::sound_unsupported()),
        other => ParseError::new(messages::sound_damaged(&other.to_string())),
    };
    let stream = MediaSourceStream::new(Box::new(std::io::Cursor::new(bytes)), Default::default());
    let mut format = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(unreadable)?;
    let track = format
        .default_track(TrackType::Audio)
        .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?.clone())));
    let (id, parameters) = track.ok_or_else(|| ParseError::new(messages::sound_empty()))?;
    let rate = parameters
        .sample_rate
        .filter(|rate| RATES.contains(rate))
        .ok_or_else(|| ParseError::new(messages::sound_bad_rate()))?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(&parameters, &Default::default()).map_err(unreadable)?;
    let mut samples = Vec::new();
    let mut block = Vec::<f32>::new();
    let mut failure = None;
    let mut kept_channels = None;
    let whole = |sample: f32| (sample * 32768.0).round() as i16;
    while let Some(packet) = format.next_packet().ok().flatten().filter(|_| !progress.is_cancelled()) {
        match (packet.track_id == id).then(|| decoder.decode(&packet)) {
            Some(Ok(decoded)) => {
                block.resize(decoded.samples_interleaved(), 0.0);
                decoded.copy_to_slice_interleaved(&mut block);
                let channels = decoded.spec().channels().count().max(1);
                let is_stereo = *kept_channels.get_or_insert(if channels == 2 { 2 } else { 1 }) == 2;
                for frame in block.chunks(channels) {
                    if is_stereo {
                        samples.extend([frame[0], frame[frame.len().min(2) - 1]].map(whole));
                    } else {
                        samples.push(whole(frame.iter().sum::<f32>() / frame.len() as f32));
                    }
                }
            }
            Some(Err(error)) => failure = Some(error),
            None => {}
        }
        if samples.len() > LONGEST * rate as usize * kept_channels.unwrap_or(1) {
            return Err(ParseError::new(messages::sound_too_long(LONGEST / 60)));
        }
    }
    progress.advance_to(0.5);
    match failure.filter(|_| samples.is_empty()) {
        Some(error) => Err(unreadable(error)),
        None => Ok(Sound::new(samples, kept_channels.unwrap_or(1), rate)),
    }
}
