//! What each key does. Every action has a key that no keyboard layout moves.

use minifb::Key;
use squad_core::Formation;
use squad_game::{Action, Control, Hints};
use squad_view::Overlay;

use crate::keyboard::{Keyboard, Press};

pub const HINTS: Hints = Hints {
    main_keys: &[
        "WASD move   Click send or inspect   Drag aim   F hold fire   1 2 3 formation   F1-F4 overlays   [ ] - = tune   P pause   F12 all keys",
    ],
    all_keys: &[
        "WASD, arrows, keypad  move                 [ ]  PgUp PgDn  pick a parameter     P  F9       pause",
        "Shift                 the other pace       - =  Home End   change it, or wheel  .  F11      one tick on",
        "Space                 manual aim           F5              save the tuning      ,  F10      one tick back",
        "Left Right, mouse     turn a manual aim    F6              save the replay      O  F8       slow motion",
        "Tab                   next target          I  F7  Click    inspect an agent     Backspace   rewind",
        "1 2 3  Pad 1 3 7      wedge, line, ring    R  Delete       reset                Enter       take over a replay",
        "F  Pad 0              hold or free fire    L  Pad /        darkness on or off   Click       send the squad",
        "B  Pad 9              blade, next weapon   H  Pad *        helmet camera        Drag        aim for a moment",
        "F1                    debug, or hide all   F2 F3 F4        lanes, candidates, metrics       F12 these keys   Esc close, quit",
    ],
    take_over: "Enter",
    reset: "R",
    new_run: "N",
};

const CONTROLS: [(Control, &[Key]); 8] = [
    (Control::Up, &[Key::W, Key::Up, Key::NumPad8]),
    (Control::Down, &[Key::S, Key::Down, Key::NumPad2, Key::NumPad5]),
    (Control::Left, &[Key::A, Key::NumPad4]),
    (Control::Right, &[Key::D, Key::NumPad6]),
    (Control::TurnLeft, &[Key::Left]),
    (Control::TurnRight, &[Key::Right]),
    (Control::OtherPace, &[Key::LeftShift, Key::RightShift]),
    (Control::Rewind, &[Key::Backspace]),
];

pub fn held(keyboard: &Keyboard) -> impl Iterator<Item = Control> {
    CONTROLS.into_iter().filter(|(_, keys)| keyboard.holds(keys)).map(|(control, _)| control)
}

pub fn action(Press { key, repeat }: Press) -> Option<Action> {
    action_of(key).filter(|action| !repeat || action.repeats())
}

fn action_of(key: Key) -> Option<Action> {
    Some(match key {
        Key::Key1 | Key::NumPad1 => Action::Form(Formation::Wedge),
        Key::Key2 | Key::NumPad3 => Action::Form(Formation::Line),
        Key::Key3 | Key::NumPad7 => Action::Form(Formation::Ring),
        Key::F | Key::Key7 | Key::NumPad0 => Action::ToggleFire,
        Key::B | Key::Key4 | Key::NumPad9 => Action::Weapon,
        Key::L | Key::Key5 | Key::NumPadSlash => Action::Darkness,
        Key::H | Key::Key6 | Key::NumPadAsterisk => Action::Helmet,
        Key::LeftBracket | Key::PageUp => Action::PickParam(-1),
        Key::RightBracket | Key::PageDown => Action::PickParam(1),
        Key::Minus | Key::NumPadMinus | Key::Home => Action::AdjustParam(-1),
        Key::Equal | Key::NumPadPlus | Key::End => Action::AdjustParam(1),
        Key::Period | Key::F11 => Action::StepOn,
        Key::Comma | Key::F10 => Action::StepBack,
        Key::R | Key::Delete => Action::Reset,
        Key::N | Key::Insert => Action::NewRun,
        Key::Space => Action::ToggleAim,
        Key::Tab => Action::CycleTarget,
        Key::F1 => Action::ToggleAll,
        Key::F2 => Action::Toggle(Overlay::Lanes),
        Key::F3 => Action::Toggle(Overlay::Candidates),
        Key::F4 => Action::Toggle(Overlay::Metrics),
        Key::F5 => Action::SaveTuning,
        Key::F6 => Action::SaveReplay,
        Key::I | Key::F7 => Action::Inspect,
        Key::O | Key::F8 => Action::SlowMotion,
        Key::P | Key::F9 => Action::Pause,
        Key::Enter => Action::TakeOver,
        Key::F12 => Action::Help,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_a_letter_digit_or_sign_does_a_key_that_no_layout_moves_does_too() {
        use Key::*;
        let actions = |keys: &[Key]| -> Vec<Action> { keys.iter().copied().filter_map(action_of).collect() };
        let fixed = actions(&[
            F1,
            F2,
            F3,
            F4,
            F5,
            F6,
            F7,
            F8,
            F9,
            F10,
            F11,
            F12,
            PageUp,
            PageDown,
            Home,
            End,
            Delete,
            NumPad0,
            NumPad1,
            NumPad3,
            NumPad7,
            NumPad9,
            NumPadSlash,
            NumPadAsterisk,
        ]);
        let digits = actions(&[Key1, Key2, Key3, Key4, Key5, Key6, Key7]);
        let others =
            actions(&[B, F, H, I, L, O, P, R, LeftBracket, RightBracket, Minus, Equal, Period, Comma]);
        assert_eq!(digits.len() + others.len(), 21);
        assert!(digits.iter().chain(&others).all(|action| fixed.contains(action)));
    }

    #[test]
    fn every_hint_fits_the_smallest_window_with_text() {
        assert!(HINTS.main_keys.iter().chain(HINTS.all_keys).all(|line| line.len() <= 154));
    }
}
