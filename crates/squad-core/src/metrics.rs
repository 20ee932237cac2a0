//! Measurements of how well a squad fights. They read the simulation and never steer it.

use alloc::{
    collections::{BTreeMap, VecDeque},
    vec::Vec,
};

use crate::{
    body::agent::Agent,
    command::order::Fire,
    event::{Event, Harm},
    ids::{AgentId, SquadId, TeamId},
    rules::lane::Verdict,
    sim::Sim,
    squad::Squad,
    time::{TICK, TICKS_PER_SECOND},
};

/// The recent past is this many ticks long.
const WINDOW: usize = 10 * TICKS_PER_SECOND as usize;

/// How agents spent their time, in ticks of one agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Uptime {
    /// With a clear lane.
    pub clear: u64,
    /// With a target in range, held by an ally.
    pub behind_ally: u64,
    /// With targets in range, all behind walls.
    pub behind_wall: u64,
    /// With no target in range.
    pub no_target: u64,
    /// With targets in range, all too close for a shell to arm.
    pub too_close: u64,
    /// Reloading, which counts neither for nor against [`Uptime::share`].
    pub reloading: u64,
    /// Under orders to hold fire, which counts neither way either.
    pub holding_fire: u64,
}

/// What one team has done since the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TeamMetrics {
    /// The time of its agents with guns.
    pub uptime: Uptime,
    /// Its bullets. Each pellet of a fan counts, and so does each further leg.
    pub shots: u64,
    /// Its hits on its own team and on neutrals.
    pub friendly_hits: u64,
    /// Its hits on agents and bystanders of other teams.
    pub enemy_hits: u64,
    /// How many of its agents and bystanders have died.
    pub losses: u64,
}

impl Uptime {
    /// The share, from 0 to 1, of the time with a target in range that had a clear lane.
    ///
    /// `None` if no target was ever in range.
    pub fn share(&self) -> Option<f32> {
        let engaged = self.clear + self.behind_ally + self.behind_wall + self.too_close;
        (engaged > 0).then(|| (self.clear as f64 / engaged as f64) as f32)
    }

