//! Draws the viewport and thumbnails on a thread with its own graphics device, so the interface never waits for one.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use egui::{ColorImage, TextureHandle, TextureId, TextureOptions};
use koma_core::base::{Loaded, Progress};
use koma_core::frame::Frame;
use koma_core::frame::Imposter;
use koma_core::model::{BakeLimits, Image};
use koma_render::{PassStatistics, RenderError, Renderer};

use super::jobs;

/// How many frames of the interface a picture is kept for after it was last asked for.
const KEPT_FOR: u64 = 600;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Urgency {
    Viewport,
    Thumbnail,
}

#[derive(Clone)]
struct Job {
    id: egui::Id,
    urgency: Urgency,
    frame: Arc<Frame>,
    size: [u32; 2],
}

struct Slot {
    latest: Job,
    /// The version that `latest` was evaluated at.
    version: u64,
    texture: Option<TextureHandle>,
    /// The picture of `latest`, once it has been drawn.
    settled: Option<Arc<ColorImage>>,
    last_wanted: u64,
}

type Drawn = (Job, Result<ColorImage, RenderError>);

#[derive(Clone, Default)]
pub(crate) struct Statistics {
    pub(crate) size: [u32; 2],
    /// From the frame to its picture in memory.
    pub(crate) time: Duration,
    pub(crate) passes: Vec<PassStatistics>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the thread tells the interface, beside its pictures.
#[derive(Default)]
struct Status {
    /// The adapter's name, and whether it is a software one.
    adapter: OnceLock<(String, bool)>,
    limits: OnceLock<BakeLimits>,
    is_closing: AtomicBool,
    times_passes: AtomicBool,
    statistics: Mutex<Statistics>,
    /// The atlas that is being baked, and the picture that waits for it.
    baking: Mutex<Option<(egui::Id, Loaded<Imposter>, Progress)>>,
}

impl Status {
    fn baking(&self) -> MutexGuard<'_, Option<(egui::Id, Loaded<Imposter>, Progress)>> {
        lock(&self.baking)
    }
}

fn imposters(frame: &Frame) -> impl Iterator<Item = &Loaded<Imposter>> {
    frame.shot.crowds.iter().flat_map(|batch| &batch.imposters)
}

pub(crate) struct RenderThread {
    context: egui::Context,
    jobs: Option<Sender<Job>>,
    drawn: Receiver<Drawn>,
    worker: Option<JoinHandle<()>>,
    slots: HashMap<egui::Id, Slot>,
    status: Arc<Status>,
    failure: Option<RenderError>,
}

impl RenderThread {
    pub(crate) fn new(context: &egui::Context) -> Self {
        let ((jobs, inbox), (outbox, drawn)) = (channel(), channel());
        let status = Arc::new(Status::default());
        let (waker, found) = (context.clone(), Arc::clone(&status));
        let worker = std::thread::spawn(move || work(&inbox, &outbox, &waker, &found));
        Self {
            context: context.clone(),
            jobs: Some(jobs),
            drawn,
            worker: Some(worker),
            slots: HashMap::new(),
            status,
            failure: None,
        }
    }

    pub(crate) fn adapter(&self) -> Option<&(String, bool)> {
        self.status.adapter.get()
    }

    pub(crate) fn limits(&self) -> BakeLimits {
        self.status.limits.get().copied().unwrap_or_default()
    }

    /// That of an atlas which a picture is waiting for.
    pub(crate) fn baking(&self) -> Option<Progress> {
        self.status.baking().as_ref().map(|baking| baking.2.clone())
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
        let (size, now) = (size.map(|side| side.max(1)), self.context.cumulative_pass_nr());
        let mut slot = self.slots.remove(&id);
        if slot.as_ref().is_none_or(|slot| slot.version != version || slot.latest.size != size) {
            let job = Job { id, urgency, frame: Arc::new(frame()), size };
            if slot.as_ref().is_none_or(|slot| slot.latest.size != size || slot.latest.frame != job.frame) {
                self.jobs.iter().for_each(|jobs| _ = jobs.send(job.clone()));
                let texture = slot.and_then(|slot| slot.texture);
                slot = Some(Slot { latest: job, version, texture, settled: None, last_wanted: now });
            }
        }
        let slot = self.slots.entry(id).or_insert(slot?);
        (slot.version, slot.last_wanted) = (version, now);
        slot.texture.as_ref().map(TextureHandle::id)
    }

