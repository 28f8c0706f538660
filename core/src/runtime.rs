//! Plays a project inside another program.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::assets::{FolderSource, Library};
use crate::base::message::common;
use crate::base::time::Ticks;
use crate::base::{Message, ToMessage};
use crate::behavior::{Call, Status};
use crate::document::{Button, Project};
use crate::formats::{AssetSource, FileError, project};
use crate::frame::Frame;
use crate::play::live::{Input, STEP, Simulation};
use crate::play::{Player, Route, Story, Variables};
use crate::sound::Soundtrack;

/// The most ticks that one call catches up by, so that a stall does not become a longer one.
const MOST_TICKS: u32 = 8;

/// The error of [`Runtime::play`] when no scene has the name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_message())]
pub struct NoSuchScene(String);

impl ToMessage for NoSuchScene {
    fn to_message(&self) -> Message {
        common::no_such_scene(&self.0)
    }
}

/// A project with its assets, and a scene of it being played. It has no clock, window or sound device of its own.
///
/// A scene in which anyone has a behaviour tree is played live. Any other is played as a cutscene.
///
/// ```no_run
/// use std::time::Duration;
///
/// let mut runtime = koma_core::Runtime::open("game.koma.ron".as_ref())?;
/// while !runtime.is_over() {
///     for event in runtime.advance(Duration::from_millis(250)) {
///         println!("{event}");
///     }
///     runtime.proceed(Some(0));
///     println!("{} figures", runtime.frame().shot.figures.len());
/// }
/// # Ok::<(), koma_core::formats::FileError>(())
/// ```
pub struct Runtime {
    /// The code of the language to show lines in. `None` shows them as they were written.
    pub language: Option<String>,
    /// What the player is doing, in a live scene.
    pub input: Input,
    project: Project,
    library: Library,
    player: Arc<Player>,
    story: Story,
    /// The simulation always holds the registered nodes, and is stepped only in a live scene.
    simulation: Simulation,
    /// The time since the scene started.
    clock: Duration,
    /// How much of `clock` the simulation has been stepped through.
    ticked: Duration,
    /// What the next tick of a live scene passes on to its cutscene.
    answer: Option<Answer>,
    /// The way through the cutscene that `soundtrack` was planned for.
    route: Route,
    soundtrack: Soundtrack,
}

/// The player's reply to a cutscene in a live scene.
struct Answer {
    /// The button that moves the cutscene on.
    button: Button,
    choice: Option<usize>,
}

