//! Packing copies of all that is near one squad, for a phase to work on.

use alloc::vec::Vec;

use glam::{Vec2, Vec4};

use super::{
    Crowd, Mark,
    index::Area,
    make_room,
    shortlist::{Asker, Side, for_each_passing},
    spans::{LONGEST_STRIDE, scatter},
};
use crate::{
    AllyId, Body, Lane, Segment, Squad, Standing,
    rules::friends::{self, Friends, Quad},
    world::derived::Derived,
};

/// Agents keep off the floor that a hero will cross in this many seconds.
/// Fixed, since an agent needs about this long to get out of the way, at any usual pace.
const STRIDE_TIME: f32 = 0.8;

/// With no more allies than this, packing them in fours costs more than it saves in steering.
/// Fixed, since it changes only how fast a tick is, and no result.
const FEW: usize = 6;

/// A body that agents walk round: a target, a bystander or an enemy agent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub centre: Vec2,
    pub radius: f32,
    /// Whether nobody can squeeze through it.
    pub solid: bool,
}

/// What a squad asks about allies. It keeps a shortlist for each.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Bodies,
    Shooters,
    Friends,
    Threatened,
    Enemies,
    FriendsOfPosts,
    ShootersOfPosts,
}

pub(super) const ALLY_QUESTIONS: usize = 7;

/// What a squad asks about targets.
#[derive(Clone, Copy)]
pub(super) enum TargetQuestion {
    Obstacles,
    Foes,
}

pub(super) const TARGET_QUESTIONS: usize = 2;

/// A squad that asks what is near it.
#[derive(Clone, Copy)]
pub(crate) struct Party<'a> {
    pub squad: &'a Squad,
    /// Its place in the order of squads.
    pub(super) number: usize,
    /// The rectangle round its agents and its anchor.
    pub area: Area,
}

impl<'a> Party<'a> {
    #[inline]
    pub fn new(number: usize, squad: &'a Squad) -> Self {
        Self {
            squad,
            number,
            area: Area::around(squad.anchor, squad.agents.iter().map(|agent| agent.body.pos)),
        }
    }

    #[inline]
    pub(super) fn asking(&self, question: Question) -> Asker {
        Asker { squad: self.number, question: question as usize }
    }

    #[inline]
    pub(super) fn asking_of_targets(&self, question: TargetQuestion) -> Asker {
        Asker { squad: self.number, question: question as usize }
    }
}

/// Each list keeps the order that it has in the world, so that sums over it round as sums over the whole world would.
/// A list is up to date only if the phase has had it packed.
#[derive(Debug, Default)]
pub(crate) struct Neighbours {
    /// The squad's own agents and all others that its team protects. For moving, enemies are among them too.
    pub allies: Vec<Body>,
    /// `allies` in fours, or nothing.
    pub(super) quads: Vec<Quad>,
    /// The squad's own agents in fours, or nothing.
    own: Vec<Quad>,
    /// How far from a lane it can push one of them.
    lane_reserve: f32,
    /// The targets, and then the enemies, each in order of id.
    pub marks: Vec<Mark>,
    /// `marks` in fours, or nothing.
    pub mark_quads: Vec<Quad>,
    /// None of those has a greater standing for any agent.
    pub best_marked: Standing,
    /// Once a horde has been sifted, all of it, in the order of `marks`. Any that is not also
    /// among `marks` threatens nobody, and no agent can see any part of it.
    pub horde: Vec<Mark>,
    /// `horde` in fours.
    pub horde_quads: Vec<Quad>,
    /// None of those hidden foes has a greater standing.
    pub best_hidden: Option<Standing>,
    pub obstacles: Vec<Obstacle>,
    /// The lanes of the team's agents.
    pub lanes: Vec<Lane>,
    /// For moving, a bit for each of the squad's agents that each of those lanes may push.
    pub pushed: Vec<u32>,
    /// The lanes that heroes have reserved.
    pub reserved: Vec<Lane>,
    /// The stretch that each hero is about to walk, with its radius.
    pub strides: Vec<(Segment, f32)>,
}

impl Neighbours {
    pub(super) fn make_room(&mut self, allies: usize, targets: usize) {
        make_room(&mut self.marks, allies + targets);
        let foes = self.marks.capacity();
        make_room(&mut self.mark_quads, foes.div_ceil(4));
        make_room(&mut self.horde, foes);
        make_room(&mut self.horde_quads, foes.div_ceil(4));
        make_room(&mut self.obstacles, foes);
        // The solver adds the posts that a squad's agents are bound for.
        make_room(&mut self.allies, allies + Squad::MAX_AGENTS);
        make_room(&mut self.quads, allies + Squad::MAX_AGENTS);
        make_room(&mut self.own, Squad::MAX_AGENTS);
        make_room(&mut self.lanes, allies);
        make_room(&mut self.pushed, allies);
        make_room(&mut self.reserved, allies);
        make_room(&mut self.strides, allies);
    }