    /// Whether a picture has been asked for at a version and a size.
    pub(crate) fn has(&self, id: egui::Id, wanted: (u64, [u32; 2])) -> bool {
        self.slots.get(&id).is_some_and(|slot| (slot.version, slot.latest.size) == wanted)
    }

    /// Those of the viewport's last picture.
    pub(crate) fn statistics(&self) -> Statistics {
        lock(&self.status.statistics).clone()
    }

    /// Has each pass timed, starting with the pictures that are showing.
    pub(crate) fn time_passes(&self, is_on: bool) {
        if !self.status.times_passes.swap(is_on, Ordering::Relaxed) && is_on {
            let showing = self.slots.values().filter(|slot| self.context.cumulative_pass_nr() - slot.last_wanted < 2);
            let jobs = showing.map(|slot| &slot.latest).filter(|job| job.urgency == Urgency::Viewport);
            jobs.for_each(|job| self.jobs.iter().for_each(|jobs| _ = jobs.send(job.clone())));
        }
    }

    /// Whatever was last drawn under `id`, without asking for more.
    pub(crate) fn last_picture(&mut self, id: egui::Id) -> Option<TextureId> {
        let slot = self.slots.get_mut(&id)?;
        slot.last_wanted = self.context.cumulative_pass_nr();
        slot.texture.as_ref().map(TextureHandle::id)
    }

    pub(crate) fn settled(&self, id: egui::Id) -> Option<&ColorImage> {
        self.slots.get(&id)?.settled.as_deref()
    }

    /// Whether any picture that was asked for has yet to arrive.
    pub(crate) fn is_busy(&self) -> bool {
        self.slots.values().any(|slot| slot.settled.is_none())
    }

    pub(crate) fn forget_all(&mut self) {
        self.slots.clear();
    }

    /// Takes in the pictures that have been drawn.
    pub(crate) fn collect(&mut self) {
        for (job, picture) in self.drawn.try_iter() {
            if job.urgency == Urgency::Viewport {
                self.failure = picture.as_ref().err().cloned();
            }
            let (Some(slot), Ok(picture)) = (self.slots.get_mut(&job.id), picture.map(Arc::new)) else { continue };
            slot.settled = Arc::ptr_eq(&slot.latest.frame, &job.frame).then(|| Arc::clone(&picture));
            match &mut slot.texture {
                Some(texture) => texture.set(picture, TextureOptions::LINEAR),
                None => slot.texture = Some(self.context.load_texture("picture", picture, TextureOptions::LINEAR)),
            }
        }
        let now = self.context.cumulative_pass_nr();
        if let Some((id, imposter, progress)) = &*self.status.baking() {
            let slot = self.slots.get(id).filter(|slot| now - slot.last_wanted < 3);
            if !slot.is_some_and(|slot| imposters(&slot.latest.frame).any(|shown| shown == imposter)) {
                progress.cancel();
            }
            // It would be drawn without its crowd, and must be asked for anew.
            if slot.is_none() {
                self.slots.remove(id);
            }
        }
        self.slots.retain(|_, slot| now - slot.last_wanted < KEPT_FOR);
    }
}

impl Drop for RenderThread {
    /// A driver may crash if the process ends while it is drawing.
    fn drop(&mut self) {
        drop(self.jobs.take());
        self.status.is_closing.store(true, Ordering::Relaxed);
        self.baking().iter().for_each(Progress::cancel);
        _ = self.worker.take().map(JoinHandle::join);
    }
}

/// Waits until there is work. A newer job takes the place in the queue of an older one of its kind. Returns false once the
/// editor has gone.
pub(crate) fn receive<T>(inbox: &Receiver<T>, waiting: &mut Vec<T>, kind: impl Fn(&T) -> egui::Id) -> bool {
    loop {
        let next =
            if waiting.is_empty() { inbox.recv().map_err(|_| TryRecvError::Disconnected) } else { inbox.try_recv() };
        match next {
            Ok(job) => match waiting.iter_mut().find(|older| kind(older) == kind(&job)) {
                Some(older) => *older = job,
                None => waiting.push(job),
            },
            Err(error) => return error == TryRecvError::Empty,
        }
    }
}

