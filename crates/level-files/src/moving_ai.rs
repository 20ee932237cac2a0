//! Maps from the Moving AI benchmarks: a short header, then one row a line.

use tile_map::{Cell, Grid};

use crate::{
    Level, LevelFormat,
    error::{Cause, Error, Locate},
    text,
};

pub(crate) fn parse(file: &str) -> Result<Level, Error> {
    let mut lines = (1..).zip(text::split_lines(file)).filter(|(_, line)| !line.is_empty());
    let (mut width, mut height) = (None, None);
    for (number, line) in lines.by_ref().take_while(|(_, line)| line.trim() != "map") {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["width", value] if value.parse::<usize>().is_ok() => width = value.parse().ok(),
            ["height", value] if value.parse::<usize>().is_ok() => height = value.parse().ok(),
            _ => {
                let cause = Cause::Rule("expected \"type octile\", \"height N\", \"width N\" or \"map\"");
                return Err(cause).at(format_args!("line {number}"));
            }
        }
    }
    let (width, height) = width.zip(height).ok_or(Cause::Rule("the header needs a height and a width"))?;
    let mut grid = Grid::new(width, height)?;

    // The header says what size the map is, so a row that disagrees has lost or gained cells.
    let mut rows = 0;
    for (y, (number, line)) in (0..).zip(lines) {
        Cause::expect_count(width, line.chars().count(), "cells").at(format_args!("line {number}"))?;
        for (x, symbol) in (0..).zip(line.chars()) {
            let wall = match symbol {
                '.' | 'G' | 'S' => Ok(false),
                '@' | 'O' | 'T' | 'W' => Ok(true),
                _ => Err(Cause::Symbol(symbol, ". G S @ O T W")),
            };
            let set =
                wall.and_then(
                    |wall| if rows < height { Ok(grid.set_wall(Cell::new(x, y), wall)?) } else { Ok(()) },
                );
            set.at(format_args!("line {number}, column {}", x + 1))?;
        }
        rows += 1;
    }
    Cause::expect_count(height, rows, "rows")?;
    let mut level = Level::new(grid).with_wall_layer();
    level.source.format = LevelFormat::MovingAi;
    Ok(level)
}
