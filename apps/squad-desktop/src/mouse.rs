//! Turning the state of the mouse, which is all that minifb gives, into events.

use minifb::{MouseButton, MouseMode, Window};
use squad_core::Vec2;
use squad_game::Pointer;

#[derive(Default)]
pub struct Mouse {
    /// In the window's pixels.
    place: Option<Vec2>,
    left: bool,
    right: bool,
    wheel: Wheel,
}

impl Mouse {
    /// Reports what has happened since the last call, and where in the window.
    pub fn poll(&mut self, window: &Window, mut report: impl FnMut(Pointer, Vec2)) {
        let Some(place) = window.get_unscaled_mouse_pos(MouseMode::Pass).map(Vec2::from) else { return };
        let [left, right] =
            [MouseButton::Left, MouseButton::Right].map(|button| window.get_mouse_down(button));
        let before = std::mem::replace(self, Self { place: Some(place), left, right, wheel: self.wheel });
        if before.place.is_some_and(|before| before != place) {
            report(Pointer::Moved, place);
        }
        if left != before.left {
            report(if left { Pointer::Down } else { Pointer::Up }, place);
        }
        if right && !before.right {
            report(Pointer::Sent, place);
        }
        let notches = window.get_scroll_wheel().map_or(0, |(_, upwards)| self.wheel.turn(upwards));
        if notches != 0 {
            report(Pointer::Wheel(notches), place);
        }
    }
}

/// Counts whole notches in what minifb reports, which differs by system.
#[derive(Clone, Copy, Default)]
struct Wheel {
    /// What is left of a notch that is not yet whole.
    part: f32,
}

impl Wheel {
    fn turn(&mut self, reported: f32) -> isize {
        if cfg!(any(windows, target_os = "macos")) {
            // These give only the latest event, each in a unit of its own.
            return isize::from(reported > 0.0) - isize::from(reported < 0.0);
        }
        // On X11 a notch is a press and a release. minifb adds 1 for each, and a poll can fall between them.
        let turned = self.part + reported / 2.0;
        self.part = turned.fract();
        turned as isize
    }
}
