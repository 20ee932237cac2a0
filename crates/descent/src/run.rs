//! The course of a run: a floor, the lift, the next floor, and the end.

use serde::{Deserialize, Serialize};
use squad_core::{
    BodyId, Cell, EditError, Event, NewLevel, NewSquad, Param, Sim, SquadId, TICKS_PER_SECOND, Tuning, Vec2,
};

use crate::{
    dice::Dice,
    floor::{Floor, dug},
    monsters::{Monster, Monsters},
    offers::{Armoury, Offer},
};

const FIRST_AGENTS: usize = 4;
/// The squad takes what its anchor is this near to.
const REACH: f32 = 1.8;
/// What first aid gives back to each agent.
const FIRST_AID: f32 = 30.0;
/// If the way takes longer than this for each of its rooms, a pack of rats comes down after the squad, and then a larger one every so often.
const GRACE_A_ROOM: u64 = 11 * TICKS_PER_SECOND as u64;
const PACK_TICKS: u64 = 15 * TICKS_PER_SECOND as u64;
/// Where the squad stands in the lift, and where the offers lie.
const IN_THE_LIFT: Vec2 = Vec2::new(7.0, 7.0);
const STANDS: [Vec2; 3] = [Vec2::new(2.5, 8.5), Vec2::new(3.5, 3.5), Vec2::new(8.5, 2.5)];
/// How long the squad stays in the lift once it has chosen.
const RIDE_TICKS: u64 = TICKS_PER_SECOND as u64;

/// What the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// Looking for the lift.
    Exploring,
    /// Standing in the lift, among three offers.
    Choosing([Offer; 3]),
    /// Going down with the offer that was taken.
    Riding(Offer),
    /// The squad is dead.
    Over,
}

/// All of a run that is not in its [`Sim`]. Clone or store the two together, for rewinding or a saved game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    seed: u32,
    depth: u32,
    phase: Phase,
    /// The tick on which the phase began.
    since: u64,
    pub(crate) plan: Floor,
    pub(crate) first_aid: Vec<Vec2>,
    /// Where first aid was last taken, and on which tick.
    pub(crate) last_aid: Option<(Vec2, u64)>,
    kills: u32,
    /// The damage that the squad has taken from each kind of monster.
    wounds: [f32; 3],
    are_offers_empty: bool,
    monsters: Monsters,
    armoury: Armoury,
}

impl Run {
    /// The player's squad.
    pub const SQUAD: SquadId = SquadId::from_number(0);

    /// A run on its first floor, and the simulation that it is played in.
    pub fn new(seed: u32) -> Result<(Self, Sim), EditError> {
        let tuning = Tuning::default().with(Param::MoveSpeed, 2.8)?.with(Param::ShiftSpeed, 4.0)?;
        let mut sim = Sim::new(lift_car(), tuning);
        let (monsters, armoury) = (Monsters::define(&mut sim)?, Armoury::define(&mut sim)?);
        let squad = NewSquad::around(IN_THE_LIFT, FIRST_AGENTS);
        sim.add_squad_with(&(0..FIRST_AGENTS).fold(squad, |squad, _| squad.with_agent(armoury.rifleman())))?;
        let (depth, since, plan, first_aid, last_aid, kills, wounds, are_offers_empty) = Default::default();
        let phase = Phase::Exploring;
        let mut run = Self {
            seed,
            depth,
            phase,
            since,
            plan,
            first_aid,
            last_aid,
            kills,
            wounds,
            are_offers_empty,
            monsters,
            armoury,
        };
        run.go_down(&mut sim)?;
        Ok((run, sim))
    }

    /// The same run, in which an offer gives nothing. It shows what the offers are worth.
    #[must_use]
    pub fn with_empty_offers(self) -> Self {
        Self { are_offers_empty: true, ..self }
    }

    /// Makes the game's edits. Call it before each step.
    pub fn act(&mut self, sim: &mut Sim) -> Result<(), EditError> {
        let Some(anchor) = sim.squad(Self::SQUAD).map(|squad| squad.anchor()) else { return Ok(()) };
        match self.phase {
            Phase::Exploring if anchor.distance(self.plan.lift()) < REACH => {
                sim.set_level(&NewLevel::around(lift_car(), IN_THE_LIFT))?;
                self.begin(
                    Phase::Choosing(Offer::deal(
                        sim,
                        &mut Dice::new(self.seed, 1000 + u64::from(self.depth)),
                    )),
                    sim,
                );
            }
            Phase::Exploring => self.explore(sim, anchor)?,
            Phase::Choosing(_) => {
                let Some((offer, pos)) = self.offers().find(|(_, pos)| anchor.distance(*pos) < REACH) else {
                    return Ok(());
                };
                if !self.are_offers_empty {
                    self.armoury.give(sim, offer, pos, self.depth)?;
                }
                self.begin(Phase::Riding(offer), sim);
            }
            Phase::Riding(_) if self.ticks_in_phase(sim) >= RIDE_TICKS => self.go_down(sim)?,
            Phase::Riding(_) | Phase::Over => {}
        }
        Ok(())
    }

