//! A device of the renderer's own: opening it, waiting for it, and catching its failures.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use koma_core::base::Message;

use crate::{FrameRenderer, RenderError, messages};

#[derive(Clone)]
pub(super) struct OwnedDevice {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    health: Arc<Health>,
}

#[derive(Default)]
struct Health {
    /// The first error since the last check. wgpu would otherwise panic.
    error: Mutex<Option<String>>,
    /// wgpu gives no error for what is done with a lost device.
    is_lost: AtomicBool,
}

impl Health {
    fn error(&self) -> MutexGuard<'_, Option<String>> {
        self.error.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, error: &dyn std::error::Error) {
        self.error().get_or_insert_with(|| error.to_string());
    }
}

impl OwnedDevice {
    /// Opens the fastest adapter, or a software one where there is no GPU.
    pub(super) fn open() -> Result<Self, RenderError> {
        let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
        options.backends = wgpu::Backends::PRIMARY;
        let instance = wgpu::Instance::new(options.with_env());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let request = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&request)).map_err(|_| RenderError::NoAdapter)?;

        let info = adapter.get_info();
        let request = wgpu::DeviceDescriptor {
            label: Some("Koma"),
            required_features: adapter.features() & FrameRenderer::OPTIONAL_FEATURES,
            required_limits: adapter.limits(),
            // A software adapter's memory is the program's, and it gives back only whole blocks.
            memory_hints: match info.device_type {
                wgpu::DeviceType::Cpu => {
                    wgpu::MemoryHints::Manual { suballocated_device_memory_block_size: 4 << 20..4 << 20 }
                }
                _ => wgpu::MemoryHints::MemoryUsage,
            },
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&request))
            .map_err(|error| RenderError::Unusable { adapter: info.name, cause: Message::verbatim(error) })?;

        let health = Arc::new(Health::default());
        let on_error = Arc::clone(&health);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| on_error.report(&error)));
        let on_loss = Arc::clone(&health);
        device.set_device_lost_callback(move |_, _| on_loss.is_lost.store(true, Ordering::Relaxed));
        Ok(Self { device, queue, health })
    }

    /// Reports any error since the last check once, and a lost device for good.
    pub(super) fn check(&self) -> Result<(), RenderError> {
        if self.health.is_lost.load(Ordering::Relaxed) {
            return Err(RenderError::Device(messages::adapter_stopped()));
        }
        match self.health.error().take() {
            Some(cause) => Err(RenderError::Device(Message::verbatim(cause))),
            None => Ok(()),
        }
    }

    /// Has the adapter run the commands, unless something went wrong in making them. It does not wait.
    pub(super) fn submit(&self, encoder: wgpu::CommandEncoder) -> Result<wgpu::SubmissionIndex, RenderError> {
        let commands = encoder.finish();
        self.check()?;
        Ok(self.queue.submit([commands]))
    }

    /// Waits until the adapter has run a submission, or else all of them.
    pub(super) fn wait_for(&self, submission: Option<wgpu::SubmissionIndex>) -> Result<(), RenderError> {
        self.poll(submission);
        self.check()
    }

    /// Sends the uploads so far, and waits for them. A failure shows at the next check.
    pub(super) fn flush_uploads(&self) {
        self.poll(Some(self.queue.submit([])));
    }

    fn poll(&self, submission_index: Option<wgpu::SubmissionIndex>) {
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        match catch_unwind(AssertUnwindSafe(|| self.device.poll(wait))) {
            Ok(Ok(_)) => {}
            Ok(Err(error)) => self.health.report(&error),
            // wgpu panics if the device is lost during the wait.
            Err(_) => self.health.is_lost.store(true, Ordering::Relaxed),
        }
    }
}
