//! Engaging: which foe a squad leaves its journey for, and how near it goes.

use core::cmp::Reverse;

use glam::Vec2;

use crate::{
    body::{agent::Agent, table::Table, target::Target},
    command::order::{Fire, Order},
    ids::BodyId,
    math::{greater, lesser},
    scene::Scene,
    space::{Space, foe::NearFoe, index::Area},
    squad::{Fight, Journey, Squad, anchor::squad_pace, formation, roster::Roster},
    time::to_ticks,
};

/// A squad closes in until its anchor is this far inside its shortest range.
const INSIDE_RANGE: f32 = 1.0;
/// It allows for where a foe that flees will be in this many seconds.
const FLIGHT_TIME: f32 = 0.5;
/// A blade among guns walks the last stretch by itself, if that is no more than this share of `cohesion_radius`.
const BY_ITSELF: f32 = 0.85;

/// Starts, keeps up or ends the fight of each squad that engages.
pub(crate) fn pick_fights(scene: Scene<'_>, space: &Space, targets: &Table<Target>, roster: &mut Roster<'_>) {
    for (squad, agents) in roster.awake() {
        let Some(&Journey { order: Order::Engage { .. }, began, fight: before, .. }) = squad.journey.as_ref()
        else {
            continue;
        };
        // A foe that keeps coming back would hold the squad for ever.
        let counts = |id: BodyId| {
            let spawn = id.target().and_then(|id| targets.find(id.0)?.spawn);
            squad.fire == Fire::Free && spawn.is_none_or(|spawn| spawn.back_at <= began)
        };
        let fight = Engaging { scene, space, squad, agents }.next(before, counts);
        if let Some(journey) = &mut squad.journey {
            journey.is_stale |= fight.close_in.is_some();
            journey.fight = fight;
        }
    }
}

struct Engaging<'a> {
    scene: Scene<'a>,
    space: &'a Space,
    squad: &'a Squad,
    agents: &'a [Agent],
}

impl Engaging<'_> {
    fn next(&self, before: Fight, counts: impl Fn(BodyId) -> bool) -> Fight {
        let (Scene { tick, config, .. }, squad) = (self.scene, self.squad);
        let kept = before
            .foe
            .filter(|&id| counts(id))
            .and_then(|id| self.space.foe(id, squad))
            .filter(|foe| self.can_run_down(foe));
        let looks_round =
            tick.is_multiple_of(config.reconsider_ticks) || before.foe.is_some() && kept.is_none();
        let foe = looks_round.then(|| self.best_in_reach(&counts)).flatten().or(kept);

        let is_firing = self.agents.iter().any(|agent| agent.has_lane() && agent.foe().is_some_and(&counts));
        // A blade has no lane from afar, and a gun has none to a foe that is about to leave its range.
        let is_ahead = |foe: &NearFoe| {
            (foe.velocity != Vec2::ZERO || self.agents.iter().any(Agent::has_blade))
                && squad.heading.dot(foe.pos - squad.anchor) > 0.0
        };
        let close_in = foe
            .filter(|foe| is_firing || before.pause > 0 || is_ahead(foe))
            .and_then(|foe| self.place_to_fight(&foe));
        let pause = if is_firing || close_in.is_some() && !squad.barred {
            to_ticks(config.tuning.engage_pause())
        } else {
            before.pause.saturating_sub(1)
        };
        Fight { foe: foe.map(|foe| foe.id), close_in: close_in.filter(|_| pause > 0), pause }
    }

    /// Of the foes that some agent could attack, the nearest of the highest priority.
    fn best_in_reach(&self, counts: impl Fn(BodyId) -> bool) -> Option<NearFoe> {
        let (squad, mut best) = (self.squad, None::<NearFoe>);
        let rank =
            |foe: &NearFoe| (Reverse(foe.priority), foe.pos.distance_squared(squad.anchor).to_bits(), foe.id);
        let area = Area::around(squad.anchor, self.agents.iter().map(|agent| agent.pos));
        let furthest = self.agents.iter().fold(0.0, |furthest, agent| greater(furthest, reach(agent)));
        self.space.for_each_foe(area.grown(furthest), squad.team, |foe| {
            let foe = foe.with_focus(squad.focus);
            if best.is_none_or(|best| rank(&foe) < rank(&best)) && counts(foe.id) && self.is_within(&foe, 0.0)
            {
                best = Some(foe);
            }
        });
        best
    }

    /// Whether a foe is within reach, or has only just left it and is slower than the squad.
    fn can_run_down(&self, foe: &NearFoe) -> bool {
        let tuning = &self.scene.config.tuning;

        let is_slower =
            self.speed_away(foe) < squad_pace(self.agents, self.squad.shift, tuning) * tuning.anchor_pace();
        self.is_within(foe, if is_slower { tuning.chase_distance() } else { 0.0 })
    }

    /// Whether some agent sees a foe within a distance beyond its reach. A blade also has to be able to walk there.
    fn is_within(&self, foe: &NearFoe, beyond: f32) -> bool {
        let Scene { map, grid, .. } = self.scene;
        self.agents.iter().any(|agent| {
            agent.pos.distance(foe.pos) <= reach(agent) + foe.radius + beyond
                && if agent.has_blade() { grid } else { map.opaque() }.sees(agent.pos, foe.pos)
        })
    }

    fn speed_away(&self, foe: &NearFoe) -> f32 {
        foe.velocity.dot((foe.pos - self.squad.anchor).normalize_or_zero()).max(0.0)
    }

    /// Where the anchor has to be for every weapon to work, unless it is near enough or cannot walk straight there.
    fn place_to_fight(&self, foe: &NearFoe) -> Option<Vec2> {
        let (tuning, squad) = (&self.scene.config.tuning, self.squad);
        let has_guns = !self.agents.iter().all(Agent::has_blade);
        let wanted = |agent: &Agent| {
            let (rules, by_itself) = (&agent.weapon.rules, BY_ITSELF * tuning.cohesion_radius());
            let of_blade = (agent.room + rules.sector.reach) / 2.0 + foe.radius;
            match agent.has_blade() {
                true => greater(of_blade, if has_guns { by_itself } else { 0.0 }),
                false => greater(
                    rules.range - INSIDE_RANGE - self.speed_away(foe) * FLIGHT_TIME,
                    lesser(by_itself, rules.range) + foe.radius,
                ),
            }
        };
        let wanted = self.agents.iter().map(wanted).fold(f32::MAX, lesser);
        let place = foe.pos + (squad.anchor - foe.pos).normalize_or_zero() * wanted;
        let leeway = if squad.is_holding() { tuning.follow_leeway() } else { 0.01 };
        let is_needed = squad.anchor.distance(foe.pos) > wanted + leeway;
        (is_needed && self.scene.grid.fits_along(squad.anchor, place, formation::room(self.agents)))
            .then_some(place)
    }
}

/// How far off an agent takes on a foe. A blade takes on whatever a rifle could shoot.
fn reach(agent: &Agent) -> f32 {
    agent.weapon.rules.range + agent.weapon.rules.muzzle_offset
}
