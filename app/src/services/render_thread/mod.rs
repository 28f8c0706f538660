//! Makes the viewport's pictures and the thumbnails on a thread, so that the interface never waits for one.
//!
//! On a GPU the thread prepares each frame on the window's own device, and egui shows the texture that it is drawn in; see
//! [`window_device`]. A software adapter would hold up the window for as long as it draws, so there the thread has a
//! device of its own, and reads its pictures back.

pub(crate) mod window_device;
mod worker;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use eframe::egui_wgpu::RenderState;
use egui::{ColorImage, TextureHandle, TextureId, TextureOptions};
use koma_core::base::Progress;
use koma_core::frame::Frame;
use koma_core::model::BakeLimits;
use koma_render::{FrameStatistics, PassStatistics, PreparedFrame, RenderError};

use self::window_device::WindowTexture;
pub(crate) use self::worker::Adapter;
use self::worker::{Picture, Reply, Request, Shared, Worker};

/// How many frames of the interface a picture is kept for after it was last asked for.
const KEPT_FRAMES: u64 = 600;
/// A picture that has not been asked for in this many frames of the interface is no longer on the screen.
const SHOWING_FRAMES: u64 = 3;

/// The two kinds of picture take turns, and only the viewport's have statistics and show their failures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Urgency {
    Viewport,
    Thumbnail,
}

/// What the viewport's last picture took.
#[derive(Clone, Default)]
pub(crate) struct Statistics {
    pub(crate) size: [u32; 2],
    /// From the frame to its finished picture.
    pub(crate) time: Duration,
    pub(crate) passes: Vec<PassStatistics>,
}

/// A viewport's picture that the window's device has been given, and has yet to give the times of.
struct Submitted {
    size: [u32; 2],
    /// The time taken to prepare and record the frame.
    cpu_time: Duration,
    statistics: FrameStatistics,
}

/// One place on the screen that shows a picture.
struct Slot {
    latest: Request,
    /// The version that `latest` was evaluated at.
    version: u64,
    texture: Option<Texture>,
    /// Whether `texture` shows `latest`.
    is_current: bool,
    /// The frame of the interface on which it was last asked for.
    last_wanted: u64,
}

enum Texture {
    ReadBack { handle: TextureHandle, pixels: Arc<ColorImage> },
    OnWindowDevice(WindowTexture),
}

impl Slot {
    fn texture_id(&self) -> Option<TextureId> {
        Some(match self.texture.as_ref()? {
            Texture::ReadBack { handle, .. } => handle.id(),
            Texture::OnWindowDevice(texture) => texture.id(),
        })
    }

    fn show_pixels(&mut self, context: &egui::Context, image: ColorImage) {
        let image = Arc::new(image);
        if let Some(Texture::ReadBack { handle, pixels }) = &mut self.texture {
            handle.set(Arc::clone(&image), TextureOptions::LINEAR);
            *pixels = image;
        } else {
            let handle = context.load_texture("picture", Arc::clone(&image), TextureOptions::LINEAR);
            self.texture = Some(Texture::ReadBack { handle, pixels: image });
        }
    }

    fn show_prepared(
        &mut self,
        window: &RenderState,
        frame: PreparedFrame,
        size: [u32; 2],
    ) -> Result<FrameStatistics, RenderError> {
        if let Some(Texture::OnWindowDevice(texture)) = &self.texture
            && texture.size() == size
        {
            return texture.draw(frame);
        }
        let texture = WindowTexture::new(window, size)?;
        let statistics = texture.draw(frame)?;
        self.texture = Some(Texture::OnWindowDevice(texture));
        Ok(statistics)
    }
}

pub(crate) struct RenderThread {
    context: egui::Context,
    /// `None` only while it is dropped.
    requests: Option<Sender<Request>>,
    replies: Receiver<Reply>,
    thread: Option<JoinHandle<()>>,
    shared: Arc<Shared>,
    slots: HashMap<egui::Id, Slot>,
    failure: Option<RenderError>,
    statistics: Statistics,
    submitted: VecDeque<Submitted>,
}

