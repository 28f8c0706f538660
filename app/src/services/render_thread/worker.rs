//! The render thread itself: its queue, its renderers and its bakes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use eframe::egui_wgpu::RenderState;
use egui::ColorImage;
use koma_core::base::{Loaded, Progress};
use koma_core::frame::{Frame, Imposter};
use koma_core::model::BakeLimits;
use koma_render::{FrameRenderer, PassStatistics, PreparedFrame, RenderError, Renderer};

use super::{Urgency, window_device};
use crate::services::jobs;

#[derive(Clone)]
pub(super) struct Request {
    pub(super) id: egui::Id,
    pub(super) urgency: Urgency,
    pub(super) frame: Arc<Frame>,
    pub(super) size: [u32; 2],
}

pub(super) struct Reply {
    pub(super) request: Request,
    pub(super) picture: Result<Picture, RenderError>,
    /// How long the thread spent on it.
    pub(super) time: Duration,
}

pub(super) enum Picture {
    /// Drawn on the thread's own device, and read back.
    Pixels { image: ColorImage, passes: Vec<PassStatistics> },
    /// Ready to be recorded on the window's device.
    Prepared(PreparedFrame),
}

/// The adapter that pictures are drawn by.
#[derive(Clone)]
pub(crate) struct Adapter {
    pub(crate) name: String,
    pub(crate) is_software: bool,
    pub(super) limits: BakeLimits,
}

/// An atlas that is being baked.
#[derive(Clone)]
pub(super) struct Bake {
    /// The picture that waits for it.
    pub(super) id: egui::Id,
    pub(super) imposter: Loaded<Imposter>,
    pub(super) progress: Progress,
}

/// What both threads read and write, beside the requests and their replies.
#[derive(Default)]
pub(super) struct Shared {
    /// The window's device, while pictures are drawn on it.
    window: Mutex<Option<RenderState>>,
    adapter: Mutex<Option<Adapter>>,
    bake: Mutex<Option<Bake>>,
    pub(super) times_passes: AtomicBool,
    pub(super) is_closing: AtomicBool,
}

impl Shared {
    pub(super) fn window(&self) -> MutexGuard<'_, Option<RenderState>> {
        self.window.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn adapter(&self) -> MutexGuard<'_, Option<Adapter>> {
        self.adapter.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn bake(&self) -> MutexGuard<'_, Option<Bake>> {
        self.bake.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The window's device cannot be opened afresh, so after a failure pictures are read back from one that can.
    pub(super) fn give_up_window(&self, error: &RenderError) {
        tracing::warn!("pictures cannot be drawn on the window's device, and will be read back from another: {error}");
        *self.window() = None;
    }
}

pub(super) struct Worker {
    context: egui::Context,
    replies: Sender<Reply>,
    shared: Arc<Shared>,
    window_renderer: Option<FrameRenderer>,
    /// Opened at first use. A failure to open it is kept, so that it is not tried for every picture.
    own_renderer: Option<Result<Renderer, RenderError>>,
}

impl Worker {
    pub(super) fn new(context: &egui::Context, replies: Sender<Reply>, shared: &Arc<Shared>) -> Self {
        Self {
            context: context.clone(),
            replies,
            shared: Arc::clone(shared),
            window_renderer: None,
            own_renderer: None,
        }
    }

    pub(super) fn run(mut self, inbox: &Receiver<Request>) {
        // A software adapter would otherwise take every core.
        jobs::lower_thread_priority();
        let mut waiting = Vec::new();
        let mut last_urgency = Urgency::Thumbnail;
        while receive(inbox, &mut waiting) {
            let request = waiting.remove(next_in_line(&waiting, last_urgency));
            last_urgency = request.urgency;
            self.serve(request);
        }
    }

    fn serve(&mut self, request: Request) {
        let start = Instant::now();
        // The viewport outlives a panic in wgpu.
        let picture = catch_unwind(AssertUnwindSafe(|| self.draw_after_baking(&request))).unwrap_or_else(|_| {
            let error = RenderError::Device(label!("it-stopped-unexpectedly-label").into());
            if self.window_renderer.is_some() {
                self.shared.give_up_window(&error);
            }
            *self.shared.bake() = None;
            Err(error)
        });
        if let Err(error) = &picture {
            tracing::warn!("a picture could not be drawn: {error}");
        }
        // A device that has failed is opened afresh for the next picture. One that only baked is not kept.
        if matches!(picture, Err(RenderError::Device(_)) | Ok(Picture::Prepared(_))) {
            self.own_renderer = None;
        }
        self.reply(Reply { request, picture, time: start.elapsed() });
    }

    fn reply(&self, reply: Reply) {
        // Nobody listens once the editor is closing.
        if self.replies.send(reply).is_ok() {
            self.context.request_repaint();
        }
    }

