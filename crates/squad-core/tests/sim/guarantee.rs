use glam::vec2;
use proptest::{prelude::*, test_runner::RngSeed};
use squad_core::{Aim, Body, Command, Formation, Grid, LaneRules, Param, Preset, Sim, Vec2, rules::Verdict};

use crate::{SQUAD, positions, tuning};

const SIDE: i32 = 16;

/// A command, and for how many ticks it is held.
fn any_input() -> impl Strategy<Value = (Command, u32)> {
    let direction = prop_oneof![1 => Just(Vec2::ZERO), 2 => (0.0_f32..6.3).prop_map(Vec2::from_angle)];
    let aim = prop_oneof![3 => Just(Aim::Auto), 1 => (0.0_f32..360.0).prop_map(Aim::Manual)];
    let command = (direction, any::<bool>(), prop::sample::select(Formation::ALL), aim).prop_map(
        |(direction, shift, formation, aim)| {
            Command::walk(direction).with_shift(shift).with_formation(formation).with_aim(aim)
        },
    );
    (command, 1_u32..70)
}

fn any_cells(most: usize) -> impl Strategy<Value = Vec<[i32; 2]>> {
    prop::collection::vec([0..SIDE, 0..SIDE], 4..most)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn on_any_map_under_any_input_no_ally_is_hit_and_no_body_breaks_a_limit(
        walls in any_cells(40), targets in any_cells(10), inputs in prop::collection::vec(any_input(), 20),
        preset in prop::sample::select(Preset::ALL), bullet_speed in 4.0_f32..40.0, dash in 0.5_f32..10.0,
    ) {
        let far_from_start = |x: i32, y: i32| (x - 8).abs().max((y - 8).abs()) > 1;
        let grid = Grid::from_fn(SIDE as usize, SIDE as usize, |cell| walls.contains(&cell.into()) && far_from_start(cell.x, cell.y));
        let mut sim = Sim::new(grid.unwrap(), tuning(preset, &[(Param::BulletSpeed, bullet_speed), (Param::ShiftSpeed, dash)]));
        sim.add_squad(vec2(8.5, 8.5), 5).unwrap();
        for cell in targets.iter().filter(|cell| !walls.contains(cell)) {
            sim.add_target(squad_core::Cell::from(*cell).centre()).unwrap();
        }
        let stride = f64::from(sim.tuning().top_speed()) / 60.0;
        for command in inputs.into_iter().flat_map(|(command, ticks)| (0..ticks).map(move |_| command)) {
            let before = positions(&sim);
            sim.step(&[(SQUAD, command)]);
            let after = positions(&sim);
            prop_assert_eq!(sim.friendly_hits(), 0);
            for (index, (from, to)) in before.iter().zip(&after).enumerate() {
                prop_assert!(f64::from(from.distance(*to)) <= stride + 1e-7);
                prop_assert!(sim.grid().fits(*to, 0.28));
                prop_assert!(after[..index].iter().all(|other| other.distance(*to) >= 0.75 * 0.56));
            }
        }
    }
}

/// The verdict on a shot along the x axis, with an ally 3 tiles down the lane and `aside` from it.
fn verdict(rules: &LaneRules, aside: f32, top_speed: f32) -> Verdict<&'static str> {
    let ally = Body::new("ally", vec2(4.3, 10.0 + aside), top_speed);
    rules.check("shooter", vec2(1.0, 10.0), vec2(9.0, 10.0), &[ally], &Grid::new(20, 20).unwrap()).verdict
}

#[test]
fn the_guard_is_a_cone_that_allows_for_a_step_outside_a_sim() {
    // With k = 3.2 / 22, the cone's edge at 3 tiles is (0.39 + 3k) / √(1 - k²) = 0.835, and 0.889 with a
    // head start of 3.2 / 60.
    let rules = LaneRules::new(&tuning(Preset::Classic, &[]));
    let verdicts = |rules: &LaneRules| [0.52, 0.83, 0.84, 0.88, 0.9].map(|aside| verdict(rules, aside, 3.2));
    let (ally, guard, clear) = (Verdict::Ally("ally"), Verdict::Guard("ally"), Verdict::Clear);
    assert_eq!(verdicts(&rules), [ally, guard, guard, guard, clear]);
    assert_eq!(verdicts(&rules.with_step(0.0)), [ally, guard, clear, clear, clear]);
}

#[test]
fn an_ally_that_is_not_a_number_holds_the_trigger() {
    let rules = LaneRules::new(&tuning(Preset::Classic, &[]));
    assert!(verdict(&rules, 5.0, 3.2).is_clear());
    assert!(!verdict(&rules, f32::NAN, 3.2).is_clear() && !verdict(&rules, 5.0, f32::NAN).is_clear());
}
