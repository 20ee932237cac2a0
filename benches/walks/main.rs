//! What an agent and a monster cost beside Detour's crowd and landmass, on the same walks among pillars.
//!
//! The sides take turns, and each leg counts its quickest play. A side that leaves its walkers short of their goals fails.

mod course;
mod detour;
#[cfg(feature = "peers")]
mod landmass;

use std::time::{Duration, Instant};

use squad_core::{BodyDef, Command, NewSquad, NewTarget, Order, Param, Preset, Sim, Tuning, Vec2, Walk};

use self::{
    course::{Course, GROUP, LEG_TICKS, LEGS, RADIUS, SPEED},
    detour::Detour,
};

const PLAYS: usize = 3;
/// At the end of each leg, this share of the groups must be this near to their goals.
const MUST_ARRIVE: f32 = 0.95;
const NEAR: f32 = 2.5;

/// How long one leg took, and where each walker was after it.
struct Leg {
    time: Duration,
    ends: Vec<Vec2>,
}

fn monsters(course: &Course) -> Vec<Leg> {
    let mut sim = Sim::new(course.grid.clone(), Tuning::default());
    let body = sim.define_body("walker", BodyDef::new().with_radius(RADIUS)).unwrap();
    let add = |pos| sim.add_target_with(NewTarget::at(pos).with_body(body).with_solid(true)).unwrap();
    let ids: Vec<_> = course.starts().map(add).collect();
    let walk = |leg: usize| {
        let began = Instant::now();
        for (index, &id) in ids.iter().enumerate() {
            sim.send(id, Walk::to(course.stops[index / GROUP][leg], SPEED)).unwrap();
        }
        (0..LEG_TICKS).for_each(|_| _ = sim.step(&[]));
        Leg { time: began.elapsed(), ends: sim.targets().iter().map(|it| it.pos()).collect() }
    };
    (1..=LEGS).map(walk).collect()
}

/// With `fights`, a target that cannot die stands beside every fourth pillar, so that each squad always has some in range.
fn squads(course: &Course, fights: bool) -> Vec<Leg> {
    let mut tuning = Tuning::new(Preset::Classic);
    tuning.set(Param::BodyRadius, RADIUS).unwrap();
    // A squad travels at its anchor's pace, which is less than its agents' speed.
    tuning.set(Param::MoveSpeed, SPEED / tuning.get(Param::AnchorPace)).unwrap();
    let mut sim = Sim::new(course.grid.clone(), tuning);
    let dummy = sim.define_body("dummy", BodyDef::new().with_hp(1e6)).unwrap();
    for cell in course.grid.cells().filter(|cell| fights && cell.x % 12 == 1 && cell.y % 12 == 1) {
        sim.add_target_with(NewTarget::at(cell.centre()).with_body(dummy)).unwrap();
    }
    let add = |stops: &[Vec2; LEGS + 1]| sim.add_squad_with(&NewSquad::around(stops[0], GROUP)).unwrap();
    let ids: Vec<_> = course.stops.iter().map(add).collect();
    let walk = |leg: usize| {
        let began = Instant::now();
        let orders =
            course.stops.iter().map(|stops| Command::default().with_order(Order::GoTo { goal: stops[leg] }));
        sim.step(&ids.iter().copied().zip(orders).collect::<Vec<_>>());
        (1..LEG_TICKS).for_each(|_| _ = sim.step(&[]));
        Leg { time: began.elapsed(), ends: sim.agents().map(|it| it.pos()).collect() }
    };
    let legs = (1..=LEGS).map(walk).collect();
    let seconds = u64::from(LEGS as u32 * LEG_TICKS / squad_core::TICKS_PER_SECOND);
    let shots_a_second = sim.shots() / seconds;
    assert!(!fights || shots_a_second > course.walkers() as u64, "only {shots_a_second} shots a second");
    legs
}

/// The share of all legs that groups finished. It goes by a group's middle, since a squad spreads out to shoot when it stops.
fn arrived(course: &Course, legs: &[Leg]) -> f32 {
    let finished = |(leg, it): (usize, &Leg)| {
        let middles = it.ends.chunks(GROUP).map(|group| group.iter().sum::<Vec2>() / GROUP as f32);
        middles.zip(&course.stops).filter(|(middle, stops)| middle.distance(stops[leg]) < NEAR).count()
    };
    (1..).zip(legs).map(finished).sum::<usize>() as f32 / (LEGS * course.stops.len()) as f32
}

type Side<'a> = (&'a str, &'a dyn Fn(&Course) -> Vec<Leg>);

fn main() {
    let (course, detour) = (Course::new(), Detour::build());
    let by_detour = |course: &Course| detour.walk(course);
    let sides: &[Side<'_>] = &[
        ("Detour's crowd", &by_detour),
        #[cfg(feature = "peers")]
        ("landmass", &landmass::walk),
        ("monsters", &monsters),
        ("agents that walk", &|course| squads(course, false)),
        ("agents that walk and fight", &|course| squads(course, true)),
    ];
    let plays = [(); PLAYS].map(|()| sides.iter().map(|(_, walk)| walk(&course)).collect::<Vec<_>>());
    let cost = |side: usize| {
        let quickest = |leg: usize| plays.iter().map(|play| play[side][leg].time).min().unwrap();
        (0..LEGS).map(quickest).sum::<Duration>().as_secs_f32() * 1e6
            / (LEGS as u32 * LEG_TICKS) as f32
            / course.walkers() as f32
    };
    for (side, (name, _)) in sides.iter().enumerate() {
        let share = arrived(&course, &plays[0][side]);
        println!(
            "walks/{name}: {:.3} µs a walker, {:.3} of Detour's; {:.1}% arrived",
            cost(side),
            cost(side) / cost(0),
            100.0 * share
        );
        assert!(share >= MUST_ARRIVE, "{name} did not cover the ground");
    }
}
