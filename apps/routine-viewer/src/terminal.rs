//! The terminal and the real clock.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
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

/// Runs until the user quits or the program is told to end. Then it saves, and returns the file.
pub fn run(mut viewer: Viewer) -> anyhow::Result<PathBuf> {
    ensure!(io::stdout().is_terminal(), "the output is not a terminal; add --headless for a report");
    let must_end = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, must_end.clone())?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, must_end.clone())?;
    let shown = ratatui::try_init().and_then(|terminal| show(terminal, &mut viewer, &must_end));
    let saved = viewer.autosave();
    ratatui::restore();
    shown.context("the terminal cannot be used")?;
    Ok(saved?)
}

fn show(mut terminal: DefaultTerminal, viewer: &mut Viewer, must_end: &AtomicBool) -> io::Result<()> {
    let mut last = Instant::now();
    while !must_end.load(Ordering::Relaxed) {
        terminal.draw(|frame| screen::draw(frame, viewer))?;
        let key = if event::poll(FRAME)? { event::read()?.as_key_press_event() } else { None };
        viewer.pass(std::mem::replace(&mut last, Instant::now()).elapsed().min(LONGEST_FRAME));
        match key.map(|key| (key.code, key.modifiers.contains(KeyModifiers::CONTROL))) {
            Some((KeyCode::Char('q' | 'Q') | KeyCode::Esc, _) | (KeyCode::Char('c'), true)) => break,
            Some((code, false)) => viewer.press(code),
            _ => {}
        }
    }
    Ok(())
}