    #[inline]
    pub fn friends(&self) -> Friends<'_> {
        Friends { bodies: &self.allies, quads: &self.quads }
    }

    /// Changes the allies that were packed. They are then no longer in fours.
    pub fn change_allies(&mut self, change: impl FnOnce(&mut [Body])) {
        change(&mut self.allies);
        self.quads.clear();
    }

    /// A bit for each of the squad's agents that a lane may push.
    #[inline(always)]
    pub fn pushed_by(&self, lane: &Lane) -> u32 {
        friends::bits(&self.own, |quad| quad.near_lane(lane, Vec4::splat(self.lane_reserve)))
    }
}

impl Crowd {
    /// Packs `allies` and `obstacles`: all that can stop a squad's agents.
    #[inline]
    pub fn pack_for_moving(&mut self, party: Party<'_>) -> &mut Neighbours {
        let spans = &self.spans[self.places[party.number].1 as usize];
        let (to_bodies, to_obstacles, surplus) = (spans.bodies, spans.obstacles, self.surplus());
        self.pack_allies(party, Question::Bodies, to_bodies, Side::Everyone);
        let Neighbours { allies, obstacles, .. } = &mut self.neighbours;
        obstacles.clear();
        let (near, span) = self.target_finder.select(
            party.asking_of_targets(TargetQuestion::Obstacles),
            party.area,
            to_obstacles,
            Side::Everyone,
        );
        let is_near = |it: &Mark| party.area.is_near(it.pos, span + surplus);
        for_each_passing(&self.target_marks, near, is_near, |_, it| {
            obstacles.push(Obstacle { centre: it.pos, radius: it.radius, solid: it.is_solid })
        });
        if allies.len() > party.squad.agents.len() {
            for it in &*allies {
                let is_agent = matches!(it.id, AllyId::Agent(_));
                if !is_agent || !party.squad.team().protects(it.team) && !it.ghost {
                    obstacles.push(Obstacle { centre: it.pos, radius: it.room, solid: is_agent });
                }
            }
        }
        &mut self.neighbours
    }

    /// Packs all that can push a squad's agents: what stops them, and the lanes and strides that pass near.
    #[inline]
    pub fn pack_for_steering(&mut self, party: Party<'_>) -> &Neighbours {
        self.pack_for_moving(party);
        self.pack_own(party);
        if self.neighbours.allies.len() > FEW {
            self.pack_quads();
        } else {
            self.neighbours.quads.clear();
        }
        self.pack_lanes(party, Question::Shooters, 0.0, Neighbours::pushed_by);
        &self.neighbours
    }

    /// Whether a lane or a stride may push one of a squad's agents, or `pushes` says so of another body near it.
    #[inline]
    pub fn has_company(&mut self, party: Party<'_>, pushes: impl Fn(&Body) -> bool) -> bool {
        let ((first, spans), Party { area, squad, .. }) = (self.places[party.number], party);
        let own = first..first + squad.agents.len() as u32;
        let spans = self.spans[spans as usize].bodies;
        let (near, _) = self.ally_finder.select(party.asking(Question::Bodies), area, spans, Side::Everyone);
        if near.iter().any(|index| !own.contains(index) && pushes(&self.allies[*index as usize])) {
            return true;
        }
        let side = Side::FriendsOf(squad.team());
        let (near, _) =
            self.ally_finder.select(party.asking(Question::Shooters), area, self.to_shooters, side);
        near.len() > own.len() && {
            self.pack_own(party);
            self.pack_lanes(party, Question::Shooters, 0.0, Neighbours::pushed_by);
            let Neighbours { lanes, reserved, strides, .. } = &self.neighbours;
            !(lanes.is_empty() && reserved.is_empty() && strides.is_empty())
        }
    }

    #[inline]
    fn pack_own(&mut self, party: Party<'_>) {
        let ((first, spans), near) = (self.places[party.number], &mut self.neighbours);
        let count = if self.is_plain { 0 } else { party.squad.agents.len() };
        Quad::pack(&self.allies[first as usize..][..count], &mut near.own);
        near.lane_reserve = self.spans[spans as usize].lane_reserve;
    }

    /// Packs `allies` with the friends that matter to a squad's aim.
    #[inline]
    pub fn pack_for_aiming(&mut self, party: Party<'_>) {
        let spans = self.spans[self.places[party.number].1 as usize].friends;
        self.pack_allies(party, Question::Friends, spans, Side::FriendsOf(party.squad.team()));
        self.pack_quads();
    }

