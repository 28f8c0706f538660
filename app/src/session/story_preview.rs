//! The scene played as a game would play it, with its waits, choices and events.

use koma_core::base::time::Ticks;
use koma_core::document::Event;
use koma_core::play::{Player, Route, Story};

/// Frames that music is planned for while the story waits: hours, at any rate.
const LONGEST_WAIT: i64 = 1 << 22;

pub(crate) struct StoryPreview {
    pub(crate) story: Story,
    /// What has been played, and what will be until the next wait.
    pub(crate) route: Route,
    /// Changes whenever the route does.
    pub(crate) route_version: u64,
    /// The choice under the pointer.
    pub(crate) pointed_at: Option<usize>,
    /// The latest events, each with its ambient time.
    pub(crate) fired: Vec<(Ticks, Event)>,
    /// The clock's time in seconds, and the story's ambient frame, when it began.
    origin: Option<(f64, i64)>,
    /// Ambient time, to a fraction of a frame.
    pub(crate) seconds: f64,
}

impl StoryPreview {
    pub(super) fn new(player: &Player, frame: i64) -> Self {
        let story = if frame == 0 { Story::new(player) } else { Story::at(player, frame) };
        let route = Route::straight(player);
        let seconds = player.scene().rate.seconds(story.moment().ambient);
        let mut story_preview =
            Self { story, route, route_version: 0, pointed_at: None, fired: Vec::new(), origin: None, seconds };
        story_preview.plan(player);
        story_preview
    }

    /// Plans the route again. Call it when the scene or the story's course has changed.
    pub(super) fn plan(&mut self, player: &Player) {
        self.route.follow(player, &self.story, LONGEST_WAIT);
        self.route_version += 1;
    }

    /// Keeps up with a story that something else is moving. A `route_version` says that its course may have changed.
    pub(super) fn following(mut self, player: &Player, story: &Story, route_version: Option<u64>) -> Self {
        self.seconds = player.scene().rate.seconds(story.moment().ambient);
        self.story = story.clone();
        if let Some(route_version) = route_version {
            self.plan(player);
            self.route_version = route_version;
        }
        self
    }

    pub(super) fn advance(&mut self, player: &Player, now: f64) {
        const EVENT_SECONDS: f64 = 2.0;
        let rate = player.scene().rate;
        let ambient = self.story.moment().ambient;
        let (since, from) = *self.origin.get_or_insert((now, ambient.frame()));
        let frame = from as f64 + (now - since) * rate.per_second();
        self.seconds = frame / rate.per_second();
        let events = self.story.advance(player, Ticks::from_frames(frame as i64) - ambient);
        self.fired.retain(|(at, _)| rate.seconds(ambient - *at) < EVENT_SECONDS);
        self.fired.extend(events.into_iter().map(|event| (ambient, event)));
    }

    pub(crate) fn proceed(&mut self, player: &Player, choice: Option<usize>) {
        if self.story.proceed(player, choice) {
            self.pointed_at = None;
            self.plan(player);
        }
    }
}
