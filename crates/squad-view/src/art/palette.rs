//! The colours of the station and of those in it.

use iso_raster::Color;
use squad_core::{Agent, AgentId, Bullet, Sim, TeamId};

pub const VOID: Color = Color::hex(0x06080D);
pub const OUTLINE: Color = Color::hex(0x0A0C14);
pub const FLOOR: [Color; 2] = [Color::hex(0x2B323F), Color::hex(0x262C38)];
pub const WALL_TOP: Color = Color::hex(0x75839A);
pub const WALL_LEFT: Color = Color::hex(0x55627A);
pub const WALL_RIGHT: Color = Color::hex(0x3C465B);
pub const SCREEN: Color = Color::hex(0x5FE3D6);
pub const COOLANT: Color = Color::hex(0x12505C);
pub const HAZARD: Color = Color::hex(0xB8902E);
pub const STEEL: Color = Color::hex(0xC4CEDC);
pub const VISOR: Color = Color::hex(0xEAFDFF);
pub const FLESH: Color = Color::hex(0xA23A3E);
pub const EYE: Color = Color::hex(0xFFC857);
pub const FIRE: Color = Color::hex(0xFFE9A8);
pub const ALARM: Color = Color::hex(0xFF4D4D);
pub const SHOTGUN: Color = Color::hex(0xFF8A30);
pub const SNIPER: Color = Color::hex(0x8FF4FF);
pub const LAUNCHER: Color = Color::hex(0xA4D43C);
pub const BLAST: Color = Color::hex(0xFFA040);
pub const HEALTH: Color = Color::hex(0x5BE37D);
pub const CIVILIAN: Color = Color::hex(0xCFC8B8);

/// None is red, which belongs to targets.
pub const AGENTS: [Color; 5] = [
    Color::hex(0x3FB8F0),
    Color::hex(0x62D26F),
    Color::hex(0xF2B632),
    Color::hex(0xB98AF7),
    Color::hex(0xF58FC4),
];

/// The suit and the name of each team in turn, in an order that keeps the first few far apart.
const TEAMS: [(usize, &str); AGENTS.len()] =
    [(0, "blue"), (2, "yellow"), (4, "pink"), (1, "green"), (3, "purple")];

/// Which of [`AGENTS`] an agent wears: its team's in a fight between teams, and otherwise one of its own.
pub fn suit(agent: AgentId, team: TeamId, sim: &Sim) -> usize {
    if sim.inspect().has_teams() { uniform(team).0 } else { agent.number() as usize % AGENTS.len() }
}

/// Which of [`AGENTS`] tints a bullet's tracer. One that no team fired has none, and is red.
pub fn tracer(bullet: &Bullet, sim: &Sim) -> Option<usize> {
    let team = bullet.team()?;
    Some(bullet.by().agent().map_or(uniform(team).0, |agent| suit(agent, team, sim)))
}

/// The colour of an agent's suit.
pub fn color_of(agent: &Agent, sim: &Sim) -> Color {
    AGENTS[suit(agent.id(), agent.team(), sim)]
}

/// A team's suit, and the name of its colour.
pub fn uniform(team: TeamId) -> (usize, &'static str) {
    TEAMS[usize::from(team.number()) % TEAMS.len()]
}