    /// Packs the friends and lanes that matter at any post, and measures the gaps of the marks that were just found.
    pub fn pack_for_solving(&mut self, party: Party<'_>, derived: &Derived) {
        let (spans, leash) = (self.spans[self.places[party.number].1 as usize], derived.tuning.leash());
        self.pack_allies(
            party,
            Question::FriendsOfPosts,
            spans.friends_of_posts,
            Side::FriendsOf(party.squad.team()),
        );
        self.pack_marks();
        self.measure_gaps(party, derived);
        // An ally on its way to a post counts as standing there too, or all would pick the same one.
        let posts = party.squad.agents.iter().filter_map(|ally| Some(ally.as_ally().at(ally.bound_for()?)));
        self.neighbours.allies.extend(posts);
        self.pack_quads();

        // Whatever is aside from the fastest agent at the anchor, by the leash, is aside from every post.
        let fastest =
            Body::new(AllyId::Agent(party.squad.agents[0].id), party.area.middle(), self.census.agents.speed);
        let distance = spans.lane_reserve + leash + party.area.radius() + self.surplus();
        self.pack_lanes(party, Question::ShootersOfPosts, leash, |_, lane| {
            if derived.lanes.surely_aside(lane, &fastest, distance) { 0 } else { u32::MAX }
        });
    }

    #[inline(always)]
    fn pack_allies(&mut self, party: Party<'_>, question: Question, spans: [f32; 2], side: Side) {
        let surplus = self.surplus();
        let (near, span) = self.ally_finder.select(party.asking(question), party.area, spans, side);
        let allies = &mut self.neighbours.allies;
        allies.clear();
        // A squad's own agents are always among its neighbours, side by side.
        if near.len() == party.squad.agents.len() {
            allies.extend_from_slice(&self.allies[near[0] as usize..][..near.len()]);
        } else {
            let is_near = |body: &Body| party.area.is_near(body.pos, span + surplus);
            for_each_passing(&self.allies, near, is_near, |_, body| allies.push(*body));
        }
    }

    #[inline]
    fn pack_quads(&mut self) {
        let Neighbours { allies, quads, .. } = &mut self.neighbours;
        Quad::pack(if self.is_plain { &[] } else { allies }, quads);
    }

    /// Packs the lanes and strides of the friends that may matter within `further` of a squad. An agent's lane is left
    /// out if `pushed` gives no bit for it.
    #[inline(always)]
    fn pack_lanes(
        &mut self,
        party: Party<'_>,
        question: Question,
        further: f32,
        pushed: impl Fn(&Neighbours, &Lane) -> u32,
    ) {
        let (near, squad) = (&mut self.neighbours, party.squad);
        near.lanes.clear();
        near.pushed.clear();
        near.reserved.clear();
        near.strides.clear();
        let (spans, side) = (self.to_shooters.map(|span| span + further), Side::FriendsOf(squad.team()));
        let (agents, first) = (self.vitals.len() - self.census.bystanders, self.places[party.number].0);
        // No lane pushes its own shooter.
        let own_bit = |index: u32| {
            1_u32.checked_shl(index.wrapping_sub(first)).unwrap_or(0) & ((1 << squad.agents.len()) - 1)
        };
        let within = party.area.grown(self.to_lanes + further);
        let passes_near = |lane: &Lane| {
            Area::around(lane.path.start(), [lane.path.end()]).grown(scatter(lane)).touches(within)
        };
        let (shooters, _) = self.ally_finder.select(party.asking(question), party.area, spans, side);
        let is_alone = shooters.len() == squad.agents.len();
        for &index in shooters {
            let Some(lane) = self.lanes.get(index as usize) else { break };
            if (index as usize) < agents {
                if let Some(lane) = lane
                    && (is_alone || passes_near(lane))
                    && let bits @ 1.. = pushed(near, lane) & !own_bit(index)
                {
                    near.lanes.push(*lane);
                    near.pushed.push(bits);
                }
                continue;
            }
            let body = &self.allies[index as usize];
            near.reserved.extend(*lane);
            if lane.is_some() || body.team.is_some() || squad.leader().map(AllyId::Bystander) == Some(body.id)
            {
                let stride =
                    (self.vitals[index as usize].velocity * STRIDE_TIME).clamp_length_max(LONGEST_STRIDE);
                if stride != Vec2::ZERO {
                    near.strides.push((Segment::new(body.pos, body.pos + stride), body.room));
                }
            }
        }
    }
}
