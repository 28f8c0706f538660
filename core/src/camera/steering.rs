//! Steers a following camera round walls and people, as its operator would: by swinging, rising, coming in or backing off.
//!
//! The shot is looked at on evenly spaced knots. On each the camera is at one [`Station`], and from one to the next it goes
//! at most a step each way. Costs are for one knot, in the units of `clearance.rs`.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashMap};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use glam::{IVec3, Vec3, ivec3};

use super::knot::COST_OF_COLLISION;
use super::{Knot, dollied};
use crate::document::{Camera, Framing};

/// The steps in a full circle round the subject.
const SWINGS: i32 = 24;
const RISES: RangeInclusive<i32> = -1..=4;
const DEGREES_OF_A_RISE: f32 = 10.0;
const DOLLIES: RangeInclusive<i32> = -2..=8;
/// The share of its distance that is left to a camera after one step in.
const SHARE_OF_A_DOLLY: f32 = 0.84;

/// Metres. A camera that is asked to go further between two knots has been cut, not carried.
const LONGEST_STRIDE: f32 = 3.5;

/// For a step, and for starting, ending or reversing one, along each axis.
const COST_OF_STEP: f32 = 0.3;
const COST_OF_JERK: f32 = 0.7;
/// What the search will overpay on each knot before it goes back to look for a better way.
const SLACK: f32 = 0.25;
/// The search goes on from only so many stations of a district on each knot. That bounds its work, and keeps it broad.
const WAYS_IN_A_DISTRICT: usize = 3;
const DISTRICTS: usize = (SWINGS / 2 * ((*DOLLIES.end() - *DOLLIES.start()) / 2 + 1)) as usize;

/// What is added to a following shot at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Steering {
    /// In steps of swing, rise and dolly.
    steps: Vec3,
}

/// A whole number of steps of swing, rise and dolly. The swing is within half a circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Station(IVec3);

/// Finds ways through a run of knots, and remembers what it has looked at.
pub(crate) struct Planner<'a> {
    knots: Vec<Knot<'a>>,
    /// Each knot's camera with no steering.
    asked: Vec<Camera>,
    places: HashMap<(usize, Station), Place>,
}

/// A station on one knot.
#[derive(Clone, Copy)]
struct Place {
    eye: Vec3,
    cost: f32,
}

/// A step onto a knot, whose cost is looked into only when it is the best hope.
#[derive(Clone, Copy)]
struct Arrival {
    knot: usize,
    station: Station,
    from: Option<Station>,
    /// Of the whole way so far, as far as it is known.
    cost: f32,
    known: Known,
}

#[derive(Clone, Copy, PartialEq)]
enum Known {
    Nothing,
    Place,
    PlaceAndWay,
}

/// A station, and the one that led to it.
type Way = (Station, Option<Station>);

/// The stations of one knot that the search has gone on from, by district.
#[derive(Clone)]
struct Reached([[Option<Way>; WAYS_IN_A_DISTRICT]; DISTRICTS]);

impl Default for Reached {
    fn default() -> Self {
        Self([[None; WAYS_IN_A_DISTRICT]; DISTRICTS])
    }
}

impl Reached {
    fn has_room_for(&self, station: Station) -> bool {
        let ways = &self.0[station.district()];
        ways.contains(&None) && ways.iter().flatten().all(|(reached, _)| *reached != station)
    }

    fn insert(&mut self, station: Station, from: Option<Station>) {
        if let Some(way) = self.0[station.district()].iter_mut().find(|way| way.is_none()) {
            *way = Some((station, from));
        }
    }

    fn way_to(&self, station: Station) -> Option<Station> {
        self.0[station.district()].iter().flatten().find(|(reached, _)| *reached == station)?.1
    }
}

impl Steering {
    /// A quadratic B-spline through three knots in a row, at up to half a knot either side of the middle one.
    pub(crate) fn between([before, middle, after]: [Station; 3], offset: f32) -> Self {
        let pull = |towards: Station, offset: f32| middle.steps_to(towards).as_vec3() * (0.5 + offset).powi(2) / 2.0;
        Self { steps: middle.0.as_vec3() + pull(before, -offset) + pull(after, offset) }
    }

