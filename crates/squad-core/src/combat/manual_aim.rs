//! Manual aim: which target the squad is pointed at.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Grid;

use super::{CombatScratch, aimer::Aimer, screen::Screen};
use crate::{
    body::agent::Agent,
    command::{Aim, Command},
    ids::BodyId,
    math::greater,
    rules::{friends::Friends, solver::Situation},
    scene::Scene,
    space::{Space, foe::NearFoe, index::Area},
    squad::{Squad, roster::Roster},
    stats::config::Config,
};

/// Of the targets in the cone, only this many of the nearest are searched for a post to shoot them from.
const SEARCHED: usize = 8;

/// A foe's place in a cone: nearest first, and then by id. The bits of a positive float sort as the float does.
type Rank = (u32, BodyId);

/// The ground that a manual aim covers.
struct Cone {
    apex: Vec2,
    axis: Vec2,
    /// The cosine of half its angle.
    edge: f32,
    reach: f32,
}

impl Cone {
    fn of(squad: &Squad, agents: &[Agent], degrees: f32, config: &Config) -> Self {
        let ranges = agents.iter().map(|agent| agent.weapon.rules.range);
        let within_a_move = ranges.fold(config.rifle.range, greater) + config.tuning.widest_ring();
        Self {
            apex: squad.anchor,
            axis: Vec2::from_angle(degrees.to_radians()),
            edge: config.cos_aim_cone,
            reach: if config.tuning.designate_shootable() {
                within_a_move
            } else {
                2.0 * Grid::MAX_SIDE as f32
            },
        }
    }

    /// `None` for a foe that is outside.
    #[inline]
    fn rank(&self, foe: &NearFoe) -> Option<Rank> {
        let distance = self.apex.distance(foe.pos);
        let inside = self.axis.dot(foe.pos - self.apex) >= distance * self.edge && distance <= self.reach;
        inside.then_some((distance.to_bits(), foe.id))
    }
}

/// Has each squad take any new aim, and designate a foe. `commands` has one for each squad, in order.
pub(crate) fn designate(
    scene: Scene<'_>,
    commands: &[Command],
    space: &Space,
    scratch: &mut CombatScratch,
    roster: &mut Roster<'_>,
) {
    for (squad, agents) in roster.awake() {
        let Command { aim, cycle, .. } = commands[squad.index];
        let turned = aim.is_some_and(|aim| core::mem::replace(&mut squad.aim, aim) != aim);
        update(scene, space, (turned, cycle), &mut scratch.in_cone, squad, agents);
    }
}

/// Designates the nearest foe in the cone that somebody can shoot, or the one that the player cycled to while it
/// stays there.
fn update(
    scene: Scene<'_>,
    space: &Space,
    (turned, cycle): (bool, bool),
    in_cone: &mut Vec<Rank>,
    squad: &mut Squad,
    agents: &[Agent],
) {
    let Aim::Manual(degrees) = squad.aim else {
        (squad.designated, squad.picked) = (None, false);
        return;
    };
    let cone = Cone::of(squad, agents, degrees, scene.config);
    let present = squad.designated.and_then(|id| cone.rank(&space.foe(id, squad)?));
    let kept = present
        .filter(|_| squad.picked || !turned && !scene.tick.is_multiple_of(scene.config.reconsider_ticks));
    if kept.is_some() && !cycle {
        return;
    }
    in_cone.clear();
    let area = Area::around(cone.apex, None).grown(cone.reach);
    space.for_each_foe(area, squad.team(), |foe| in_cone.extend(cone.rank(&foe)));
    in_cone.sort_unstable();

    let nearest = in_cone.first().copied();
    let shootable = || {
        scene
            .config
            .tuning
            .designate_shootable()
            .then(|| nearest_to_shoot(scene, space, in_cone, squad, agents))?
    };
    let mut choice = kept.or_else(shootable).or(nearest);
    if cycle {
        choice = in_cone.iter().copied().find(|&rank| Some(rank) > choice).or(nearest);
    }
    squad.designated = choice.map(|(_, id)| id);
    squad.picked = choice.is_some() && (cycle || squad.picked && present.is_some());
}

fn nearest_to_shoot(
    scene: Scene<'_>,
    space: &Space,
    in_cone: &[Rank],
    squad: &Squad,
    agents: &[Agent],
) -> Option<Rank> {
    let (Scene { map, config, .. }, is_crowd) = (scene, in_cone.len() > SEARCHED && !space.no_shortcuts);
    let mut screen = is_crowd.then(|| Screen::from_posts(squad, agents, map.opaque(), config));
    for (nth, &(distance, id)) in in_cone.iter().enumerate() {
        if nth == SEARCHED && is_crowd {
            screen = Some(Screen::new(squad, agents, map.opaque()));
        }
        if let Some(foe) = space.foe(id, squad)
            && screen.as_ref().is_none_or(|screen| !screen.hides(&foe))
            && can_shoot(scene, squad, agents, &foe, nth < SEARCHED)
        {
            return Some((distance, id));
        }
    }
    None
}

/// Whether walls and range let any agent attack a foe, from where it is or, if asked, from a post.
fn can_shoot(scene: Scene<'_>, squad: &Squad, agents: &[Agent], foe: &NearFoe, from_posts: bool) -> bool {
    let Scene { map, config, .. } = scene;
    let from_here = |agent: &Agent| Aimer::of(agent, map).at(foe, Friends::NONE).lane.verdict.is_clear();
    let from_a_post = |agent: &Agent| {
        let (target, rules) = (Aimer::of(agent, map).on(foe), &agent.weapon.rules);
        let situation = Situation {
            designated: Some(target.aim),
            designated_shape: Some(target),
            ..Situation::new(agent.body.as_ally(), squad.anchor, &[], &[])
        };
        if agent.has_blade() {
            situation.close_in(&config.tuning, rules, map).is_some_and(|it| it.has_lane())
        } else {
            situation.has_post_for(target, &config.tuning, rules, map)
        }
    };
    agents.iter().any(from_here) || from_posts && agents.iter().any(from_a_post)
}
