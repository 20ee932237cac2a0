//! Stand-ins for a player's hands: following a path, and pressing keys at random.

use squad_core::{
    Aim, BodyDefId, BystanderId, Cell, Command, Event, Formation, Param, Sim, TICKS_PER_SECOND, Vec2,
};

use crate::{Edit, Session, dice::Dice};

/// A walk ends this near to its goal.
const ARRIVED: f32 = 0.1;
/// How many cells ahead a walker looks for a short cut.
const SHORT_CUT: usize = 8;
/// The room beside its body that a walker wants before it cuts a corner.
const BERTH: f32 = 0.2;

/// A bystander's walk along the shortest path to a goal.
#[derive(Clone, Debug)]
pub(super) struct Walk {
    goal: Vec2,
    /// The points still to pass, last first. `None` until the way is looked for.
    ahead: Option<Vec<Vec2>>,
}

impl Walk {
    pub fn to(goal: Vec2) -> Self {
        Self { goal, ahead: None }
    }

    /// The offset to the point to make for: zero while there is no way, and `None` on arrival.
    pub fn next(&mut self, from: Vec2, radius: f32, sim: &Sim) -> Option<Vec2> {
        let grid = sim.grid();
        let goal = grid.push_out(self.goal, radius);
        if from.distance(goal) < ARRIVED {
            return None;
        }
        if sim.events().iter().any(|event| self.is_upset_by(event))
            || self.ahead.iter().flatten().next_back().is_some_and(|&next| !grid.sees(from, next))
        {
            self.ahead = None;
        }
        let ahead = self.ahead.get_or_insert_with(|| {
            let Some(path) = grid.find_path(Cell::at(from), Cell::at(self.goal)) else { return Vec::new() };
            std::iter::once(goal).chain(path.cells().iter().rev().skip(1).map(|cell| cell.centre())).collect()
        });
        while let [.., after, next] = ahead[..]
            && (from.distance(next) < ARRIVED + BERTH && grid.sees(from, after)
                || from.distance(after) < SHORT_CUT as f32
                    && grid.fits_along(from, after, (radius + BERTH).min(0.48)))
        {
            ahead.pop();
        }
        Some(match ahead[..] {
            [] => Vec2::ZERO,
            [_] => goal - from,
            [.., next] => next - from,
        })
    }

    /// Whether a door has closed on or beside the way, or has opened while there was none.
    fn is_upset_by(&self, event: &Event) -> bool {
        let (&Event::CellChanged { cell, wall, .. }, Some(ahead)) = (event, &self.ahead) else {
            return false;
        };
        let is_beside = |point: &Vec2| (*point - cell.centre()).abs().max_element() < 1.5;
        if wall { ahead.iter().any(is_beside) } else { ahead.is_empty() }
    }
}

/// The radius that an ally of some kind has, or is waiting to have.
pub(super) fn room(def: BodyDefId, sim: &Sim) -> f32 {
    sim.body_def(def).and_then(|(_, def)| def.radius).unwrap_or(sim.requested_tuning().get(Param::BodyRadius))
}

/// Moves a bystander along an offset, as far as one tick and the walls allow.
pub(super) fn stride(session: &mut Session, bystander: BystanderId, offset: Vec2) {
    let sim = session.sim();
    let Some(body) = sim.bystander(bystander) else { return };
    let (from, reach) = (body.pos(), body.top_speed() / TICKS_PER_SECOND as f32);
    // Making room for a radius that is waiting to grow lets the change through.
    let radius = body.radius().max(room(body.body_def(), sim));
    let to = from.move_towards(sim.grid().slide(from, offset.clamp_length_max(reach), radius), reach);
    if to != from {
        // A stride that clips a corner is refused, and the bystander waits a tick.
        _ = session.edit(Edit::MoveBystander { bystander, to });
    }
}

/// Seeded input: moves, stops, reversals, Shift, formations and aim.
#[derive(Clone, Debug)]
pub(super) struct Flail {
    dice: Dice,
    held: Command,
    ticks_left: usize,
}

impl Flail {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), held: Command::default(), ticks_left: 0 }
    }

    pub fn next(&mut self) -> Command {
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
            return self.held;
        }
        let dice = &mut self.dice;
        let direction = match dice.whole(0..10) {
            0..3 => Vec2::ZERO,
            3..5 if self.held.direction != Vec2::ZERO => -self.held.direction,
            _ => dice.direction(),
        };
        self.ticks_left = if dice.chance(0.2) { dice.whole(1..12) } else { dice.whole(12..150) };
        self.held = Command::walk(direction).with_shift(dice.chance(0.3));

        let mut command = self.held.with_cycle(dice.chance(0.2));
        command.formation = dice.chance(0.2).then(|| dice.pick(Formation::ALL));
        command.aim = match dice.whole(0..10) {
            0 => Some(Aim::Manual(dice.between(0.0..=360.0))),
            1..5 => Some(Aim::Auto),
            _ => None,
        };
        command
    }
}