impl RenderThread {
    /// It reads its pictures back until [`Self::use_window_device`].
    pub(crate) fn new(context: &egui::Context) -> Self {
        let (requests, inbox) = channel();
        let (outbox, replies) = channel();
        let shared = Arc::new(Shared::default());
        let worker = Worker::new(context, outbox, &shared);
        Self {
            context: context.clone(),
            requests: Some(requests),
            replies,
            thread: Some(std::thread::spawn(move || worker.run(&inbox))),
            shared,
            slots: HashMap::new(),
            failure: None,
            statistics: Statistics::default(),
            submitted: VecDeque::new(),
        }
    }

    /// Has later pictures drawn on the window's device. If that ever fails, they are read back again.
    pub(crate) fn use_window_device(&self, window: &RenderState) {
        *self.shared.window() = Some(window.clone());
    }

    /// `None` until the first picture has been drawn.
    pub(crate) fn adapter(&self) -> Option<Adapter> {
        self.shared.adapter().clone()
    }

    pub(crate) fn is_software(&self) -> bool {
        self.shared.adapter().as_ref().is_some_and(|adapter| adapter.is_software)
    }

    pub(crate) fn limits(&self) -> BakeLimits {
        self.shared.adapter().as_ref().map(|adapter| adapter.limits).unwrap_or_default()
    }

    /// The progress of an atlas that a picture is waiting for.
    pub(crate) fn baking(&self) -> Option<Progress> {
        self.shared.bake().as_ref().map(|bake| bake.progress.clone())
    }

    /// Why the viewport's last picture could not be drawn.
    pub(crate) fn failure(&self) -> Option<&RenderError> {
        self.failure.as_ref()
    }

    /// The latest picture drawn under `id`, which may lag. `frame` is evaluated only when `version` or `size` changes,
    /// and drawn only when it differs from the last.
    pub(crate) fn picture(
        &mut self,
        id: egui::Id,
        urgency: Urgency,
        version: u64,
        size: [u32; 2],
        frame: impl FnOnce() -> Frame,
    ) -> Option<TextureId> {
        let size = size.map(|side| side.max(1));
        if !self.has(id, version, size) {
            let request = Request { id, urgency, frame: Arc::new(frame()), size };
            match self.slots.get_mut(&id) {
                Some(slot) if slot.latest.size == size && slot.latest.frame == request.frame => slot.version = version,
                _ => {
                    self.send(&request);
                    let texture = self.slots.remove(&id).and_then(|slot| slot.texture);
                    self.slots
                        .insert(id, Slot { latest: request, version, texture, is_current: false, last_wanted: 0 });
                }
            }
        }
        self.last_picture(id)
    }

    /// Whether a picture has been asked for at a version and a size.
    pub(crate) fn has(&self, id: egui::Id, version: u64, size: [u32; 2]) -> bool {
        self.slots.get(&id).is_some_and(|slot| slot.version == version && slot.latest.size == size)
    }

    /// Whatever was last drawn under `id`, without asking for more.
    pub(crate) fn last_picture(&mut self, id: egui::Id) -> Option<TextureId> {
        let slot = self.slots.get_mut(&id)?;
        slot.last_wanted = self.context.cumulative_pass_nr();
        slot.texture_id()
    }

    /// The pixels of the picture last asked for under `id`, once they have been read back. One that is drawn on the
    /// window's device has none.
    pub(crate) fn settled(&self, id: egui::Id) -> Option<&ColorImage> {
        match self.slots.get(&id)? {
            Slot { is_current: true, texture: Some(Texture::ReadBack { pixels, .. }), .. } => Some(pixels),
            _ => None,
        }
    }

    /// Whether any picture that was asked for has yet to arrive.
    pub(crate) fn is_busy(&self) -> bool {
        self.slots.values().any(|slot| !slot.is_current)
    }

    pub(crate) fn statistics(&self) -> Statistics {
        self.statistics.clone()
    }

