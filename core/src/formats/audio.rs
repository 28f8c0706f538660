//! WAV, Ogg Vorbis, MP3 and FLAC, through Symphonia.

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::{Fault, Parsed};
use crate::Progress;

/// Seconds. A longer file is no line of dialogue, and would take gigabytes to hold.
const LONGEST: usize = 1800;
/// Samples a second.
const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;

/// One channel, mixed from all, and its samples a second. A file that is cut short gives what it has.
pub(super) fn decode(bytes: Vec<u8>, progress: &Progress) -> Parsed<(Vec<f32>, u32)> {
    let unreadable = |error: Error| match error {
        Error::Unsupported(_) => Fault::new("", "this is not WAV, Ogg Vorbis, MP3 or FLAC sound"),
        other => Fault::new("", format!("the sound is damaged or cut short ({other})")),
    };
    let stream = MediaSourceStream::new(Box::new(std::io::Cursor::new(bytes)), Default::default());
    let mut format = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(unreadable)?;
    let track = format
        .default_track(TrackType::Audio)
        .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?.clone())));
    let (id, parameters) = track.ok_or_else(|| Fault::new("", "the file has no sound in it"))?;
    let rate = parameters
        .sample_rate
        .filter(|rate| RATES.contains(rate))
        .ok_or_else(|| Fault::new("", "its sample rate is missing or absurd"))?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(&parameters, &Default::default()).map_err(unreadable)?;
    let (mut mono, mut block, mut failure) = (Vec::new(), Vec::<f32>::new(), None);
    while let Some(packet) = format.next_packet().ok().flatten().filter(|_| !progress.is_cancelled()) {
        match (packet.track_id == id).then(|| decoder.decode(&packet)) {
            Some(Ok(decoded)) => {
                block.resize(decoded.samples_interleaved(), 0.0);
                decoded.copy_to_slice_interleaved(&mut block);
                let mixed = block
                    .chunks(decoded.spec().channels().count().max(1))
                    .map(|own| own.iter().sum::<f32>() / own.len() as f32);
                mono.extend(mixed.map(|sample| if sample.is_finite() { sample.clamp(-8.0, 8.0) } else { 0.0 }));
            }
            Some(Err(error)) => failure = Some(error),
            None => {}
        }
        if mono.len() > LONGEST * rate as usize {
            return Err(Fault::new("", format!("it is over {} minutes long; cut it into lines", LONGEST / 60)));
        }
    }
    failure.filter(|_| mono.is_empty()).map_or(Ok((mono, rate)), |error| Err(unreadable(error)))
}
