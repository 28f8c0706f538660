//! The jobs that are running, and the count of problems.

use egui::{Align, Layout, RichText, Ui};
use koma_core::base::{Progress, Severity};

use super::menu_bar::bar;
use super::messages;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::services::jobs::Jobs;
use crate::services::render_thread::Adapter;
use crate::ui::buttons::Button;
use crate::ui::{icon, theme, tr};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui) {
    bar(egui::Panel::bottom("status bar"), 26.0, ui, |ui| {
        running_jobs(ui, &context.services.jobs);
        if let Some(progress) = context.services.render_thread.baking() {
            task(ui, &tr!("baking-imposters"), &tr!("draw-this-picture-without-them"), &progress);
        }
        if context.services.file_dialog.is_some() {
            ui.label(RichText::new(tr!("waiting-for-the-file-dialog")).small().weak());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            problem_count(context, ui);
            if let Some(Adapter { name, is_software: true, .. }) = &context.services.render_thread.adapter() {
                ui.add_space(8.0);
                let why = tr(messages::software_rendering_help(name));
                ui.label(RichText::new(tr!("software-rendering")).small().weak()).on_hover_text(why);
            }
        });
    });
}

/// Lists the oldest job of each kind, with a count of the others.
fn running_jobs(ui: &mut Ui, jobs: &Jobs) {
    let running: Vec<_> = jobs.running().collect();
    let mut listed = Vec::new();
    for job in &running {
        let Some(label) = job.label.as_ref().filter(|_| !listed.contains(&job.kind)) else { continue };
        listed.push(job.kind);
        let others = running.iter().filter(|other| other.kind == job.kind).count() - 1;
        let waiting = if others > 0 { tr(messages::and_others_more(others)) } else { String::new() };
        task(ui, &format!("{}{waiting}", label.title), &label.cancel, &job.progress);
    }
}

fn problem_count(context: &mut EditorContext, ui: &mut Ui) {
    let problems = context.session.problems();
    let Some(worst) = problems.first() else { return };
    let (icon, color) = theme::severity_badge(worst.severity);
    let label = tr(messages::problem_count(problems.len()));
    let button = Button::icon(icon, label).with_label().tint(color, worst.severity == Severity::Error);
    if ui.add(button.tooltip(tr(&worst.message))).clicked() {
        context.commands.push(Command::ShowProblems);
    }
}

/// Long work, with its progress and a way to stop it.
fn task(ui: &mut Ui, label: &str, cancel: &str, progress: &Progress) {
    ui.add_space(4.0);
    ui.label(label);
    let fraction = progress.fraction();
    ui.add(egui::ProgressBar::new(fraction).desired_width(160.0).desired_height(6.0).fill(theme::accent()));
    // Some work cannot tell how far it is, and would seem stuck at 0%.
    let share = if fraction > 0.0 { format!("{:>3.0}%", fraction * 100.0) } else { format!("{:>4}", "…") };
    ui.label(RichText::new(share).font(theme::time_font(11.0)).weak());
    if ui.add_enabled(!progress.is_cancelled(), Button::icon(icon::X, cancel)).clicked() {
        progress.cancel();
    }
}