    /// Has each pass timed, starting with the pictures that are showing.
    pub(crate) fn time_passes(&self, is_on: bool) {
        let was_on = self.shared.times_passes.swap(is_on, Ordering::Relaxed);
        if is_on && !was_on {
            for slot in self.slots.values() {
                if slot.latest.urgency == Urgency::Viewport && self.is_showing(slot) {
                    self.send(&slot.latest);
                }
            }
        }
    }

    pub(crate) fn forget_all(&mut self) {
        self.slots.clear();
    }

    /// Takes in the pictures that have arrived, and lets go of those that nobody wants. Call it on every frame.
    pub(crate) fn collect(&mut self) {
        while let Ok(reply) = self.replies.try_recv() {
            self.receive(reply);
        }
        self.collect_times();
        self.cancel_unwanted_bake();
        let now = self.context.cumulative_pass_nr();
        self.slots.retain(|_, slot| now - slot.last_wanted < KEPT_FRAMES);
    }

    fn send(&self, request: &Request) {
        if self.requests.as_ref().is_some_and(|requests| requests.send(request.clone()).is_err()) {
            tracing::error!("the render thread has stopped");
        }
    }

    fn is_showing(&self, slot: &Slot) -> bool {
        self.context.cumulative_pass_nr() - slot.last_wanted < SHOWING_FRAMES
    }

    fn receive(&mut self, Reply { request, picture, time }: Reply) {
        let is_viewport = request.urgency == Urgency::Viewport;
        if is_viewport {
            self.failure = picture.as_ref().err().cloned();
        }
        let Some(slot) = self.slots.get_mut(&request.id) else { return };
        let size = request.size;
        match picture {
            Ok(Picture::Pixels { image, passes }) => {
                slot.show_pixels(&self.context, image);
                if is_viewport {
                    self.statistics = Statistics { size, time, passes };
                }
            }
            Ok(Picture::Prepared(frame)) => {
                let start = Instant::now();
                let window = self.shared.window().clone();
                let shown = window.map(|window| slot.show_prepared(&window, frame, size));
                let statistics =
                    shown.and_then(|shown| shown.inspect_err(|error| self.shared.give_up_window(error)).ok());
                let Some(statistics) = statistics else {
                    let latest = slot.latest.clone();
                    return self.send(&latest);
                };
                if is_viewport {
                    self.submitted.push_back(Submitted { size, cpu_time: time + start.elapsed(), statistics });
                }
            }
            // The thread has logged it.
            Err(_) => return,
        }
        slot.is_current = Arc::ptr_eq(&slot.latest.frame, &request.frame);
    }

    fn collect_times(&mut self) {
        while let Some(done) = self.submitted.pop_front_if(|submitted| !submitted.statistics.is_waiting_for_times()) {
            let passes = done.statistics.passes();
            let gpu_time: Duration = passes.iter().filter_map(|pass| pass.time).sum();
            self.statistics = Statistics { size: done.size, time: done.cpu_time + gpu_time, passes };
        }
        if !self.submitted.is_empty() {
            // The device reports back only when it is next given something to draw.
            self.context.request_repaint();
        }
    }

    fn cancel_unwanted_bake(&mut self) {
        let Some(bake) = self.shared.bake().clone() else { return };
        match self.slots.get(&bake.id).filter(|slot| self.is_showing(slot)) {
            Some(slot) if slot.latest.frame.imposters().contains(&&bake.imposter) => {}
            Some(_) => bake.progress.cancel(),
            None => {
                bake.progress.cancel();
                // It would be drawn without its crowd, and must be asked for anew.
                self.slots.remove(&bake.id);
            }
        }
    }
}

impl Drop for RenderThread {
    /// A driver may crash if the process ends while it is drawing.
    fn drop(&mut self) {
        self.requests = None;
        self.shared.is_closing.store(true, Ordering::Relaxed);
        if let Some(progress) = self.baking() {
            progress.cancel();
        }
        if self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            tracing::error!("the render thread panicked");
        }
    }
}
