//! The dialog that exports video and pictures.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::base::ruby;
use koma_core::document::Item;
use koma_core::play::{Player, Route};
use koma_core::sound::Soundtrack;

use super::{messages, preflight};
use crate::services::dialogs::Dialog;
use crate::services::export::batch::{BatchExport, SplitBy};
use crate::services::export::preflight::Requirements;
use crate::services::export::{Export, Format, SequenceIdentity, Sources, error_message, find_ffmpeg};
use crate::services::host::FileMode;
use crate::services::{EditorContext, export_job, file_dialog};
use crate::session::{Session, names, widgets};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::prompts::{button_row, entered};
use crate::ui::{choices, common, rows, theme, tr};

/// The dialog's choices are kept from one export to the next.
#[derive(Default)]
pub(crate) struct VideoExport {
    /// Shared with the dialog while that is open.
    options: Rc<RefCell<Options>>,
}

/// The sizes that are offered, in per cent of the scene's picture size.
const SCALES: [u32; 6] = [200, 100, 67, 50, 33, 25];

#[derive(Clone, Copy, PartialEq)]
enum ExportRange {
    /// Along a route through its choices. The others are taken as they lie on the timeline.
    Story,
    Cut,
    Loop,
    /// To a folder, with a file for each scene of the project or each cut of this one.
    Each(SplitBy),
}

#[derive(Clone)]
struct Options {
    format: Format,
    per_cent: u32,
    range: ExportRange,
    is_transparent: bool,
    /// The index of the answer to each choice, as far as the artist has picked them.
    answers: Vec<usize>,
    /// Why ffmpeg cannot be used, as of the dialog's opening.
    ffmpeg_fault: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: Format::default(),
            per_cent: 100,
            range: ExportRange::Story,
            is_transparent: false,
            answers: Vec::new(),
            ffmpeg_fault: None,
        }
    }
}

impl Options {
    fn each(&self) -> Option<SplitBy> {
        if let (ExportRange::Each(each), false) = (self.range, self.format == Format::Png) { Some(each) } else { None }
    }
}

fn format_label(format: Format) -> String {
    tr(match format {
        Format::Mp4 => label!("mp4-video"),
        Format::WebM => label!("webm-video"),
        Format::Gif => label!("animated-gif"),
        Format::Sequence => label!("png-sequence"),
        Format::Png => label!("png-of-this-frame"),
    })
}

/// Two thirds is meant exactly: it takes 1080p to 720p.
fn scaled(size: [u32; 2], per_cent: u32) -> [u32; 2] {
    size.map(|side| {
        if !per_cent.is_multiple_of(25) { side * (per_cent / 33) / 3 } else { side * per_cent / 100 }.max(1)
    })
}

pub(crate) fn open_dialog(export: &VideoExport, context: &mut EditorContext) {
    let mut options = export.options.borrow_mut();
    options.ffmpeg_fault = find_ffmpeg().err().map(|error| tr(common::sentence(error_message(&error))));
    context.session.step_to(context.session.playhead());
    // The story may have changed since the last export.
    if Route::through(&context.session.unmuted_player(), &options.answers).is_err() {
        options.answers.clear();
    }
    let options = Rc::clone(&export.options);
    context
        .services
        .dialogs
        .open(Dialog::new("export", move |context, ui| dialog(context, &mut options.borrow_mut(), ui)));
}

