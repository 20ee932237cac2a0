//! The words in the overlays' panels.

use span_raster::Counters;
use squad_core::{
    Agent, Aim, BodyId, Fire, Order, Param, Sim, Squad, Stat, TICKS_PER_SECOND,
    inspect::{CellStep, Errand, Gait, StepKind, Unit},
    rules::{Merit, Terms, Verdict},
};

use super::{
    Subject, Timing,
    shapes::verdict_color,
    text::{DIM, GOOD, Lines, PLAIN, WARNING, Words, words},
};
use crate::{Look, LookParam, art::palette};

pub(super) fn errand_word(agent: &Agent, squad: &Squad) -> &'static str {
    match agent.errand() {
        _ if agent.waiting_for().is_some() => "wait",
        _ if agent.is_cut_off() => "lost",
        _ if agent.gait() == Gait::Straggling => "path",
        Errand::ToSlot => "slot",
        Errand::ToPost => "post",
        _ if agent.swing().is_some() => "cut",
        _ if agent.is_reloading() => "load",
        _ if squad.fire() == Fire::Hold => "hold",
        _ if agent.has_lane() => "fire",
        _ => "idle",
    }
}

pub(super) fn squad(squad: &Squad) -> Lines {
    let column = match (squad.is_in_traffic(), squad.is_column()) {
        (true, _) => " (taking turns)",
        (_, true) => " (in column)",
        _ => "",
    };
    let aim = match (squad.aim(), squad.designated()) {
        (Aim::Manual(degrees), Some(target)) => words!("manual {degrees:.0}°, {target}"),
        (Aim::Manual(degrees), None) => words!("manual {degrees:.0}°, nothing in the cone"),
        _ => words!("auto"),
    };
    let mut state = words!("{}{}", squad.state().name(), if squad.has_no_way() { ", no way" } else { "" });
    state.make_ascii_uppercase();
    let mut lines = Lines::from_iter([
        (PLAIN, state),
        (DIM, words!("formation  {}{column}", squad.formation().name())),
        (DIM, words!("aim        {aim}")),
    ]);
    lines.extend(squad.order().map(|order| match order {
        Order::GoTo { goal } => (DIM, words!("order      go to {goal:.1}")),
        Order::Engage { goal } => (DIM, words!("order      fight its way to {goal:.1}")),
        Order::Follow { leader } => (DIM, words!("order      follow {leader}")),
        _ => (DIM, words!("order      {order:?}")),
    }));
    lines.extend(squad.focus().map(|foe| (DIM, words!("focus      {foe}"))));
    lines
}

/// What a player has to know at all times: that the squad is holding its fire, and who has won.
pub(super) fn headlines(sim: &Sim, squad: Option<&Squad>, names_winner: bool) -> Lines {
    let mut lines = Lines::new();
    if names_winner && sim.inspect().has_teams() {
        let mut teams = sim.teams();
        match (teams.next(), teams.next()) {
            (None, _) => lines.push((PLAIN, words!("NO TEAM IS LEFT"))),
            (Some(team), None) => {
                let (suit, name) = palette::uniform(team);
                let mut line = words!("{name} ({team}) has won");
                line.make_ascii_uppercase();
                lines.push((palette::AGENTS[suit], line));
            }
            _ => {}
        }
    }
    lines.extend(squad.filter(|squad| squad.fire() == Fire::Hold).map(|_| (WARNING, words!("HOLDING FIRE"))));
    lines
}

