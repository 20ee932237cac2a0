//! What each key does, by its place on the keyboard as `KeyboardEvent.code` names it.
//!
//! Tab and F5 to F12 are left to the browser.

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
        "KeyQ" => Action::CycleTarget,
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
        "Escape" => Action::Dismiss,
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

/// What a button does, by its `value`.
pub fn button(name: &str) -> Option<Action> {
    let overlay = Overlay::ALL.iter().find(|it| it.name() == name).map(|&it| Action::Toggle(it));
    let formation = Formation::ALL.iter().find(|it| it.name() == name).map(|&it| Action::Form(it));
    Some(match name {
        "pause" => Action::Pause,
        "slow" => Action::SlowMotion,
        "restart" => Action::Reset,
        "take-over" => Action::TakeOver,
        "new-run" => Action::NewRun,
        "hold" => Action::ToggleFire,
        "dark" => Action::Darkness,
        "helmet" => Action::Helmet,
        "inspect" => Action::Inspect,
        "dismiss" => Action::Dismiss,
        "save-replay" => Action::SaveReplay,
        "save-tuning" => Action::SaveTuning,
        "restore-tuning" => Action::RestoreTuning,
        _ => return overlay.or(formation),
    })
}
