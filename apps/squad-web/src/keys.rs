//! What each key does, by its place on the keyboard as `KeyboardEvent.code` names it.
//!
//! F5 to F12 are left to the browser.

use squad_core::Formation;
use squad_game::{Action, Control, Hints};
use squad_view::Overlay;

/// The page lists the keys itself, under the canvas.
pub const HINTS: Hints =
    Hints { main_keys: &[], all_keys: &[], take_over: "Enter", reset: "R", new_run: "N" };

pub fn control(code: &str) -> Option<Control> {
    Some(match code {
        "KeyW" | "ArrowUp" | "Numpad8" => Control::Up,
        "KeyS" | "ArrowDown" | "Numpad2" | "Numpad5" => Control::Down,
        "KeyA" | "Numpad4" => Control::Left,
        "KeyD" | "Numpad6" => Control::Right,
        "ArrowLeft" => Control::TurnLeft,
        "ArrowRight" => Control::TurnRight,
        "ShiftLeft" | "ShiftRight" => Control::OtherPace,
        "Backspace" => Control::Rewind,
        _ => return None,
    })
}

pub fn action(code: &str) -> Option<Action> {
    Some(match code {
        "Space" => Action::ToggleAim,
        "Tab" | "KeyQ" => Action::CycleTarget,
        "KeyF" => Action::ToggleFire,
        "Digit1" => Action::Form(Formation::Wedge),
        "Digit2" => Action::Form(Formation::Line),
        "Digit3" => Action::Form(Formation::Ring),
        "KeyB" => Action::Weapon,
        "KeyL" => Action::Darkness,
        "KeyH" => Action::Helmet,
        "F1" => Action::ToggleAll,
        "F2" => Action::Toggle(Overlay::Lanes),
        "F3" => Action::Toggle(Overlay::Candidates),
        "F4" => Action::Toggle(Overlay::Metrics),
        "KeyI" => Action::Inspect,
        "BracketLeft" => Action::PickParam(-1),
        "BracketRight" => Action::PickParam(1),
        "Minus" | "NumpadSubtract" => Action::AdjustParam(-1),
        "Equal" | "NumpadAdd" => Action::AdjustParam(1),
        "KeyT" => Action::SaveTuning,
        "KeyV" => Action::SaveReplay,
        "KeyP" => Action::Pause,
        "Comma" => Action::StepBack,
        "Period" => Action::StepOn,
        "KeyO" => Action::SlowMotion,
        "Enter" | "NumpadEnter" => Action::TakeOver,
        "KeyN" => Action::NewRun,
        "KeyR" => Action::Reset,
        _ => return None,
    })
}
