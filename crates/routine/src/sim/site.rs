//! Choosing where to do an action.

use super::decide::Mind;
use crate::{ActionId, PlaceId, Time, id::Numbered, pack::action::Action};

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub action: ActionId,
    pub place: PlaceId,
    /// When it would be finished, with the walk and any wait.
    pub done: Time,
}

/// What a site must allow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Terms {
    Any,
    /// Finishing, and then getting to the duty in time.
    BeforeDuty,
    /// That, with no wait for a thing.
    FreeBeforeDuty,
}

impl Mind<'_> {
    /// For each wanted action that the person may take, the site where it would be finished soonest.
    pub fn sites(&self, terms: Terms, wanted: impl Fn(&Action) -> bool) -> impl Iterator<Item = Site> {
        let actions = self.sim.pack.actions.iter().enumerate();
        let open = actions.filter(move |(_, action)| wanted(action) && action.roles.has(self.group.role));
        open.filter_map(move |(index, action)| self.best_site(ActionId::nth(index), action, terms))
    }

    fn best_site(&self, id: ActionId, action: &Action, terms: Terms) -> Option<Site> {
        let call_from = |place| self.call_from(place).filter(|_| terms != Terms::Any).unwrap_or(Time::MAX);
        let mut latest = self.agenda.duty.map_or(Time::MAX, |duty| call_from(duty.place));
        let (sets_out, mut best) = (self.agenda.crossing.unwrap_or(self.now), None);
        for &place in action.sites_near(self.here) {
            let with_no_wait = sets_out.plus_ticks(self.sim.pack.map.ticks(self.here, place) + action.ticks);
            // The places come nearest first, so the rest are no better.
            if with_no_wait > latest {
                break;
            }
            let turns = self.turns_ahead(action, place);
            let done = with_no_wait.plus_ticks(turns * action.ticks);
            let in_time =
                done <= latest.min(call_from(place)) && (turns == 0 || terms != Terms::FreeBeforeDuty);
            if in_time && (!action.company || self.has_company(place)) {
                (best, latest) = (Some(Site { action: id, place, done }), done.minus_ticks(1));
            }
        }
        best
    }

    /// How many times over the things in a place are already claimed.
    fn turns_ahead(&self, action: &Action, place: PlaceId) -> u64 {
        let furnishing = &self.sim.pack.furnishing;
        let stock = action.thing.and_then(|thing| furnishing.stock(place, thing));
        stock.map_or(0, |stock| (self.sim.index.stocks[stock].claims / furnishing.counts[stock]).into())
    }

    /// Whether somebody else of the group is in a place, or on the way to it.
    fn has_company(&self, place: PlaceId) -> bool {
        let own = self.agenda.plan.is_some_and(|plan| plan.place == place);
        self.sim.index.bound[self.sim.bound_slot(self.seat, place)] > u16::from(own)
    }
}
