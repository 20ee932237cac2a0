//! Squads: who is in each, what it has been told, where its anchor goes, and the formation round that.

pub(crate) mod anchor;
pub(crate) mod formation;
mod journey;
pub(crate) mod orders;
mod planning;
pub(crate) mod roster;
pub(crate) mod slots;

use core::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec2;
use tile_map::Cell;

use crate::{
    body::Side,
    body::{agent::Agent, table::Numbered},
    command::{
        Aim, Command, Formation,
        order::{Fire, Order},
    },
    ids::{AgentId, BodyId, BystanderId, SquadId, TeamId},
    limits::MAX_AGENTS,
    math::greater,
    nav::trail::Trail,
    stats::modifiers::Modifiers,
    tuning::Tuning,
};

/// No slot of any formation is further from the anchor than this many slot spacings.
const FURTHEST_SLOT: f32 = 2.9;
/// Agents in traffic take a cell each, and draw a little further apart as they walk.
const TRAFFIC_SPACING: f32 = 1.25;

/// Whether a squad is being moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum SquadState {
    /// It goes where it is told, and fires when it happens to have a lane.
    Advancing,
    /// It stands, and its agents move to find lanes.
    Holding,
}

impl SquadState {
    /// The state's name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Advancing => "advancing",
            Self::Holding => "holding",
        }
    }
}

/// How near a squad is to sleep. It changes no result, so it is not stored, and any two are equal.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rest {
    Awake,
    /// Nothing has disturbed it in this tick. It holds the squad's hash, if the last tick was quiet too.
    Quiet(Option<u64>),
    Asleep,
}

impl PartialEq for Rest {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// An order to go somewhere that is being carried out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Journey {
    /// It is never [`Order::Stop`].
    pub order: Order,
    /// The tick on which the order was taken.
    pub began: u64,
    /// The order's goal, or where its leader is.
    pub goal: Vec2,
    /// It leads to the goal, or as near to it as there is a way. It is `None` until it has been found.
    pub trail: Option<Trail>,
    /// Whether the anchor has left the trail, so that it has to be found again.
    pub is_stale: bool,
    pub fight: Fight,
}

/// The fight for which a squad that engages has left its journey.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fight {
    pub foe: Option<BodyId>,
    /// Where the anchor goes, until every weapon can reach that foe.
    pub close_in: Option<Vec2>,
    /// For how many more ticks the fight lasts if nobody has a lane. At 0 there is no fight.
    pub pause: u32,
}

impl Journey {
    /// Whether the trail ends at the goal, or has yet to be found.
    pub fn has_way(&self) -> bool {
        self.trail.as_ref().is_none_or(|trail| trail.end() == Cell::at(self.goal))
    }
}

/// A group of agents that flows around an anchor, which is the point that the player steers.
#[derive(Clone, Debug, PartialEq)]
pub struct Squad {
    pub(crate) id: SquadId,
    pub(crate) members: ArrayVec<AgentId, MAX_AGENTS>,
    /// Its index among the squads, and that of its first agent among the agents.
    pub(crate) index: usize,
    pub(crate) first: usize,
    pub(crate) team: TeamId,
    /// The team that it joins once that is safe. It is `team` unless a change is waiting.
    pub(crate) next_team: TeamId,
    pub(crate) modifiers: Modifiers,
    /// What it has been told while it waits to enter.
    pub(crate) kept: Option<Command>,
    pub(crate) anchor: Vec2,
    pub(crate) previous_anchor: Vec2,
    pub(crate) heading: Vec2,
    pub(crate) state: SquadState,
    pub(crate) idle_ticks: u32,
    pub(crate) shift: bool,
    pub(crate) formation: Formation,
    /// The point that the front of the column makes for, while there is a column.
    pub(crate) column_head: Option<Vec2>,
    pub(crate) aim: Aim,
    pub(crate) designated: Option<BodyId>,
    /// Whether the player picked the designated target, so that a nearer one does not take over.
    pub(crate) picked: bool,
    pub(crate) journey: Option<Journey>,
    pub(crate) fire: Fire,
    pub(crate) focus: Option<BodyId>,
    /// While it is in traffic, the tick on which it was first held up. The earliest ticket goes first.
    pub(crate) ticket: Option<u64>,
    /// For how many ticks it has had a ticket and been in nobody's way.
    pub(crate) calm: u32,
    /// For how many ticks its anchor has been waiting for an agent.
    pub(crate) slowed: u32,
    /// For how many more ticks it closes ranks, because something solid came too near to one of its guns.
    pub(crate) pressed: u32,
    /// Whether solid bodies leave even its foremost agent no way on.
    pub(crate) barred: bool,
    pub(crate) rest: Rest,
}

impl Squad {
    /// The most agents that one squad holds.
    pub const MAX_AGENTS: usize = MAX_AGENTS;

