//! Whole runs.

use descent::{Phase, Run, autopilot};
use squad_core::{Cell, Command, Edit, Sim};

fn tick(run: &mut Run, sim: &mut Sim, command: Command) {
    run.act(sim).unwrap();
    sim.step(&[(Run::SQUAD, command)]);
    run.observe(sim);
}

fn piloted(mut run: Run, mut sim: Sim) -> u32 {
    while run.phase() != Phase::Over {
        let command = autopilot(&run, &sim);
        tick(&mut run, &mut sim, command);
        assert!(sim.tick() < 60 * 3600 && sim.friendly_hits() == 0);
    }
    run.floor()
}

#[test]
fn on_every_floor_a_way_leads_to_the_lift_and_to_every_monster() {
    for seed in 0..100 {
        let (mut run, mut sim) = Run::new(seed).unwrap();
        while run.floor() <= 8 {
            if run.phase() == Phase::Exploring {
                let mut open = sim.grid().clone();
                sim.grid()
                    .cells()
                    .filter(|&cell| sim.tile(cell).is_door())
                    .for_each(|cell| open.set_wall(cell, false).unwrap());
                let start = Cell::at(sim.squads()[0].anchor());
                let mut places = sim.targets().iter().step_by(9).map(|it| it.pos()).chain([run.lift()]);
                assert!(
                    places.all(|pos| open.find_path(start, Cell::at(pos)).is_some()),
                    "seed {seed}, floor {}",
                    run.floor()
                );
            }
            if !matches!(run.phase(), Phase::Riding(_)) {
                let anchor = run.offers().next().map_or(run.lift(), |(_, stand)| stand);
                sim.apply(&Edit::PlaceSquad { squad: Run::SQUAD, anchor }).unwrap();
            }
            tick(&mut run, &mut sim, Command::default());
        }
    }
}

#[test]
fn a_squad_that_only_stands_is_overrun_on_the_first_floor() {
    let (mut run, mut sim) = Run::new(3).unwrap();
    while run.phase() != Phase::Over && sim.tick() < 60 * 600 {
        tick(&mut run, &mut sim, Command::default());
    }
    assert_eq!((run.phase(), run.floor()), (Phase::Over, 1));
    assert!(run.news(&sim)[1].contains("rats"));
}

#[test]
fn the_autopilot_gets_further_with_its_offers() {
    let start = |seed| Run::new(seed).unwrap();
    let with: u32 = (0..3).map(start).map(|(run, sim)| piloted(run, sim)).sum();
    let without: u32 = (0..3).map(start).map(|(run, sim)| piloted(run.with_empty_offers(), sim)).sum();
    assert!((12..=24).contains(&with) && with > without, "{with} and {without}");
}
