//! The scenes in which a tick could become expensive, each beside the scene that it is measured against.

use serde_json::{Value, json};

use crate::plots::Plots;

/// Every scene is played for this long.
pub const SECONDS: u32 = 20;
const MONSTERS: usize = 300;

pub struct Pair {
    pub name: &'static str,
    /// The most that a tick of the second scene should cost, as a multiple of one of the first.
    pub limit: Option<f32>,
    pub scenes: fn() -> [Value; 2],
}

pub const PAIRS: &[Pair] = &[
    Pair { name: "blades", limit: Some(1.5), scenes: blades },
    Pair { name: "patrols", limit: Some(1.5), scenes: patrols },
    Pair { name: "one fast bystander", limit: Some(1.5), scenes: fast_bystander },
    Pair { name: "one sniper", limit: Some(1.5), scenes: sniper },
    Pair { name: "crowding", limit: Some(1.5), scenes: crowding },
    Pair { name: "hidden monsters, walking", limit: Some(2.0), scenes: || hidden(json!({"random": 1}), 12) },
    Pair { name: "hidden monsters, standing", limit: Some(2.0), scenes: || hidden(json!({}), 12) },
    Pair { name: "hidden monsters alone", limit: Some(2.0), scenes: || hidden(json!({"random": 1}), 0) },
    Pair { name: "resting monsters", limit: None, scenes: resting },
    Pair { name: "idle", limit: Some(0.1), scenes: idle },
    Pair { name: "two teams", limit: None, scenes: || [plots(20, 10).scenario(), armies(20, 10, 0)] },
    Pair { name: "10,000 agents", limit: Some(12.0), scenes: || [armies(20, 10, 0), armies(50, 40, 0)] },
    Pair { name: "traffic jam", limit: None, scenes: || [crossing(false), crossing(true)] },
];

fn plots(columns: usize, rows: usize) -> Plots {
    Plots { seconds: SECONDS, ..Plots::new(columns, rows) }
}

/// A thousand squads, with as many targets as a scenario may have.
fn thousand() -> Plots {
    Plots { targets: 10, ..plots(40, 25) }
}

fn squads(scene: &mut Value) -> impl Iterator<Item = &mut Value> {
    scene["squads"].as_array_mut().unwrap().iter_mut()
}

fn beside(plain: Value, change: impl FnOnce(&mut Value)) -> [Value; 2] {
    let mut changed = plain.clone();
    change(&mut changed);
    [plain, changed]
}

/// Two agents of every squad carry blades.
fn blades() -> [Value; 2] {
    beside(thousand().scenario(), |scene| squads(scene).for_each(|squad| squad["blades"] = json!(2)))
}

/// On open ground, a bystander walks to and fro past where each squad starts.
fn patrols() -> [Value; 2] {
    beside(Plots { walls: 0.0, ..thousand() }.scenario(), |scene| {
        let patrol = |squad: &mut Value| {
            let [x, y] = [0, 1].map(|axis| squad["anchor"][axis].as_f64().unwrap());
            json!({"pos": [x, y + 3.0], "top_speed": 2, "patrol": [[x + 5.0, y + 3.0], [x - 5.0, y + 3.0]]})
        };
        scene["bystanders"] = squads(scene).map(patrol).collect();
    })
}

/// A bystander runs between two corners at the greatest legal speed.
fn fast_bystander() -> [Value; 2] {
    beside(plots(20, 10).scenario(), |scene| {
        let [first, last] = [0, 199].map(|squad| scene["squads"][squad]["anchor"].clone());
        scene["bystanders"] = json!([{"pos": first, "top_speed": 100, "patrol": [last, first]}]);
    })
}

/// One agent has the longest legal range.
fn sniper() -> [Value; 2] {
    beside(plots(20, 10).scenario(), |scene| {
        scene["weapons"] = json!({"long": {"range": 64}});
        scene["squads"][110]["members"] = json!([{"weapon": "long"}]);
    })
}

