//! The graphics device: opening it, waiting for it, and its failures and limits.

mod resources;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use koma_core::model::BakeError;

pub(crate) use resources::*;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    #[error(
        "no graphics adapter was found. Install or update your graphics driver; on Linux with no GPU, install \
         Mesa's software Vulkan (on Debian: apt install mesa-vulkan-drivers libvulkan1)"
    )]
    NoAdapter,
    #[error("the graphics adapter \"{adapter}\" cannot be used: {cause}")]
    Unusable { adapter: String, cause: String },
    #[error("a picture of {width}x{height} cannot be drawn: each side must be from 1 to {most} pixels")]
    PictureSize { width: u32, height: u32, most: u32 },
    #[error("{what} needs {needed} MB in one buffer, and the graphics adapter allows {most} MB")]
    TooLarge { what: String, needed: u64, most: u64 },
    /// Drop the renderer and make a new one: its device may have been lost.
    #[error("the graphics adapter failed: {0}")]
    Device(String),
    #[error(transparent)]
    Bake(#[from] BakeError),
}

pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) info: wgpu::AdapterInfo,
    /// The first error since the last check. wgpu would otherwise panic.
    failure: Arc<Mutex<Option<String>>>,
    /// wgpu gives no error for what is done with a lost device.
    lost: Arc<OnceLock<()>>,
}

impl Gpu {
    pub(crate) fn open() -> Result<Self, RenderError> {
        let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
        // OpenGL cannot be relied on for compute shaders, or for reading a multisampled texture.
        options.backends = wgpu::Backends::PRIMARY;
        let instance = wgpu::Instance::new(options.with_env());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let request = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&request)).map_err(|_| RenderError::NoAdapter)?;
        let info = adapter.get_info();
        let request = wgpu::DeviceDescriptor {
            label: Some("Koma"),
            required_features: adapter.features()
                & (wgpu::Features::DEPTH32FLOAT_STENCIL8 | wgpu::Features::TIMESTAMP_QUERY),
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
            .map_err(|error| RenderError::Unusable { adapter: info.name.clone(), cause: error.to_string() })?;

        let failure = Arc::new(Mutex::new(None));
        let record = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            record.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| error.to_string());
        }));
        let lost = Arc::new(OnceLock::new());
        let record = Arc::clone(&lost);
        device.set_device_lost_callback(move |_, _| _ = record.set(()));
        Ok(Self { device, queue, info, failure, lost })
    }

    /// Reports any error since the last check once, and a lost device for good.
    pub(crate) fn check(&self) -> Result<(), RenderError> {
        if self.lost.get().is_some() {
            return Err(RenderError::Device("it stopped unexpectedly".into()));
        }
        self.failure
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .map_or(Ok(()), |cause| Err(RenderError::Device(cause)))
    }

    /// Waits until the adapter has run a submission, or else all of them.
    pub(crate) fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), RenderError> {
        let waited = self.poll(submission_index);
        self.check().and(waited.map_err(|error| RenderError::Device(error.to_string())))
    }

    fn poll(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), wgpu::PollError> {
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        // wgpu panics if the device is lost during the wait.
        catch_unwind(AssertUnwindSafe(|| self.device.poll(wait).map(drop))).unwrap_or_else(|_| {
            _ = self.lost.set(());
            Ok(())
        })
    }

    /// Lets go of the copies that large uploads wait in, which would otherwise pile up until the frame is drawn.
    pub(crate) fn send_uploads(&self, bytes: usize) {
        if bytes >= 1 << 20 {
            // A failure shows at the next check.
            _ = self.poll(Some(self.queue.submit([])));
        }
    }

    /// Reversed depth wants floats, which nearly every adapter offers beside a stencil.
    pub(crate) fn depth_format(&self) -> wgpu::TextureFormat {
        match self.device.features().contains(wgpu::Features::DEPTH32FLOAT_STENCIL8) {
            true => wgpu::TextureFormat::Depth32FloatStencil8,
            false => wgpu::TextureFormat::Depth24PlusStencil8,
        }
    }

    pub(crate) fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub(crate) fn check_storage_size(&self, what: &str, bytes: u64) -> Result<(), RenderError> {
        let limits = self.device.limits();
        let most = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
        if bytes <= most {
            Ok(())
        } else {
            Err(RenderError::TooLarge { what: what.into(), needed: bytes >> 20, most: most >> 20 })
        }
    }
}
