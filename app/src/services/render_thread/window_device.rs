//! Pictures on the window's own device, which egui shows with no read-back.
//!
//! The render thread only prepares frames on this device. They are recorded and submitted by the interface's thread,
//! because wgpu cannot resize a window's surface while another thread submits to its queue.

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;
use koma_core::base::Message;
use koma_render::{FrameRenderer, FrameStatistics, PreparedFrame, RenderError};

/// The one format that egui shows.
pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Whether the editor's pictures should be drawn on a window's adapter. `KOMA_VIEWPORT` overrides the choice.
pub(crate) fn is_preferred(adapter: &wgpu::Adapter) -> bool {
    let info = adapter.get_info();
    match std::env::var("KOMA_VIEWPORT").as_deref() {
        Ok("direct") => true,
        Ok("readback") => false,
        _ => info.device_type != wgpu::DeviceType::Cpu && info.backend != wgpu::Backend::Gl,
    }
}

/// Adds to a window's request for a device what lets it draw as well as a renderer's own.
pub(crate) fn extend_request(adapter: &wgpu::Adapter, request: &mut wgpu::DeviceDescriptor) {
    request.required_features |= adapter.features() & FrameRenderer::OPTIONAL_FEATURES;
    request.required_limits = adapter.limits();
}

/// Runs `work`, and returns as an error what wgpu would otherwise panic at. It does not wait for the device.
pub(super) fn catching_errors<T>(
    device: &wgpu::Device,
    work: impl FnOnce() -> Result<T, RenderError>,
) -> Result<T, RenderError> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    // Scopes belong to a thread, so egui's own errors on another are not caught here.
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let mut outcome = work();
    for scope in scopes.into_iter().rev() {
        if let Some(error) = pollster::block_on(scope.pop()) {
            outcome = Err(RenderError::Device(Message::verbatim(error)));
        }
    }
    outcome
}

/// A texture that frames are drawn in, and that egui knows by an id for as long as this lives.
pub(super) struct WindowTexture {
    window: RenderState,
    view: wgpu::TextureView,
    id: egui::TextureId,
}

impl WindowTexture {
    pub(super) fn new(window: &RenderState, [width, height]: [u32; 2]) -> Result<Self, RenderError> {
        let device = &window.device;
        catching_errors(device, || {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("picture"),
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: FORMAT,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            let view = texture.create_view(&Default::default());
            let id = window.renderer.write().register_native_texture(device, &view, wgpu::FilterMode::Linear);
            Ok(Self { window: window.clone(), view, id })
        })
    }

    pub(super) fn id(&self) -> egui::TextureId {
        self.id
    }

    pub(super) fn size(&self) -> [u32; 2] {
        [self.view.texture().width(), self.view.texture().height()]
    }

    /// Submits a frame, which the device will have drawn by the time that it draws the interface.
    pub(super) fn draw(&self, frame: PreparedFrame) -> Result<FrameStatistics, RenderError> {
        let RenderState { device, queue, .. } = &self.window;
        let (commands, statistics) = catching_errors(device, || {
            let mut encoder = device.create_command_encoder(&Default::default());
            let statistics = frame.record(&mut encoder, &self.view)?;
            Ok((encoder.finish(), statistics))
        })?;
        catching_errors(device, || {
            queue.submit([commands]);
            Ok(statistics)
        })
    }
}

impl Drop for WindowTexture {
    fn drop(&mut self) {
        self.window.renderer.write().free_texture(&self.id);
    }
}
