//! Where each agent in traffic wants to go, as a few cells.

use glam::Vec2;
use tile_map::{Cell, Grid, PathField};

use super::{
    Traffic,
    barriers::Ground,
    detours::Detour,
    tickets,
    walker::{Rank, Walker},
};
use crate::{
    body::{
        agent::{Agent, Errand},
        gait::Gait,
    },
    limits::MAX_AGENTS,
    map::is_narrow,
    math::mix,
    nav::{
        far_paths::FarPaths,
        search::{Finding, MOVES, Outcome},
        trail::towards,
    },
    space::Space,
    squad::{Journey, Squad, formation},
    stats::config::Config,
    time::TICKS_PER_SECOND,
};

/// A way reaches this many cells ahead, and on through any tunnel that it has entered by then.
const LOOKAHEAD: usize = 4;
/// It then reaches this many cells out of the tunnel, so that nobody waits in its mouth.
const BEYOND_TUNNEL: usize = 2;
pub(super) const LONGEST_WAY: usize = 30;
/// A squad's agents make for a point this many cells beyond the anchor, so that their ways are never cut short.
const GOAL_LEAD: usize = 8;
/// An agent that is this far ahead of a moving anchor, or this near to one that stands, has closed up.
const CLOSE_AHEAD: f32 = 1.5;
pub(super) const CLOSE_BEHIND: f32 = 2.0;
/// A stranger that rests keeps its cell, unless that is this much nearer to its own anchor than to that of one who asks.
/// Each trade then brings the two nearer to their anchors on the whole, so squads that share a place come to rest.
const FAIR_TRADE: f32 = 1.0;
/// So does one who is still on its way, if the two anchors stand this near to each other. Otherwise nobody in a throng
/// would be the first to rest.
const ONE_PLACE: f32 = 4.0;
/// One who steers to its slot may be stuck this much further back, and not push in again.
const STUCK_BEHIND: f32 = 1.0;
/// One who had closed up and then made way may be this much further back, and not push in again.
const MADE_WAY: f32 = 3.0;
/// A squad keeps its turn for this many ticks after its anchor has stopped, so that its tail is not cut off in a tunnel.
const CLOSING_UP: u32 = 10 * TICKS_PER_SECOND;
/// The order within each squad changes after this many ticks.
const SHUFFLE: u64 = 7 * TICKS_PER_SECOND as u64;

impl Traffic {
    /// Gives a way to each agent of a squad that needs one, and says whether solid bodies bar the squad. Its walkers begin
    /// at `first`.
    pub(super) fn find_ways(
        &mut self,
        config: &Config,
        ground: &mut Ground<'_>,
        (field, far_paths): (&mut PathField, &mut FarPaths),
        (squad, agents): (&Squad, &[Agent]),
        first: usize,
    ) -> bool {
        let (grid, goal, slack) =
            (ground.grid, goal_of(ground.grid, squad, agents), squad.slack(agents, &config.tuning));
        let (space, layer) = (ground.space, ground.layer);
        field.set_goal(goal);
        let anchor_distance = field.distance(grid, Cell::at(squad.anchor)).unwrap_or_default();
        let (barriers, mut needs_mending) = (ground.round_squad(squad, agents), [false; MAX_AGENTS]);
        let is_going = !squad.is_holding() || squad.barred && squad.journey.is_some();
        let ahead = (anchor_distance - CLOSE_AHEAD).max(CLOSE_BEHIND);
        let is_barred =
            is_going && self.is_barred(&barriers, (field, goal, ahead), first..first + agents.len());

        for (index, agent) in (first..).zip(agents) {
            let Walker { cell: from, squad: number, is_tangled, .. } = self.walkers[index];
            let (start, tick) = (self.ways.len(), squad.ticket.unwrap_or(u64::MAX));
            let mut rank = if squad.idle_ticks > CLOSING_UP {
                Rank::Rejoining { tick, squad: number }
            } else {
                Rank::Ticket { tick, squad: number }
            };
            // In a squad that stands, one who is getting on by itself is left to.
            let needs_way = !squad.is_holding()
                || agent.gait.is_planned()
                || agent.timers.stalled > config.stall_ticks
                || agent.lag > slack
                || tickets::is_outlier(agent, squad, || slack);
            if is_tangled || agent.refuge.is_some() || agent.timers.giving_way > 0 && squad.is_holding() {
                continue;
            } else if !needs_way {
                let (walker, is_on_its_way) = (&mut self.walkers[index], agent.errand == Errand::ToSlot);
                (walker.follows_anchor, walker.closed_up) = (is_on_its_way, is_on_its_way);
            } else if let Some(post) = agent.urgent_post() {
                self.append_way_to(grid, from, Cell::at(post));
                needs_mending[index - first] = true;
                self.walkers[index].may_rest = self.ways.len() == start;
            } else if agent.errand == Errand::ToSlot || tickets::is_outlier(agent, squad, || slack) {
                let near = field.distance(grid, from);
                let far = if near.is_none() { far_paths.find(layer, from, goal) } else { None };
                let behind = near
                    .or(far.map(|way| way.length))
                    .map_or(f32::MIN, |distance| distance - anchor_distance);
                let close = match agent.gait {
                    _ if !squad.is_holding() => {
                        -CLOSE_AHEAD + if agent.timers.giving_way > 0 { MADE_WAY } else { 0.0 }
                    }
                    Gait::Steering | Gait::Straggling => CLOSE_BEHIND + STUCK_BEHIND,
                    _ => CLOSE_BEHIND,
                };
                let walker = &mut self.walkers[index];
                (walker.follows_anchor, walker.behind, walker.closed_up) =
                    (true, behind, behind <= close || from == goal);
                match far {
                    _ if walker.closed_up => walker.may_rest = agent.timers.stalled > config.stall_ticks,
                    Some(way) => {
                        self.append_far_way(&way.cells);
                        needs_mending[index - first] = true;
                    }
                    None => match self.go_round(
                        &barriers,
                        (field, goal, (anchor_distance + close).max(0.0)),
                        index,
                    ) {
                        Detour::Needless => self.append_way_down(grid, field, index, goal),
                        Detour::Found => self.walkers[index].met = true,
                        Detour::Barred => (self.walkers[index].met, rank) = (true, Rank::Barred),
                    },
                }
                if squad.is_holding() {
                    self.stop_at_those_who_rest((grid, space), squad.anchor, index, start);
                }
            }
            let walker = &mut self.walkers[index];
            (walker.way, walker.rank) = (start..self.ways.len(), rank);
        }
        for (index, _) in (first..).zip(needs_mending).filter(|&(_, needs_mending)| needs_mending) {
            if !self.mend_way(ground, index) && !self.walkers[index].follows_anchor {
                (self.walkers[index].way, self.walkers[index].may_rest) = (0..0, true);
            }
        }
        is_barred
    }

