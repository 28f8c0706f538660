//! The system's audio output, through cpal.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};
use koma_core::base::Message;

use crate::services::audio::AudioFeed;

/// Opens the default output, which plays for as long as it is kept.
pub(super) fn open(feed: AudioFeed) -> Result<cpal::Stream, Message> {
    let device = cpal::default_host().default_output_device().ok_or(label!("no-audio-output"))?;
    let stream = device.default_output_config().and_then(|config| match config.sample_format() {
        SampleFormat::I16 => build::<i16>(&device, config.into(), feed),
        SampleFormat::U16 => build::<u16>(&device, config.into(), feed),
        SampleFormat::I32 => build::<i32>(&device, config.into(), feed),
        _ => build::<f32>(&device, config.into(), feed),
    });
    stream.and_then(|stream| stream.play().map(|()| stream)).map_err(Message::verbatim)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    feed: AudioFeed,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels.max(1));
    let rate = config.sample_rate;
    let mut mixed = Vec::new();
    let failing = feed.clone();
    let play = move |out: &mut [T], info: &cpal::OutputCallbackInfo| {
        let delay = info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
        mixed.resize(out.len() / channels, [0.0; 2]);
        feed.fill(rate, delay.as_secs_f64(), &mut mixed);
        for (frame, &[left, right]) in out.chunks_mut(channels).zip(&mixed) {
            let samples = if channels == 1 { [left.midpoint(right); 2] } else { [left, right] };
            let padded = samples.into_iter().chain(std::iter::repeat(0.0));
            for (slot, sample) in frame.iter_mut().zip(padded) {
                *slot = T::from_sample(sample);
            }
        }
    };
    let fail = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            failing.fail(Message::verbatim(error));
        }
    };
    device.build_output_stream(config, play, fail, None)
}