    fn tally(&mut self, stance: Stance) -> &mut u64 {
        match stance {
            Stance::Clear => &mut self.clear,
            Stance::BehindAlly => &mut self.behind_ally,
            Stance::BehindWall => &mut self.behind_wall,
            Stance::NoTarget => &mut self.no_target,
            Stance::TooClose => &mut self.too_close,
            Stance::Reloading => &mut self.reloading,
            Stance::HoldingFire => &mut self.holding_fire,
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Stance {
    Clear,
    BehindAlly,
    BehindWall,
    NoTarget,
    TooClose,
    Reloading,
    HoldingFire,
}

impl Stance {
    fn of(agent: &Agent, fire: Fire) -> Self {
        match agent.lane().map(|lane| lane.verdict) {
            _ if fire == Fire::Hold => Self::HoldingFire,
            _ if agent.is_reloading() => Self::Reloading,
            Some(Verdict::TooClose | Verdict::NeverArms) => Self::TooClose,
            Some(Verdict::Clear) => Self::Clear,
            Some(Verdict::Ally(_) | Verdict::Guard(_)) => Self::BehindAlly,
            Some(Verdict::Wall | Verdict::Foe(_)) => Self::BehindWall,
            Some(Verdict::Range) | None => Self::NoTarget,
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Recent {
    stances: VecDeque<Stance>,
    uptime: Uptime,
}

#[derive(Clone, Debug, Default)]
struct Halt {
    ticks_held: u32,
    settled_after: Option<u32>,
}

/// Fire uptime and settle time. Show it the simulation after every step.
#[derive(Clone, Debug, Default)]
pub struct Metrics {
    total: Uptime,
    agents: Vec<(AgentId, Recent)>,
    squads: Vec<(SquadId, Halt)>,
    teams: BTreeMap<TeamId, TeamMetrics>,
}

impl Metrics {
    /// Takes in the tick that just ran.
    pub fn observe(&mut self, sim: &Sim) {
        let agents = sim
            .squads()
            .iter()
            .flat_map(|squad| sim.members(squad.id).iter().map(|agent| (agent, squad.fire)));
        for_each_with_record(
            &mut self.agents,
            (agents, |&id: &AgentId| sim.agent(id).is_some()),
            |(agent, _)| agent.id(),
            |(agent, fire), recent| {
                recent.stances.reserve_exact(WINDOW - recent.stances.len());
                if recent.stances.len() == WINDOW
                    && let Some(oldest) = recent.stances.pop_front()
                {
                    *recent.uptime.tally(oldest) -= 1;
                }
                let stance = Stance::of(agent, fire);
                recent.stances.push_back(stance);
                *recent.uptime.tally(stance) += 1;
                for uptime in [&mut self.total, &mut self.teams.entry(agent.team()).or_default().uptime] {
                    *uptime.tally(stance) += u64::from(!agent.has_blade());
                }
            },
        );
        for event in sim.events() {
            match *event {
                Event::Shot { team: Some(team), .. } | Event::Leg { team: Some(team), .. } => {
                    self.teams.entry(team).or_default().shots += 1
                }
                Event::Hurt {
                    body,
                    harm: Harm::Bullet { .. } | Harm::Blast { .. },
                    team: Some(team),
                    friendly,
                    ..
                } => {
                    let figures = self.teams.entry(team).or_default();
                    figures.friendly_hits += u64::from(friendly);
                    figures.enemy_hits += u64::from(
                        !friendly
                            && (body.target().is_none()
                                || sim.body(body).is_some_and(|it| it.team().is_some())),
                    );
                }
                Event::Killed { team: Some(team), .. } => self.teams.entry(team).or_default().losses += 1,
                _ => {}
            }
        }
        let squads = (sim.squads().iter(), |&id: &SquadId| sim.squad(id).is_some());
        for_each_with_record(&mut self.squads, squads, Squad::id, |squad, stop| {
            stop.ticks_held = if squad.is_holding() { stop.ticks_held.saturating_add(1) } else { 0 };
            if stop.ticks_held == 1 {
                stop.settled_after = None;
            }
            let with_lanes = sim.members(squad.id).iter().filter(|agent| agent.has_lane()).count();
            if squad.is_holding() && 5 * with_lanes >= 4 * squad.members.len() {
                stop.settled_after.get_or_insert(stop.ticks_held - 1);
            }
        });
    }

    /// The time of all agents with guns since the start.
    pub fn uptime(&self) -> Uptime {
        self.total
    }

    /// The figures of each team that has been seen, in order.
    pub fn teams(&self) -> impl Iterator<Item = (TeamId, TeamMetrics)> {
        self.teams.iter().map(|(&team, &figures)| (team, figures))
    }

    /// One agent's last ten seconds.
    pub fn recent_uptime(&self, agent: AgentId) -> Option<Uptime> {
        record_of(&self.agents, agent).map(|recent| recent.uptime)
    }

    /// The seconds from a squad's last stop until four agents in five had lanes, or `None` if they never did.
    pub fn settle_time(&self, squad: SquadId) -> Option<f32> {
        record_of(&self.squads, squad)?.settled_after.map(|ticks| ticks as f32 * TICK)
    }
}

fn record_of<Id: Ord + Copy, Record>(records: &[(Id, Record)], id: Id) -> Option<&Record> {
    records.binary_search_by_key(&id, |&(id, _)| id).ok().map(|index| &records[index].1)
}

/// Visits some items, keeping one record for each as they come and go. The records are in order of id.
fn for_each_with_record<T: Copy, Id: Ord, Record: Default>(
    records: &mut Vec<(Id, Record)>,
    (items, exists): (impl Iterator<Item = T>, impl Fn(&Id) -> bool),
    id: impl Fn(T) -> Id,
    mut visit: impl FnMut(T, &mut Record),
) {
    let mut count = 0;
    for item in items {
        let is_in_place = records.get(count).is_some_and(|(known, _)| *known == id(item));
        let place =
            if is_in_place { Ok(count) } else { records.binary_search_by(|(known, _)| known.cmp(&id(item))) };
        let index = place.unwrap_or_else(|index| {
            records.insert(index, (id(item), Record::default()));
            index
        });
        visit(item, &mut records[index].1);
        count += 1;
    }
    if count < records.len() {
        records.retain(|(id, _)| exists(id));
    }
}
