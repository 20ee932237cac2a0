//! Tuning while playing: the editor's keys, and the tuning file.

use squad_core::{Param, Tuning};
use squad_scenario::{Edit, Error, TuningPatch};
use squad_view::Notice;

use super::Game;
use crate::files::{self, Watch};

impl Game {
    /// Moves through the parameters. Between the last and the first, the editor is closed.
    pub(super) fn pick_param(&mut self, offset: isize) {
        let closed = Param::ALL.len();
        let index = Param::ALL.iter().position(|&param| Some(param) == self.hud.editing).unwrap_or(closed);
        self.hud.editing =
            Param::ALL.get((index as isize + offset).rem_euclid(closed as isize + 1) as usize).copied();
    }

    /// Changes the picked parameter by whole steps. With none picked, it opens the editor.
    pub(super) fn adjust_param(&mut self, steps: f32) {
        let Some(param) = self.hud.editing else { return self.pick_param(1) };
        let stepped = f64::from(self.sim().requested_tuning().get(param)) + f64::from(steps * param.step());
        // Rounding keeps 0.1 + 0.2 from being shown and saved as 0.30000001.
        let value =
            (((stepped * 1e4).round() / 1e4) as f32).clamp(*param.range().start(), *param.range().end());
        if self.may_edit()
            && let Err(error) = TuningPatch::one(param, value).and_then(|patch| self.retune(patch))
        {
            self.fail(error);
        }
    }

    /// Saves to the tuning file. If there is none, or it is broken and so holds unfinished work, to a new one.
    pub(super) fn save_tuning(&mut self) {
        let known = self.tuning_file.as_ref().map(|watch| watch.path().to_owned());
        let path = known
            .filter(|path| TuningPatch::load(path).is_ok())
            .unwrap_or_else(|| files::unused_name("squad-tuning"));
        let saved = TuningPatch::from(self.sim().requested_tuning()).save(&path);
        if saved.is_ok() {
            self.tuning_file = Some(Watch::new(&path));
            self.options.tuning = Some(path.clone());
        }
        self.report(
            saved.map(|()| format!("saved the tuning; start with it by `--tuning {}`", path.display())),
        );
    }

    pub(super) fn reload_tuning(&mut self) {
        if !self.tuning_file.as_mut().is_some_and(Watch::changed) || !self.may_edit() {
            return;
        }
        let changes = |tuning: Tuning| TuningPatch::between(self.sim().requested_tuning(), &tuning);
        match self.options.tune(self.base_tuning.clone()).map(changes).and_then(|patch| self.retune(patch)) {
            Ok(()) => self.notify(Notice::Done("reloaded the tuning".into())),
            Err(error) => self.fail(format_args!("{error}; the old values stay")),
        }
    }

    fn retune(&mut self, tuning: TuningPatch) -> Result<(), Error> {
        self.session.edit(Edit::SetTuning { tuning })?;
        Ok(())
    }
}
