//! Small pictures, whose frames are evaluated in the background and then drawn by the render thread.

use std::collections::HashMap;

use egui::TextureId;
use koma_authoring::prelude::*;
use koma_core::document::{Cut, Id};
use koma_core::frame::Frame;

use super::jobs::{Job, JobKind};
use super::render_thread::{RenderThread, Urgency};
use super::{EditorContext, Services};
use crate::session::Session;

struct Request {
    version: u64,
    size: [u32; 2],
    /// `None` once it has panicked, so that the same picture is not asked for again on every frame.
    job: Option<Job<Frame>>,
}

#[derive(Default)]
pub(crate) struct Thumbnails {
    /// The thumbnails whose frames are being evaluated.
    requests: HashMap<egui::Id, Request>,
}

impl Thumbnails {
    /// Hands the frames that are ready to the render thread.
    pub(crate) fn poll(&mut self, render_thread: &mut RenderThread) {
        self.requests.retain(|id, request| {
            let Some(Ok(frame)) = Job::take_result(&mut request.job) else { return true };
            render_thread.picture(*id, Urgency::Thumbnail, request.version, request.size, || frame);
            false
        });
    }
}

/// A small picture, which may lag. `prepare` is called only when `version` or `size` changes, and what it returns is
/// run on another thread.
pub(crate) fn thumbnail<F: FnOnce() -> Frame + Send + 'static>(
    context: &mut EditorContext,
    id: egui::Id,
    version: u64,
    size: [u32; 2],
    prepare: impl FnOnce(&Session) -> F,
) -> Option<TextureId> {
    let Services { thumbnails, render_thread, jobs, .. } = &mut context.services;
    let size = size.map(|side| side.max(1));
    let is_asked_for = match thumbnails.requests.get(&id) {
        Some(request) => request.version == version && request.size == size,
        None => render_thread.has(id, version, size),
    };
    if !is_asked_for {
        let evaluate = prepare(&context.session);
        let job = Some(jobs.start(JobKind::Thumbnail, move |_| evaluate()));
        thumbnails.requests.insert(id, Request { version, size, job });
    }
    render_thread.last_picture(id)
}

/// A thumbnail of the scene, with its longer side in pixels. It waits while the viewport needs the renderer.
pub(crate) fn scene_thumbnail<F: FnOnce() -> Frame + Send + 'static>(
    context: &mut EditorContext,
    id: egui::Id,
    longer_side: f32,
    version: u64,
    prepare: impl FnOnce(&Session) -> F,
) -> Option<TextureId> {
    if context.session.is_playing()
        || context.session.play_mode.is_some()
        || context.services.egui.input(|input| input.pointer.any_down())
    {
        return context.services.render_thread.last_picture(id);
    }
    let aspect = context.session.scene().aspect();
    let size = [aspect.min(1.0), aspect.recip().min(1.0)].map(|share| (share * longer_side).round() as u32);
    thumbnail(context, id, version, size, prepare)
}

/// The middle of a cut, which may be disabled. The timeline and the storyboard share it.
pub(crate) fn cut_thumbnail(context: &mut EditorContext, cut: Id<Cut>) -> Option<TextureId> {
    scene_thumbnail(context, egui::Id::new(("cut thumbnail", cut)), 288.0, context.session.version(), |session| {
        let mut player = session.player();
        if player.index_of(cut).is_none() {
            let mut scene = session.whole_scene().clone();
            scene.enable_cut(cut, true);
            player = player.recompiled(session.project(), &scene, session.library()).into();
        }
        move || {
            let frames = player.frames_of(player.index_of(cut).unwrap_or(0));
            player.sketch(&player.moment_at(frames.start.midpoint(frames.end)))
        }
    })
}
