//! The terminal and the real clock.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use ratatui::{
    DefaultTerminal,
    crossterm::event::{self, KeyCode, KeyModifiers},
};

use crate::{screen, viewer::Viewer};

const FRAME: Duration = Duration::from_millis(100);
/// After a stall, such as a suspended laptop, the game goes on from where it was.
const LONGEST_FRAME: Duration = Duration::from_millis(500);

pub fn run(viewer: Viewer) -> anyhow::Result<()> {
    ensure!(io::stdout().is_terminal(), "the output is not a terminal; add --headless for a report");
    let result = ratatui::try_init().and_then(|terminal| show(terminal, viewer));
    ratatui::restore();
    result.context("the terminal cannot be used")
}

fn show(mut terminal: DefaultTerminal, mut viewer: Viewer) -> io::Result<()> {
    let mut last = Instant::now();
    loop {
        terminal.draw(|frame| screen::draw(frame, &viewer))?;
        let key = if event::poll(FRAME)? { event::read()?.as_key_press_event() } else { None };
        viewer.pass(std::mem::replace(&mut last, Instant::now()).elapsed().min(LONGEST_FRAME));
        match key.map(|key| (key.code, key.modifiers.contains(KeyModifiers::CONTROL))) {
            Some((KeyCode::Char('q' | 'Q') | KeyCode::Esc, _) | (KeyCode::Char('c'), true)) => return Ok(()),
            Some((code, false)) => viewer.press(code),
            _ => {}
        }
    }
}