    fn swing(self) -> f32 {
        self.steps.x * 360.0 / SWINGS as f32
    }

    fn rise(self) -> f32 {
        self.steps.y * DEGREES_OF_A_RISE
    }

    fn share(self) -> f32 {
        SHARE_OF_A_DOLLY.powf(self.steps.z)
    }

    /// The steered camera. `solve` is given a framing, and a camera whose lens it is to use.
    pub(crate) fn camera(
        self,
        framing: &Framing,
        placed: &Camera,
        solve: impl Fn(&Framing, &Camera) -> Camera,
    ) -> Camera {
        let swung =
            Framing { side: framing.side + self.swing(), height: framing.height + self.rise(), ..framing.clone() };
        if framing.kind.solves_its_lens() {
            return dollied(&solve(&swung, placed), self.share());
        }
        // Solving for the wider lens keeps everyone in the picture, which sliding the camera in would not.
        let lens = dollied(placed, self.share()).lens;
        dollied(&solve(&swung, &Camera { lens, ..placed.clone() }), self.share() * placed.lens / lens)
    }
}

impl From<Station> for Steering {
    fn from(station: Station) -> Self {
        Self { steps: station.0.as_vec3() }
    }
}

impl Station {
    const ASKED: Self = Self(IVec3::ZERO);

    fn wrapped(steps: IVec3) -> IVec3 {
        steps.with_x((steps.x + SWINGS / 2).rem_euclid(SWINGS) - SWINGS / 2)
    }

    fn all() -> impl Iterator<Item = Self> {
        let angles = (-SWINGS / 2..SWINGS / 2).flat_map(|swing| RISES.map(move |rise| (swing, rise)));
        angles.flat_map(|(swing, rise)| DOLLIES.map(move |dolly| Self(ivec3(swing, rise, dolly))))
    }

    /// A sparse choice of stations, the cheapest first.
    fn landmarks() -> &'static [Self] {
        static LANDMARKS: LazyLock<Vec<Station>> = LazyLock::new(|| {
            let is_landmark = |station: &Station| station.0 % ivec3(2, 2, 3) == IVec3::ZERO && station.0.y < 4;
            let mut landmarks: Vec<Station> = Station::all().filter(is_landmark).collect();
            landmarks.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
            landmarks
        });
        &LANDMARKS
    }

    /// The index of the group of nearby stations that it is in, which is under [`DISTRICTS`].
    fn district(self) -> usize {
        ((self.0.x + SWINGS / 2) / 2 + SWINGS / 2 * ((self.0.z - *DOLLIES.start()) / 2)) as usize
    }

    fn steps_to(self, other: Self) -> IVec3 {
        Self::wrapped(other.0 - self.0)
    }

    /// The stations that are at most a step away along each axis.
    fn neighbours(self) -> impl Iterator<Item = Self> {
        let steps = (0..27).map(|index| ivec3(index % 3, index / 3 % 3, index / 9) - 1);
        steps
            .map(move |step| Self(Self::wrapped(self.0 + step)))
            .filter(|next| RISES.contains(&next.0.y) && DOLLIES.contains(&next.0.z))
    }

    /// Of not being where the camera was asked to be. Once it has swung far, a little further matters less.
    fn cost(self) -> f32 {
        let steering = Steering::from(self);
        2.6 * (1.0 - (-steering.swing().abs() / 70.0).exp())
            + steering.rise().abs() / 16.0
            + 2.0 * (1.0 - steering.share()).abs()
    }
}

impl<'a> Planner<'a> {
    pub(crate) fn new(knots: Vec<Knot<'a>>) -> Self {
        let asked = knots.iter().map(|knot| (knot.camera)(Station::ASKED.into())).collect();
        Self { knots, asked, places: HashMap::new() }
    }

