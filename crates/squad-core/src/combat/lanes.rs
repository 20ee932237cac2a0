//! The lane registry: the lanes that agents keep out of, and which of them pass near a squad.

use alloc::vec::Vec;

use glam::Vec2;

use crate::{
    body::{
        agent::{Agent, Sight},
        bystander::Bystander,
    },
    ids::BodyId,
    map::Map,
    math::greater,
    memory::make_room,
    rules::{lane::Lane, segment::Segment},
    scene::Scene,
    space::{
        Space,
        finder::ByTier,
        index::Area,
        near_squad::{AllyQuery, Asker},
        shortlist::Among,
    },
    squad::{Squad, roster::Roster},
    stats::modifiers::Applied,
    stats::{Settings, config::Config},
    tuning::Param,
};

/// Agents keep off the floor that a hero will cross in this many seconds, up to so many tiles.
const WALK_TIME: f32 = 0.8;
const LONGEST_WALK: f32 = 2.5;
/// A hero's walk pushes no agent whose edge is further than this from the hero's.
const WALK_REACH: f32 = 1.0;

#[derive(Debug, Default)]
pub(crate) struct Lanes {
    /// For each guarded body in the world, in the order of [`Space::allies`], the lane that it reserves.
    all: Vec<Option<Lane>>,
    /// Whether any of those may have a lane or be a hero.
    pub has_any: bool,
    /// How far from an agent a shooter can be whose lane pushes it.
    to_shooters: ByTier<f32>,
    /// How far from it the lane itself can be.
    to_lanes: f32,
}

/// The lanes near one squad.
#[derive(Debug, Default)]
pub(crate) struct NearLanes {
    /// Those of its team's agents.
    pub lanes: Vec<Lane>,
    /// For each of those, a bit for each of the squad's agents that it may push.
    pub pushed: Vec<u32>,
    /// Those that heroes have reserved.
    pub reserved: Vec<Lane>,
    /// The stretch that each hero is about to walk, with its radius.
    pub walks: Vec<(Segment, f32)>,
}

impl NearLanes {
    pub fn make_room(&mut self, allies: usize) {
        make_room(&mut self.lanes, allies);
        make_room(&mut self.pushed, allies);
        make_room(&mut self.reserved, allies);
        make_room(&mut self.walks, allies);
    }

    pub fn is_empty(&self) -> bool {
        self.lanes.is_empty() && self.reserved.is_empty() && self.walks.is_empty()
    }
}

impl Lanes {
    pub fn register(
        &mut self,
        scene: Scene<'_>,
        settings: &Settings,
        space: &Space,
        roster: &Roster<'_>,
        bystanders: &[Bystander],
    ) {
        self.all.resize(roster.agent_count(), None);
        self.has_any = !bystanders.is_empty();
        // A squad that sleeps had no lanes when it was last awake.
        for (squad, agents) in roster.iter().filter(|(squad, _)| !squad.is_asleep()) {
            for (lane, agent) in self.all[squad.range()].iter_mut().zip(agents) {
                *lane = agents_lane(space, squad, agent);
                self.has_any |= lane.is_some();
            }
        }
        self.all.extend(bystanders.iter().map(|hero| heros_lane(scene.map, settings, hero)));
        self.measure(space, scene.config);
    }

    /// Works out how far away a lane can matter in this tick.
    fn measure(&mut self, space: &Space, config: &Config) {
        let (agents, has_heroes) = (space.most_of_agents, self.all.len() > space.agent_count);
        self.to_lanes = space.surplus();
        for ((shooters, most), to_shooters) in space.ally_tiers().into_iter().zip(&mut self.to_shooters) {
            let (mut extent, mut length, mut slowness, mut blast_radius) = (Vec2::ZERO, 0.0, 0.0, 0.0);
            for shooter in shooters.take_while(|_| self.has_any) {
                if let Some(Some(lane @ Lane { path, shot, .. })) = self.all.get(shooter) {
                    let from = space.allies[shooter].pos;
                    extent = extent
                        .max((path.start() - from).abs().max((path.end() - from).abs()) + scatter(lane));
                    length = greater(length, path.length());
                    (slowness, blast_radius) =
                        (greater(slowness, shot.slowness), greater(blast_radius, shot.blast_radius));
                }
            }
            let cone =
                config.rifle.cone_width(length, (slowness, blast_radius), (agents.speed, agents.radius));
            let beside =
                greater(widest_reserve(agents.radius, space, config), cone + config.tuning.guard_reserve());
            let to_hero =
                if has_heroes { LONGEST_WALK + most.radius + agents.radius + WALK_REACH } else { 0.0 };
            *to_shooters = greater(extent.max_element() + beside, to_hero);
            self.to_lanes = greater(self.to_lanes, beside);
        }
    }

