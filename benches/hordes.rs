//! What a tick costs with very many monsters, in heaps, and on very large maps. An argument picks scenes by name.
//!
//! Each tick counts the quickest of three plays. Plays are identical, so any more is the machine's doing.

use std::time::{Duration, Instant};

use squad_core::{
    BodyDef, BystanderId, Cell, Command, Grid, NewTarget, Order, Sim, SquadId, TICKS_PER_SECOND, TeamId,
    Tuning, Vec2, Walk,
};

const TICKS: u32 = 10 * TICKS_PER_SECOND;

/// A simulation, and what its host does before each tick.
struct Scene(Sim, Host);

type Host = Box<dyn Fn(&mut Sim) -> Vec<(SquadId, Command)>>;

impl Scene {
    fn unattended(sim: Sim) -> Self {
        Self(sim, Box::new(|_| Vec::new()))
    }

    fn play(&self) -> Vec<Duration> {
        let mut sim = self.0.clone();
        let tick = |_| {
            let began = Instant::now();
            let commands = self.1(&mut sim);
            sim.step(&commands);
            began.elapsed()
        };
        (0..TICKS).map(tick).collect()
    }

    fn report(&self, name: &str) -> Duration {
        let [a, b, c] = [(); 3].map(|()| self.play());
        let ticks: Vec<Duration> = a.into_iter().zip(b).zip(c).map(|((a, b), c)| a.min(b).min(c)).collect();
        let (mean, worst) = (ticks.iter().sum::<Duration>() / TICKS, ticks[1..].iter().max().unwrap());
        println!(
            "hordes/{name}: {mean:.1?} a tick; the first {:.1?}, and the worst of the rest {worst:.1?}",
            ticks[0]
        );
        mean
    }
}

fn order(squad: usize, order: Order) -> (SquadId, Command) {
    (SquadId::from_number(squad as u32), Command::default().with_order(order))
}

/// A map on which a tenth of the cells are walls, but for a clearing round some points.
fn rubble(side: usize, clearings: &[Vec2]) -> Grid {
    let mut dice = oorandom::Rand32::new(1);
    Grid::from_fn(side, side, |cell| {
        dice.rand_float() < 0.1 && clearings.iter().all(|it| it.distance(cell.centre()) > 12.0)
    })
    .unwrap()
}

fn add_chasers(sim: &mut Sim, places: impl Iterator<Item = Vec2>) {
    let body = sim.define_body("ghoul", BodyDef::new().with_radius(0.3).with_hp(1e6)).unwrap();
    for pos in places {
        let monster = NewTarget::at(pos).with_body(body).with_solid(true);
        sim.add_target_with(monster.with_walk(Walk::to(TeamId::default(), 2.0))).unwrap();
    }
}

/// Solid monsters all over a map among pillars, one to every six cells, chase a squad that walks.
fn chasers(count: usize) -> Scene {
    let side = (6 * count).isqrt();
    let grid = Grid::from_fn(side, side, |cell| cell.x % 6 == 0 && cell.y % 6 == 0).unwrap();
    let (middle, mut dice) = (Vec2::splat((side / 12 * 6) as f32 + 3.5), oorandom::Rand32::new(2));
    let mut sim = Sim::new(grid.clone(), Tuning::default());
    sim.add_squad(middle, 5).unwrap();
    let places = std::iter::repeat_with(|| Vec2::new(dice.rand_float(), dice.rand_float()) * side as f32);
    add_chasers(
        &mut sim,
        places.filter(|&pos| grid.fits(pos, 0.3) && pos.distance(middle) > 4.0).take(count),
    );
    let goal = middle + Vec2::X * 30.0;
    Scene(sim, Box::new(move |sim| Vec::from_iter((sim.tick() == 0).then(|| order(0, Order::GoTo { goal })))))
}

