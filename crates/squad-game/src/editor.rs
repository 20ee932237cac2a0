//! Tuning while playing: the rules' parameters, and after them the numbers of the look.

use squad_core::{Param, Tuning};
use squad_scenario::TuningPatch;
use squad_view::{Look, LookParam};

use crate::{Error, Game, Request, SaveKind};

impl Game {
    /// Puts these patches in the place of the options' `set`, as when a tuning file has been saved. What was changed in
    /// the editor is dropped.
    pub fn set_tuning(&mut self, patches: Vec<TuningPatch>) -> Result<(), Error> {
        if self.transport.watching_replay {
            return Err(Error::ReplayOptions);
        }
        let tuning =
            patches.iter().fold(self.base_tuning.clone(), |tuning: Tuning, patch| patch.apply(tuning));
        self.retune(TuningPatch::between(self.sim().inspect().requested_tuning(), &tuning))?;
        self.options.set = patches;
        Ok(())
    }

    /// Changes how the dark looks.
    pub fn set_look(&mut self, look: Look) {
        self.view.set_look(look);
        self.given_look = look;
    }

    /// Whether the editor is open and in view.
    pub fn is_editing(&self) -> bool {
        !self.hud.is_hidden && (self.hud.editing.is_some() || self.hud.editing_look.is_some())
    }

    pub(crate) fn pick_param(&mut self, offset: isize) {
        self.unhide();
        let closed = Param::ALL.len() + LookParam::ALL.len();
        let in_rules = Param::ALL.iter().position(|&param| Some(param) == self.hud.editing);
        let in_look = LookParam::ALL.iter().position(|&param| Some(param) == self.hud.editing_look);
        let index = in_rules.or(in_look.map(|index| Param::ALL.len() + index)).unwrap_or(closed);
        let index = (index + offset.rem_euclid(closed as isize + 1) as usize) % (closed + 1);
        self.hud.editing = Param::ALL.get(index).copied();
        self.hud.editing_look =
            index.checked_sub(Param::ALL.len()).and_then(|index| LookParam::ALL.get(index)).copied();
    }

    pub(crate) fn adjust_param(&mut self, steps: isize) {
        self.unhide();
        // Rounding keeps 0.1 + 0.2 from being shown and saved as 0.30000001.
        let stepped = |value: f32, step: f32| {
            (((f64::from(value) + steps as f64 * f64::from(step)) * 1e4).round() / 1e4) as f32
        };
        if let Some(param) = self.hud.editing_look {
            let mut look = *self.view.look();
            look.set(param, stepped(look.get(param), param.step()));
            return self.view.set_look(look);
        }
        let Some(param) = self.hud.editing else { return self.pick_param(1) };
        let value = stepped(self.sim().inspect().requested_tuning().get(param), param.step())
            .clamp(*param.range().start(), *param.range().end());
        if self.may_edit()
            && let Err(error) = TuningPatch::one(param, value).and_then(|patch| self.retune(patch))
        {
            self.fail(error);
        }
    }

    pub(crate) fn save_tuning(&mut self) {
        let bytes = TuningPatch::from(self.sim().inspect().requested_tuning()).to_bytes();
        self.requests.push(Request::Save { kind: SaveKind::Tuning, bytes });
        if *self.view.look() != self.given_look {
            let text = serde_json::to_string_pretty(self.view.look());
            self.save(SaveKind::Look, text.map(|text| (text + "\n").into_bytes()));
        }
    }

    fn retune(&mut self, tuning: TuningPatch) -> Result<(), squad_scenario::Error> {
        self.session.edit(tuning.into())?;
        Ok(())
    }
}