    /// Copies the lanes and walks of the friends that may matter within `further` of a squad. An agent's lane is left
    /// out if `pushed` gives no bit for it.
    #[inline(always)]
    pub fn collect(
        &self,
        space: &mut Space,
        asker: &Asker<'_>,
        (query, further): (AllyQuery, f32),
        pushed: impl Fn(&Lane) -> u32,
        near: &mut NearLanes,
    ) {
        let (squad, agent_count) = (asker.squad, space.agent_count);
        near.lanes.clear();
        near.pushed.clear();
        near.reserved.clear();
        near.walks.clear();
        // No lane pushes its own shooter.
        let own_bit =
            |index: usize| if squad.range().contains(&index) { 1 << (index - squad.first) } else { 0 };
        let within = asker.area.grown(self.to_lanes + further);
        let passes_near = |lane: &Lane| {
            Area::around(lane.path.start(), [lane.path.end()]).grown(scatter(lane)).touches(within)
        };
        let spans = self.to_shooters.map(|span| span + further);
        let (shooters, bodies, details) =
            space.select_allies(asker, query, Among::FriendsOf(squad.team), spans);
        let is_alone = shooters.len() == squad.members.len();
        for index in shooters.iter().map(|&index| index as usize) {
            let Some(lane) = self.all.get(index) else { break };
            if index < agent_count {
                if let Some(lane) = lane
                    && (is_alone || passes_near(lane))
                    && let bits @ 1.. = pushed(lane) & !own_bit(index)
                {
                    near.lanes.push(*lane);
                    near.pushed.push(bits);
                }
                continue;
            }
            let hero = &bodies[index];
            near.reserved.extend(*lane);
            let walk = (details[index].velocity * WALK_TIME).clamp_length_max(LONGEST_WALK);
            if walk != Vec2::ZERO
                && (lane.is_some()
                    || hero.team.is_some()
                    || squad.leader().map(BodyId::from) == Some(hero.id))
            {
                near.walks.push((Segment::new(hero.pos, hero.pos + walk), hero.room));
            }
        }
    }
}

/// How far from any bullet, blast or blade a body of some radius is pushed out of the way.
#[inline]
pub(crate) fn widest_reserve(radius: f32, space: &Space, Config { tuning, rifle, .. }: &Config) -> f32 {
    let width = radius + rifle.margin();
    greater(
        greater(width * tuning.lane_reserve_scale(), width + tuning.guard_reserve()),
        radius + space.widest_swing,
    )
}

/// How far from the aim point a pellet may end.
#[inline]
fn scatter(Lane { path, shot, .. }: &Lane) -> f32 {
    2.0 * shot.fan.y * path.length()
}

/// It ends at the first wall, and is no longer than any gun's can be.
fn heros_lane(map: &Map, settings: &Settings, hero: &Bystander) -> Option<Lane> {
    let ((to, weapon), from) = (hero.reserved?, hero.pos);
    let to = from.move_towards(to, *Param::WeaponRange.range().end());
    let to = map.opaque().raycast(from, to).map_or(to, |hit| hit.point);
    Some(
        settings
            .weapon_stats(weapon, Applied { own: &hero.modifiers, ..Applied::NONE })
            .rules
            .plan(&hero.as_ally(), to),
    )
}

/// A lane that only an ally blocks counts too. Otherwise stepping into a lane would erase it, and nothing would
/// move the blocker out again. An agent on its way to a post reserves the lane that it will have there, and not
/// the ones that it sweeps through its allies as it walks.
#[inline]
fn agents_lane(space: &Space, squad: &Squad, agent: &Agent) -> Option<Lane> {
    if agent.is_reloading() {
        return None;
    }
    let (rules, pos) = (&agent.weapon.rules, agent.body.pos);
    let planned = |from, aim| {
        Some(if agent.has_blade() {
            rules.sector.plan(agent.body.id, from, aim)
        } else {
            rules.plan(&agent.body.as_ally().at(from), aim)
        })
    };
    match (agent.swing, agent.bound_for().zip(agent.post_aim)) {
        (Some(swing), _) if swing.is_live() => planned(pos, pos + swing.direction),
        (_, Some((post, aim))) => planned(post, aim),
        _ => {
            let Sight { foe, lane, .. } = *agent.sight.as_ref()?;
            // The tuning may have changed since the lane was checked.
            (lane.verdict.is_open() && space.foe(foe, squad).is_some())
                .then(|| Lane { shot: rules.shot_by(&agent.body.as_ally()), ..lane })
        }
    }
}
