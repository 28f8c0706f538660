//! Finds when a clip has each foot planted, on the skeleton that it was made for.

use std::ops::Range;

use glam::Vec3;

use super::soles::Sole;
use crate::model::{Clip, Model, RootMotion};

/// In leg lengths: the highest that a planted sole is above the floor, which a capture has only roughly, and above the other.
const NEAR_FLOOR: f32 = 0.08;
const NEAR_OTHER: f32 = 0.04;
/// In leg lengths: the points of a sole that are this near its lowest may be what it rolls about.
const PIVOT_HEIGHT: f32 = 0.03;
/// Leg lengths a second, and a share of the body's speed, which together a planted foot's stillest point stays under.
const STILL_SPEED: f32 = 0.3;
const STILL_SHARE: f32 = 0.15;
/// Seconds. A shorter plant is a foot that is changing direction.
const SHORTEST_PLANT: f32 = 0.06;
/// A foot that moves for less than so many seconds, and by less than so many leg lengths, has only jittered.
const JITTER_SECONDS: f32 = 0.2;
const JITTER: f32 = 0.025;

/// One of the source's feet at one time, in its model's space.
pub(super) struct SourceFoot {
    pub(super) ball: Vec3,
    /// Above the clip's floor.
    height: f32,
    points: Vec<Vec3>,
}

/// A clip's feet at even times.
pub(super) struct SourceFeet {
    /// Left, then right.
    pub(super) feet: [Vec<SourceFoot>; 2],
    /// The speed under which a foot is still, at each time.
    still_speeds: Vec<f32>,
    /// Seconds from one time to the next.
    interval: f32,
    leg: f32,
}

/// The runs of `true`.
pub(super) fn runs(flags: &[bool]) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    for chunk in flags.chunk_by(|a, b| a == b) {
        if chunk[0] {
            runs.push(start..start + chunk.len());
        }
        start += chunk.len();
    }
    runs
}

impl SourceFeet {
    /// Samples the clip at its start and then `intervals` times, which is at least once.
    pub(super) fn sample(source: &Model, soles: &[Sole; 2], clip: &Clip, intervals: usize) -> Self {
        let course = RootMotion::of(source, clip);
        let interval = clip.duration / intervals as f32;
        let leg = source.rest.leg;
        let mut sampled = Self { feet: Default::default(), still_speeds: Vec::new(), interval, leg };
        let mut pose = source.rest_pose();
        for seconds in (0..=intervals).map(|index| index as f32 * interval) {
            pose.sample(clip, seconds);
            for (sole, samples) in soles.iter().zip(&mut sampled.feet) {
                let posed = sole.posed(source, &pose);
                let points = sole.points(source, &pose, posed.ankle).to_vec();
                samples.push(SourceFoot { ball: posed.print.position, height: posed.height - course.floor, points });
            }
            let speed = course.at(seconds + 0.1).distance(course.at(seconds - 0.1)) / 0.2;
            sampled.still_speeds.push(STILL_SPEED * leg + STILL_SHARE * speed);
        }
        sampled
    }

    /// For each foot, whether it is planted at each time. A walk on the spot has no plants: its feet slide on purpose.
    pub(super) fn planted(&self) -> [Vec<bool>; 2] {
        let count = self.still_speeds.len();
        let planted = [0, 1].map(|side| {
            self.tidied(side, (0..count).map(|index| self.is_low(side, index) && self.is_still(side, index)).collect())
        });
        let standing =
            (0..count).filter(|&index| self.feet.iter().any(|foot| foot[index].height < NEAR_OTHER * self.leg));
        let sliding = standing.clone().filter(|&index| !planted[0][index] && !planted[1][index]);
        if 3 * sliding.count() > 2 * standing.count() { [vec![false; count], vec![false; count]] } else { planted }
    }

    fn is_low(&self, side: usize, index: usize) -> bool {
        let height = self.feet[side][index].height;
        height < NEAR_FLOOR * self.leg && height < self.feet[1 - side][index].height.max(0.0) + NEAR_OTHER * self.leg
    }

    /// Whether the foot rests on some point, either up to a time or from it on.
    fn is_still(&self, side: usize, index: usize) -> bool {
        let samples = &self.feet[side];
        let now = &samples[index];
        let lowest = now.points.iter().fold(f32::MAX, |lowest, point| lowest.min(point.y));
        let mut neighbours =
            [index.checked_sub(1), Some(index + 1)].into_iter().filter_map(|other| samples.get(other?));
        neighbours.any(|other| {
            let mut pivots =
                now.points.iter().zip(&other.points).filter(|(point, _)| point.y < lowest + PIVOT_HEIGHT * self.leg);
            pivots.any(|(point, moved)| point.distance(*moved) <= self.still_speeds[index] * self.interval)
        })
    }

    /// Joins plants that only jitter parts, and drops those that are too short, unless the clip's end cuts them off.
    fn tidied(&self, side: usize, mut planted: Vec<bool>) -> Vec<bool> {
        let samples = &self.feet[side];
        let seconds = |run: &Range<usize>| run.len() as f32 * self.interval;
        for pair in runs(&planted).windows(2) {
            let gap = pair[0].end..pair[1].start;
            let before = &samples[gap.start - 1];
            let stays = |foot: &SourceFoot| {
                foot.ball.distance(before.ball).max(foot.height - before.height) < JITTER * self.leg
            };
            if seconds(&gap) < JITTER_SECONDS && samples[gap.start..=gap.end].iter().all(stays) {
                planted[gap].fill(true);
            }
        }
        for run in runs(&planted) {
            if seconds(&run) < SHORTEST_PLANT && run.start > 0 && run.end < samples.len() {
                planted[run].fill(false);
            }
        }
        planted
    }
}
