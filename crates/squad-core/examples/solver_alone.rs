//! The lane test, the guard and the solver in a game with its own bodies and walls, and no `Sim`.

use squad_core::{Body, LaneRules, LineOfSight, Segment, Situation, Tuning, Vec2};

/// This game's walls are round pillars: a centre and a radius each.
struct Pillars(Vec<(Vec2, f32)>);

impl LineOfSight for Pillars {
    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.0.iter().all(|&(centre, radius)| Segment::new(from, to).distance_to(centre) > radius)
    }
}

fn main() {
    let tuning = Tuning::default();
    let rules = LaneRules::new(&tuning);
    let walls = Pillars(vec![(Vec2::new(3.0, 1.2), 0.5)]);
    let target = Vec2::new(6.0, 0.0);

    // Bodies are named however the game likes, and each declares a speed that it never exceeds.
    let (rifleman, medic) =
        (Body::new("rifleman", Vec2::ZERO, 3.2), Body::new("medic", Vec2::new(2.0, 0.1), 2.0));
    let bodies = [rifleman, medic];
    let verdict_from = |pos| rules.check(rifleman.id, pos, target, &bodies, &walls).verdict;
    println!("from {}: {:?}", rifleman.pos, verdict_from(rifleman.pos));
    assert_eq!(verdict_from(rifleman.pos).blocker(), Some(&"medic"));

    let decision = Situation::new(rifleman, Vec2::ZERO, &bodies, &[target]).solve(&tuning, &rules, &walls);
    let chosen = *decision.expect("the target is in reach").chosen();
    println!("from {}: {:?}, for {:?}", chosen.pos, verdict_from(chosen.pos), chosen.score);
    assert!(verdict_from(chosen.pos).is_clear());
}

#[test]
fn the_example_runs() {
    main();
}
