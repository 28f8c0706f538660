//! Draws the viewport and thumbnails on a thread with its own graphics device, so the interface never waits for one.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::JoinHandle;

use egui::{ColorImage, TextureHandle, TextureId, TextureOptions};
use koma_core::Progress;
use koma_core::bake::Limits;
use koma_core::crowd::Troupe;
use koma_core::play::{Frame, Loaded};
use koma_render::{RenderError, Renderer};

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

/// What the thread tells the interface, beside its pictures.
#[derive(Default)]
struct Status {
    /// The adapter's name, and whether it is a software one.
    adapter: OnceLock<(String, bool)>,
    limits: OnceLock<Limits>,
    is_closing: AtomicBool,
    /// The atlas that is being baked, and the picture that waits for it.
    baking: Mutex<Option<(egui::Id, Loaded<Troupe>, Progress)>>,
}

impl Status {
    fn baking(&self) -> MutexGuard<'_, Option<(egui::Id, Loaded<Troupe>, Progress)>> {
        self.baking.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn troupes(frame: &Frame) -> impl Iterator<Item = &Loaded<Troupe>> {
    frame.shot.crowds.iter().flat_map(|own| &own.troupes)
}

pub(crate) struct Painter {
    context: egui::Context,
    jobs: Option<Sender<Job>>,
    drawn: Receiver<Drawn>,
    worker: Option<JoinHandle<()>>,
    slots: HashMap<egui::Id, Slot>,
    status: Arc<Status>,
    failure: Option<RenderError>,
    /// The last frame of the interface in which a thumbnail was evaluated.
    last_evaluation: u64,
}

impl Painter {
    pub(super) fn new(context: &egui::Context) -> Self {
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
            last_evaluation: u64::MAX,
        }
    }

    pub(crate) fn adapter(&self) -> Option<&(String, bool)> {
        self.status.adapter.get()
    }

    pub(super) fn limits(&self) -> Limits {
        self.status.limits.get().copied().unwrap_or_default()
    }

    /// That of an atlas which a picture is waiting for.
    pub(super) fn baking(&self) -> Option<Progress> {
        self.status.baking().as_ref().map(|own| own.2.clone())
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
            if troupes(&job.frame).any(|own| own.atlas().is_none()) {
                // Nothing else would wake the interface to show the bake's progress.
                self.context.request_repaint_after(std::time::Duration::from_millis(300));
            }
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

    /// True for a picture that is up to date, and for one other in each frame of the interface.
    pub(crate) fn may_evaluate(&mut self, id: egui::Id, version: u64) -> bool {
        let now = self.context.cumulative_pass_nr();
        let may = self.slots.get(&id).is_some_and(|slot| slot.version == version)
            || std::mem::replace(&mut self.last_evaluation, now) != now;
        if !may {
            self.context.request_repaint();
        }
        may
    }

    /// Whatever was last drawn under `id`, without asking for more.
    pub(crate) fn last_picture(&mut self, id: egui::Id) -> Option<TextureId> {
        let slot = self.slots.get_mut(&id)?;
        slot.last_wanted = self.context.cumulative_pass_nr();
        slot.texture.as_ref().map(TextureHandle::id)
    }

    pub(super) fn settled(&self, id: egui::Id) -> Option<&ColorImage> {
        self.slots.get(&id)?.settled.as_deref()
    }

    pub(super) fn forget_all(&mut self) {
        self.slots.clear();
    }

    /// Takes in the pictures that have been drawn.
    pub(super) fn collect(&mut self) {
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
        if let Some((id, troupe, progress)) = &*self.status.baking() {
            let slot = self.slots.get(id).filter(|slot| now - slot.last_wanted < 3);
            if !slot.is_some_and(|slot| troupes(&slot.latest.frame).any(|own| own == troupe)) {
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

impl Drop for Painter {
    /// A driver may crash if the process ends while it is drawing.
    fn drop(&mut self) {
        drop(self.jobs.take());
        self.status.is_closing.store(true, Ordering::Relaxed);
        self.baking().iter().for_each(Progress::cancel);
        _ = self.worker.take().map(JoinHandle::join);
    }
}

fn work(inbox: &Receiver<Job>, outbox: &Sender<Drawn>, context: &egui::Context, status: &Status) {
    let mut renderer: Option<Result<Renderer, RenderError>> = None;
    let mut waiting: Vec<Job> = Vec::new();
    let mut last = Urgency::Thumbnail;
    while receive(inbox, &mut waiting) {
        // The two kinds take turns, or a live picture would starve the thumbnails.
        let job = waiting.remove(waiting.iter().position(|job| job.urgency != last).unwrap_or(0));
        last = job.urgency;
        let picture =
            renderer.get_or_insert_with(Renderer::new).as_mut().map_err(|error| error.clone()).and_then(|renderer| {
                status.adapter.get_or_init(|| (renderer.adapter_name().into(), renderer.is_software()));
                status.limits.get_or_init(|| renderer.limits());
                draw(renderer, &job, status)
            });
        // A device that has failed is opened afresh for the next picture.
        renderer.take_if(|_| matches!(picture, Err(RenderError::Device(_))));
        let picture = picture.map(|image| {
            ColorImage::from_rgba_premultiplied([image.width as usize, image.height as usize], &image.pixels)
        });
        _ = outbox.send((job, picture));
        context.request_repaint();
    }
}

/// If the bake of an atlas is cancelled, the picture has no imposters.
fn draw(renderer: &mut Renderer, job: &Job, status: &Status) -> Result<koma_core::model::Image, RenderError> {
    for troupe in troupes(&job.frame).filter(|own| own.atlas().is_none()) {
        let progress = Progress::default();
        *status.baking() = Some((job.id, troupe.clone(), progress.clone()));
        if status.is_closing.load(Ordering::Relaxed) {
            progress.cancel();
        }
        // Any other failure is met again when the picture is drawn.
        _ = renderer.atlas(troupe, &progress);
        *status.baking() = None;
        if progress.is_cancelled() {
            let mut frame = Frame::clone(&job.frame);
            (frame.shot.crowds, frame.crossing) = Default::default();
            return renderer.render(&frame, job.size);
        }
    }
    renderer.render(&job.frame, job.size)
}

/// Waits until there is work. A newer job takes the place in the queue of an older one with its id. Returns false once the editor has gone.
fn receive(inbox: &Receiver<Job>, waiting: &mut Vec<Job>) -> bool {
    use std::sync::mpsc::TryRecvError;
    loop {
        let next =
            if waiting.is_empty() { inbox.recv().map_err(|_| TryRecvError::Disconnected) } else { inbox.try_recv() };
        match next {
            Ok(job) => match waiting.iter_mut().find(|older| older.id == job.id) {
                Some(older) => *older = job,
                None => waiting.push(job),
            },
            Err(error) => return error == TryRecvError::Empty,
        }
    }
}