pub(super) fn metrics(subject: &Subject<'_>, timing: Option<Timing>) -> Lines {
    let Subject { sim, metrics, squad, .. } = subject;
    let percent = |share: Option<f32>| {
        share.map_or_else(|| words!("no target"), |share| words!("{:.0}%", share * 100.0))
    };
    let row = |color, name: &str, value: Words| (color, words!("{name:<18}{value:>10}"));
    let agents = squad.map_or(&[][..], |squad| sim.members(squad.id()));
    let uptime = |agent: &Agent| metrics.recent_uptime(agent.id())?.share();
    let engaged = || agents.iter().filter(|agent| !agent.has_blade()).filter_map(uptime);
    let mean = engaged().reduce(|sum, share| sum + share).map(|sum| sum / engaged().count() as f32);

    let mut lines = Lines::from_iter([
        row(
            if sim.friendly_hits() == 0 { GOOD } else { palette::ALARM },
            "FRIENDLY HITS",
            words!("{}", sim.friendly_hits()),
        ),
        row(DIM, "  of shots", words!("{}", sim.shots())),
        row(PLAIN, "FIRE UPTIME, 10 s", percent(mean)),
    ]);
    for agent in agents {
        lines.push(row(palette::color_of(agent, sim), &words!("  {}", agent.id()), percent(uptime(agent))));
    }
    if sim.inspect().has_teams() {
        lines.push(row(PLAIN, "HITS ON ENEMIES", words!("{}", sim.inspect().tally().enemy_hits)));
    }
    if sim.inspect().tally().swings > 0 {
        lines.push(row(
            PLAIN,
            "SWINGS ABORTED",
            words!("{} of {}", sim.inspect().tally().aborted_swings, sim.inspect().tally().swings),
        ));
    }
    let settled = squad.and_then(|squad| metrics.settle_time(squad.id()));
    lines.push(row(
        PLAIN,
        "SETTLE TIME",
        settled.map_or_else(|| words!("never"), |seconds| words!("{seconds:.2} s")),
    ));
    if let Some(Timing { frame, simulation }) = timing.filter(|timing| !timing.frame.is_zero()) {
        lines.push(row(DIM, "frames a second", words!("{:.0}", 1.0 / frame.as_secs_f32())));
        lines.push(row(DIM, "simulation a frame", words!("{:.3} ms", simulation.as_secs_f32() * 1000.0)));
    }
    lines
}