    /// While atlases are baked, the picture is shown without its imposters. If that is cancelled, so it stays.
    fn draw_after_baking(&mut self, request: &Request) -> Result<Picture, RenderError> {
        let limits = self.open_adapter()?;
        let mut unbaked = request.frame.imposters();
        unbaked.retain(|imposter| imposter.needs_baking(limits));
        if unbaked.is_empty() {
            return self.draw(request);
        }

        let start = Instant::now();
        let mut frame = Frame::clone(&request.frame);
        frame.shot.crowds.clear();
        frame.transition = None;
        let bare = Request { frame: Arc::new(frame), ..request.clone() };
        let picture = Ok(self.draw(&bare)?);
        let mut meanwhile = Some(Reply { request: bare.clone(), picture, time: start.elapsed() });
        for imposter in unbaked {
            let progress = Progress::default();
            *self.shared.bake() = Some(Bake { id: request.id, imposter: imposter.clone(), progress: progress.clone() });
            // The reply wakes the interface, which must then find the bake in order to show its progress.
            if let Some(reply) = meanwhile.take() {
                self.reply(reply);
            }
            if self.shared.is_closing.load(Ordering::Relaxed) {
                progress.cancel();
            }
            // A bake submits and waits, which this thread must not do on the window's device.
            let baked = self.own_renderer().and_then(|renderer| renderer.atlas(imposter, &progress).map(drop));
            *self.shared.bake() = None;
            if progress.is_cancelled() {
                return self.draw(&bare);
            }
            baked?;
        }
        self.draw(request)
    }

    /// Makes the renderer that pictures are now drawn by, tells the interface of its adapter, and returns its limits.
    fn open_adapter(&mut self) -> Result<BakeLimits, RenderError> {
        let adapter = match self.with_window_renderer(|renderer| {
            Ok(Adapter {
                name: renderer.adapter_name().into(),
                is_software: renderer.is_software(),
                limits: renderer.limits(),
            })
        }) {
            Some(adapter) => adapter?,
            None => {
                let renderer = self.own_renderer()?;
                Adapter {
                    name: renderer.adapter_name().into(),
                    is_software: renderer.is_software(),
                    limits: renderer.limits(),
                }
            }
        };
        Ok(self.shared.adapter().insert(adapter).limits)
    }

    fn draw(&mut self, request: &Request) -> Result<Picture, RenderError> {
        let times_passes = request.urgency == Urgency::Viewport && self.shared.times_passes.load(Ordering::Relaxed);
        let prepared = self.with_window_renderer(|renderer| {
            renderer.time_passes(times_passes);
            renderer.prepare(&request.frame, request.size, window_device::FORMAT)
        });
        if let Some(prepared) = prepared {
            return prepared.map(Picture::Prepared);
        }
        let renderer = self.own_renderer()?;
        renderer.time_passes(times_passes);
        let image = renderer.render(&request.frame, request.size)?;
        let image = ColorImage::from_rgba_premultiplied([image.width as usize, image.height as usize], &image.pixels);
        Ok(Picture::Pixels { image, passes: renderer.passes().into() })
    }

    /// `None` if the window's device is not in use, or has just failed.
    fn with_window_renderer<T>(
        &mut self,
        work: impl FnOnce(&mut FrameRenderer) -> Result<T, RenderError>,
    ) -> Option<Result<T, RenderError>> {
        let Some(window) = self.shared.window().clone() else {
            self.window_renderer = None;
            return None;
        };
        let outcome = window_device::catching_errors(&window.device, || match &mut self.window_renderer {
            Some(renderer) => work(renderer),
            unopened => work(unopened.insert(FrameRenderer::new(&window.device, &window.queue)?)),
        });
        if let Err(error @ (RenderError::Device(_) | RenderError::Unusable { .. })) = &outcome {
            self.shared.give_up_window(error);
            self.window_renderer = None;
            return None;
        }
        Some(outcome)
    }

    fn own_renderer(&mut self) -> Result<&mut Renderer, RenderError> {
        self.own_renderer.get_or_insert_with(Renderer::new).as_mut().map_err(|error| error.clone())
    }
}

/// Waits until there is a request. A newer one takes the place in the queue of an older one for the same picture.
/// Returns false once the editor has gone.
fn receive(inbox: &Receiver<Request>, waiting: &mut Vec<Request>) -> bool {
    loop {
        let next =
            if waiting.is_empty() { inbox.recv().map_err(|_| TryRecvError::Disconnected) } else { inbox.try_recv() };
        match next {
            Ok(request) => match waiting.iter_mut().find(|older| older.id == request.id) {
                Some(older) => *older = request,
                None => waiting.push(request),
            },
            Err(error) => return error == TryRecvError::Empty,
        }
    }
}

/// The two kinds take turns, or a live picture would starve the thumbnails. A bake is long, so the viewport, which shows
/// something meanwhile, starts it.
fn next_in_line(waiting: &[Request], last_urgency: Urgency) -> usize {
    let would_bake = |request: &Request| {
        request.urgency == Urgency::Thumbnail
            && request.frame.imposters().iter().any(|imposter| imposter.atlas().is_none())
    };
    let rank = |index: &usize| (would_bake(&waiting[*index]), waiting[*index].urgency == last_urgency);
    (0..waiting.len()).min_by_key(rank).unwrap_or(0)
}
