//! What is drawn over the enlarged picture, for a designer to see what the squad is thinking.

mod panels;
mod shapes;
mod signs;
mod text;

pub use self::signs::Sign;

use std::time::Duration;

use iso_raster::{Camera, Frame};
use span_raster::Counters;
use squad_core::{AgentId, Metrics, Param, Sim, Squad};

use crate::{Look, LookParam, SCALE, art::palette};

/// The headlines are this many pixels from the top, which leaves room for the status line.
const HEADLINE_DROP: i32 = 40;

/// A layer of debugging information.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// The squad's state, each agent's errand and target, the anchor, the cohesion radius, the slots, and where
    /// each walker is heading.
    Debug,
    /// Each agent's lane, with any fan or blast: green if clear, yellow if an ally holds it, red if a wall does.
    Lanes,
    /// The solver's last candidates, from blue for the worst to white for the best.
    Candidates,
    /// Friendly hits, fire uptime, settle time and timing.
    Metrics,
}

impl Overlay {
    /// Every overlay.
    pub const ALL: &[Overlay] = &[Self::Debug, Self::Lanes, Self::Candidates, Self::Metrics];

    /// The overlay's name in flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Lanes => "lanes",
            Self::Candidates => "candidates",
            Self::Metrics => "metrics",
        }
    }
}

/// What a frontend has measured of itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// The time from one frame to the next.
    pub frame: Duration,
    /// The part of it that is spent simulating.
    pub simulation: Duration,
}

/// A message for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// Something was done.
    Done(String),
    /// Something went wrong.
    Fault(String),
}

/// What to draw over the picture. The default is nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hud {
    /// The overlays that are on.
    pub overlays: Vec<Overlay>,
    /// An agent whose lane and last decision are spelled out.
    pub inspected: Option<AgentId>,
    /// The parameter that the tuning editor is on, if the editor is open.
    pub editing: Option<Param>,
    /// The number of the look that the editor is on, if it is open and not on a parameter.
    pub editing_look: Option<LookParam>,
    /// Shown with the metrics.
    pub timing: Option<Timing>,
    /// Lines at the bottom that remind the player of the keys.
    pub reminder: &'static [&'static str],
    /// A line at the top, such as whether play is paused.
    pub status: Option<String>,
    /// A message above the reminder.
    pub notice: Option<Notice>,
    /// Whether to mark the place to which the followed squad has been sent.
    pub marks_goal: bool,
    /// The host's lines at the top. They take the place of the news of which team has won.
    pub headlines: Vec<String>,
    /// The host's labels and arrows on the map.
    pub signs: Vec<Sign>,
    /// Whether to list the followed squad's agents, each with its weapon and its health.
    pub shows_roster: bool,
    /// Whether the frontend shows the status, the headlines, the roster and the notice itself, so that they are not drawn.
    pub leaves_out_words: bool,
    /// Whether to draw nothing over the picture but the status, whatever else this says.
    pub is_hidden: bool,
    /// How many times to enlarge the picture, from 1 to 16. With none it is [`SCALE`].
    pub scale: Option<u8>,
}

impl Hud {
    pub(crate) fn scale(&self) -> u8 {
        self.scale.unwrap_or(SCALE).clamp(1, 16)
    }
}

/// What the overlays are about.
pub(crate) struct Subject<'a> {
    pub sim: &'a Sim,
    pub metrics: &'a Metrics,
    pub squad: Option<&'a Squad>,
    pub camera: Camera,
    pub look: &'a Look,
    pub scale: u8,
    pub blend: f32,
}

