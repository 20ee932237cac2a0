//! All that the page shows outside the canvas, as JSON. `page/state.js` has its types.

use serde_json::{Value, json};
use squad_core::{Param, inspect::Unit};
use squad_game::Game;
use squad_scenario::Warning;
use squad_view::{Helmet, LookParam, Notice, Overlay};

/// What may change in any frame.
pub fn of(game: &mut Game) -> Value {
    let report = game.report();
    let (notice, is_fault) = match &report.notice {
        Some(Notice::Done(text)) => (&**text, false),
        Some(Notice::Fault(text)) => (&**text, true),
        _ => ("", false),
    };
    let switches = [
        ("pause", game.is_paused()),
        ("slow", report.is_slow),
        ("hold", report.holds_fire),
        ("dark", game.session().darkness()),
        ("helmet", report.helmet.is_some_and(|it| Helmet::ALL.contains(&it))),
    ];
    let overlays = Overlay::ALL.iter().filter(|&&it| game.shows(it)).map(|it| it.name());
    let pressed = switches
        .into_iter()
        .filter(|it| it.1)
        .map(|it| it.0)
        .chain(overlays)
        .chain(report.formation.map(|it| it.name()));
    let (tuning, run) = (game.session().sim().inspect().requested_tuning(), game.session().descent());
    let values = Param::ALL
        .iter()
        .map(|&it| tuning.get(it))
        .chain(LookParam::ALL.iter().map(|&it| game.look().get(it)));
    json!({
        "headlines": report.headlines,
        "status": report.status.unwrap_or_default(),
        "notice": notice,
        "isFault": is_fault,
        "roster": report.roster,
        "offers": Vec::from_iter(report.offers.iter().map(|(words, _)| words)),
        "pressed": Vec::from_iter(pressed),
        "isReplay": report.is_replay,
        "seed": run.map(|run| run.seed()),
        "isOver": run.is_some() && game.squad().is_none(),
        "shots": game.session().sim().shots(),
        "friendlyHits": game.session().sim().friendly_hits(),
        "values": Vec::from_iter(values.map(|value| value.to_string())),
        "valuesSet": game.params_set(),
    })
}

/// Every parameter of the rules, and then of the look.
pub fn parameters() -> Value {
    let entry = |name, help, unit: String, range: std::ops::RangeInclusive<f32>| json!({"name": name, "help": help, "unit": unit, "min": range.start().to_string(), "max": range.end().to_string()});
    let unit =
        |param: Param| if param.unit() == Unit::Switch { "0 or 1".into() } else { param.unit().to_string() };
    let rules = Param::ALL.iter().map(|&it| entry(it.name(), it.help(), unit(it), it.range()));
    rules
        .chain(LookParam::ALL.iter().map(|&it| entry(it.name(), it.help(), String::new(), it.range())))
        .collect()
}

/// A level's warning, in terms of the page's own controls.
pub fn words_for(warning: &Warning) -> String {
    match warning {
        Warning::NoWalls(layers) if !layers.is_empty() => {
            "the map has no walls; choose their layer below".into()
        }
        Warning::NoStart(unused) if !unused.is_empty() => "the map has no start; choose one below".into(),
        Warning::NoTargets(_) => NO_TARGETS.into(),
        Warning::MissingTileset(_) | Warning::MissingTemplate(_) => {
            format!("{warning}; open it with the map, or open their folder")
        }
        _ => warning.to_string(),
    }
}

pub const NO_TARGETS: &str = "the map has nothing to shoot; scatter some targets, or choose them below";
