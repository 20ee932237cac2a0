//! The tree of places, and who is in the chosen one.

use ratatui::{
    Frame,
    layout::{Constraint, Rect},
    style::{Style, Stylize},
    text::Line,
    widgets::{self, Block, Table, TableState},
};

use crate::{
    viewer::{Pane, Row, Viewer},
    words,
};

/// Places that lie deeper are indented no further, which leaves room for their names.
const MAX_INDENT: usize = 8;

pub fn places(frame: &mut Frame<'_>, area: Rect, viewer: &Viewer) {
    let (mut counts, mut away) = (vec![0; viewer.sim.pack().map().places().len()], 0);
    for person in viewer.sim.people() {
        *person.place().map_or(&mut away, |place| &mut counts[place.index()]) += 1;
    }
    let rows = viewer.rows.iter().map(|&row| {
        let (depth, count) = match row {
            Row::Everybody => (0, viewer.sim.people().len()),
            Row::Place { id, depth } => (depth.min(MAX_INDENT), counts[id.index()]),
            Row::Away => (0, away),
        };
        let name = Line::from(format!("{:depth$}{}", "", name(viewer, row)));
        let cells = widgets::Row::new([name, Line::from(count.to_string()).right_aligned()]);
        if count == 0 { cells.dim() } else { cells }
    });
    let table = Table::new(rows, [Constraint::Fill(1), Constraint::Length(5)]);
    show(frame, area, table, "Places", Some(viewer.row), viewer.pane == Pane::Places);
}

pub fn people(frame: &mut Frame<'_>, area: Rect, viewer: &Viewer) {
    let pack = viewer.sim.pack();
    let row = viewer.rows[viewer.row];
    let rows = viewer.listed().map(|person| {
        let (doing, style) = match row.holds(person) {
            true => (words::activity(pack, person), Style::new()),
            false => (words::whereabouts(pack, person), Style::new().yellow()),
        };
        widgets::Row::new([person.name(), pack.name(person.group()), &doing].map(words::printable))
            .style(style)
    });
    let table = Table::new(rows, [Constraint::Fill(3), Constraint::Fill(1), Constraint::Fill(6)]);
    let chosen = viewer.listed().position(|person| Some(person.id()) == viewer.person);
    let title = format!("{}: {}", name(viewer, row), headcount(viewer, row));
    show(frame, area, table, &title, chosen, viewer.pane == Pane::People);
}

/// As `21 of 23` where some are expected, with any others who are there counted apart.
fn headcount(viewer: &Viewer, row: Row) -> String {
    let there = viewer.sim.people().filter(|&person| row.holds(person)).count();
    let expected = viewer.sim.people().filter(|&person| row.expects(person));
    let (expected, came) =
        expected.fold((0, 0), |(all, came), it| (all + 1, came + usize::from(row.holds(it))));
    match (expected, there - came) {
        (0, _) => there.to_string(),
        (_, 0) => format!("{came} of {expected}"),
        (_, others) => format!("{came} of {expected}, and {others} more"),
    }
}

fn name(viewer: &Viewer, row: Row) -> String {
    words::printable(match row {
        Row::Everybody => "Everybody",
        Row::Place { id, .. } => viewer.sim.pack().name(id),
        Row::Away => "Away",
    })
}

/// It scrolls so that some rows below the chosen one stay in view.
fn show(
    frame: &mut Frame<'_>,
    area: Rect,
    table: Table<'_>,
    title: &str,
    chosen: Option<usize>,
    has_keys: bool,
) {
    let (border, highlight) = if has_keys {
        (Style::new().cyan(), Style::new().reversed())
    } else {
        (Style::new(), Style::new().bold())
    };
    let table = table.block(Block::bordered().title(format!(" {title} ")).border_style(border));
    let offset = chosen.unwrap_or(0).saturating_sub(usize::from(area.height) * 2 / 3);
    let mut state = TableState::new().with_offset(offset).with_selected(chosen);
    frame.render_stateful_widget(table.row_highlight_style(highlight), area, &mut state);
}
