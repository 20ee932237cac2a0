//! The window, and the loop that fills it sixty times a second.

use std::{
    cell::RefCell,
    rc::Rc,
    thread,
    time::{Duration, Instant},
};

use anyhow::anyhow;
use iso_raster::Pixel;
use minifb::{Key, ScaleMode, Window, WindowOptions};
use squad_core::Vec2;
use squad_game::{Clock, Pointer};
use squad_view::{Frame, HEIGHT, SCALE, WIDTH};

use crate::{
    desktop::Desktop,
    keyboard::{Keyboard, Listener, Press},
    mouse::Mouse,
};

pub const MAX_SCALE: u8 = 16;
const FRAME_HEIGHT: usize = 60;
/// Between frames the mouse is asked this often, since minifb loses a click that begins and ends between two askings.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Something that can be played in the window.
pub trait Screen {
    fn press(&mut self, press: Press);
    /// The place is in the pixels of the picture before it is enlarged.
    fn point(&mut self, _: Pointer, _place: Vec2) {}
    fn lose_focus(&mut self) {}

    /// Closes whatever Esc should close before it quits, and says whether there was anything.
    fn dismiss(&mut self) -> bool {
        false
    }
    /// Lets real time pass.
    fn update(&mut self, elapsed: Duration, keyboard: &mut Keyboard);
    fn draw(&mut self, screen: &mut Frame, scale: u8);
}

/// Where the picture lies in a window: in the middle, at the largest whole scale that fits.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Fit {
    window: [u16; 2],
    scale: u8,
    corner: [i32; 2],
}

impl Fit {
    fn of((width, height): (usize, usize)) -> Self {
        let window = [width, height].map(|side| u16::try_from(side.max(1)).unwrap_or(u16::MAX));
        let scale = (window[0] / WIDTH).min(window[1] / HEIGHT).clamp(1, MAX_SCALE.into());
        let margin = |side: u16, picture: u16| (i32::from(side) - i32::from(picture * scale)) / 2;
        Self { window, scale: scale as u8, corner: [margin(window[0], WIDTH), margin(window[1], HEIGHT)] }
    }

    fn to_picture(self, place: Vec2) -> Vec2 {
        (place - Vec2::from(self.corner.map(|side| side as f32))) / f32::from(self.scale)
    }
}

pub fn play(mut game: impl Screen, scale: Option<u8>) -> anyhow::Result<()> {
    let desktop = Rc::new(Desktop::new());
    let mut window = open(scale.unwrap_or(usual_scale(desktop.size())))?;
    let mut has_quit = false;
    let keyboard = Rc::new(RefCell::new(Keyboard::default()));
    window.set_input_callback(Box::new(Listener(Rc::clone(&keyboard), Rc::clone(&desktop))));

    let (mut picture, mut screen, mut shown_fit) = (Frame::new(0, 0), Frame::new(0, 0), None);
    let (mut mouse, mut was_active) = (Mouse::default(), false);
    let (mut last_frame, mut deadline) = (Instant::now(), Instant::now());
    while window.is_open() && !has_quit && !keyboard.borrow().wants_to_quit() {
        let mut keys = keyboard.borrow_mut();
        // On macOS, minifb's `is_active` is the wrong way round, so there any change counts.
        let is_active = window.is_active();
        if std::mem::replace(&mut was_active, is_active) != is_active
            && (!is_active || cfg!(target_os = "macos"))
        {
            keys.release_all();
            game.lose_focus();
        }
        // A loss of focus that is over within a frame goes unseen, and with it the release of Alt.
        if keys.holds(&[Key::LeftAlt, Key::RightAlt]) && desktop.is_alt_down() == Some(false) {
            keys.set_alt(false);
        }
        let now = Instant::now();
        game.update(now - std::mem::replace(&mut last_frame, now), &mut keys);
        drop(keys);

        let fit = Fit::of(window.get_size());
        if shown_fit.replace(fit) != Some(fit) {
            screen = Frame::new(fit.window[0], fit.window[1]);
        }
        game.draw(&mut picture, fit.scale);
        screen.paste(Pixel::new(fit.corner[0], fit.corner[1]), picture.size().x as u16, picture.pixels());
        window.update_with_buffer(screen.pixels(), fit.window[0].into(), fit.window[1].into())?;

        deadline = (deadline + Clock::TICK).max(Instant::now());
        loop {
            // Keys come first, since one may pick what the wheel then changes.
            for press in keyboard.borrow_mut().take_presses() {
                match press {
                    Press { key: Key::Escape, repeat } => has_quit |= !repeat && !game.dismiss(),
                    _ => game.press(press),
                }
            }
            mouse.poll(&window, |pointer, place| game.point(pointer, fit.to_picture(place)));
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { break };
            thread::sleep(left.min(POLL_INTERVAL));
            window.update();
        }
    }
    // What was asked in the last frame is still done.
    game.update(Duration::ZERO, &mut keyboard.borrow_mut());
    Ok(())
}

/// The scale of the overlays, or as much of it as fits on a screen beside a title bar and a panel.
fn usual_scale(screen: Option<[usize; 2]>) -> u8 {
    let fits = |[width, height]: [usize; 2]| Fit::of((width, height.saturating_sub(FRAME_HEIGHT))).scale;
    screen.map_or(SCALE, fits).min(SCALE)
}

fn open(scale: u8) -> anyhow::Result<Window> {
    let [width, height] = [WIDTH, HEIGHT].map(|side| usize::from(side) * usize::from(scale));
    let options =
        WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
    let mut window = Window::new("Squad", width, height, options).map_err(|error| {
        anyhow!("there is no display to open a window on ({error}); `squad-accept` runs the game without one")
    })?;
    // minifb's limiter is a plain sleep, which falls short of 60 frames a second. A deadline does not.
    window.set_target_fps(0);
    Ok(window)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_opens_at_three_times_the_picture_wherever_that_fits() {
        assert_eq!(
            [[3840, 2160], [1440, 900], [1366, 768], [800, 600]].map(Some).map(usual_scale),
            [3, 3, 2, 1]
        );
    }

    #[test]
    fn the_picture_takes_the_largest_whole_scale_and_the_middle_of_the_window() {
        for (size, scale, corner) in [
            ((1366, 768), 2, [203, 114]),
            ((1920, 1080), 4, [0, 0]),
            ((1919, 1080), 3, [239, 135]),
            ((0, 70), 1, [-239, -100]),
        ] {
            assert_eq!((Fit::of(size).scale, Fit::of(size).corner), (scale, corner));
        }
        assert_eq!(Fit::of((1366, 768)).to_picture(Vec2::new(683.0, 384.0)), Vec2::new(240.0, 135.0));
    }
}
