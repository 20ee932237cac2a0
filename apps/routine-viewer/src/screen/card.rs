//! One person: where they are and why, their needs, their timetable and their skills.

use ratatui::{
    Frame,
    layout::Rect,
    style::Stylize,
    text::Line,
    widgets::{Block, Paragraph, Wrap},
};
use routine::{NeedId, Person, Sim, SkillId};

use crate::{viewer::Viewer, words};

const BAR: usize = 16;

pub fn draw(frame: &mut Frame<'_>, area: Rect, viewer: &Viewer) {
    let sim = &viewer.sim;
    let (title, mut lines) = match viewer.person.and_then(|id| sim.person(id)) {
        Some(person) => {
            let parts = [state(sim, person), needs(sim, person), timetable(sim, person), record(sim, person)];
            let gap = if area.height > 28 { vec![Line::default()] } else { Vec::new() };
            (format!(" {}, {} ", person.name(), sim.pack().name(person.group())), parts.join(&gap[..]))
        }
        None => (String::new(), vec!["Choose somebody with the arrow keys.".into()]),
    };
    for span in lines.iter_mut().flat_map(|line| &mut line.spans) {
        span.content = words::printable(&span.content).into();
    }
    frame.render_widget(
        Paragraph::new(lines)
            .wrap(Wrap { trim: false })
            .block(Block::bordered().title(words::printable(title))),
        area,
    );
}

fn state(sim: &Sim, person: Person<'_>) -> Vec<Line<'static>> {
    let pack = sim.pack();
    let skipping = person.truancy().map(|truancy| Line::from(truancy.describe(pack).yellow()));
    let Some(place) = person.place() else {
        return ["Away".bold().into()].into_iter().chain(skipping).collect();
    };
    let mut lines = vec![format!("{}: {}", pack.name(place), words::activity(pack, person)).bold().into()];
    lines.extend(skipping);
    lines.extend(person.reason().map(|reason| reason.describe(pack).into()));
    lines
}

fn needs(sim: &Sim, person: Person<'_>) -> Vec<Line<'static>> {
    let bar = |need: NeedId| {
        let level = person.need(need).unwrap_or_default();
        let filled = (level * BAR as f32).round() as usize;
        let bar = "█".repeat(filled) + &"░".repeat(BAR - filled);
        let bar = if person.is_low(need) { bar.red() } else { bar.green() };
        Line::from(vec![bar, format!(" {:3.0}% {}", level * 100.0, sim.pack().name(need)).into()])
    };
    sim.pack().ids().map(bar).collect()
}

/// Shows the day of the current or next duty, so that a night shift stays listed after midnight.
fn timetable(sim: &Sim, person: Person<'_>) -> Vec<Line<'static>> {
    let (pack, next) = (sim.pack(), person.duty());
    let Some(date) = person.truancy().map(|it| it.duty()).or(next).map(|duty| duty.from.date()) else {
        return vec!["No duty ahead today or tomorrow".into()];
    };
    let duties = person.duties_on(date).map(|duty| {
        let duty = next.filter(|next| next.from == duty.from).unwrap_or(duty);
        let line =
            format!("{:#}-{:#} {}, {}", duty.from, duty.to, pack.name(duty.work), pack.name(duty.place));
        match sim.now() {
            now if duty.to <= now => line.dim().into(),
            now if duty.from <= now => line.cyan().bold().into(),
            _ => line.into(),
        }
    });
    std::iter::once(words::date(date).underlined().into()).chain(duties).collect()
}

fn record(sim: &Sim, person: Person<'_>) -> Vec<Line<'static>> {
    let pack = sim.pack();
    let traits: String = person.traits().map(|it| format!("{}. ", pack.name(it))).collect();
    let skill = |skill: SkillId| Some(format!("{} {:.1}", pack.name(skill), person.skill(skill)?));
    let skills: Vec<String> = pack.ids().filter_map(skill).collect();
    let record = format!("{traits}Late {}, missed {}.", person.times_late(), person.times_missed());
    vec![record.into(), skills.join(", ").into()]
}