fn work(inbox: &Receiver<Job>, outbox: &Sender<Drawn>, context: &egui::Context, status: &Status) {
    // A software adapter would otherwise take every core.
    jobs::lower_thread_priority();
    let mut renderer: Option<Result<Renderer, RenderError>> = None;
    let mut waiting: Vec<Job> = Vec::new();
    let mut last = Urgency::Thumbnail;
    while receive(inbox, &mut waiting, |job| job.id) {
        // The two kinds take turns, or a live picture would starve the thumbnails. A bake is long, so the viewport,
        // which shows something meanwhile, starts it.
        let is_held_up = |job: &Job| {
            job.urgency == Urgency::Thumbnail && imposters(&job.frame).any(|imposter| imposter.atlas().is_none())
        };
        let next =
            (0..waiting.len()).min_by_key(|index| (is_held_up(&waiting[*index]), waiting[*index].urgency == last));
        let job = waiting.remove(next.unwrap_or(0));
        last = job.urgency;
        let picture =
            renderer.get_or_insert_with(Renderer::new).as_mut().map_err(|error| error.clone()).and_then(|renderer| {
                status.adapter.get_or_init(|| (renderer.adapter_name().into(), renderer.is_software()));
                status.limits.get_or_init(|| renderer.limits());
                let (is_viewport, start) = (job.urgency == Urgency::Viewport, Instant::now());
                renderer.time_passes(is_viewport && status.times_passes.load(Ordering::Relaxed));
                let meanwhile = |bare| {
                    _ = outbox.send(bare);
                    context.request_repaint();
                };
                // The viewport outlives a panic in wgpu.
                let picture = catch_unwind(AssertUnwindSafe(|| draw(renderer, &job, status, meanwhile)));
                let picture = picture.unwrap_or_else(|_| Err(RenderError::Device("it stopped unexpectedly".into())));
                if is_viewport {
                    *lock(&status.statistics) =
                        Statistics { size: job.size, time: start.elapsed(), passes: renderer.passes().into() };
                }
                picture
            });
        // A device that has failed is opened afresh for the next picture.
        renderer.take_if(|_| matches!(picture, Err(RenderError::Device(_))));
        _ = outbox.send((job, picture));
        context.request_repaint();
    }
}

fn to_picture(image: Image) -> ColorImage {
    ColorImage::from_rgba_premultiplied([image.width as usize, image.height as usize], &image.pixels)
}

/// While atlases are baked, the picture is shown without its imposters by `meanwhile`. If that is cancelled, so it stays.
fn draw(
    renderer: &mut Renderer,
    job: &Job,
    status: &Status,
    meanwhile: impl FnOnce(Drawn),
) -> Result<ColorImage, RenderError> {
    if imposters(&job.frame)
        .all(|imposter| imposter.atlas().is_some() || imposter.settings().atlas_size(renderer.limits()).is_err())
    {
        return renderer.render(&job.frame, job.size).map(to_picture);
    }
    let mut frame = Frame::clone(&job.frame);
    (frame.shot.crowds, frame.transition) = Default::default();
    let bare = renderer.render(&frame, job.size).map(to_picture);
    let mut meanwhile = Some(|| meanwhile((Job { frame: Arc::new(frame), ..job.clone() }, bare.clone())));
    for imposter in imposters(&job.frame).filter(|imposter| imposter.atlas().is_none()) {
        let progress = Progress::default();
        *status.baking() = Some((job.id, imposter.clone(), progress.clone()));
        meanwhile.take().into_iter().for_each(|show| show());
        if status.is_closing.load(Ordering::Relaxed) {
            progress.cancel();
        }
        // Any other failure is met again when the picture is drawn.
        _ = renderer.atlas(imposter, &progress);
        *status.baking() = None;
        if progress.is_cancelled() {
            return bare.clone();
        }
    }
    renderer.render(&job.frame, job.size).map(to_picture)
}
