//! Running with no screen, and the report of each day.

use anyhow::ensure;
use comfy_table::{CellAlignment, Table};
use routine::{DayReport, NeedId, Sim, Time};
use serde_json::{Map, Value, json};

use crate::words;

/// The midnight that is so many days on.
pub fn end(sim: &Sim, days: u32) -> anyhow::Result<Time> {
    let (today, days) = (sim.now().date(), u64::from(days));
    let is_in_calendar = days == 0 || today.plus_days(days) > today.plus_days(days - 1);
    ensure!(is_in_calendar, "--days: the calendar ends with the year 9999");
    Ok(today.plus_days(days).at(0, 0))
}

pub fn live(sim: &mut Sim, end: Time) -> Vec<DayReport> {
    let mut reports = Vec::new();
    while sim.now() < end {
        sim.advance_to(sim.now().date().plus_days(1).at(0, 0));
        reports.extend(sim.yesterday().cloned());
    }
    reports
}

fn hash(sim: &Sim) -> String {
    format!("{:016x}", sim.hash())
}

pub fn json(sim: &Sim, days: &[DayReport]) -> Value {
    let pack = sim.pack();
    let rounded = |level: Option<f64>| level.map(|level| (level * 1e4).round() / 1e4);
    let day = |day: &DayReport| {
        let need = |id: NeedId| {
            let levels = json!({"mean": rounded(day.mean_need(id)), "lowest": rounded(day.lowest_need(id))});
            (pack.name(id).to_owned(), levels)
        };
        json!({
            "date": day.date.to_string(), "working_day": pack.is_working_day(day.date),
            "holiday": pack.holiday(day.date), "expected": day.expected, "came": day.came, "on_time": day.on_time,
            "late": day.late, "missed": day.missed, "minutes_late": day.minutes_late(), "joined": day.joined,
            "decisions": day.decisions, "needs": pack.ids().map(need).collect::<Map<_, _>>(),
        })
    };
    let days: Vec<Value> = days.iter().map(day).collect();
    let unstaffed: Vec<Value> = (sim.unstaffed().into_iter())
        .map(|it| json!({"group": pack.name(it.group), "work": pack.name(it.work), "meetings": it.meetings}))
        .collect();
    json!({
        "people": sim.people().len(), "hash": hash(sim), "now": sim.now().to_string(), "days": days,
        "unstaffed": unstaffed,
    })
}

pub fn text(sim: &Sim, days: &[DayReport]) -> String {
    let pack = sim.pack();
    let counts = ["day", "came", "on time", "late", "by min", "missed"].into_iter();
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING);
    table.set_header(
        counts.chain(pack.ids().map(|need: NeedId| pack.name(need))).chain([""]).map(words::printable),
    );
    for day in days {
        let by = if day.late > 0 {
            format!("{:.1}", day.minutes_late() / f64::from(day.late))
        } else {
            "-".into()
        };
        let (date, came) = (words::date(day.date), format!("{}/{}", day.came, day.expected));
        let counts = [date, came, day.on_time.to_string(), day.late.to_string(), by, day.missed.to_string()];
        let needs = pack.ids().map(|need| match day.mean_need(need).zip(day.lowest_need(need)) {
            Some((mean, lowest)) => format!("{:.0}/{:.0}", mean * 100.0, lowest * 100.0),
            None => "-".into(),
        });
        let joined = (day.joined > 0).then(|| format!("{} joined", day.joined));
        let notes: Vec<&str> = words::day_off(pack, day.date).into_iter().chain(joined.as_deref()).collect();
        table.add_row(counts.into_iter().chain(needs).chain([words::printable(notes.join(", "))]));
    }
    let figures = table.column_count() - 2;
    table.column_iter_mut().skip(1).take(figures).for_each(|it| it.set_cell_alignment(CellAlignment::Right));
    format!(
        "{}\nOn time, late and missed count duties. A need shows its mean and its lowest, in percent.\n\
         {}{} people at {}, hash {}",
        table.trim_fmt(),
        words::unstaffed(sim).map_or(String::new(), |line| line + "\n"),
        sim.people().len(),
        sim.now(),
        hash(sim),
    )
}