/// Why an agent fires or is silent, and the terms of its last decision.
pub(super) fn inspector(sim: &Sim, agent: &Agent) -> Lines {
    let doing = match agent.errand() {
        _ if agent.is_tangled() => "inside a friend, walking clear",
        _ if agent.is_cut_off() => "cut off from its squad",
        _ if agent.gait() == Gait::Straggling => "following a path back",
        _ if matches!(agent.gait(), Gait::Stepping(CellStep { kind: StepKind::Past(_), .. })) => {
            "squeezing past a friend"
        }
        Errand::ToSlot => "keeping to its slot",
        Errand::AtSlot => "at rest in its slot",
        Errand::ToPost => "going to a post",
        _ => "standing",
    };
    let mut lines = Lines::from_iter([(palette::color_of(agent, sim), words!("{}: {doing}", agent.id()))]);
    lines.extend(agent.waiting_for().map(|other| (WARNING, words!("waiting for {other}"))));
    lines.push((DIM, equipment(sim, agent)));
    let squad =
        sim.squads().iter().find(|squad| sim.members(squad.id()).iter().any(|it| it.id() == agent.id()));
    lines.push(match agent.foe().zip(agent.lane()) {
        _ if squad.is_some_and(|squad| squad.fire() == Fire::Hold) => (PLAIN, words!("silent: holding fire")),
        _ if agent.is_reloading() => (PLAIN, words!("silent: reloading")),
        None => (DIM, words!("silent: no target that it may take is in range")),
        Some((target, lane)) => (
            verdict_color(lane.verdict),
            match lane.verdict {
                Verdict::Clear if lane.is_swing => words!("cutting at {target}"),
                Verdict::Clear => words!("firing at {target}"),
                Verdict::Ally(ally) => words!("silent: {ally} stands in the lane to {target}"),
                Verdict::Guard(ally) if lane.blast_radius() > 0.0 => {
                    words!("silent: {ally} could be in the blast of a shell at {target}")
                }
                Verdict::Guard(ally) => words!("silent: {ally} could reach a bullet on its way to {target}"),
                Verdict::TooClose => words!("silent: a shell would hit {target} before it had armed"),
                Verdict::NeverArms => words!("silent: a shell cannot arm safely within its range"),
                Verdict::Foe(foe) => words!("silent: {foe} would stop a bullet short of {target}"),
                Verdict::Wall => words!("silent: a wall hides {target}"),
                _ => words!("silent: {target} is out of range"),
            },
        ),
    });
    modifiers(sim, agent, &mut lines);
    choice(sim, agent, &mut lines);
    let Some((tick, decision)) = sim.inspect().last_decision(agent.id()) else {
        lines.push((DIM, words!("the solver has not run for it")));
        return lines;
    };
    let mut scores = decision.candidates().iter().filter_map(|candidate| candidate.score.ok());
    let stay = scores.next().unwrap_or_default();
    let best = scores.reduce(|best, terms| if terms.total() > best.total() { terms } else { best });
    let ago = sim.tick().saturating_sub(tick) as f32 / TICKS_PER_SECOND as f32;
    lines.push((
        PLAIN,
        words!("{ago:.1} s ago it chose to {}", if decision.post().is_some() { "move" } else { "stay" }),
    ));
    lines.push((DIM, words!("{:<12}{:>8}{:>12}", "", "stay", "best move")));
    let mut row = |color, name: &str, term: fn(&Terms) -> f32| {
        let moved = best.map_or_else(|| words!("none"), |best| words!("{:.1}", term(&best)));
        lines.push((color, words!("{name:<12}{:>8.1}{moved:>12}", term(&stay))));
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

/// Each figure that an agent's modifiers or its squad's change, with what it comes to and the first few of them.
fn modifiers(sim: &Sim, agent: &Agent, lines: &mut Lines) {
    const SHOWN: usize = 8;
    let all = || sim.modifiers(agent.id()).chain(sim.modifiers(agent.squad()));
    let mut rows = Stat::ALL.iter().flat_map(|&stat| all().filter(move |modifier| modifier.stat == stat));
    let mut last = None;
    for modifier in rows.by_ref().take(SHOWN) {
        let (name, stat) = (&modifier.name, modifier.stat);
        let add = if modifier.add == 0.0 { words!("") } else { words!(" {:+}", modifier.add) };
        let multiply = if modifier.multiply == 1.0 { words!("") } else { words!(" x{}", modifier.multiply) };
        let left = modifier.seconds.map(|seconds| words!(", {seconds:.1} s")).unwrap_or_default();
        let figure = match sim.figure(agent.id(), stat) {
            _ if last.replace(stat) == Some(stat) => words!(""),
            Some(figure) => words!("{stat} {figure:.2}"),
            None => words!("no {stat}"),
        };
        lines.push((DIM, words!("{figure:<22}{name:.16}{add}{multiply}{left}")));
    }
    if rows.next().is_some() {
        lines.push((DIM, words!("and {} more modifiers", all().count() - SHOWN)));
    }
}

/// The terms by which an agent chose its target, beside those of the best other.
fn choice(sim: &Sim, agent: &Agent, lines: &mut Lines) {
    let is_taken = |&(foe, _): &(BodyId, Merit)| Some(foe) == agent.foe();
    let Some(taken) = sim.merits(agent.id()).find(is_taken) else { return };
    let rival = sim.merits(agent.id()).filter(|it| !is_taken(it)).max_by(|a, b| a.1.compare(&b.1));
    let mut row = |color, name: &str, cell: fn(&(BodyId, Merit)) -> Words| {
        let other = rival.as_ref().map(cell).unwrap_or_default();
        lines.push((color, words!("{name:<10}{:>10}{other:>12}", cell(&taken))));
    };
    row(PLAIN, "choice", |(foe, _)| words!("{foe}"));
    row(DIM, "priority", |(_, merit)| words!("{}", merit.standing.priority));
    row(DIM, "", |(_, merit)| match (merit.standing.needed, merit.in_time, merit.standing.threat) {
        (false, ..) => words!("doomed"),
        (_, false, _) => words!("too late"),
        (.., true) => words!("a threat"),
        _ => words!("no threat"),
    });
    row(DIM, "distance", |(_, merit)| words!("{:.1}", merit.distance));
    row(DIM, "turn", |(_, merit)| words!("{:.1}", merit.turn));
    row(DIM, "kept", |(_, merit)| words!("{:.1}", merit.kept));
    if taken.1.crowd > 0.0 {
        row(DIM, "crowd", |(_, merit)| words!("{:.1}", merit.crowd));
    }
    if let Some((foe, _)) = rival.filter(|rival| rival.1.compare(&taken.1).is_gt()) {
        let why = match sim.lane_to(agent.id(), foe).map(|lane| lane.verdict) {
            Some(Verdict::Wall) => words!("a wall hides it"),
            Some(Verdict::Ally(ally) | Verdict::Guard(ally)) => words!("{ally} is too near the lane"),
            Some(Verdict::Range) => words!("it is out of range"),
            Some(Verdict::TooClose | Verdict::NeverArms) => words!("a shell would not arm"),
            _ => words!("it has not chosen again yet"),
        };
        lines.push((WARNING, words!("{foe} scores better, but {why}")));
    }
}

/// An agent's weapon with what is left in its magazine, and its body with what is left of its health.
fn equipment(sim: &Sim, agent: &Agent) -> Words {
    let (weapon, _) = sim.inspect().weapon(agent.weapon()).unwrap_or_default();
    let (body, _) = sim.inspect().body_def(agent.body_def()).unwrap_or_default();
    let magazine = sim
        .figure(agent.id(), Stat::Magazine)
        .map(|shots| words!(" ({} of {shots})", shots - agent.shots_spent() as f32));
    let health = agent.hp().map(|hp| words!(", {hp:.0} hp"));
    words!("{weapon}{}, {body} body{}", magazine.unwrap_or_default(), health.unwrap_or_default())
}

/// The parameter that is being edited, between its neighbours.
pub(super) fn editor(sim: &Sim, editing: Param) -> Lines {
    let (count, index) =
        (Param::ALL.len(), Param::ALL.iter().position(|&param| param == editing).unwrap_or(0));
    let line = |param: Param| {
        let value = sim.inspect().requested_tuning().get(param);
        let shown = match param.unit() {
            Unit::Switch => words!("{}", if value == 0.0 { "off" } else { "on" }),
            unit => words!("{value} {unit}"),
        };
        let waiting = if value == sim.tuning().get(param) { "" } else { "  (waiting until it is safe)" };
        let (color, cursor) = if param == editing { (WARNING, '>') } else { (DIM, ' ') };
        (color, words!("{cursor} {:<22}{shown}{waiting}", param.name()))
    };
    let mut lines: Lines = (0..5).map(|row| line(Param::ALL[(index + count + row - 2) % count])).collect();
    lines.push((PLAIN, words!("{}", editing.help())));
    lines
}

/// As [`editor`], for a number of the look.
pub(super) fn look_editor(look: &Look, editing: LookParam) -> Lines {
    let line = |&param: &LookParam| {
        let (color, cursor) = if param == editing { (WARNING, '>') } else { (DIM, ' ') };
        (color, words!("{cursor} {:<22}{}", param.name(), look.get(param)))
    };
    LookParam::ALL.iter().map(line).chain([(PLAIN, words!("{}", editing.help()))]).collect()
}

/// What a span world's frame took, out of what the world holds.
pub(super) fn counters(counters: &Counters, timing: Option<Timing>) -> Lines {
    let world = &counters.world;
    let shares = [
        ("cells", counters.cells_visible, world.cells),
        ("spans", counters.spans_visible, world.spans),
        ("surfaces", counters.surfaces_drawn, world.surfaces),
        ("lights", counters.lights_relevant, world.lights),
        ("sprites", counters.sprites_drawn, world.sprites),
    ];
    let mut lines =
        Lines::from_iter(shares.map(|(name, some, all)| (PLAIN, words!("{name:<10}{some:>5} of {all}"))));
    lines
        .push((DIM, words!("culled by {}", if counters.portal_culling { "portals" } else { "the frustum" })));
    let overflow = counters.light_overflow + counters.shadows_left_out;
    lines.push((if overflow == 0 { DIM } else { WARNING }, words!("{overflow} lights overflow")));
    lines.extend(
        timing
            .filter(|timing| !timing.frame.is_zero())
            .map(|timing| (DIM, words!("{:.0} frames a second", 1.0 / timing.frame.as_secs_f32()))),
    );
    lines
}
