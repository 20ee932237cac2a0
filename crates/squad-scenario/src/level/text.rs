//! Level text: one row a line.

use squad_core::{Cell, Grid};

use super::Level;
use crate::error::{Cause, Error, Locate};

/// The rows of a file. Spaces at the end of a line and blank lines at the end of the file mean nothing.
pub(crate) fn lines(text: &str) -> Result<Vec<&str>, Error> {
    let text = text.trim_end();
    if text.is_empty() {
        return Err(Cause::Empty.into());
    }
    let mut lines = text.split("\r\n").flat_map(|part| part.split(['\r', '\n'])).map(str::trim_end);
    let rows: Vec<&str> = lines.by_ref().take(Grid::MAX_SIDE).collect();
    Grid::new(1, rows.len() + lines.count())
        .map_err(|_| Cause::Limit { limit: Grid::MAX_SIDE as u64, unit: "rows" })?;
    Ok(rows)
}

/// Builds a level from its rows. `row_word` is what an error calls one. A short row ends in floor.
pub(crate) fn parse(rows: &[impl AsRef<str>], row_word: &str) -> Result<Level, Error> {
    let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
    let mut level = Level { grid: Grid::new(width, rows.len())?, start: None, targets: Vec::new() };
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.as_ref().chars()) {
            place(&mut level, Cell::new(x, y), symbol).at(format_args!(
                "{row_word} {}, column {}",
                y + 1,
                x + 1
            ))?;
        }
    }
    Ok(level)
}

fn place(level: &mut Level, cell: Cell, symbol: char) -> Result<(), Cause> {
    match symbol {
        '#' => level.grid.set_wall(cell, true)?,
        '.' | ' ' => {}
        'T' => level.targets.push(cell.centre()),
        'S' if level.start.is_some() => return Err(Cause::Rule("a second start; a level has only one 'S'")),
        'S' => level.start = Some(cell.centre()),
        other => return Err(Cause::Symbol(other)),
    }
    Ok(())
}

/// The walls as rows of `#` and `.`.
pub(crate) fn rows_of(grid: &Grid) -> Vec<String> {
    let symbol = |x, y| if grid.is_wall(Cell::new(x as i32, y as i32)) { '#' } else { '.' };
    (0..grid.height()).map(|y| (0..grid.width()).map(|x| symbol(x, y)).collect()).collect()
}
