//! The layout of the screen, with its top and bottom lines.

mod card;
mod lists;
#[cfg(test)]
mod tests;

use ratatui::{
    Frame,
    layout::{Constraint, Layout},
    style::Stylize,
    text::Line,
    widgets::{Paragraph, Wrap},
};

use crate::{viewer::Viewer, words};

/// From this many columns, the two lists stand side by side.
const WIDE: u16 = 120;
const KEYS: &str = "arrows choose  space pause  1-5 speed  . minute  N skip  S save  L load  Q quit";

pub fn draw(frame: &mut Frame<'_>, viewer: &Viewer) {
    let footer = match &viewer.notice {
        None => Line::from(KEYS).dim(),
        Some(Ok(done)) => Line::from(&**done).green(),
        Some(Err(fault)) => Line::from(&**fault).red(),
    };
    let footer_lines = footer.width().div_ceil(frame.area().width.max(1).into()).min(4) as u16;
    let lines = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(footer_lines)];
    let [top, middle, bottom] = frame.area().layout(&Layout::vertical(lines));
    let [places, people, card] = if middle.width >= WIDE {
        middle.layout(&Layout::horizontal([Constraint::Length(30), Constraint::Fill(1), Constraint::Fill(1)]))
    } else {
        let [lists, card] = middle.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        let [places, people] = lists.layout(&Layout::vertical([Constraint::Fill(1); 2]));
        [places, people, card]
    };
    frame.render_widget(clock(viewer), top);
    lists::places(frame, places, viewer);
    lists::people(frame, people, viewer);
    card::draw(frame, card, viewer);
    frame.render_widget(Paragraph::new(footer).wrap(Wrap { trim: true }), bottom);
}

fn clock(viewer: &Viewer) -> Line<'static> {
    let (sim, now) = (&viewer.sim, viewer.sim.now());
    let speed = if viewer.paused { "paused".into() } else { format!("{} min/s", viewer.minutes_a_second()) };
    let mut line =
        Line::from(vec![format!("{} {now:#}", words::date(now.date())).bold(), format!("  {speed}").into()]);
    line.extend(
        words::day_off(sim.pack(), now.date()).map(|name| format!("  {}", words::printable(name)).yellow()),
    );
    line.extend(sim.skip_target().map(|to| format!("  N skips to {}", words::date(to.date())).cyan()));
    line
}