    /// A station for each of some knots, by their indices. Either end may be given, if they are half a circle's knots apart.
    ///
    /// This is a weighted A* that looks at a place only when it is reached. The `pathfinding` crate's would cast rays from
    /// every neighbour, and know nothing of the step before.
    pub(crate) fn plan(
        &mut self,
        knots: RangeInclusive<usize>,
        start: Option<Station>,
        end: Option<Station>,
    ) -> Vec<Station> {
        let (first, last) = knots.clone().into_inner();
        let allowances: Vec<f32> = knots.map(|knot| self.least_cost(knot) + SLACK).collect();
        let leads_to_end = |knot: usize, station: Station| {
            end.is_none_or(|end| station.steps_to(end).abs().max_element() as usize <= last - knot)
        };
        let starts: Vec<Station> = start.map_or_else(|| Station::all().collect(), |start| vec![start]);
        let opening = |station: Station| Arrival {
            knot: first,
            station,
            from: None,
            cost: station.cost(),
            known: Known::Nothing,
        };
        let mut open: BinaryHeap<Arrival> = starts.into_iter().map(opening).collect();
        let mut reached = vec![Reached::default(); last + 1 - first];
        let mut finish = Station::ASKED;
        while let Some(arrival) = open.pop() {
            let Arrival { knot, station, from, cost, known } = arrival;
            if !reached[knot - first].has_room_for(station) {
                continue;
            }
            if known != Known::PlaceAndWay {
                open.push(self.looked_into(arrival));
                continue;
            }
            reached[knot - first].insert(station, from);
            if knot == last {
                finish = station;
                break;
            }
            let last_step = from.map_or(IVec3::ZERO, |from| from.steps_to(station));
            for next in station.neighbours() {
                if leads_to_end(knot + 1, next) && reached[knot + 1 - first].has_room_for(next) {
                    let step = station.steps_to(next);
                    let moving = COST_OF_STEP * step.abs().element_sum() as f32
                        + COST_OF_JERK * (step - last_step).abs().element_sum() as f32;
                    let cost = cost + moving + next.cost() - allowances[knot + 1 - first];
                    open.push(Arrival {
                        knot: knot + 1,
                        station: next,
                        from: Some(station),
                        cost,
                        known: Known::Nothing,
                    });
                }
            }
        }

        let mut stations = vec![finish; last + 1 - first];
        for knot in (first + 1..=last).rev() {
            let station = stations[knot - first];
            stations[knot - first - 1] = reached[knot - first].way_to(station).unwrap_or(station);
        }
        stations
    }

    /// An arrival with more of its cost known.
    fn looked_into(&mut self, arrival: Arrival) -> Arrival {
        let place = self.place(arrival.knot, arrival.station);
        if arrival.known == Known::Nothing {
            return Arrival {
                cost: arrival.cost + place.cost - arrival.station.cost(),
                known: Known::Place,
                ..arrival
            };
        }
        let collides = arrival.from.is_some_and(|from| {
            let before = arrival.knot - 1;
            let eye = self.place(before, from).eye;
            self.asked[before].target.distance(self.asked[arrival.knot].target) < LONGEST_STRIDE
                && self.knots[before].collides(eye, place.eye, &self.asked[before])
        });
        Arrival { cost: arrival.cost + COST_OF_COLLISION * f32::from(collides), known: Known::PlaceAndWay, ..arrival }
    }

    fn place(&mut self, index: usize, station: Station) -> Place {
        *self.places.entry((index, station)).or_insert_with(|| {
            let knot = &self.knots[index];
            let camera = (knot.camera)(station.into());
            let cost = station.cost() + knot.faults(&camera, &self.asked[index], station.cost());
            Place { eye: camera.position, cost }
        })
    }

    /// About what a knot costs at best, which no way can avoid. It is found by going downhill from the best landmark.
    fn least_cost(&mut self, knot: usize) -> f32 {
        let mut least = f32::MAX;
        let mut candidates = Station::landmarks().to_vec();
        while !candidates.is_empty() {
            for station in std::mem::take(&mut candidates) {
                if station.cost() < least && self.place(knot, station).cost < least {
                    least = self.place(knot, station).cost;
                    candidates = station.neighbours().collect();
                }
            }
        }
        least
    }
}

/// The cheapest is the greatest, which is what a heap gives first.
impl Ord for Arrival {
    fn cmp(&self, other: &Self) -> Ordering {
        other.cost.total_cmp(&self.cost)
    }
}

impl PartialOrd for Arrival {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Arrival {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Arrival {}