/// Returns whether the dialog is done with.
fn dialog(context: &mut EditorContext, options: &mut Options, ui: &mut Ui) -> bool {
    ui.heading(tr!("export"));
    ui.add_space(6.0);
    export_choices(context, options, ui);
    let (export, route) = planned_export(&context.session, options, PathBuf::new());
    let problems = context.session.problems().len();
    let each = options.each();
    let scenes = &context.session.project().scenes;
    let count = match each {
        Some(SplitBy::Scene) => scenes.iter().map(|scene| scene.length()).sum(),
        _ => export.frames.end - export.frames.start,
    };
    match each {
        Some(SplitBy::Scene) => rows::fact_row(ui, &tr!("files"), &scenes.len().to_string()),
        Some(SplitBy::Cut) => rows::fact_row(ui, &tr!("files"), &context.session.scene().cuts.len().to_string()),
        None => answer_rows(context, options, ui, &route),
    }
    let length = tr(messages::export_length(&export.rate.timecode(count), count, &export.rate.to_string()));
    rows::fact_row(ui, &tr!("length"), &length);

    let fault = options.ffmpeg_fault.as_ref().filter(|_| export.format.needs_ffmpeg());
    let unfinished = (problems > 0).then(|| tr(messages::export_has_problems(problems)));
    let looped = route.looped_at().map(|cut| tr(messages::route_loops(&names::cut_name(&context.session, cut))));
    let empty = (count == 0).then(|| tr!("video-no-cut-plays"));
    for warning in fault.or(empty.as_ref()).or(unfinished.as_ref()).into_iter().chain(&looped) {
        rows::padded(ui, |ui| {
            ui.add(egui::Label::new(egui::RichText::new(warning).color(theme::warning())).wrap().selectable(true))
        });
    }
    let ready = fault.is_none() && count > 0;
    let (start, cancel) = button_row(ui, |ui| {
        let start = ui.add_enabled(ready, Button::text(tr!("export-to")).emphasis(Emphasis::Primary)).clicked();
        (start || (ready && entered(ui)), ui.add(Button::text(tr!("cancel"))).clicked())
    });
    if start {
        ask_where_to_export(context, options.clone(), export.format.extension().filter(|_| each.is_none()));
    }
    start || cancel
}

/// With no extension, it asks for a folder.
fn ask_where_to_export(context: &mut EditorContext, options: Options, extension: Option<&'static str>) {
    let project = context.session.project();
    let open = context.session.scene().id;
    let is_of_all = options.each() == Some(SplitBy::Scene);
    let scenes: Vec<_> = project.scenes.iter().map(|scene| scene.id).filter(|id| is_of_all || *id == open).collect();
    preflight::check(context, &project.subset_for(&scenes), Requirements::PICTURES, move |context, sources| {
        match extension {
            Some(extension) => file_dialog::ask_where_to_save(
                context,
                label!("export"),
                &context.session.name(),
                extension,
                move |context, output| start_export(context, &options, output, sources),
            ),
            None => file_dialog::ask(
                context,
                label!("export-to-a-folder"),
                FileMode::Folder,
                &[],
                move |context, mut paths| start_export(context, &options, paths.remove(0), sources),
            ),
        }
    });
}

fn export_choices(context: &mut EditorContext, options: &mut Options, ui: &mut Ui) {
    let size = context.session.scene().size();
    choices::row(ui, label!("format"), &mut options.format, Format::ALL, format_label);
    choices::row(ui, label!("size"), &mut options.per_cent, SCALES, |per_cent| {
        let [width, height] = scaled(size, per_cent);
        format!("{width} × {height}  ({per_cent}%)")
    });
    if options.format != Format::Png {
        let stretches = [ExportRange::Story, ExportRange::Cut]
            .into_iter()
            .chain(context.session.loop_range().map(|_| ExportRange::Loop))
            .chain([SplitBy::Cut, SplitBy::Scene].map(ExportRange::Each));
        choices::row(ui, label!("range"), &mut options.range, stretches, |range| {
            tr(match range {
                ExportRange::Story => label!("whole-scene"),
                ExportRange::Cut => label!("this-cut"),
                ExportRange::Loop => label!("the-loop-range"),
                ExportRange::Each(SplitBy::Cut) => label!("each-cut-as-its-own-file"),
                ExportRange::Each(SplitBy::Scene) => label!("every-scene-as-its-own-file"),
            })
        });
    }
    if options.format.has_alpha() {
        choices::row(ui, label!("background"), &mut options.is_transparent, [false, true], |is_transparent| {
            tr(if is_transparent { label!("transparent") } else { label!("the-set") })
        });
    }
    widgets::language_row(&mut context.session, ui);
}

