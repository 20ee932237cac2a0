//! The window, and the loop that fills it sixty times a second.

use std::{
    cell::RefCell,
    rc::Rc,
    thread,
    time::{Duration, Instant},
};

use anyhow::anyhow;
use minifb::{Key, Window, WindowOptions};
use squad_view::{Frame, HEIGHT, SCALE, WIDTH};

use crate::{
    clock::TICK,
    keyboard::{Keyboard, Listener, Press},
};

/// Something that can be played in the window.
pub trait Screen {
    fn press(&mut self, press: Press);
    /// Lets real time pass.
    fn update(&mut self, elapsed: Duration, keyboard: &mut Keyboard);
    fn draw(&mut self, screen: &mut Frame);
}

pub fn play(mut game: impl Screen) -> anyhow::Result<()> {
    let [width, height] = [WIDTH, HEIGHT].map(|side| usize::from(side) * usize::from(SCALE));
    let mut window = Window::new("Squad", width, height, WindowOptions::default()).map_err(|error| {
        anyhow!("there is no display to open a window on ({error}); `squad-accept` runs the game without one")
    })?;
    // minifb's limiter is a plain sleep, which falls short of 60 frames a second. A deadline does not.
    window.set_target_fps(0);
    let keyboard = Rc::new(RefCell::new(Keyboard::default()));
    window.set_input_callback(Box::new(Listener(Rc::clone(&keyboard))));

    let mut screen = Frame::new(0, 0);
    let (mut last_frame, mut deadline, mut had_focus) = (Instant::now(), Instant::now(), false);
    while window.is_open() {
        let mut keys = keyboard.borrow_mut();
        if std::mem::replace(&mut had_focus, window.is_active()) && !had_focus {
            keys.release_all();
        }
        for press in keys.take_presses() {
            if press.key == Key::Escape {
                return Ok(());
            }
            game.press(press);
        }
        let now = Instant::now();
        game.update(now - std::mem::replace(&mut last_frame, now), &mut keys);
        drop(keys);

        game.draw(&mut screen);
        deadline = (deadline + TICK).max(Instant::now());
        thread::sleep(deadline.saturating_duration_since(Instant::now()));
        window.update_with_buffer(screen.pixels(), width, height)?;
    }
    Ok(())
}
