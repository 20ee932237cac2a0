//! The `strict` preset keeps each plain rule that the others refine. Every rule is checked from a trace alone.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use squad_core::{Body, Grid, LaneRules, Param, Preset, Tuning, Vec2};
use squad_scenario::{Scenario, Trace};

/// The rules, each with how often it applied and how often it was broken.
#[derive(Debug, Default)]
struct Findings(BTreeMap<&'static str, (u32, u32)>);

impl Findings {
    fn note(&mut self, rule: &'static str, is_kept: bool) {
        let (applied, broken) = self.0.entry(rule).or_default();
        (*applied, *broken) = (*applied + 1, *broken + u32::from(!is_kept));
    }
}

fn list<'a>(tick: &'a Value, key: &str) -> &'a [Value] {
    tick[key].as_array().map_or(&[], Vec::as_slice)
}

fn point(value: &Value) -> Vec2 {
    serde_json::from_value(value.clone()).unwrap()
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// Tours of the station among undying targets, with stops, and then a manual aim that turns right round.
fn trace(preset: Preset) -> Vec<Value> {
    let goals = [[31.0, 11.5], [34.0, 7.0], [5.5, 25.0], [27.5, 28.5]];
    let mut script = Vec::new();
    for (formation, goal) in ["wedge", "line", "ring"].into_iter().flat_map(|it| goals.map(|goal| (it, goal)))
    {
        script.extend([json!({"seconds": 30, "go_to": goal, "formation": formation}), json!({"seconds": 2})]);
    }
    // Sudden turns and stops leave agents in one another's way.
    for turn in 0..60_u8 {
        let direction = Vec2::from_angle(f32::from(turn) * 2.4);
        script.extend([json!({"seconds": 0.5, "move": direction}), json!({"seconds": 1.2})]);
    }
    script.extend((0..36).map(|step| json!({"seconds": 0.7, "aim": 10 * step})));
    let plan =
        json!({"version": 1, "preset": preset, "tuning": {"target_hp": 1e6}, "squads": [{"script": script}]});
    let (mut session, mut player) = Scenario::from_json(&plan.to_string()).unwrap().start().unwrap();
    let mut trace = Trace::begin(Vec::new(), session.sim()).unwrap();
    while player.advance(&mut session).unwrap() {
        trace.observe(session.sim()).unwrap();
    }
    serde_json::Deserializer::from_slice(&trace.into_inner()).into_iter().map(Result::unwrap).collect()
}

struct Audit {
    grid: Grid,
    tuning: Tuning,
    targets: Vec<Vec2>,
    findings: Findings,
}

impl Audit {
    fn of(preset: Preset) -> Findings {
        let lines = trace(preset);
        let rows: Vec<&str> = list(&lines[0], "rows").iter().filter_map(Value::as_str).collect();
        let targets = list(&lines[1], "targets").iter().map(|target| point(&target["pos"])).collect();
        let (grid, tuning) = (Grid::from_rows(&rows).unwrap(), Tuning::new(preset));
        let mut audit = Self { grid, tuning, targets, findings: Findings::default() };
        let manual_from = lines.len() - 36 * 42;
        for now in 2..lines.len() {
            audit.shots(&lines[now]);
            audit.posts(&lines[now - 1], &lines[now..]);
            if let Some(ticks) = now.checked_sub(manual_from) {
                audit.designation(&lines[now], (ticks / 42 * 10) as f32);
            }
        }
        audit.findings
    }

    fn shots(&mut self, tick: &Value) {
        let (agents, rules) = (list(tick, "agents"), LaneRules::new(&self.tuning));
        let body =
            |agent: &Value| Body::new(index(&agent["id"]), point(&agent["pos"]), self.tuning.top_speed());
        let bodies: Vec<_> = agents.iter().map(body).collect();
        for shot in list(tick, "shots") {
            let by = index(&shot["by"]);
            let (from, target) = (bodies[by].pos, self.targets[index(&agents[by]["target"])]);
            self.findings.note("the lane runs to the target's centre", point(&shot["to"]) == target);
            if tick["squads"][0]["state"] == "advancing" {
                let mut nearer =
                    self.targets.iter().filter(|other| other.distance(from) < target.distance(from));
                let is_clear = |&other| rules.check(by, from, other, &bodies, &self.grid).verdict.is_clear();
                self.findings.note("on the move, the nearest with a lane is shot", !nearer.any(is_clear));
            }
        }
    }

    /// `ticks` begins with the one in which the posts were chosen.
    fn posts(&mut self, before: &Value, ticks: &[Value]) {
        for post in list(&ticks[0], "posts") {
            let (by, at) = (index(&post["by"]), point(&post["at"]));
            self.findings.note("only an agent with no lane moves", before["agents"][by]["lane"] != "clear");

            let share = self.tuning.get(Param::ScoreCoverage) / self.targets.len() as f32;
            let covered = post["score"]["coverage"].as_f64().unwrap() as f32 / share;
            self.findings
                .note("coverage is a share of all targets", (covered - covered.round()).abs() < 1e-3);

            let commitment = ticks.iter().take((self.tuning.get(Param::CommitTime) * 60.0) as usize);
            let mut later =
                commitment.map(|tick| &tick["agents"][by]).take_while(|it| it["post"] == post["at"]);
            let stop = later.find(|agent| agent["errand"] != "to_post");
            self.findings
                .note("a post is kept", stop.is_none_or(|agent| point(&agent["pos"]).distance(at) < 0.15));
        }
    }

    fn designation(&mut self, tick: &Value, degrees: f32) {
        let (squad, axis) = (&tick["squads"][0], Vec2::from_angle(degrees.to_radians()));
        let (anchor, cone) = (point(&squad["anchor"]), self.tuning.get(Param::AimCone).to_radians());
        let offsets = self.targets.iter().map(|&target| target - anchor).enumerate();
        let in_cone = offsets.filter(|(_, offset)| axis.angle_to(*offset).abs() <= cone);
        let nearest = in_cone.min_by(|a, b| a.1.length().total_cmp(&b.1.length())).map(|(id, _)| id);
        self.findings.note("the nearest in the cone is designated", squad["designated"] == json!(nearest));
    }
}

#[test]
fn strict_keeps_all_six_rules() {
    let findings = Audit::of(Preset::Strict);
    assert_eq!(findings.0.len(), 6);
    assert!(findings.0.values().all(|&(applied, broken)| applied > 10 && broken == 0), "{findings:#?}");
}

#[test]
fn classic_departs_from_each_of_them() {
    let findings = Audit::of(Preset::Classic);
    assert!(findings.0.values().all(|&(_, broken)| broken > 0), "{findings:#?}");
}
