//! What a player can ask for, whichever keys or buttons a frontend gives to each.

use squad_core::{Formation, Vec2};
use squad_view::{Overlay, View};

/// Something that is done once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Start the level again, keeping the tuning.
    Reset,
    /// Switch manual aim on or off.
    ToggleAim,
    /// Designate the next target in the cone of a manual aim.
    CycleTarget,
    /// Hold fire, or free it.
    ToggleFire,
    /// Take a formation.
    Form(Formation),
    /// Give the inspected agent its next weapon, or with nobody inspected, hand out a blade.
    Weapon,
    /// Switch one overlay on or off.
    Toggle(Overlay),
    /// Hide all that is drawn over the picture but the status. If only the messages are, or all is hidden, show the debug overlay.
    ToggleAll,
    /// Inspect the next agent.
    Inspect,
    /// List every key, or only the main ones.
    Help,
    /// Switch darkness on or off.
    Darkness,
    /// Show the helmet camera inset, full screen, or not at all.
    Helmet,
    /// Move the editor on by this many parameters. Between the last and the first, it is closed.
    PickParam(isize),
    /// Change the picked parameter by this many steps. With none picked, open the editor.
    AdjustParam(isize),
    /// Ask for the tuning to be saved, and the look too if it has been edited.
    SaveTuning,
    /// Ask for the replay to be saved.
    SaveReplay,
    /// Pause, or go on.
    Pause,
    /// Pause, and play one tick.
    StepOn,
    /// Pause, and go back one tick.
    StepBack,
    /// Switch slow motion on or off.
    SlowMotion,
    /// Leave a replay here, and play on.
    TakeOver,
    /// Once a run of the sample game is over, begin one with another seed.
    NewRun,
    /// Close the editor, or else take the message away.
    Dismiss,
    /// Undo every change to the tuning.
    RestoreTuning,
}

impl Action {
    /// Whether a key that is held down should do it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::PickParam(_) | Self::AdjustParam(_) | Self::StepOn | Self::StepBack)
    }
}

/// Something that goes on for as long as it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// Move up the screen.
    Up,
    /// Move down the screen.
    Down,
    /// Move to the left.
    Left,
    /// Move to the right.
    Right,
    /// Turn a manual aim anticlockwise, and without one, move to the left.
    TurnLeft,
    /// Turn a manual aim clockwise, and without one, move to the right.
    TurnRight,
    /// Go at `shift_speed`.
    OtherPace,
    /// Go back in time.
    Rewind,
}

/// The controls that are held.
#[derive(Clone, Debug, Default)]
pub(crate) struct Held {
    down: Vec<Control>,
    /// Those that went down since the last tick. Each counts for that tick, however soon it was let go.
    tapped: Vec<Control>,
}

impl Held {
    pub fn set(&mut self, controls: impl IntoIterator<Item = Control>) {
        let down: Vec<Control> = controls.into_iter().collect();
        for &control in &down {
            if !self.holds(control) {
                self.tapped.push(control);
            }
        }
        self.down = down;
    }

    pub fn end_tick(&mut self) {
        self.tapped.clear();
    }

    pub fn holds(&self, control: Control) -> bool {
        self.down.contains(&control) || self.tapped.contains(&control)
    }

    /// 1 turns a manual aim clockwise, and -1 the other way.
    pub fn turn(&self) -> f32 {
        self.axis(Control::TurnLeft, Control::TurnRight)
    }

    /// In world axes.
    pub fn direction(&self, is_aiming: bool) -> Vec2 {
        let across = self.axis(Control::Left, Control::Right) + if is_aiming { 0.0 } else { self.turn() };
        View::screen_to_world(Vec2::new(across.clamp(-1.0, 1.0), self.axis(Control::Up, Control::Down)))
    }

    fn axis(&self, less: Control, more: Control) -> f32 {
        f32::from(self.holds(more)) - f32::from(self.holds(less))
    }
}

#[cfg(test)]
mod tests {
    use super::{Control::*, *};

    fn holding<const N: usize>(controls: [Control; N]) -> Held {
        let mut held = Held::default();
        held.set(controls);
        held
    }

    #[test]
    fn controls_move_along_the_screen_and_pairs_of_them_along_the_walls() {
        assert_eq!(holding([Up]).direction(false), Vec2::NEG_ONE.normalize());
        assert_eq!(holding([Down, Right]).direction(false), Vec2::X);
    }

    #[test]
    fn the_turning_controls_move_until_they_are_needed_to_aim() {
        assert_eq!(holding([TurnRight]).direction(false), holding([Right]).direction(false));
        assert_eq!(holding([TurnRight]).direction(true), Vec2::ZERO);
    }

    #[test]
    fn a_tap_between_two_ticks_is_held_for_one() {
        let mut held = holding([Up]);
        held.set([]);
        assert!(held.holds(Up));
        held.end_tick();
        assert!(!held.holds(Up));
    }
}
