//! What each key does. Every action has a key that no keyboard layout moves.

use minifb::Key;
use squad_core::{Formation, Vec2};
use squad_view::{Overlay, View};

use crate::keyboard::{Keyboard, Press};

pub const REMINDER: &[&str] = &[
    "WASD move   Shift pace   Space aim   F hold fire   1 2 3 formation   B weapon   L light   F1-F4 overlays   [ ] - = tune   P pause   R reset   F12 all keys",
];

pub const ALL_KEYS: &[&str] = &[
    "WASD, arrows, keypad  move                 [ ]  PgUp PgDn  pick a parameter     P  F9       pause",
    "Shift                 the other pace       - =  Home End   change it            .  F11      one tick on",
    "Space                 manual aim           F5              save the tuning      ,  F10      one tick back",
    "Left Right            turn a manual aim    F6              save the replay      O  F8       slow motion",
    "Tab                   next target          I    F7         inspect an agent     Backspace   rewind",
    "1 2 3                 wedge, line, ring    R    Delete     reset                Enter       take over a replay",
    "B  4                  blade, next weapon   L    5          darkness on or off   H  6        helmet camera",
    "F  7                  hold or free fire",
    "F1 F2 F3 F4           debug, lanes, candidates, metrics                         F12  Esc    these keys, quit",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Reset,
    ToggleAim,
    CycleTarget,
    ToggleFire,
    Form(Formation),
    Toggle(Overlay),
    PickParam(isize),
    AdjustParam(f32),
    SaveTuning,
    SaveReplay,
    Inspect,
    Pause,
    StepOn,
    StepBack,
    SlowMotion,
    TakeOver,
    Help,
    Darkness,
    Weapon,
    Helmet,
}

pub fn action(Press { key, repeat }: Press) -> Option<Action> {
    Some(match key {
        Key::LeftBracket | Key::PageUp => Action::PickParam(-1),
        Key::RightBracket | Key::PageDown => Action::PickParam(1),
        Key::Minus | Key::NumPadMinus | Key::Home => Action::AdjustParam(-1.0),
        Key::Equal | Key::NumPadPlus | Key::End => Action::AdjustParam(1.0),
        Key::Period | Key::F11 => Action::StepOn,
        Key::Comma | Key::F10 => Action::StepBack,
        _ if repeat => return None,
        Key::H | Key::Key6 => Action::Helmet,
        Key::R | Key::Delete => Action::Reset,
        Key::Space => Action::ToggleAim,
        Key::Tab => Action::CycleTarget,
        Key::F | Key::Key7 => Action::ToggleFire,
        Key::Key1 => Action::Form(Formation::Wedge),
        Key::Key2 => Action::Form(Formation::Line),
        Key::Key3 => Action::Form(Formation::Ring),
        Key::B | Key::Key4 => Action::Weapon,
        Key::L | Key::Key5 => Action::Darkness,
        Key::F1 => Action::Toggle(Overlay::Debug),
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

/// What the keys that are down ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Held {
    /// In world axes.
    pub direction: Vec2,
    pub shift: bool,
    /// 1 turns a manual aim clockwise, and -1 the other way.
    pub turn: f32,
    pub rewind: bool,
}

/// Left and Right turn a manual aim, and otherwise move.
pub fn held(keyboard: &Keyboard, manual_aim: bool) -> Held {
    let axis = |less: &[Key], more: &[Key]| f32::from(keyboard.holds(more)) - f32::from(keyboard.holds(less));
    let arrows = axis(&[Key::Left], &[Key::Right]);
    let across =
        axis(&[Key::A, Key::NumPad4], &[Key::D, Key::NumPad6]) + if manual_aim { 0.0 } else { arrows };
    let down = axis(&[Key::W, Key::Up, Key::NumPad8], &[Key::S, Key::Down, Key::NumPad2, Key::NumPad5]);
    Held {
        direction: View::screen_to_world(Vec2::new(across.clamp(-1.0, 1.0), down)),
        shift: keyboard.holds(&[Key::LeftShift, Key::RightShift]),
        turn: if manual_aim { arrows } else { 0.0 },
        rewind: keyboard.holds(&[Key::Backspace]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(keys: &[Key], manual_aim: bool) -> Held {
        let mut keyboard = Keyboard::default();
        keys.iter().for_each(|&key| keyboard.set(key, true));
        held(&keyboard, manual_aim)
    }

    #[test]
    fn keys_move_along_the_screen_and_pairs_of_them_along_the_walls() {
        assert_eq!(holding(&[Key::W], false).direction, Vec2::NEG_ONE.normalize());
        assert_eq!(holding(&[Key::S, Key::D], false).direction, Vec2::X);
    }

    #[test]
    fn the_side_arrows_move_until_they_are_needed_to_aim() {
        assert_eq!(holding(&[Key::Right], false), holding(&[Key::D], false));
        assert_eq!(holding(&[Key::Right], true), Held { turn: 1.0, ..Held::default() });
    }
}
