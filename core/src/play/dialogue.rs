//! What lines do: the words on the picture, and the speaker's mouth and face.

use std::collections::BTreeMap;

use super::evaluator::{CutEvaluator, Timing};
use crate::audio::Mouth;
use crate::base::ruby;
use crate::base::time::Ticks;
use crate::document::{Actor, ActorState, Ease, Id, Line, translated};
use crate::frame::{Caption, Captions};

/// Seconds that talking takes to duck an expression.
const EASING: f64 = 0.1;
/// Seconds that an emotion takes to come, and after its line to go.
const ONSET: f64 = 0.15;
pub(super) const AFTERGLOW: f64 = 0.4;
/// The share of a line's time by which a typewriter has always finished.
const TYPED_BY: f64 = 0.8;

impl CutEvaluator<'_> {
    fn awaited(&self) -> Option<&Line> {
        self.moment.waiting.and_then(|id| self.cut.line(id))
    }

    fn running(&self) -> impl Iterator<Item = &Line> {
        self.entry.lines_at(self.cut, self.moment.time).filter(|line| Some(line.id) != self.moment.waiting)
    }

    /// Whether or not lines are shown.
    pub(super) fn said(&self) -> Vec<Caption> {
        let (moment, scene, style) = (self.moment, self.player.scene(), &self.player.subtitles);
        let (language, awaited) = (moment.language.as_deref(), self.awaited());
        // A line that starts just as another waits has not begun.
        let lines = self
            .running()
            .filter(|line| awaited.is_none() || Ticks::from_frames(line.start) < moment.time)
            .chain(awaited);
        let caption = |line: &Line| {
            let text = moment.variables.fill(line.text_in(language).trim());
            let (count, said) = (ruby::plain(&text).chars().count(), moment.time - Ticks::from_frames(line.start));
            let time = Ticks::from_frames(line.wait_in(self.cut).unwrap_or(line.end()).saturating_sub(line.start));
            let pace = f64::from(style.typewriter).max(count as f64 / (TYPED_BY * scene.rate.seconds(time)));
            let typed = (pace * scene.rate.seconds(said) + 1.0) as usize;
            let speaker = line.speaker.and_then(|id| scene.actor(id)).filter(|_| style.names);
            Caption {
                speaker: speaker.map(|actor| moment.variables.fill(&actor.name)).unwrap_or_default(),
                text,
                typed: Some(typed).filter(|typed| style.typewriter > 0.0 && *typed < count),
            }
        };
        lines.map(caption).filter(|caption| !caption.text.is_empty()).collect()
    }

    pub(super) fn captions(&self) -> Captions {
        let (moment, style, language, awaited) =
            (self.moment, &self.player.subtitles, self.moment.language.as_deref(), self.awaited());
        // Choices come up on a line's last frame, so that they can be seen on the timeline too.
        let is_ending =
            |line: &&Line| line.wait_in(self.cut).is_some_and(|wait| moment.time.frame() + 1 == i64::from(wait));
        let choices = awaited.or_else(|| self.running().find(is_ending)).into_iter().flat_map(|line| &line.choices);
        Captions {
            lines: if style.shown { self.said() } else { Vec::new() },
            choices: choices
                .map(|own| moment.variables.fill(translated(&own.text, &own.translations, language)))
                .collect(),
            pointed_at: moment.pointed_at,
            is_waiting: awaited.is_some_and(|line| line.choices.is_empty()),
            font: style.font.as_ref().and_then(|path| self.player.library().font(path)),
            style: style.clone(),
        }
    }

    /// By the latest line that the actor is saying. It goes by stage time, as the voice does.
    pub(super) fn mouth(&self, actor: Id<Actor>, timing: &Timing, state: &ActorState) -> Mouth {
        let (rate, language) = (self.player.scene().rate, self.moment.language.as_deref());
        let lines = self.entry.lines_at(self.cut, self.moment.story_at(timing.pose));
        let said = |line: &Line| rate.seconds(timing.pose - self.moment.elapsed_at(Ticks::from_frames(line.start)));
        let own = lines.filter(|line| line.speaker == Some(actor) && !line.unspoken && said(line) >= 0.0);
        let Some(line) = own.max_by_key(|line| line.start) else { return Mouth::default() };
        let shown_for = timing.beat.map_or(0.0, |beat| beat.seconds()).max(rate.per_second().recip());
        let speech = self.player.library().speech_of(line, language, rate).0;
        let mut mouth = speech.mouth(said(line), shown_for, timing.beat.is_some(), state.features.mouth_style);
        // Nothing ducks the expression outside the line, so it is eased in and out within it.
        let left = rate.seconds(Ticks::from_frames(line.length)) - said(line);
        mouth.talking = mouth.talking.min(((said(line) + shown_for).min(left) / EASING).max(0.0) as f32);
        mouth
    }

    /// Blends an actor's expressions towards the emotions of their lines.
    pub(super) fn emote(&self, actor: Id<Actor>, time: Ticks, weights: &mut BTreeMap<String, f32>) {
        let (rate, time) = (self.player.scene().rate, self.moment.story_at(time));
        let own = self.cut.lines.iter().filter(|line| line.start < self.cut.length);
        for line in
            self.entry.lines.iter().chain(own).filter(|line| line.speaker == Some(actor) && !line.emotion.is_empty())
        {
            let since = |frame: i32| rate.seconds(time - Ticks::from_frames(frame));
            // The face leads the voice, so a line near a cut's start has it from the first frame.
            let amount = (since(line.start) / ONSET + 1.0).min(1.0 - since(line.end()) / AFTERGLOW).clamp(0.0, 1.0);
            if amount > 0.0 {
                let amount = Ease::Smooth.apply(amount as f32);
                weights.values_mut().for_each(|weight| *weight *= 1.0 - amount);
                *weights.entry(line.emotion.clone()).or_default() += amount;
            }
        }
    }
}