    /// Takes in what happened. Call it after each step.
    pub fn observe(&mut self, sim: &Sim) {
        for event in sim.events() {
            match *event {
                Event::Killed { body: BodyId::Target(_), .. } => self.kills = self.kills.saturating_add(1),
                Event::Hurt { body: BodyId::Agent(_), harm, damage, .. } => {
                    let kind = harm.by().and_then(|monster| self.monsters.kind_of(sim, monster));
                    kind.into_iter().for_each(|kind| self.wounds[kind as usize] += damage);
                }
                _ => {}
            }
        }
        if self.phase != Phase::Over && sim.members(Self::SQUAD).is_empty() {
            self.begin(Phase::Over, sim);
        }
    }

    fn explore(&mut self, sim: &mut Sim, anchor: Vec2) -> Result<(), EditError> {
        self.monsters.wake(sim)?;
        self.monsters.attack(sim)?;
        if let Some(late) = self.ticks_late(sim).filter(|late| late.is_multiple_of(PACK_TICKS)) {
            self.monsters.release(sim, self.plan.start(), 4 * (1 + late / PACK_TICKS).min(25) as u32)?;
        }
        if let Some(index) = self.first_aid.iter().position(|pos| anchor.distance(*pos) < REACH) {
            self.last_aid = Some((self.first_aid.swap_remove(index), sim.tick()));
            let agents = Vec::from_iter(sim.agents().map(|agent| agent.id()));
            agents.into_iter().try_for_each(|agent| sim.heal(agent, FIRST_AID))?;
        }
        Ok(())
    }

    fn go_down(&mut self, sim: &mut Sim) -> Result<(), EditError> {
        self.depth = self.depth.saturating_add(1);
        let dice = &mut Dice::new(self.seed, self.depth.into());
        self.plan = Floor::new(self.depth, dice);
        sim.set_level(&self.plan.level(dice))?;
        self.plan.rooms[1..]
            .iter()
            .try_for_each(|room| self.monsters.populate(sim, room, self.depth, dice))?;
        // There is some halfway to the lift, and some in each room off the way, to pay for a detour.
        let Floor { rooms, way } = &self.plan;
        let has_aid = |room: &usize| !way.contains(room) || *room == way[way.len() / 2];
        self.first_aid = (0..rooms.len()).filter(has_aid).map(|room| rooms[room].middle.centre()).collect();
        self.begin(Phase::Exploring, sim);
        Ok(())
    }

    fn begin(&mut self, phase: Phase, sim: &Sim) {
        (self.phase, self.since) = (phase, sim.tick());
    }

    fn ticks_in_phase(&self, sim: &Sim) -> u64 {
        sim.tick().saturating_sub(self.since)
    }

    fn ticks_late(&self, sim: &Sim) -> Option<u64> {
        self.ticks_in_phase(sim).checked_sub(GRACE_A_ROOM * (self.plan.way.len() as u64 + 2))
    }

    /// The seed, which gives the same floors to anyone.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// The number of the floor, from 1.
    pub fn floor(&self) -> u32 {
        self.depth
    }

    /// What the player is doing.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Where this floor's lift is.
    pub fn lift(&self) -> Vec2 {
        self.plan.lift()
    }

    /// The middle of the next room on the way to the lift, from any point.
    pub fn next_stop(&self, from: Vec2) -> Vec2 {
        self.plan.next_stop(from)
    }

    /// In the lift, each offer and where it lies.
    pub fn offers(&self) -> impl Iterator<Item = (Offer, Vec2)> + use<> {
        let offers = if let Phase::Choosing(offers) = self.phase { Some(offers) } else { None };
        offers.into_iter().flatten().zip(STANDS)
    }

    /// What the player has to know now: the floor and what to do on it, or how the run ended.
    pub fn news(&self, sim: &Sim) -> [String; 2] {
        let title = format!("Floor {}, seed {}", self.depth, self.seed);
        let worst = Monster::ALL
            .into_iter()
            .max_by(|&a, &b| self.wounds[a as usize].total_cmp(&self.wounds[b as usize]));
        let advice = match self.phase {
            Phase::Exploring if self.ticks_late(sim).is_some() => {
                "Rats are coming down after you. Get to the lift!".into()
            }
            Phase::Exploring => "Follow the arrow to the lift. The squad fires on its own.".into(),
            Phase::Choosing(_) => "Walk onto one of the three offers.".into(),
            Phase::Riding(offer) => offer.words().join(": "),
            Phase::Over => {
                let worst = worst.map_or("monster", Monster::name);
                format!(
                    "The squad is dead, after {} kills. Most of its wounds came from {worst}s.",
                    self.kills
                )
            }
        };
        [title, advice]
    }
}

fn lift_car() -> squad_core::Grid {
    dug(&Vec::from_iter(Cell::between(Cell::new(1, 1), Cell::new(9, 9))))
}