/// A row for each choice on the route. Changing one forgets those after it, which may no longer be met.
fn answer_rows(context: &mut EditorContext, options: &mut Options, ui: &mut Ui, route: &Route) {
    let player = context.session.unmuted_player();
    egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
        for (place, decision) in route.decisions().iter().enumerate() {
            let Some(line) = player.scene().cut(decision.cut).and_then(|cut| cut.line(decision.line)) else {
                continue;
            };
            let texts: Vec<String> = (1..)
                .zip(&line.choices)
                .map(|(number, choice)| format!("{number}. {}", ruby::plain(&choice.text)))
                .collect();
            let label = tr(common::choice_number(place + 1));
            let current = texts[decision.chosen].clone();
            let row = rows::property_row(ui, &label, theme::text(), |ui| {
                choices::choice(ui, &label, &current, texts.into_iter().enumerate())
            });
            if let Some(answer) = row.value {
                options.answers =
                    route.decisions()[..place].iter().map(|decision| decision.chosen).chain([answer]).collect();
            }
        }
    });
}

/// The export that the options ask for, without its sound, its film and its sources.
fn planned_export(session: &Session, options: &Options, output: PathBuf) -> (Export, Route) {
    let player = session.unmuted_player();
    let playhead = session.playhead();
    let scene = player.scene();
    let part = match options.range {
        _ if options.format == Format::Png => Some(playhead..playhead + 1),
        ExportRange::Cut => scene.span_of(&Item::Cut(session.current_cut())),
        ExportRange::Loop => {
            session.loop_range().map(|range| range.start.min(scene.length() - 1)..range.end.min(scene.length()))
        }
        ExportRange::Each(_) => Some(0..scene.length()),
        ExportRange::Story => None,
    };
    let story =
        || Route::through(&player, &options.answers).or_else(|_| Route::through(&player, &[])).unwrap_or_default();
    let route = if part.is_some() { Route::straight(&player) } else { story() };
    let frames = part.unwrap_or(0..route.length());
    let size = scaled(scene.size(), options.per_cent);
    (
        Export {
            output,
            format: options.format,
            frames,
            size,
            rate: scene.rate,
            sound: Soundtrack::default(),
            is_transparent: options.is_transparent && options.format.has_alpha(),
            film: SequenceIdentity::default(),
            sources: Sources::default(),
        },
        route,
    )
}

fn start_export(context: &mut EditorContext, options: &Options, output: PathBuf, sources: Sources) {
    let credits = sources.credits.clone();
    let (mut export, route) = planned_export(&context.session, options, output.clone());
    let scene = context.session.scene().clone();
    let language = context.session.language.clone();
    if let Some(each) = options.each() {
        let scenes = context
            .session
            .project()
            .scenes
            .iter()
            .filter(|exported| each == SplitBy::Scene || exported.id == scene.id);
        let scenes = scenes.map(|exported| (exported.id, scaled(exported.size(), options.per_cent))).collect();
        let films = BatchExport {
            folder: output.clone(),
            each,
            scenes,
            format: export.format,
            is_transparent: export.is_transparent,
            language,
            sources,
        };
        return export_job::start(context, output, credits, move |project, library, progress| {
            films.run(project, library, progress, |_| {})
        });
    }
    export_job::start(context, output, credits, move |project, library, progress| {
        let player = Player::new(project, &scene, library);
        let is_whole = export.frames == (0..route.length());
        export.film =
            SequenceIdentity { is_whole, ..SequenceIdentity::of_scene(project, scene.id, &route, language.as_deref()) };
        export.sources = sources;
        export.sound = Soundtrack::new(&player, &route);
        let moment = |frame: i64| route.moment_at(frame).unwrap_or_else(|| player.moment_at(frame));
        export.run(progress, |frame| player.frame(&moment(frame).in_language(language.clone())))
    });
}