    pub(crate) fn new(id: SquadId, team: TeamId, anchor: Vec2) -> Self {
        Self {
            id,
            members: ArrayVec::new(),
            index: 0,
            first: 0,
            team,
            next_team: team,
            modifiers: Modifiers::default(),
            kept: None,
            anchor,
            previous_anchor: anchor,
            heading: Vec2::X,
            state: SquadState::Holding,
            idle_ticks: u32::MAX,
            shift: false,
            formation: Formation::default(),
            column_head: None,
            aim: Aim::Auto,
            designated: None,
            picked: false,
            journey: None,
            fire: Fire::Free,
            focus: None,
            ticket: None,
            calm: 0,
            slowed: 0,
            pressed: 0,
            barred: false,
            rest: Rest::Awake,
        }
    }

    /// Which squad it is.
    pub fn id(&self) -> SquadId {
        self.id
    }

    /// The side that it is on.
    #[inline]
    pub fn team(&self) -> TeamId {
        self.team
    }

    /// The ids of its agents. There is at least one.
    pub fn members(&self) -> &[AgentId] {
        &self.members
    }

    /// The point that the player steers.
    pub fn anchor(&self) -> Vec2 {
        self.anchor
    }

    /// The anchor a tick ago, for drawing between ticks.
    pub fn previous_anchor(&self) -> Vec2 {
        self.previous_anchor
    }

    /// The unit vector that the formation faces.
    pub fn heading(&self) -> Vec2 {
        self.heading
    }

    /// Whether it is being moved.
    pub fn state(&self) -> SquadState {
        self.state
    }

    /// The formation that it keeps where there is room.
    pub fn formation(&self) -> Formation {
        self.formation
    }

    /// Whether it has filed into a column for a passage.
    pub fn is_column(&self) -> bool {
        self.column_head.is_some()
    }

    /// How it picks targets.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// What a manual aim has designated: a target, or an agent or a bystander of another team.
    pub fn designated(&self) -> Option<BodyId> {
        self.designated
    }

    /// The order that it is carrying out.
    pub fn order(&self) -> Option<Order> {
        self.journey.as_ref().map(|journey| journey.order)
    }

    /// Whether it may attack.
    pub fn fire(&self) -> Fire {
        self.fire
    }

    /// The foe that it puts above all others.
    pub fn focus(&self) -> Option<BodyId> {
        self.focus
    }

    /// The bystander that it follows.
    #[inline]
    pub(crate) fn leader(&self) -> Option<BystanderId> {
        if let Order::Follow { leader } = self.order()? { Some(leader) } else { None }
    }

    /// Whether it has an order that walls keep it from carrying out.
    pub fn has_no_way(&self) -> bool {
        self.journey.as_ref().is_some_and(|journey| !journey.has_way())
    }

    /// The middle of each cell that is left of its path. The anchor cuts the corners that it can.
    pub fn path(&self) -> impl Iterator<Item = Vec2> {
        self.journey
            .iter()
            .flat_map(|journey| &journey.trail)
            .flat_map(|trail| trail.cells())
            .map(|cell| cell.centre())
    }

    /// Whether it has been held up, and so has left its formation to pass or to take turns.
    pub fn is_in_traffic(&self) -> bool {
        self.ticket.is_some()
    }

    /// The side that a member, who is on some side now, is bound for. It differs from that side until both the member and
    /// the squad are on the team that they are to be on.
    pub(crate) fn next_side_of(&self, side: Side) -> Side {
        Side::Team(if side == Side::Team(self.next_team) { self.team } else { self.next_team })
    }

    /// Whether a body is one of its own agents.
    #[inline]
    pub(crate) fn owns(&self, id: BodyId) -> bool {
        id.agent().is_some_and(|id| self.members.contains(&id))
    }

    /// The indices of its agents among all agents.
    #[inline]
    pub(crate) fn range(&self) -> Range<usize> {
        self.first..self.first + self.members.len()
    }

    #[inline]
    pub(crate) fn is_holding(&self) -> bool {
        self.state == SquadState::Holding
    }

    #[inline]
    pub(crate) fn is_asleep(&self) -> bool {
        matches!(self.rest, Rest::Asleep)
    }

    /// Puts the anchor somewhere, with no step that leads there.
    pub(crate) fn put_anchor(&mut self, anchor: Vec2) {
        (self.anchor, self.previous_anchor, self.column_head) = (anchor, anchor, None);
        self.journey.iter_mut().for_each(|journey| journey.is_stale = true);
    }

    /// How far from the anchor an agent may be without being left behind: the leash, or the reach of the
    /// formation, or the length of the column or of a file in traffic.
    pub(crate) fn slack(&self, agents: &[Agent], tuning: &Tuning) -> f32 {
        let width = 2.0 * formation::widest(agents);
        let formation = FURTHEST_SLOT * tuning.widened(tuning.slot_spacing(), width);
        let in_file = if self.is_in_traffic() {
            TRAFFIC_SPACING
        } else {
            tuning.widened(tuning.column_spacing(), width)
        };
        greater(greater(tuning.leash(), formation), in_file * agents.len() as f32)
    }
}

impl Numbered for Squad {
    fn number(&self) -> u32 {
        self.id.0
    }
}
