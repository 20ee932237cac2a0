use squad_core::{Aim, Command, Event, Metrics, Preset, Sim};

use crate::{SQUAD, level, play, tuning, wait};

/// Target 0 is outside a cone to the east; 1, 2 and 3 are inside it, and 2 is the nearest of those.
fn range() -> Sim {
    let rows = [
        "...T.........", //
        ".............",
        ".........T...",
        "...S....T....",
        "..........T..",
        ".............",
        ".............",
    ];
    level(&rows, tuning(Preset::Classic, &[]))
}

fn designated(sim: &Sim) -> Option<u32> {
    sim.squads()[0].designated()?.target().map(|target| target.number())
}

#[test]
fn a_manual_aim_takes_the_nearest_in_its_cone_and_cycling_goes_outwards_and_round() {
    let mut sim = range();
    sim.step(&[(SQUAD, Command::default().with_aim(Aim::Manual(0.0)))]);
    let mut seen = vec![designated(&sim)];
    for _ in 0..3 {
        sim.step(&[(SQUAD, Command::default().with_cycle(true))]);
        wait(&mut sim, 0.5);
        seen.push(designated(&sim));
    }
    assert_eq!(seen, [2, 1, 3, 2].map(Some));
    sim.step(&[(SQUAD, Command::default().with_aim(Aim::Manual(180.0)))]);
    assert_eq!(designated(&sim), None);
}

#[test]
fn a_holding_squad_fires_only_at_the_designated_target() {
    let mut sim = range();
    let events = play(&mut sim, Command::default().with_aim(Aim::Manual(0.0)), 4.0);
    assert!(events.iter().all(
        |event| !matches!(event, Event::Shot { foe, .. } if foe.unwrap().target().unwrap().number() != 2)
    ));
    assert!(sim.agents().all(|agent| agent.has_lane()) && sim.shots() > 30);
}

#[test]
fn with_no_target_in_range_uptime_and_settle_time_never_happened() {
    for (row, engaged) in [("...S.........", false), ("...S....T....", true)] {
        let mut sim = level(
            &[".............", ".............", row, ".............", "............."],
            tuning(Preset::Horror, &[]),
        );
        let mut metrics = Metrics::default();
        for _ in 0..700 {
            sim.step(&[]);
            metrics.observe(&sim);
        }
        assert_eq!(
            (metrics.uptime().share().is_some(), metrics.settle_time(SQUAD).is_some()),
            (engaged, engaged)
        );
        let recent = metrics.recent_uptime(sim.members(sim.squads()[0].id())[0].id()).unwrap();
        assert_eq!((recent.clear, recent.no_target), if engaged { (600, 0) } else { (0, 600) });
    }
}