impl Runtime {
    /// Reads a project and its assets from the disk, and starts its first scene. An asset that cannot be read gets a
    /// placeholder, and is among [`Self::asset_errors`].
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::open_from(FolderSource, path)
    }

    /// As [`Self::open`], with the project at `path` in any source, such as a [`crate::assets::MemorySource`].
    pub fn open_from(source: impl AssetSource + 'static, path: &Path) -> Result<Self, FileError> {
        let project = project::read(&source, path, |_| Vec::new())?.project;
        let library = Library::load_from(source, &project);
        Ok(Self::starting(project, library, 0))
    }

    /// Starts the first scene of a project that is at hand. Its assets are read from the disk.
    pub fn new(project: Project) -> Self {
        let library = Library::load(&project);
        Self::starting(project, library, 0)
    }

    fn starting(project: Project, library: Library, scene: usize) -> Self {
        let player = Arc::new(Player::new(&project, &project.scenes.get(scene).cloned().unwrap_or_default(), &library));
        let story = Story::new(&player);
        let simulation = Simulation::new(&project, Arc::clone(&player));
        let mut runtime = Self {
            language: None,
            input: Input::default(),
            project,
            library,
            player,
            story,
            simulation,
            clock: Duration::ZERO,
            ticked: Duration::ZERO,
            answer: None,
            route: Route::default(),
            soundtrack: Soundtrack::default(),
        };
        runtime.plan_sound();
        runtime
    }

    /// The project that is being played.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Why each of the project's assets that could not be read failed.
    pub fn asset_errors(&self) -> Vec<&FileError> {
        self.library.errors()
    }

    /// Starts a scene, by its name. Registered nodes and the language stay, and so do the story's variables.
    pub fn play(&mut self, scene: &str) -> Result<(), NoSuchScene> {
        let index = self
            .project
            .scenes
            .iter()
            .position(|candidate| candidate.name == scene)
            .ok_or_else(|| NoSuchScene(scene.into()))?;
        let old = std::mem::replace(self, Self::starting(self.project.clone(), self.library.clone(), index));
        for (name, value) in old.variables().iter() {
            self.simulation.set_variable(name, value);
        }
        self.story = Story::with_variables(&self.player, old.variables().clone());
        self.language = old.language;
        self.simulation.actions = old.simulation.actions;
        self.plan_sound();
        Ok(())
    }

    /// Has a function run every tree node of a kind.
    pub fn register(&mut self, kind: &str, act: impl FnMut(&mut Call) -> Status + Send + 'static) {
        self.simulation.actions.register(kind, act);
    }

    fn is_live(&self) -> bool {
        !self.simulation.agents().is_empty()
    }

    /// Lets time pass, and returns the names of the events that were reached, in order.
    pub fn advance(&mut self, time: Duration) -> Vec<String> {
        let before = self.clock;
        self.clock = before.saturating_add(time);
        if !self.is_live() {
            // Counted from the start, so that rounding does not add up.
            let [from, to] = [before, self.clock].map(|clock| self.player.scene().rate.ticks_in(clock.as_secs_f64()));
            return self.story.advance(&self.player, to - from).into_iter().map(|event| event.name).collect();
        }
        let mut events = Vec::new();
        self.ticked = self.ticked.max(self.clock.saturating_sub(STEP * MOST_TICKS));
        while self.clock - self.ticked >= STEP {
            let mut input = self.input.clone();
            if let Some(Answer { button, choice }) = self.answer.take() {
                input.choice = choice;
                input.held.push(button);
            }
            let before = self.simulation.cutscene_timing();
            self.simulation.step(&input);
            let after = self.simulation.cutscene_timing();
            if before.map(|turns| turns.start) != after.map(|turns| turns.start) {
                self.route = Route::default();
                self.soundtrack = Soundtrack::default();
            }
            if before != after {
                self.plan_sound();
            }
            events.extend_from_slice(self.simulation.events());
            self.ticked += STEP;
            self.input.goal = None;
        }
        events
    }

    /// The cutscene that is playing: the scene itself, or one that a tree has started.
    fn cutscene(&self) -> Option<(&Player, &Story)> {
        if self.is_live() { self.simulation.cutscene() } else { Some((&self.player, &self.story)) }
    }

    /// Whether a line waits for [`Self::proceed`].
    pub fn is_waiting(&self) -> bool {
        self.cutscene().is_some_and(|(_, story)| story.moment().waiting.is_some())
    }

    /// The answers that a waiting line offers. They may have ruby; see [`crate::base::ruby`].
    pub fn choices(&self) -> Vec<String> {
        let offered = |(player, story): (&Player, &Story)| {
            player.captions(&story.moment().clone().in_language(self.language.clone())).choices
        };
        self.cutscene().filter(|_| self.is_waiting()).map(offered).unwrap_or_default()
    }

    /// Ends a wait, if there is one. A line with choices needs the index of one.
    pub fn proceed(&mut self, choice: Option<usize>) {
        if self.is_live() {
            self.answer = Some(Answer { button: Button::Confirm, choice });
        } else if self.story.proceed(&self.player, choice) {
            self.plan_sound();
        }
    }

    /// Goes straight to a cutscene's next choice or its end. Variables are set on the way, and no event is given.
    pub fn skip(&mut self) {
        if self.is_live() {
            self.answer = self.simulation.is_in_a_cutscene().then_some(Answer { button: Button::Cancel, choice: None });
        } else {
            self.story.skip(&self.player);
            self.plan_sound();
        }
    }

    /// Whether a cutscene has reached its end. A live scene is never over.
    pub fn is_over(&self) -> bool {
        !self.is_live() && self.story.is_over()
    }

    fn variables(&self) -> &Variables {
        if self.is_live() { self.simulation.variables() } else { &self.story.moment().variables }
    }

    /// The value of one of the story's variables. `None` if it has not been set.
    pub fn variable(&self, name: &str) -> Option<&str> {
        self.variables().get(name)
    }

    /// Sets one of the story's variables, for conditions to test and for `{name}` in a line.
    pub fn set_variable(&mut self, name: &str, value: &str) {
        self.simulation.set_variable(name, value);
        self.story.set_variable(name, value);
        if self.clock.is_zero() {
            self.story = Story::with_variables(&self.player, self.story.moment().variables.clone());
        }
        self.plan_sound();
    }

    /// What to draw now, in the shape of [`Self::size`].
    pub fn frame(&self) -> Frame {
        match self.cutscene() {
            Some((player, story)) => player.frame(&story.moment().clone().in_language(self.language.clone())),
            None => self.simulation.frame(),
        }
    }

    /// The scene's own width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.player.scene().size()
    }

    /// Fills `out` with a cutscene's left and right samples from now on, at `rate` a second. Between cutscenes it is silent.
    pub fn mix(&self, rate: u32, out: &mut [[f32; 2]]) {
        let Some((player, story)) = self.cutscene() else { return out.fill([0.0; 2]) };
        // A live cutscene moves by whole ticks, and its sound must not.
        let since_tick = if self.is_live() { self.clock - self.ticked } else { Duration::ZERO };
        let seconds = player.scene().rate.seconds(story.moment().ambient.max(Ticks(0))) + since_tick.as_secs_f64();
        self.soundtrack.mix((seconds * f64::from(rate)).round() as i64, rate, out);
    }

    /// Works out what will be heard up to the next wait, and for an hour of it.
    fn plan_sound(&mut self) {
        let mut route = std::mem::take(&mut self.route);
        if let Some((player, story)) = self.cutscene() {
            route.follow(player, story, player.scene().rate.frames_in(3600.0).into());
            self.soundtrack = Soundtrack::new(player, &route);
            self.route = route;
        }
    }
}