    /// Cuts the way that begins at `start` short of the first friend who rests with as much right to its cell. A walker with
    /// no way left is as near to its anchor as it will get.
    fn stop_at_those_who_rest(
        &mut self,
        (grid, space): (&Grid, &Space),
        anchor: Vec2,
        index: usize,
        start: usize,
    ) {
        let walker = &self.walkers[index];
        let is_taken = |steps: usize, cell: Cell| {
            let lag = (walker.lag - steps as f32).max(cell.centre().distance(anchor));
            let has_right = |other: &Walker| {
                let shares_place = |home: Vec2| home.distance(anchor) < ONE_PLACE && grid.sees(home, anchor);
                match other.squad == walker.squad {
                    true => other.is_resting,
                    false => {
                        other.lag + FAIR_TRADE >= lag
                            && (other.is_resting || other.home.is_some_and(shares_place))
                    }
                }
            };
            let mut others = self.occupants(cell).chain(self.blockers(index, cell).filter(|_| steps == 1));
            others.any(|other| has_right(&self.walkers[other]))
        };
        let Some(free) = (1..).zip(&self.ways[start..]).position(|(steps, &cell)| is_taken(steps, cell))
        else {
            return;
        };
        // On open floor in sight of its anchor it takes any step that brings it nearer, so that a throng is round.
        let distance = |cell: Cell| cell.centre().distance_squared(anchor).to_bits();
        let steps = MOVES.map(|(dx, dy)| walker.cell.offset(dx, dy)).into_iter();
        let nearer = steps.filter(|&cell| {
            distance(cell) < distance(walker.cell) && !grid.is_wall(cell) && !is_taken(1, cell)
        });
        let step = nearer.min_by_key(|&cell| distance(cell));
        let is_in_the_open = !is_narrow(grid, walker.cell) && grid.sees(walker.cell.centre(), anchor);
        self.ways.truncate(start + if is_in_the_open { 0 } else { free });
        self.ways.extend(step.filter(|_| is_in_the_open));
        // Nobody can rest where a bystander or a target stands.
        let radius = walker.radius;
        while self.ways[start..].last().is_some_and(|cell| space.has_obstacle_at(cell.centre(), radius)) {
            self.ways.pop();
        }
        if self.ways.len() == start {
            (self.walkers[index].closed_up, self.walkers[index].may_rest) = (true, true);
        }
    }

    /// Gives a cornered agent its way out.
    pub(super) fn find_way_out(&mut self, ground: &mut Ground<'_>, index: usize, refuge: Cell) {
        let start = self.ways.len();
        self.append_way_to(ground.grid, self.walkers[index].cell, refuge);
        (self.walkers[index].way, self.walkers[index].rank) = (start..self.ways.len(), Rank::Cornered);
        if !self.mend_way(ground, index) {
            self.walkers[index].way = 0..0;
        }
    }

