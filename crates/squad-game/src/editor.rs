//! Tuning while playing: the rules' parameters, and after them the numbers of the look.

use squad_core::{Edit, Param, Tuning};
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
        self.options.set = patches; // They too are to outlast going back.
        self.own_tuning =
            tuning.iter().filter(|&(param, value)| self.base_tuning.get(param) != value).collect();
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
            return self.set_look_param(param, stepped(self.look().get(param), param.step()));
        }
        let Some(param) = self.hud.editing else { return self.pick_param(1) };
        let value = stepped(self.sim().inspect().requested_tuning().get(param), param.step())
            .clamp(*param.range().start(), *param.range().end());
        self.set_param(param, value);
    }

    /// Sets one parameter. It stays so after going back, after a reset, and in whatever is opened next.
    pub fn set_param(&mut self, param: Param, value: f32) {
        if !self.may_edit() {
            return;
        }
        match TuningPatch::one(param, value) {
            Ok(_) => {
                self.own_tuning.retain(|&(other, _)| other != param);
                self.own_tuning.push((param, value));
                self.player.release_param(param);
                self.keep_tuning();
            }
            Err(error) => self.fail(error),
        }
    }

    /// How many parameters the player has set.
    pub fn params_set(&self) -> usize {
        self.own_tuning.len()
    }

    /// How the dark looks.
    pub fn look(&self) -> &Look {
        self.view.look()
    }

    /// Sets one number of the look, as the editor does.
    pub fn set_look_param(&mut self, param: LookParam, value: f32) {
        let mut look = *self.view.look();
        look.set(param, value);
        self.view.set_look(look);
    }

    pub(crate) fn restore_tuning(&mut self) {
        if self.may_edit() {
            self.own_tuning.clear();
            self.view.set_look(self.given_look);
            self.set_tuning(self.options.set.clone()).err().into_iter().for_each(|error| self.fail(error));
        }
    }

    /// Gives the simulation each of the player's own values that it lacks. A replay that is being watched keeps its own.
    pub(crate) fn keep_tuning(&mut self) {
        let tuning = self.sim().inspect().requested_tuning();
        let values = Vec::from_iter(
            self.own_tuning.iter().copied().filter(|&(param, value)| tuning.get(param) != value),
        );
        if !values.is_empty()
            && !self.transport.watching_replay
            && let Err(error) = self.session.edit(Edit::SetTuning { values })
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