/// 200 squads stand among pillars, 15 tiles apart, and 10,000 solid monsters that cannot die close on them.
fn siege() -> Scene {
    let grid = Grid::from_fn(300, 150, |cell| cell.x % 6 == 0 && cell.y % 6 == 0).unwrap();
    let mut sim = Sim::new(grid.clone(), Tuning::default());
    let anchors = (0..200).map(|index| Vec2::new((index % 20) as f32, (index / 20) as f32) * 15.0 + 8.5);
    anchors.for_each(|anchor| _ = sim.add_squad(anchor, 5).unwrap());
    let mut dice = oorandom::Rand32::new(3);
    let places = std::iter::repeat_with(|| Vec2::new(300.0 * dice.rand_float(), 150.0 * dice.rand_float()));
    let is_clear = |pos: &Vec2| grid.fits(*pos, 0.3) && (*pos % 15.0).distance(Vec2::splat(8.5)) > 4.0;
    add_chasers(&mut sim, places.filter(is_clear).take(10_000));
    Scene::unattended(sim)
}

fn heap_of_monsters(count: usize) -> Scene {
    let mut sim = Sim::new(Grid::new(200, 200).unwrap(), Tuning::default());
    sim.add_squad(Vec2::splat(180.0), 5).unwrap();
    add_chasers(&mut sim, std::iter::repeat_n(Vec2::splat(60.0), count));
    Scene::unattended(sim)
}

fn heap_of_squads(count: usize) -> Scene {
    let mut sim = Sim::new(Grid::new(200, 200).unwrap(), Tuning::default());
    (0..count).for_each(|_| _ = sim.add_squad(Vec2::splat(100.0), 5).unwrap());
    Scene::unattended(sim)
}

/// Twenty squads and 500 chasers in one corner, and in the other a closet with no door, in which a bystander paces.
/// The squads are sent into the closet, follow the bystander, or cross to a point beside it.
fn closet(side: usize, errand: &'static str) -> Scene {
    let (start, inside) = (Vec2::splat(20.5), Vec2::splat(side as f32 - 19.5));
    let mut grid = rubble(side, &[start, inside]);
    let middle = Cell::at(inside);
    let ring = Cell::between(middle.offset(-3, -3), middle.offset(3, 3))
        .filter(|it| (it.x - middle.x).abs().max((it.y - middle.y).abs()) == 3);
    ring.for_each(|cell| grid.set_wall(cell, true).unwrap());
    let mut sim = Sim::new(grid.clone(), Tuning::default());
    (0..20).for_each(|index| {
        _ = sim.add_squad(start + Vec2::new((index % 5 - 2) as f32, (index / 5 - 2) as f32) * 3.0, 5).unwrap()
    });
    let leader: BystanderId = sim.add_bystander(inside, 3.0).unwrap();
    let spread = grid.cells().step_by(side * side / 701).filter(|&cell| !grid.is_wall(cell));
    add_chasers(&mut sim, spread.map(Cell::centre).take(500));
    let given = match errand {
        "sent into a closet" => Order::GoTo { goal: inside },
        "following into a closet" => Order::Follow { leader },
        _ => Order::GoTo { goal: inside - 6.0 },
    };
    Scene(
        sim,
        Box::new(move |sim| {
            let way = if sim.tick() / 90 % 2 == 0 { 2.0 } else { -2.0 };
            sim.send(leader, Walk::to(inside + Vec2::X * way, 3.0)).unwrap();
            (0..20).filter(|_| sim.tick() == 1).map(|squad| order(squad, given)).collect()
        }),
    )
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let crowds = [
        ("chasers", chasers as fn(usize) -> Scene, 1000),
        ("monsters on one spot", heap_of_monsters, 300),
        ("squads on one anchor", heap_of_squads, 40),
    ];
    for (name, scene, count) in crowds.into_iter().filter(|it| it.0.contains(&wanted)) {
        let [few, many] = [count, 10 * count].map(|count| scene(count).report(&format!("{count} {name}")));
        println!("    ten times as many cost {:.1} times as much", many.div_duration_f32(few));
    }
    let name = "1,000 agents against 10,000 monsters";
    if name.contains(&wanted) {
        siege().report(name);
    }
    for side in [1024, 4096] {
        for errand in ["sent into a closet", "following into a closet", "crossing the map"] {
            let name = format!("{side} cells, {errand}");
            if name.contains(&wanted) {
                closet(side, errand).report(&name);
            }
        }
    }
}
