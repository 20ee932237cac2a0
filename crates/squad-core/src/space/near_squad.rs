//! Searches round a squad. Their answers are kept from tick to tick, and come in the order of the world, so that float
//! sums over them match those of a full scan bit for bit.

use alloc::vec::Vec;

use super::{
    Details, Space, SquadExtremes,
    finder::{ByTier, Extremes},
    foe::NearFoe,
    index::Area,
    shortlist::{Among, Slot, for_each_passing},
};
use crate::{
    limits::MAX_AGENTS,
    math::greater,
    memory::make_room,
    rules::{
        friends::{Friends, Quad},
        lane::Body,
    },
    squad::Squad,
};

/// The searches among guarded bodies. Each squad keeps an answer for each.
#[derive(Clone, Copy)]
pub(crate) enum AllyQuery {
    Bodies,
    Shooters,
    Friends,
    Threatened,
    Enemies,
    FriendsOfPosts,
    ShootersOfPosts,
}

pub(super) const ALLY_QUERIES: usize = AllyQuery::ShootersOfPosts as usize + 1;

/// The searches among wild bodies.
#[derive(Clone, Copy)]
pub(crate) enum WildQuery {
    Obstacles,
    Foes,
}

pub(super) const WILD_QUERIES: usize = WildQuery::Foes as usize + 1;

/// A squad that asks what is near it.
#[derive(Clone, Copy)]
pub(crate) struct Asker<'a> {
    pub squad: &'a Squad,
    /// The rectangle round its agents and its anchor.
    pub area: Area,
    pub own: SquadExtremes,
}

/// Copies of the guarded bodies near a squad, its own agents among them.
#[derive(Debug, Default)]
pub(crate) struct NearAllies {
    pub bodies: Vec<Body>,
    /// The same in fours, or nothing.
    pub quads: Vec<Quad>,
}

impl NearAllies {
    pub fn make_room(&mut self, allies: usize) {
        // The solver adds the posts that a squad's agents are bound for.
        make_room(&mut self.bodies, allies + MAX_AGENTS);
        make_room(&mut self.quads, allies + MAX_AGENTS);
    }

    #[inline]
    pub fn pack(&mut self, space: &Space) {
        Quad::pack(if space.no_shortcuts { &[] } else { &self.bodies }, &mut self.quads);
    }

    #[inline]
    pub fn friends(&self) -> Friends<'_> {
        Friends { bodies: &self.bodies, quads: &self.quads }
    }
}

impl Space {
    #[inline]
    pub fn asker<'a>(&self, squad: &'a Squad) -> Asker<'a> {
        let area = Area::around(squad.anchor, self.allies[squad.range()].iter().map(|agent| agent.pos));
        Asker { squad, area, own: self.squads[squad.index] }
    }

    /// The guarded bodies of each tier, by index, with their greatest measurements.
    pub fn ally_tiers(&self) -> ByTier<(impl Iterator<Item = usize>, Extremes)> {
        self.ally_finder
            .tiers
            .each_ref()
            .map(|tier| (tier.index.points.iter().map(|it| it.index as usize), tier.most))
    }

    /// The indices of a superset of the guarded bodies of one side that are within their tier's span of a squad, with
    /// the copies that they index.
    #[inline(always)]
    pub fn select_allies(
        &mut self,
        asker: &Asker<'_>,
        query: AllyQuery,
        side: Among,
        spans: ByTier<f32>,
    ) -> (&[u32], &[Body], &[Details]) {
        let slot = Slot { squad: asker.squad.index, query: query as usize };
        (self.ally_finder.select(slot, asker.area, spans, side).0, &self.allies, &self.details)
    }

    /// Shows `visit` each guarded body of one side that is within `reach` of a squad and passes a test. It returns the
    /// distance beyond which it found none.
    #[inline(always)]
    pub fn for_each_ally_near(
        &mut self,
        asker: &Asker<'_>,
        (query, side): (AllyQuery, Among),
        reach: impl Fn(Extremes) -> f32,
        test: impl Fn(&Body) -> bool,
        mut visit: impl FnMut(&Body, Option<&Details>),
    ) -> f32 {
        let (slot, spans) = (
            Slot { squad: asker.squad.index, query: query as usize },
            self.ally_finder.spans(reach, self.surplus()),
        );
        let (near, span) = self.ally_finder.select(slot, asker.area, spans, side);
        let is_near = |body: &Body| asker.area.is_near(body.pos, span) & test(body);
        for_each_passing(&self.allies, near, is_near, |index, body| visit(body, self.details.get(index)));
        span
    }

    /// Copies the guarded bodies of one side that are within `reach` of a squad. They are not packed.
    #[inline(always)]
    pub fn collect_allies(
        &mut self,
        asker: &Asker<'_>,
        (query, side): (AllyQuery, Among),
        reach: impl Fn(Extremes) -> f32,
        NearAllies { bodies, quads }: &mut NearAllies,
    ) {
        let (slot, spans) = (
            Slot { squad: asker.squad.index, query: query as usize },
            self.ally_finder.spans(reach, self.surplus()),
        );
        let (near, span) = self.ally_finder.select(slot, asker.area, spans, side);
        bodies.clear();
        quads.clear();
        // A squad's own agents are always among them, side by side.
        if near.len() == asker.squad.members.len() {
            bodies.extend_from_slice(&self.allies[asker.squad.range()]);
        } else {
            for_each_passing(
                &self.allies,
                near,
                |body| asker.area.is_near(body.pos, span),
                |_, body| bodies.push(*body),
            );
        }
    }

    /// Shows `visit` each living wild body within `reach` of a squad. It returns the distance beyond which it found none.
    #[inline(always)]
    pub fn for_each_wild_near(
        &mut self,
        asker: &Asker<'_>,
        query: WildQuery,
        reach: impl Fn(Extremes) -> f32,
        mut visit: impl FnMut(&NearFoe),
    ) -> f32 {
        let (slot, spans) = (
            Slot { squad: asker.squad.index, query: query as usize },
            self.wild_finder.spans(reach, self.surplus()),
        );
        let (near, span) = self.wild_finder.select(slot, asker.area, spans, Among::Everyone);
        for_each_passing(&self.wild, near, |foe| asker.area.is_near(foe.pos, span), |_, foe| visit(foe));
        span
    }

    /// The same for all of a squad's foes: the wild bodies, and then the enemies.
    #[inline(always)]
    pub fn collect_foes(
        &mut self,
        asker: &Asker<'_>,
        reach: impl Fn(Extremes) -> f32,
        foes: &mut Vec<NearFoe>,
    ) -> f32 {
        foes.clear();
        let span = self.for_each_wild_near(asker, WildQuery::Foes, &reach, |foe| foes.push(*foe));
        if !self.has_teams {
            return span;
        }
        let (query, first) = ((AllyQuery::Enemies, Among::EnemiesOf(asker.squad.team)), foes.len());
        let add = |body: &Body, details: Option<&Details>| foes.extend(details.map(|it| it.as_foe(body)));
        let span = greater(span, self.for_each_ally_near(asker, query, reach, |_| true, add));
        let first = if self.guarded_targets().is_empty() { first } else { 0 };
        foes[first..].sort_unstable_by_key(|foe| NearFoe::order_of(foe.id));
        span
    }
}
