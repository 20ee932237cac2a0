//! The same input gives the same bits. CI runs the same fight on other platforms and profiles.

mod fight;

#[test]
fn a_three_minute_fight_ends_on_its_pinned_hash() {
    let sim = fight::fight().expect("every edit is accepted");
    assert!(sim.shots() > 2000 && sim.inspect().tally().swings > 0 && sim.friendly_hits() == 0);
    assert_eq!(sim.hash().to_bits(), fight::PINNED, "the hash is now 0x{}", sim.hash());
}
