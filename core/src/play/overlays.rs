//! What lies over a shot: the shot that it is taking over from, and titles.

use glam::Vec2;

use super::Moment;
use super::evaluator::CutEvaluator;
use crate::base::color::Color;
use crate::base::time::Ticks;
use crate::document::{Ease, Overlay, TransitionStyle, translated};
use crate::frame::{Frame, Reveal, Title, TransitionState};

impl CutEvaluator<'_> {
    /// The length of the transition, while it is under way.
    fn transition_length(&self) -> Option<Ticks> {
        let transition = &self.cut.transition;
        let stage_time = self.moment.stage_time();
        let length = Ticks::from_frames(transition.length.min(self.cut.length));
        (transition.style != TransitionStyle::Cut && (Ticks(0)..length).contains(&stage_time)).then_some(length)
    }

    /// Where the cut before has got to, during a transition.
    pub(super) fn outgoing_moment(&self) -> Option<Moment> {
        let mut moment = self.transition_length().and(self.moment.previous.as_deref())?.clone();
        moment.advance(self.moment.stage_time());
        Some(moment.in_language(self.moment.language.clone()))
    }

    pub(super) fn transition(&self) -> Option<TransitionState> {
        let transition = &self.cut.transition;
        let length = self.transition_length()?;
        let elapsed = self.moment.stage_time();
        let remaining = 1.0 - elapsed.0 as f32 / length.0 as f32;
        // Taken at the middle of the frame, so that neither end repeats a picture that is shown anyway.
        let progress = ((elapsed.0 + Ticks::PER_FRAME / 2) as f32 / length.0 as f32).min(1.0);
        let outgoing =
            |amount: f32, direction: Option<Vec2>| Some((self.outgoing_frame()?, Reveal { amount, direction }));

        let mut state = TransitionState { outgoing: None, fade_color: transition.color, fade_opacity: 0.0 };
        match transition.style {
            TransitionStyle::Flash => {
                state.fade_color = Color::WHITE;
                state.fade_opacity = remaining.powi(2);
            }
            // With nothing before it, any other transition is a fade in.
            _ if self.moment.previous.is_none() => state.fade_opacity = remaining,
            TransitionStyle::Fade => {
                state.fade_opacity = (1.25 * (1.0 - (2.0 * progress - 1.0).abs())).min(1.0);
                if progress < 0.5 {
                    state.outgoing = outgoing(0.0, None);
                }
            }
            TransitionStyle::Wipe => {
                let direction = Vec2::from_angle(transition.angle.to_radians());
                state.outgoing = outgoing(Ease::Smooth.apply(progress), Some(direction));
            }
            _ => state.outgoing = outgoing(progress, None),
        }
        Some(state)
    }

    fn outgoing_frame(&self) -> Option<Box<Frame>> {
        let moment = self.outgoing_moment()?;
        let evaluator = CutEvaluator { budget: self.budget, ..self.player.evaluator(&moment) };
        let frame = evaluator.bare_frame();
        if evaluator.is_approximate.get() {
            self.is_approximate.set(true);
        }
        Some(Box::new(frame))
    }

    pub(super) fn titles(&self) -> Vec<Title> {
        let moment = self.moment;
        let in_cut = self.cut.overlays.iter().filter(|overlay| overlay.start < self.cut.length);
        let title = |overlay: &Overlay| {
            let since = (moment.time - Ticks::from_frames(overlay.start)).0 as f32 / Ticks::PER_FRAME as f32;
            let faded = ((since + 1.0) / (overlay.fade_in + 1) as f32)
                .min((overlay.length as f32 - since) / (overlay.fade_out + 1) as f32);
            (0.0..overlay.length as f32).contains(&since).then(|| Title {
                text: moment
                    .variables
                    .fill(translated(&overlay.text, &overlay.translations, moment.language.as_deref()).trim()),
                picture: overlay.picture.as_ref().and_then(|path| self.player.library().image(path)),
                place: Vec2::new(overlay.across, overlay.up),
                size: overlay.size,
                color: overlay.color,
                opacity: overlay.opacity * faded.min(1.0),
                is_banded: false,
            })
        };
        self.compiled.overlays.iter().chain(in_cut).filter_map(title).collect()
    }
}
