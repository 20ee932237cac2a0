//! Aiming: each agent picks a target, checks its lane to it, and turns.

use glam::Vec2;

use super::{
    CombatScratch,
    aimer::{Aimer, as_shooter, reach_of_shots, reach_to_friends},
    chooser::Chooser,
    foes::NearFoes,
    screen::Screen,
};
use crate::{
    body::{
        BodyState,
        agent::{Agent, Sight},
        swing::Swing,
    },
    command::Aim,
    math::greater,
    rules::lane::{Body, Verdict},
    scene::Scene,
    space::{
        Space,
        near_squad::{AllyQuery, Asker},
        shortlist::Among,
    },
    squad::roster::Roster,
    stats::{config::Config, weapon::WeaponStats},
    tuning::{Tuning, mechanism::Mechanism},
};

/// An agent slower than this, in tiles a second, does not turn to face the way that it drifts.
const WALKING: f32 = 0.4;

pub(crate) fn aim(scene: Scene<'_>, space: &mut Space, scratch: &mut CombatScratch, roster: &mut Roster<'_>) {
    let config = scene.config;
    for (squad, agents) in roster.awake() {
        let asker = space.asker(squad);
        let is_engaged = squad.designated.is_some() || agents.iter().any(Agent::has_lane);
        if is_engaged || find_foes(space, &asker, config, &mut scratch.foes) {
            let (query, friends) = ((AllyQuery::Friends, Among::FriendsOf(squad.team)), &mut scratch.friends);
            space.collect_allies(
                &asker,
                query,
                |friend| reach_to_friends(&asker.own, friend, config),
                friends,
            );
            if config.has(Mechanism::KindGuard) {
                friends.pack(space);
            } else {
                forget_kinds(&mut friends.bodies, &config.tuning);
            }
            let foes = if is_engaged { Foes::Unsought } else { Foes::Found };
            let mut lookout = Lookout { scene, space, scratch, asker, foes };
            (0..agents.len()).for_each(|index| lookout.look(agents, index));
        } else {
            agents.iter_mut().for_each(|agent| agent.sight = None);
        }
        for agent in agents {
            agent.facing = config.aim_turn.towards(agent.facing, where_to_look(agent, squad.aim));
        }
    }
}

/// Lists the foes that a squad may aim at, or that outrank those and are within a move. It says whether there are any.
#[inline]
fn find_foes(space: &mut Space, asker: &Asker<'_>, config: &Config, foes: &mut NearFoes) -> bool {
    let (own, within_a_move) = (&asker.own, asker.own.range + config.tuning.widest_ring());
    foes.find(space, asker, |foe| {
        greater(reach_of_shots(own, foe, config), greater(2.0 * own.blade_reach + foe.radius, within_a_move))
    })
}

/// How much is known of the foes near a squad. Each stage is put off until an agent needs it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Foes {
    Unsought,
    Found,
    Packed,
    /// The threats among them are known, and the hidden ones of a horde are set aside.
    Measured,
}

/// Chooses a foe for each agent of one squad, whose friends have been packed.
struct Lookout<'a> {
    scene: Scene<'a>,
    space: &'a mut Space,
    scratch: &'a mut CombatScratch,
    asker: Asker<'a>,
    foes: Foes,
}

impl<'a> Lookout<'a> {
    /// An agent looks at the designated foe, or else at the one that it has. It weighs the others only if it must.
    #[inline]
    fn look(&mut self, agents: &mut [Agent], index: usize) {
        let (Scene { tick, config, .. }, squad) = (self.scene, self.asker.squad);
        let may_stray = squad.aim == Aim::Auto || config.tuning.free_fire_secondary();
        if let Some(foe) = squad.designated.and_then(|id| self.space.foe(id, squad)) {
            let Agent { body, weapon, sight, .. } = &agents[index];
            let sight = self.aimer(body, weapon, sight.as_ref()).at(&foe, self.scratch.friends.friends());
            // A holding agent that took another target would have a lane, and so would never move to this one.
            let is_settled = sight.lane.verdict.is_clear() || squad.is_holding() || !may_stray;
            let other = if is_settled { None } else { self.choose(agents, index, Some(&sight)) };
            agents[index].sight = other.filter(|other| other.lane.verdict.is_clear()).or(Some(sight));
        } else if may_stray {
            let is_checked = self.check_again(&mut agents[index]);
            let agent = &agents[index];
            let keeps_it = is_checked && agent.has_lane() && agent.clocks.since_shot > 0;
            if !keeps_it || tick.is_multiple_of(config.reconsider_ticks) {
                agents[index].sight = self.choose(agents, index, agent.sight.as_ref().filter(|_| is_checked));
            }
        } else {
            agents[index].sight = None;
        }
    }

