//! What the player has to be told, in words, for a frontend that shows them outside the picture.

use squad_core::{Fire, Formation, Vec2};
use squad_view::{Helmet, Notice};

use crate::Game;

/// The state of the game as a player sees it. [`Game::report`] gives one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// What to do next, or how the game ended.
    pub headlines: Vec<String>,
    /// How time is running, unless it is running as usual.
    pub status: Option<String>,
    /// The last message, while it holds.
    pub notice: Option<Notice>,
    /// Each of the player's agents: its weapon, and its share of full health if it can die.
    pub roster: Vec<(String, Option<f32>)>,
    /// In the sample game's lift, what each offer is and where to [send](Game::send) the squad for it.
    pub offers: Vec<(String, Vec2)>,
    /// The squad's formation, if there is a squad.
    pub formation: Option<Formation>,
    /// Whether the squad is holding its fire.
    pub holds_fire: bool,
    /// Whether a replay is being watched.
    pub is_replay: bool,
    /// Whether time runs slowly.
    pub is_slow: bool,
    /// How the helmet camera is shown, if it is.
    pub helmet: Option<Helmet>,
}

impl Game {
    /// The same game, leaving out of the picture all that [`Game::report`] says.
    #[must_use]
    pub fn with_words_left_out(mut self) -> Self {
        self.hud.leaves_out_words = true;
        self
    }

    /// The state of the game, in words.
    pub fn report(&mut self) -> Report {
        self.update_status();
        let (sim, squad) = (self.sim(), self.squad());
        let agents = squad.iter().flat_map(|squad| sim.members(squad.id()));
        let name = |weapon| sim.inspect().weapon(weapon).unwrap_or_default().0.to_owned();
        let offers = self.session.descent().into_iter().flat_map(descent::Run::offers);
        Report {
            headlines: self.hud.headlines.clone(),
            status: self.hud.status.clone(),
            notice: self.hud.notice.clone(),
            roster: agents.map(|agent| (name(agent.weapon()), agent.hp().map(|_| agent.health()))).collect(),
            offers: offers.map(|(offer, pos)| (offer.words().join(": "), pos)).collect(),
            formation: squad.map(|squad| self.orders.formation.unwrap_or(squad.formation())),
            holds_fire: self.orders.fire.or(squad.map(|squad| squad.fire())) == Some(Fire::Hold),
            is_replay: self.transport.watching_replay,
            is_slow: self.transport.slow,
            helmet: self.view.helmet(),
        }
    }

    /// Sets the headlines, and the stage of the sample game if that is what is being played.
    pub(crate) fn dress(&mut self) {
        let (sim, reset, new_run) = (self.session.sim(), self.hints.reset, self.hints.new_run);
        if let Some(run) = self.session.descent() {
            self.stage.show(run, sim, &mut self.view, &mut self.hud);
            if run.phase() == descent::Phase::Over {
                self.hud.headlines.push(format!("{reset}: the same floors again.  {new_run}: a new run."));
            }
            return;
        }
        let is_own = |team| Some(team) == self.team;
        let result = match (self.team, sim.teams().any(is_own)) {
            (Some(_), false) => Some("You have lost: your squad is dead."),
            (Some(_), true) if sim.inspect().has_teams() && sim.teams().all(is_own) => {
                Some("You have won: no enemy is left.")
            }
            _ => None,
        };
        self.hud.headlines.clear();
        self.hud.headlines.extend(
            result.into_iter().flat_map(|result| [result.to_owned(), format!("{reset} starts again.")]),
        );
    }
}