    /// Lists those who have a way, in the order of their turns.
    ///
    /// Within a squad the order has to be steady, or two would push a stranger to and fro between them. It is
    /// shuffled now and then all the same, so that no knot lasts.
    pub(super) fn order_turns(&mut self, tick: u64) {
        let walkers = &self.walkers;
        self.turns.clear();
        self.turns.extend((0..walkers.len()).filter(|&index| !walkers[index].way.is_empty()));
        self.turns
            .sort_unstable_by_key(|&index| (walkers[index].rank, mix(tick / SHUFFLE, index as u64), index));
    }

    fn append_way_to(&mut self, grid: &Grid, from: Cell, to: Cell) {
        let (start, judge) =
            (self.ways.len(), |_, cell| if cell == to { Finding::Goal } else { Finding::Passable });
        if from != to && self.search.run(grid, from, MOVES, judge) == Outcome::Found(to) {
            self.search.append_way(to, &mut self.ways);
            self.ways.truncate(start + LONGEST_WAY);
        }
    }

    fn append_way_down(&mut self, grid: &Grid, field: &mut PathField, index: usize, goal: Cell) {
        let walker = &mut self.walkers[index];
        let (mut cell, mut left) = (walker.cell, LOOKAHEAD);
        for step in 0..LONGEST_WAY {
            let Some(next) = next_down(field, grid, cell, goal) else { break };
            if step == 0 {
                walker.alternative =
                    field.ways_on(grid, cell).map(|(other, _)| other).find(|&other| other != next);
            }
            self.ways.push(next);
            (cell, left) = (next, left_after(grid, next, left));
            if left == 0 {
                break;
            }
        }
    }

    /// Walkers take no diagonal moves, so each is split in two. The cells beside a diagonal are always open.
    fn append_far_way(&mut self, cells: &[Cell]) {
        for pair in cells.windows(2).filter(|pair| pair[0] != pair[1]) {
            if let (dx @ (-1 | 1), -1 | 1) = towards(pair[0], pair[1]) {
                self.ways.push(pair[0].offset(dx, 0));
            }
            self.ways.push(pair[1]);
        }
    }
}

/// The next cell down a field. Of two equally short ways, it takes the one that points more nearly at the goal.
pub(super) fn next_down(field: &mut PathField, grid: &Grid, cell: Cell, goal: Cell) -> Option<Cell> {
    let shortest = field.ways_on(grid, cell).filter(|&(_, shortest)| shortest).map(|(next, _)| next);
    shortest.min_by_key(|next| next.centre().distance_squared(goal.centre()).to_bits())
}

/// How many more cells a way reaches once it has entered one, if it had `left` to go before.
fn left_after(grid: &Grid, cell: Cell, left: usize) -> usize {
    if is_narrow(grid, cell) { (left - 1).max(BEYOND_TUNNEL) } else { left - 1 }
}

/// How many cells of a whole way a walker claims.
pub(super) fn reach_of(grid: &Grid, way: &[Cell]) -> usize {
    let mut left = LOOKAHEAD;
    let last = way.iter().position(|&cell| {
        left = left_after(grid, cell, left);
        left == 0
    });
    last.map_or(way.len(), |last| last + 1).min(LONGEST_WAY)
}

/// A cell some way beyond the anchor, along its path or else its heading.
fn goal_of(grid: &Grid, squad: &Squad, agents: &[Agent]) -> Cell {
    let anchor = Cell::at(squad.anchor);
    if let Some(to) = squad.journey.as_ref().and_then(|journey| journey.fight.close_in) {
        return Cell::at(squad.anchor.move_towards(to, GOAL_LEAD as f32));
    }
    // A squad that stands to fight, or beside its leader, gathers round its anchor.
    let is_going = |journey: &&Journey| journey.fight.pause == 0 && (!squad.is_holding() || squad.barred);
    let Some(trail) = squad.journey.as_ref().filter(is_going).and_then(|journey| journey.trail.as_ref())
    else {
        let lead = if squad.is_holding() { 0.0 } else { GOAL_LEAD as f32 };
        let ahead =
            Cell::at(formation::reach(grid, squad.anchor, squad.heading * lead, formation::room(agents)));
        return if grid.is_wall(ahead) { anchor } else { ahead };
    };
    let mut left = GOAL_LEAD.saturating_sub(trail.next.centre().distance(squad.anchor) as usize).max(1);
    let mut goal = anchor;
    for cell in trail.cells().take(LONGEST_WAY - 2 * GOAL_LEAD) {
        (goal, left) = (cell, left_after(grid, cell, left));
        if left == 0 {
            break;
        }
    }
    goal
}
