//! What lies over a shot: the shot that it is taking over from, and titles.

use glam::Vec2;

use super::Moment;
use super::evaluator::CutEvaluator;
use crate::base::color::Color;
use crate::base::time::Ticks;
use crate::document::{Ease, Overlay, TransitionStyle, translated};
use crate::frame::{Frame, Reveal, Title, TransitionState};

impl CutEvaluator<'_> {
    pub(super) fn frame(&self) -> Frame {
        Frame { transition: self.crossing(), titles: self.titles(), captions: self.captions(), ..self.picture() }
    }

    /// The length of the transition, while it is under way.
    fn crossing_length(&self) -> Option<Ticks> {
        let own = &self.cut.transition;
        let elapsed = self.moment.elapsed();
        let length = Ticks::from_frames(own.length.min(self.cut.length));
        (own.style != TransitionStyle::Cut && (Ticks(0)..length).contains(&elapsed)).then_some(length)
    }

    /// Where the cut before has got to, during a transition.
    pub(super) fn outgoing_moment(&self) -> Option<Moment> {
        let mut moment = self.crossing_length().and(self.moment.left.as_deref())?.clone();
        moment.pass(self.moment.elapsed());
        Some(moment.in_language(self.moment.language.clone()))
    }

    fn crossing(&self) -> Option<TransitionState> {
        let own = &self.cut.transition;
        let elapsed = self.moment.elapsed();
        let length = self.crossing_length()?;
        // Taken at the middle of the frame, so that neither end repeats a picture that is shown anyway.
        let share = ((elapsed.0 + Ticks::PER_FRAME / 2) as f32 / length.0 as f32).min(1.0);
        let outgoing = |amount: f32, direction: Option<Vec2>| {
            let moment = self.outgoing_moment()?;
            let stage = CutEvaluator { budget: self.budget, ..self.player.evaluator(&moment) };
            let picture = Box::new(stage.picture());
            self.is_rough.set(self.is_rough.get() || stage.is_rough.get());
            Some((picture, Reveal { amount, direction }))
        };
        let (outgoing, (fade_color, fade_opacity)) = match own.style {
            TransitionStyle::Flash => (None, (Color::WHITE, (1.0 - elapsed.0 as f32 / length.0 as f32).powi(2))),
            // With nothing before it, any other transition is a fade in.
            _ if self.moment.left.is_none() => (None, (own.color, 1.0 - elapsed.0 as f32 / length.0 as f32)),
            TransitionStyle::Fade => {
                let depth = (1.25 * (1.0 - (2.0 * share - 1.0).abs())).min(1.0);
                ((share < 0.5).then(|| outgoing(0.0, None)).flatten(), (own.color, depth))
            }
            TransitionStyle::Wipe => {
                (outgoing(Ease::Smooth.apply(share), Some(Vec2::from_angle(own.angle.to_radians()))), (own.color, 0.0))
            }
            _ => (outgoing(share, None), (own.color, 0.0)),
        };
        Some(TransitionState { outgoing, fade_color, fade_opacity })
    }

    pub(super) fn titles(&self) -> Vec<Title> {
        let moment = self.moment;
        let own = self.cut.overlays.iter().filter(|own| own.start < self.cut.length);
        let title = |own: &Overlay| {
            let since = (moment.time - Ticks::from_frames(own.start)).0 as f32 / Ticks::PER_FRAME as f32;
            let faded =
                ((since + 1.0) / (own.fade_in + 1) as f32).min((own.length as f32 - since) / (own.fade_out + 1) as f32);
            (0.0..own.length as f32).contains(&since).then(|| Title {
                text: moment
                    .variables
                    .fill(translated(&own.text, &own.translations, moment.language.as_deref()).trim()),
                picture: own.picture.as_ref().and_then(|path| self.player.library().image(path)),
                place: Vec2::new(own.across, own.up),
                size: own.size,
                color: own.color,
                opacity: own.opacity * faded.min(1.0),
                is_banded: false,
            })
        };
        self.entry.overlays.iter().chain(own).filter_map(title).collect()
    }
}
