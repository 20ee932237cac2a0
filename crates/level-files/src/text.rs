//! Level text: one row a line.

use tile_map::{Cell, Grid};

use crate::{
    Level,
    error::{Cause, Error, Locate},
    scenery::Decor,
};

const LOW_WALL: char = '_';
const DOOR: char = 'D';

/// Lines under any system's line endings, without the spaces at their ends.
pub(crate) fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().split("\r\n").flat_map(|part| part.split(['\r', '\n'])).map(str::trim_end)
}

/// The rows of a file. Blank lines at its end mean nothing.
pub(crate) fn lines(text: &str) -> Result<Vec<&str>, Error> {
    if text.trim().is_empty() {
        return Err(Cause::Empty.into());
    }
    let rows: Vec<&str> = split_lines(text).take(Grid::MAX_SIDE + 1).collect();
    Cause::check_limit(rows.len(), Grid::MAX_SIDE, "rows")?;
    Ok(rows)
}

/// Builds a level from its rows. `row_word` is what an error calls one. A short row ends in floor.
pub(crate) fn parse(rows: &[impl AsRef<str>], row_word: &str) -> Result<Level, Error> {
    let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
    let mut level = Level::new(Grid::new(width, rows.len())?);
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.as_ref().chars()) {
            place(&mut level, Cell::new(x, y), symbol).at(format_args!(
                "{row_word} {}, column {}",
                y + 1,
                x + 1
            ))?;
        }
    }
    Ok(level.with_wall_layer())
}

fn place(level: &mut Level, cell: Cell, symbol: char) -> Result<(), Cause> {
    match symbol {
        '#' => level.grid.set_wall(cell, true)?,
        LOW_WALL => {
            level.grid.set_wall(cell, true)?;
            level.low_walls.insert(cell);
        }
        DOOR => {
            level.grid.set_wall(cell, true)?;
            level.doors.insert(cell);
        }
        '.' | ' ' => {}
        'T' => level.targets.push(cell.centre()),
        'S' if level.start.is_some() => return Err(Cause::Rule("a second start; a level has only one 'S'")),
        'S' => level.start = Some(cell.centre()),
        found => {
            let decor =
                Decor::drawn_as(found).ok_or(Cause::Symbol(found, "# _ D . S T : = * + ! and space"))?;
            level.scenery.add(decor, cell);
        }
    }
    Ok(())
}

/// The walls as rows of `#` and `.`, with other characters drawn on the floor, on low walls and on doors.
pub(crate) fn rows_of(Level { grid, low_walls, doors, scenery, .. }: &Level) -> Vec<String> {
    let walls = low_walls.iter().map(|&cell| (cell, LOW_WALL)).chain(doors.iter().map(|&cell| (cell, DOOR)));
    let marks = scenery.symbols().chain(walls);
    let mut symbols: Vec<char> =
        grid.cells().map(|cell| if grid.is_wall(cell) { '#' } else { '.' }).collect();
    for (cell, symbol) in marks.filter(|&(cell, symbol)| {
        grid.contains(cell) && grid.is_wall(cell) == matches!(symbol, LOW_WALL | DOOR)
    }) {
        symbols[cell.y as usize * grid.width() + cell.x as usize] = symbol;
    }
    symbols.chunks(grid.width()).map(String::from_iter).collect()
}
