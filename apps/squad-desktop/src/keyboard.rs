//! Which keys are down and which were just pressed.
//!
//! minifb's own polling loses a tap that begins and ends within one frame, so this listens to its events.

use std::{cell::RefCell, rc::Rc};

use minifb::{InputCallback, Key};

use crate::desktop::Desktop;

const ALT: [Key; 2] = [Key::LeftAlt, Key::RightAlt];
/// With one of these down, a press is a shortcut of the desktop's, such as Alt+Tab.
const DESKTOP_KEYS: [Key; 6] =
    [ALT[0], ALT[1], Key::LeftSuper, Key::RightSuper, Key::LeftCtrl, Key::RightCtrl];

#[derive(Default)]
pub struct Keyboard {
    down: Vec<Key>,
    /// Keys that went down since the last tick. Each counts as held for that tick, however short the tap.
    tapped: Vec<Key>,
    presses: Vec<Press>,
    wants_to_quit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub key: Key,
    /// Whether it came from the key being held.
    pub repeat: bool,
}

impl Keyboard {
    pub fn set(&mut self, key: Key, down: bool) {
        let repeat = self.down.contains(&key);
        self.down.retain(|&other| other != key);
        if !down {
            return;
        }
        let is_down = |keys: &[Key]| self.down.iter().any(|key| keys.contains(key));
        if is_down(&DESKTOP_KEYS) && !DESKTOP_KEYS.contains(&key) {
            // On Windows, minifb keeps Alt+F4 from the system, so the window would never close.
            self.wants_to_quit |= cfg!(windows) && key == Key::F4 && is_down(&ALT);
            return;
        }

        self.presses.push(Press { key, repeat });
        self.down.push(key);
        if !repeat && !self.tapped.contains(&key) {
            self.tapped.push(key);
        }
    }

    /// Takes the system's word for whether Alt is down.
    pub fn set_alt(&mut self, down: bool) {
        self.down.retain(|key| !ALT.contains(key));
        self.down.extend(down.then_some(ALT[0]));
    }

    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    pub fn holds(&self, keys: &[Key]) -> bool {
        self.down.iter().chain(&self.tapped).any(|key| keys.contains(key))
    }

    pub fn take_presses(&mut self) -> Vec<Press> {
        std::mem::take(&mut self.presses)
    }

    pub fn end_tick(&mut self) {
        self.tapped.clear();
    }

    /// A window that has lost the focus never hears that its keys came up.
    pub fn release_all(&mut self) {
        self.down.clear();
    }
}

/// Feeds a window's key events to a [`Keyboard`].
pub struct Listener(pub Rc<RefCell<Keyboard>>, pub Rc<Desktop>);

impl InputCallback for Listener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        // On Windows, minifb reports no Alt key.
        if cfg!(windows) {
            self.0.borrow_mut().set_alt(self.1.is_alt_down() == Some(true));
        }
        self.0.borrow_mut().set(key, down);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_within_one_frame_is_one_press_and_is_held_for_one_tick() {
        let mut keyboard = Keyboard::default();
        keyboard.set(Key::W, true);
        keyboard.set(Key::W, false);
        assert_eq!(keyboard.take_presses(), [Press { key: Key::W, repeat: false }]);
        assert!(keyboard.holds(&[Key::W]));
        keyboard.end_tick();
        assert!(!keyboard.holds(&[Key::W]));
    }

    #[test]
    fn a_shortcut_of_the_desktop_is_no_press_and_keys_work_again_after_the_focus_has_gone() {
        let mut keyboard = Keyboard::default();
        [Key::LeftAlt, Key::F4, Key::Tab].into_iter().for_each(|key| keyboard.set(key, true));
        keyboard.release_all();
        keyboard.set(Key::P, true);
        assert_eq!(
            Vec::from_iter(keyboard.take_presses().iter().map(|press| press.key)),
            [Key::LeftAlt, Key::P]
        );
    }

    #[test]
    fn an_alt_that_the_system_says_is_up_no_longer_swallows_keys() {
        let mut keyboard = Keyboard::default();
        keyboard.set(Key::RightAlt, true);
        keyboard.set_alt(false);
        keyboard.set(Key::W, true);
        assert!(keyboard.holds(&[Key::W]));
    }

    #[test]
    fn auto_repeat_is_told_apart_from_a_second_press() {
        let mut keyboard = Keyboard::default();
        for down in [true, true, false, true] {
            keyboard.set(Key::Space, down);
        }
        assert_eq!(
            keyboard.take_presses().iter().map(|press| press.repeat).collect::<Vec<_>>(),
            [false, true, false]
        );
    }
}
