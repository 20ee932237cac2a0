//! What has to follow the recording as it is wound back: the metrics, the scripts and the player's own tuning.

use squad_core::{Metrics, Squad, TICKS_PER_SECOND};
use squad_scenario::Player;

use crate::Game;

/// A copy of the metrics is kept this often. Beyond so many copies, every second one of the older half goes.
const COPY_TICKS: u64 = TICKS_PER_SECOND as u64;
const COPIES: usize = 48;

#[derive(Debug, Default)]
pub(crate) struct History {
    metrics: Vec<(u64, Metrics)>,
    /// The scripts as they stood just before each reset, with its position.
    before_resets: Vec<(u64, Player)>,
    /// Whether the session has gone back since the rest was last brought into line with it.
    pub has_gone_back: bool,
}

impl Game {
    /// Takes the tick that just ran into the metrics. They start again with the level.
    pub(crate) fn measure(&mut self) {
        let (position, copies) = (self.session.position(), &mut self.history.metrics);
        if self.session.has_just_reset() {
            self.metrics = Metrics::default();
        }
        self.metrics.observe(self.session.sim());
        if position.is_multiple_of(COPY_TICKS) && copies.last().is_none_or(|&(last, _)| last < position) {
            copies.push((position, self.metrics.clone()));
            if copies.len() > COPIES {
                (0..COPIES / 4).for_each(|index| _ = copies.remove(index));
            }
        }
    }

    /// Once the player has stopped going back, measures up to here again and gives them back their tuning.
    pub(crate) fn settle(&mut self) {
        if !std::mem::take(&mut self.history.has_gone_back) {
            return;
        }
        let here = self.session.position();
        let (from, metrics) = self
            .history
            .metrics
            .iter()
            .rfind(|&&(position, _)| position <= here)
            .cloned()
            .unwrap_or_default();
        self.metrics = metrics;
        self.session.seek(from);
        while self.session.position() < here && self.session.play_recorded().is_some() {
            self.measure();
        }
        self.keep_tuning();
    }

    pub(crate) fn restart_scripts(&mut self) {
        let before = std::mem::replace(&mut self.player, self.fresh_player.clone());
        self.history.before_resets.push((self.session.position(), before));
    }

    /// Begins a new history here. The other squads go on as they did in the old one.
    pub(crate) fn leave_recording(&mut self) {
        let (here, History { metrics, before_resets, .. }) = (self.session.position(), &mut self.history);
        if here >= self.session.replay().ticks() {
            return;
        }
        metrics.retain(|&(position, _)| position <= here);
        // The old history is followed only as far as its next reset.
        if let Some((_, player)) =
            before_resets.drain(before_resets.partition_point(|&(position, _)| position < here)..).next()
        {
            self.player = player;
        }
        self.player.resume_at(&mut self.session);
        self.own_tuning.iter().for_each(|&(param, _)| self.player.release_param(param));
        self.squad().map(Squad::id).into_iter().for_each(|squad| self.player.release(squad));
    }
}
