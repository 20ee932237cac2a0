//! The words in the overlays' panels.

use squad_core::{Agent, Aim, Errand, Param, Sim, Squad, TICKS_PER_SECOND, Terms, Unit, Verdict, Weapon};

use super::{
    Subject, Timing,
    shapes::verdict_color,
    text::{DIM, GOOD, Line, PLAIN, WARNING},
};
use crate::art::palette;

pub(super) fn errand_word(agent: &Agent) -> &'static str {
    match agent.errand() {
        _ if agent.is_straggling() => "path",
        Errand::ToSlot => "slot",
        Errand::ToPost => "post",
        _ if agent.swing().is_some() => "cut",
        _ if agent.has_lane() => "fire",
        _ => "idle",
    }
}

pub(super) fn squad(squad: &Squad) -> Vec<Line> {
    let column = if squad.is_column() { " (in column)" } else { "" };
    let aim = match (squad.aim(), squad.designated()) {
        (Aim::Manual(degrees), Some(target)) => format!("manual {degrees:.0}°, {target}"),
        (Aim::Manual(degrees), None) => format!("manual {degrees:.0}°, nothing in the cone"),
        _ => "auto".into(),
    };
    vec![
        (PLAIN, squad.state().name().to_uppercase()),
        (DIM, format!("formation  {}{column}", squad.formation().name())),
        (DIM, format!("aim        {aim}")),
    ]
}

pub(super) fn metrics(subject: &Subject<'_>, timing: Option<Timing>) -> Vec<Line> {
    let Subject { sim, metrics, squad, .. } = subject;
    let percent = |share: Option<f32>| {
        share.map_or_else(|| "no target".into(), |share| format!("{:.0}%", share * 100.0))
    };
    let row = |color, name: &str, value: String| (color, format!("{name:<18}{value:>10}"));
    let agents = squad.map_or(&[][..], Squad::agents);
    let uptime = |agent: &Agent| metrics.recent_uptime(agent.id())?.share();
    let engaged: Vec<f32> =
        agents.iter().filter(|agent| agent.weapon() == Weapon::Rifle).filter_map(uptime).collect();
    let mean = (!engaged.is_empty()).then(|| engaged.iter().sum::<f32>() / engaged.len() as f32);

    let mut lines = vec![
        row(
            if sim.friendly_hits() == 0 { GOOD } else { palette::ALARM },
            "FRIENDLY HITS",
            sim.friendly_hits().to_string(),
        ),
        row(DIM, "  of shots", sim.shots().to_string()),
        row(PLAIN, "FIRE UPTIME, 10 s", percent(mean)),
    ];
    for agent in agents {
        lines.push(row(
            palette::AGENTS[palette::suit(agent.id())],
            &format!("  {}", agent.id()),
            percent(uptime(agent)),
        ));
    }
    if sim.swings() > 0 {
        lines.push(row(PLAIN, "SWINGS ABORTED", format!("{} of {}", sim.aborted_swings(), sim.swings())));
    }
    let settled = squad.and_then(|squad| metrics.settle_time(squad.id()));
    lines.push(row(
        PLAIN,
        "SETTLE TIME",
        settled.map_or_else(|| "never".into(), |seconds| format!("{seconds:.2} s")),
    ));
    if let Some(Timing { frame, simulation }) = timing.filter(|timing| !timing.frame.is_zero()) {
        lines.push(row(DIM, "frames a second", format!("{:.0}", 1.0 / frame.as_secs_f32())));
        lines.push(row(DIM, "simulation a frame", format!("{:.3} ms", simulation.as_secs_f32() * 1000.0)));
    }
    lines
}

/// Why an agent fires or is silent, and the terms of its last decision.
pub(super) fn inspector(sim: &Sim, agent: &Agent) -> Vec<Line> {
    let doing = match agent.errand() {
        _ if agent.is_straggling() => "cut off, following a path back",
        Errand::ToSlot => "keeping to its slot",
        Errand::AtSlot => "at rest in its slot",
        Errand::ToPost => "going to a post",
        _ => "standing",
    };
    let mut lines = vec![(palette::AGENTS[palette::suit(agent.id())], format!("{}: {doing}", agent.id()))];
    lines.push(match agent.target().zip(agent.lane()) {
        None => (DIM, "silent: no target that it may take is in range".into()),
        Some((target, lane)) => (
            verdict_color(lane.verdict),
            match lane.verdict {
                Verdict::Clear if lane.weapon == Weapon::Blade => format!("cutting at {target}"),
                Verdict::Clear => format!("firing at {target}"),
                Verdict::Ally(ally) => format!("silent: {ally} stands in the lane to {target}"),
                Verdict::Guard(ally) => format!("silent: {ally} could reach a bullet on its way to {target}"),
                Verdict::Wall => format!("silent: a wall hides {target}"),
                _ => format!("silent: {target} is out of range"),
            },
        ),
    });
    let Some((tick, decision)) = sim.last_decision(agent.id()) else {
        lines.push((DIM, "the solver has not run for it".into()));
        return lines;
    };
    let mut scores = decision.candidates().iter().filter_map(|candidate| candidate.score.ok());
    let stay = scores.next().unwrap_or_default();
    let best = scores.reduce(|best, terms| if terms.total() > best.total() { terms } else { best });
    let ago = sim.tick().saturating_sub(tick) as f32 / TICKS_PER_SECOND as f32;
    lines.push((
        PLAIN,
        format!("{ago:.1} s ago it chose to {}", if decision.post().is_some() { "move" } else { "stay" }),
    ));
    lines.push((DIM, format!("{:<12}{:>8}{:>12}", "", "stay", "best move")));
    let mut row = |color, name: &str, term: fn(&Terms) -> f32| {
        let moved = best.map_or_else(|| "none".into(), |best| format!("{:.1}", term(&best)));
        lines.push((color, format!("{name:<12}{:>8.1}{moved:>12}", term(&stay))));
    };
    row(DIM, "lane", |terms| terms.lane);
    row(DIM, "coverage", |terms| terms.coverage);
    row(DIM, "blocking", |terms| terms.blocking);
    row(DIM, "travel", |terms| terms.travel);
    row(DIM, "cohesion", |terms| terms.cohesion);
    row(DIM, "too close", |terms| terms.too_close);
    row(PLAIN, "total", Terms::total);
    lines
}

/// The parameter that is being edited, between its neighbours.
pub(super) fn editor(sim: &Sim, editing: Param) -> Vec<Line> {
    let (count, index) =
        (Param::ALL.len(), Param::ALL.iter().position(|&param| param == editing).unwrap_or(0));
    let line = |param: Param| {
        let value = sim.requested_tuning().get(param);
        let shown = match param.unit() {
            Unit::Switch => (if value == 0.0 { "off" } else { "on" }).into(),
            unit => format!("{value} {unit}"),
        };
        let waiting = if value == sim.tuning().get(param) { "" } else { "  (waiting until it is safe)" };
        let (color, cursor) = if param == editing { (WARNING, '>') } else { (DIM, ' ') };
        (color, format!("{cursor} {:<22}{shown}{waiting}", param.name()))
    };
    let mut lines: Vec<Line> =
        (0..5).map(|row| line(Param::ALL[(index + count + row - 2) % count])).collect();
    lines.push((PLAIN, editing.help().into()));
    lines
}
