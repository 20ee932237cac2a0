//! What is being played, and what a player can choose about a level of their own.

use serde_json::{Value, json};
use squad_game::{Game, Sample};
use squad_scenario::{LevelOptions, Playable, Warning};

use crate::{Files, state};

/// The files that a player has opened.
#[derive(Debug)]
pub struct Source {
    pub files: Files,
    /// The one that is played.
    pub path: String,
    pub notes: Vec<String>,
    /// A Tiled map's layers and unused objects, as it was first opened. `None` if it is no level or scenario.
    choices: Option<[Vec<String>; 2]>,
}

impl Source {
    pub fn new(files: Files, path: String, notes: Vec<String>, playable: &Playable) -> Self {
        let choices = if let Playable::Scenario(scenario) = playable {
            let level = scenario.level().source();
            let empty = level
                .warnings
                .iter()
                .find_map(|it| if let Warning::NoWalls(layers) = it { Some(layers.clone()) } else { None });
            let layers =
                empty.unwrap_or_else(|| level.layers.iter().map(|layer| layer.name.clone()).collect());
            Some([if level.format.is_tiled() { layers } else { Vec::new() }, level.unused_names.clone()])
        } else {
            None
        };
        Self { files, path, notes, choices }
    }

    pub fn reopen(&self, [walls, start, targets]: [String; 3], scatter: u32) -> Result<Playable, String> {
        let (mut options, given) =
            (LevelOptions::default(), |name: String| (!name.is_empty()).then_some(name));
        (options.walls, options.start, options.targets) =
            (given(walls), given(start), Vec::from_iter(given(targets)));
        options.scatter = (scatter > 0).then_some(scatter as usize);
        self.files.open_one(&self.path, &options).0
    }

    pub fn describe(&self, game: &Game) -> Value {
        let (sim, mut warnings) =
            (game.session().sim(), Vec::from_iter(game.warnings().iter().map(state::words_for)));
        if self.choices.is_some()
            && sim.targets().is_empty()
            && !sim.inspect().has_teams()
            && !warnings.contains(&state::NO_TARGETS.into())
        {
            warnings.push(state::NO_TARGETS.into());
        }
        let warnings = warnings
            .iter()
            .map(|warning| format!("{}: {warning}", self.path))
            .chain(self.notes.iter().cloned());
        let [layers, objects] = self.choices.clone().unwrap_or_default();
        json!({"name": self.path, "warnings": Vec::from_iter(warnings), "isLevel": self.choices.is_some(), "layers": layers, "objects": objects})
    }
}

pub fn sample(name: &str, seed: u32) -> Result<Playable, String> {
    let sample = match name {
        "station" => Sample::Station,
        "descent" => Sample::Descent { seed },
        "mixed" => Sample::Mixed,
        "crew" => Sample::Crew,
        "skirmish" => Sample::Skirmish,
        "battle" => Sample::Battle,
        _ => return Err(format!("there is no sample named {name:?}")),
    };
    sample.playable().map_err(|error| error.to_string())
}
