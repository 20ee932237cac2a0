//! Squads, agents, targets, bystanders and levels that are yet to be added.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{
    body::Respawn,
    body::walk::Walk,
    ids::{BodyDefId, BystanderId, TeamId, WeaponId},
    kinds::modifier::Modifier,
    map::Map,
    map::Tile,
};

/// A squad that is yet to be added.
#[derive(Clone, Debug, PartialEq)]
pub struct NewSquad {
    pub(crate) anchor: Vec2,
    pub(crate) agents: Places,
    /// The first agents, in order. The rest are plain.
    pub(crate) members: Vec<NewAgent>,
    pub(crate) team: TeamId,
    pub(crate) heading: Vec2,
}

/// What an agent is, apart from where. [`Sim::describe`](crate::Sim::describe) reads one, so that a host can add it again
/// after it has died, or in another simulation that has the same definitions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NewAgent {
    /// What it carries.
    pub weapon: WeaponId,
    /// Its kind of body.
    pub body: BodyDefId,
    /// The share of its full health that it has, above 0 and at most 1.
    pub health: f32,
    /// Its own modifiers, and not its squad's.
    pub modifiers: Vec<Modifier>,
}

impl NewAgent {
    /// An unhurt agent with no modifiers.
    pub fn new(weapon: WeaponId, body: BodyDefId) -> Self {
        Self { weapon, body, health: 1.0, modifiers: Vec::new() }
    }

    /// The same agent with another share of its full health.
    #[must_use]
    pub fn with_health(self, health: f32) -> Self {
        Self { health, ..self }
    }
}

/// A rifle and a plain body.
impl Default for NewAgent {
    fn default() -> Self {
        Self::new(WeaponId::RIFLE, BodyDefId::PLAIN)
    }
}

/// Where a new squad's agents stand.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Places {
    /// This many, in formation around the anchor.
    Around(usize),
    At(Vec<Vec2>),
}

impl NewSquad {
    /// A number of agents in formation around an anchor. One whose place another agent has takes the nearest free cell.
    pub fn around(anchor: Vec2, agents: usize) -> Self {
        Self {
            anchor,
            agents: Places::Around(agents),
            members: Vec::new(),
            team: TeamId::default(),
            heading: Vec2::X,
        }
    }

    /// An agent at each position. They may overlap; one that touches a wall is eased out.
    pub fn at(anchor: Vec2, agents: &[Vec2]) -> Self {
        Self { agents: Places::At(agents.to_vec()), ..Self::around(anchor, 0) }
    }

    /// The same squad on another team than team 0.
    #[must_use]
    pub fn with_team(self, team: TeamId) -> Self {
        Self { team, ..self }
    }

    /// The same squad facing another way than +x. A direction that is zero or not finite counts as +x.
    #[must_use]
    pub fn with_heading(self, direction: Vec2) -> Self {
        Self { heading: direction.normalize_or(Vec2::X), ..self }
    }

    /// The same squad with its next agent described. Those that are not described have a rifle and a plain body.
    #[must_use]
    pub fn with_member(self, weapon: WeaponId, body: BodyDefId) -> Self {
        self.with_agent(NewAgent::new(weapon, body))
    }

    /// As [`NewSquad::with_member`], for an agent with wounds or modifiers.
    #[must_use]
    pub fn with_agent(mut self, agent: NewAgent) -> Self {
        self.members.push(agent);
        self
    }
}

/// A target that is yet to be added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NewTarget {
    pub(crate) pos: Vec2,
    pub(crate) body: BodyDefId,
    pub(crate) respawn: Respawn,
    pub(crate) priority: i32,
    pub(crate) solid: bool,
    pub(crate) team: Option<TeamId>,
    pub(crate) walk: Option<Walk>,
}

impl NewTarget {
    /// A target at a point.
    pub fn at(pos: Vec2) -> Self {
        Self {
            pos,
            body: BodyDefId::PLAIN,
            respawn: Respawn::WhereLastPlaced,
            priority: 0,
            solid: false,
            team: None,
            walk: None,
        }
    }

    /// The same target with another kind of body.
    #[must_use]
    pub fn with_body(self, body: BodyDefId) -> Self {
        Self { body, ..self }
    }

    /// The same target on a team. It is then an ally of that team like any other, and enters as a squad does.
    #[must_use]
    pub fn with_team(self, team: TeamId) -> Self {
        Self { team: Some(team), ..self }
    }

    /// The same target already on its way, as by [`Edit::Send`](crate::Edit::Send). It is eased out of any wall that it would touch.
    #[must_use]
    pub fn with_walk(self, walk: Walk) -> Self {
        Self { walk: Some(walk), ..self }
    }

    /// The same target with another fate after it dies.
    #[must_use]
    pub fn with_respawn(self, respawn: Respawn) -> Self {
        Self { respawn, ..self }
    }

    /// The same target with a priority, as in [`Edit::SetPriority`](crate::Edit::SetPriority).
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// The same target, solid or not, as in [`Edit::SetSolid`](crate::Edit::SetSolid).
    #[must_use]
    pub fn with_solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }
}

/// A bystander that is yet to be added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NewBystander {
    pub(crate) pos: Vec2,
    pub(crate) top_speed: f32,
    pub(crate) team: Option<TeamId>,
    pub(crate) body: BodyDefId,
}

impl NewBystander {
    /// A bystander at a point, who will never move faster than `top_speed` tiles a second.
    pub fn at(pos: Vec2, top_speed: f32) -> Self {
        Self { pos, top_speed, team: None, body: BodyDefId::PLAIN }
    }

    /// The same bystander on a team. That team protects it and the others shoot it, where all protect a neutral.
    #[must_use]
    pub fn with_team(self, team: TeamId) -> Self {
        Self { team: Some(team), ..self }
    }

    /// The same bystander with another kind of body, whose `speed_scale` multiplies its top speed.
    #[must_use]
    pub fn with_body(self, body: BodyDefId) -> Self {
        Self { body, ..self }
    }
}

/// A map that the squads are yet to move to.
#[derive(Clone, Debug, PartialEq)]
pub struct NewLevel {
    pub(crate) map: Map,
    pub(crate) anchors: Anchors,
    /// The bystanders that are brought along, each with its new place.
    pub bystanders: Vec<(BystanderId, Vec2)>,
}

/// Where the squads start on a new level.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Anchors {
    All(Vec2),
    Each(Vec<Vec2>),
}

impl NewLevel {
    /// A level on which every squad starts round one anchor.
    pub fn around(grid: Grid, anchor: Vec2) -> Self {
        Self { map: Map::new(grid), anchors: Anchors::All(anchor), bystanders: Vec::new() }
    }

    /// A level with an anchor for each squad that is left, in order of id. Those that are waiting to enter count.
    pub fn at(grid: Grid, anchors: &[Vec2]) -> Self {
        Self { anchors: Anchors::Each(anchors.to_vec()), ..Self::around(grid, Vec2::ZERO) }
    }

    /// The same level with some of its walls made low. Cells that are not walls stay as they are.
    #[must_use]
    pub fn with_low_walls(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.map.lower_walls(cells);
        self
    }

    /// The same level with a shut door in each of some cells, whether it was wall or floor.
    #[must_use]
    pub fn with_doors(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().for_each(|cell| _ = self.map.set_tile(cell, Tile::Door));
        self
    }

    /// The same level with a bystander, such as the hero, brought along to a point.
    #[must_use]
    pub fn with_bystander(mut self, bystander: BystanderId, pos: Vec2) -> Self {
        self.bystanders.push((bystander, pos));
        self
    }
}