/// The same squads and targets on a quarter of the floor.
fn crowding() -> [Value; 2] {
    [plots(20, 10).scenario(), Plots { side: 13, ..plots(20, 10) }.scenario()]
}

/// One squad is in a yard with some targets. Monsters stand behind its east wall, which is three tiles from the anchor.
fn hidden(mut step: Value, targets: usize) -> [Value; 2] {
    step["seconds"] = json!(10 * SECONDS);
    let rows = vec![format!("{}#{}", ".".repeat(16), ".".repeat(15)); 20];
    let in_the_yard =
        (0..targets).map(|index| json!([2.5 + 3.0 * (index % 4) as f32, 3.5 + 6.5 * (index / 4) as f32]));
    let plain = json!({
        "version": 1, "level": {"rows": rows}, "targets": in_the_yard.collect::<Value>(),
        "squads": [{"anchor": [13, 10], "script": [step]}],
    });
    beside(plain, |scene| {
        let monsters =
            (0..MONSTERS).map(|index| json!([17.5 + (index % 15) as f32, 0.5 + (index / 15) as f32]));
        scene["targets"].as_array_mut().unwrap().extend(monsters);
    })
}

/// One squad fights in a yard, and nine thousand monsters stand out of its reach.
fn resting() -> [Value; 2] {
    let [mut plain, _] = hidden(json!({"random": 1}), 12);
    plain["level"]["rows"] = json!(vec![format!("{}#{}", ".".repeat(16), ".".repeat(500)); 20]);
    beside(plain, |scene| {
        let monsters = (0..9000).map(|index| json!([60.5 + (index / 20) as f32, 0.5 + (index % 20) as f32]));
        scene["targets"].as_array_mut().unwrap().extend(monsters);
    })
}

/// The plain battle with no targets and no input.
fn idle() -> [Value; 2] {
    let mut idle = Plots { targets: 0, ..plots(20, 10) }.scenario();
    squads(&mut idle).for_each(|squad| squad["script"] = json!([{"seconds": SECONDS}]));
    [plots(20, 10).scenario(), idle]
}

/// Two teams with mixed weapons. Each squad advances on one of the other team, and the two fight it out.
pub fn armies(columns: usize, rows: usize, seed: usize) -> Value {
    let mut scene = Plots { side: 16, targets: 0, seed, ..plots(columns, rows) }.scenario();
    let anchors: Vec<Value> = squads(&mut scene).map(|squad| squad["anchor"].clone()).collect();
    let members = ["rifle", "shotgun", "sniper", "launcher", "blade"]
        .map(|it| json!({"weapon": it, "body": "trooper"}));
    for (index, squad) in squads(&mut scene).enumerate() {
        (squad["team"], squad["members"]) = (json!(index % 2), json!(members));
        squad["script"] = json!([{"seconds": SECONDS, "go_to": anchors[index ^ 1], "engage": true}]);
    }
    scene["bodies"] = json!({"trooper": {"hp": 1200}});
    scene
}

/// Sixteen squads on each side of a wall trade places. With `narrow`, there is one passage for all, two tiles wide.
fn crossing(narrow: bool) -> Value {
    let row = |y: usize| {
        let wall = if narrow && !(31..33).contains(&y) { "#" } else { "." };
        [".".repeat(28), wall.repeat(8), ".".repeat(28)].concat()
    };
    let squad = |index: usize| {
        let (x, y) = (12.5 + 6.0 * (index / 16) as f32, 2.0 + 4.0 * (index % 16) as f32);
        let [from, to] = if index.is_multiple_of(2) { [x, 64.0 - x] } else { [64.0 - x, x] };
        json!({"anchor": [from, y], "script": [{"seconds": SECONDS, "go_to": [to, y]}]})
    };
    json!({
        "version": 1, "level": {"rows": (0..64).map(row).collect::<Value>()}, "targets": [],
        "squads": (0..32).map(squad).collect::<Value>(),
    })
}