/// What is drawn on the isometric world itself.
pub(crate) fn draw_marks(screen: &mut Frame, hud: &Hud, subject: &Subject<'_>) {
    let on = |overlay| hud.overlays.contains(&overlay);
    let inspected = hud.inspected.and_then(|id| subject.sim.agent(id));
    if on(Overlay::Candidates) || inspected.is_some() {
        subject.candidates(screen, inspected);
    }
    for agent in subject.sim.agents().filter(|agent| on(Overlay::Lanes) || Some(agent.id()) == hud.inspected)
    {
        subject.lane(screen, agent);
    }
    if on(Overlay::Lanes) {
        subject.sim.bystanders().iter().for_each(|hero| subject.reserved_lane(screen, hero));
    }
    if on(Overlay::Debug) {
        subject.sim.squads().iter().for_each(|squad| subject.squad_marks(screen, squad));
        let others = subject
            .sim
            .targets()
            .iter()
            .map(|it| &**it)
            .chain(subject.sim.bystanders().iter().map(|it| &**it));
        others.for_each(|body| subject.walk(screen, body));
    }

    if let Some(squad) = subject.squad.filter(|_| hud.marks_goal) {
        subject.goal(screen, squad);
    }
    inspected.into_iter().for_each(|agent| subject.ring(screen, agent));
    hud.signs.iter().for_each(|sign| subject.sign(screen, sign));
}

pub(crate) fn draw_panels(screen: &mut Frame, hud: &Hud, subject: &Subject<'_>) {
    let on = |overlay| hud.overlays.contains(&overlay);
    let mut left = if hud.shows_roster && !hud.leaves_out_words {
        text::panel(screen, [0, 0], 0, subject.roster())
    } else {
        0
    };
    if let Some(squad) = subject.squad.filter(|_| on(Overlay::Debug)) {
        left += text::panel(screen, [0, 0], left, panels::squad(squad));
    }
    if let Some(agent) = hud.inspected.and_then(|id| subject.sim.agent(id)) {
        text::panel(screen, [0, 0], left, panels::inspector(subject.sim, agent));
    }
    if on(Overlay::Metrics) {
        text::panel(screen, [2, 0], 0, panels::metrics(subject, hud.timing));
    }
    let bottom = if hud.leaves_out_words {
        0
    } else {
        draw_headlines(screen, hud, subject);
        draw_messages(screen, hud)
    };
    if let Some(param) = hud.editing {
        text::panel(screen, [0, 2], bottom, panels::editor(subject.sim, param));
    } else if let Some(param) = hud.editing_look {
        text::panel(screen, [0, 2], bottom, panels::look_editor(subject.look, param));
    }
}

pub(crate) fn draw_for_world(screen: &mut Frame, hud: &Hud, counters: &Counters) {
    if hud.is_hidden {
        return;
    }
    if hud.overlays.contains(&Overlay::Metrics) {
        text::panel(screen, [2, 0], 0, panels::counters(counters, hud.timing));
    }
    draw_messages(screen, hud);
}

fn draw_headlines(screen: &mut Frame, hud: &Hud, subject: &Subject<'_>) {
    let colors = [text::WARNING].into_iter().chain(std::iter::repeat(text::PLAIN));
    let top = if hud.status.is_some() || hud.headlines.is_empty() { HEADLINE_DROP } else { 0 };
    let drop = top + text::panel(screen, [1, 0], top, colors.zip(&hud.headlines));
    text::panel(
        screen,
        [1, 0],
        drop,
        panels::headlines(subject.sim, subject.squad, hud.headlines.is_empty()),
    );
}

pub(crate) fn draw_status(screen: &mut Frame, hud: &Hud) {
    text::panel(
        screen,
        [1, 0],
        0,
        hud.status.as_ref().filter(|_| !hud.leaves_out_words).map(|status| (text::WARNING, status)),
    );
}

/// Returns the height taken at the bottom.
fn draw_messages(screen: &mut Frame, hud: &Hud) -> i32 {
    draw_status(screen, hud);

    let bottom = text::panel(screen, [1, 2], 0, hud.reminder.iter().map(|line| (text::DIM, line)));
    let notice = match &hud.notice {
        Some(Notice::Done(message)) => text::wrapped(screen, text::GOOD, message),
        Some(Notice::Fault(message)) => text::wrapped(screen, palette::ALARM, message),
        None => text::wrapped(screen, text::GOOD, ""),
    };
    bottom + text::panel(screen, [1, 2], bottom, notice)
}
