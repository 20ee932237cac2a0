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
}

impl Mouse {
    /// Reports what has happened since the last call, and where in the window.
    pub fn poll(&mut self, window: &Window, mut report: impl FnMut(Pointer, Vec2)) {
        let Some(place) = window.get_unscaled_mouse_pos(MouseMode::Pass).map(Vec2::from) else { return };
        let [left, right] =
            [MouseButton::Left, MouseButton::Right].map(|button| window.get_mouse_down(button));
        let before = std::mem::replace(self, Self { place: Some(place), left, right });
        if before.place.is_some_and(|before| before != place) {
            report(Pointer::Moved, place);
        }
        if left != before.left {
            report(if left { Pointer::Down } else { Pointer::Up }, place);
        }
        if right && !before.right {
            report(Pointer::Sent, place);
        }
        // Each system has its own unit for a notch, so only the sign is used.
        if let Some((_, upwards)) = window.get_scroll_wheel().filter(|&(_, upwards)| upwards != 0.0) {
            report(Pointer::Wheel(upwards.signum() as isize), place);
        }
    }
}