    /// Brings an agent's sight up to date, if it was clear and its foe needs another shot, and says whether it did.
    #[inline]
    fn check_again(&self, Agent { body, weapon, sight, .. }: &mut Agent) -> bool {
        let Some(sight) = sight.as_mut().filter(|sight| sight.lane.verdict.is_clear()) else { return false };
        let Some(foe) = self.space.foe(sight.foe, self.asker.squad).filter(|foe| !foe.doomed) else {
            return false;
        };
        let (aimer, friends) = (self.aimer(body, weapon, Some(sight)), self.scratch.friends.friends());
        aimer.renew(sight, &foe, friends);
        aimer.mind_lesser_foes(sight, &foe, friends, (self.space, self.asker.squad));
        true
    }

    /// The best sight that an agent can have. `known` is one that it has just checked.
    #[inline(never)]
    fn choose(&mut self, agents: &[Agent], index: usize, known: Option<&Sight>) -> Option<Sight> {
        let (agent, is_lined_up) = (&agents[index], known.is_some_and(|it| it.lane.verdict.is_clear()));
        // A sight that was checked in this tick holds the ray from here, and not from where the agent was.
        let aimer = &self.aimer(&agent.body, &agent.weapon, agent.sight.as_ref().filter(|_| known.is_none()));
        let Self { scene: Scene { config, map, .. }, space, scratch, asker, .. } = self;
        let CombatScratch { foes: near, friends, ranking, .. } = scratch;
        if self.foes < Foes::Measured {
            if self.foes == Foes::Unsought {
                find_foes(space, asker, config, near);
            }
            if self.foes < Foes::Packed {
                near.pack(space);
                self.foes = Foes::Packed;
            }
            if !is_lined_up {
                aimer.find_in_reach(near, |_, _| Some(()))?;
            }
            near.measure_gaps(space, asker, &config.tuning);
            if near.is_horde(space, agents) {
                near.sift_horde(space, &Screen::new(asker.squad, agents, map.opaque()), &config.tuning);
            }
            near.find_best_standing(&config.tuning);
            self.foes = Foes::Measured;
        }
        let (shooter, friends) = (as_shooter(asker.squad, agent, is_lined_up), friends.friends());
        Chooser { config, space, squad: asker.squad, near, friends, agent, aimer, shooter }
            .choose(known, ranking)
    }

    /// `last` is the agent's sight as of the last tick.
    #[inline]
    fn aimer<'w>(&self, body: &BodyState, weapon: &'w WeaponStats, last: Option<&Sight>) -> Aimer<'w>
    where
        'a: 'w,
    {
        let mut aimer = Aimer::with(body, weapon, self.scene.map);
        if self.scene.changed.is_empty() && !self.space.no_shortcuts {
            aimer.recall_ray(body.previous_pos, last);
        }
        aimer
    }
}

/// For the experiment without [`Mechanism::KindGuard`]: shows the lane test every ally as a plain agent.
fn forget_kinds(allies: &mut [Body], tuning: &Tuning) {
    for ally in allies {
        *ally = Body {
            ghost: ally.ghost,
            ..Body::new(ally.id, ally.pos, tuning.top_speed()).with_radius(tuning.body_radius())
        };
    }
}

fn where_to_look(agent: &Agent, aim: Aim) -> Vec2 {
    if let Some(swing) = agent.swing.filter(Swing::is_live) {
        return swing.direction;
    }
    match (agent.lane(), aim) {
        (Some(lane), _) if lane.verdict != Verdict::Wall => lane.path.direction(),
        (_, Aim::Manual(degrees)) => Vec2::from_angle(degrees.to_radians()),
        _ if agent.body.velocity.length_squared() > WALKING * WALKING => agent.body.velocity.normalize(),
        _ => agent.facing,
    }
}
