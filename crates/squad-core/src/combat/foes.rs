//! The foes near one squad: finding them, telling which are threats, and setting aside those that walls hide.

use alloc::vec::Vec;

use glam::Vec2;

use super::screen::Screen;
use crate::{
    body::agent::Agent,
    ids::BodyId,
    math::{greater, lesser},
    memory::make_room,
    rules::{
        choice::{Foe, Standing},
        friends::{self, Quad},
        lane::Verdict,
    },
    space::{
        Space,
        finder::Extremes,
        foe::NearFoe,
        index::Area,
        near_squad::{AllyQuery, Asker},
        shortlist::Among,
    },
    squad::Squad,
    tuning::Tuning,
};

/// With this many foes near, it pays to rule out the hidden ones at once.
const HORDE: usize = 48;
/// It pays with this many, if an agent's foe is behind a wall already.
const HORDE_BY_A_WALL: usize = 16;
/// With no more foes than this, packing them in fours costs more than it saves.
const FEW: usize = 12;

#[derive(Debug, Default)]
pub(crate) struct NearFoes {
    /// In the order of [`NearFoe::order_of`].
    pub list: Vec<NearFoe>,
    /// `list` in fours, or nothing.
    pub quads: Vec<Quad>,
    /// No centre in `list` is further than this from the squad.
    span: f32,
    /// None of those has a greater standing for any agent.
    pub best_listed: Standing,
    /// Once a horde has been sifted, all of it. Any that is not also in `list` threatens nobody, and no agent can see
    /// any part of it.
    pub horde: Vec<NearFoe>,
    /// `horde` in fours.
    pub horde_quads: Vec<Quad>,
    /// None of those hidden foes has a greater standing.
    pub best_hidden: Option<Standing>,
}

impl NearFoes {
    pub fn make_room(&mut self, foes: usize) {
        [&mut self.list, &mut self.horde].into_iter().for_each(|list| make_room(list, foes));
        [&mut self.quads, &mut self.horde_quads]
            .into_iter()
            .for_each(|quads| make_room(quads, foes.div_ceil(4)));
    }

    /// Lists the foes within `reach` of a squad, and says whether there are any.
    #[inline(always)]
    pub fn find(&mut self, space: &mut Space, asker: &Asker<'_>, reach: impl Fn(Extremes) -> f32) -> bool {
        self.horde.clear();
        self.best_hidden = None;
        self.span = space.collect_foes(asker, reach, &mut self.list);
        if asker.squad.focus.is_some() {
            self.list.iter_mut().for_each(|foe| *foe = foe.with_focus(asker.squad.focus));
        }
        !self.list.is_empty()
    }

    #[inline]
    pub fn pack(&mut self, space: &Space) {
        let parts = |foe: &NearFoe| (foe.pos, foe.velocity.abs().element_sum(), foe.radius);
        Quad::pack_as(
            if space.no_shortcuts || self.list.len() <= FEW { &[] } else { &self.list },
            &mut self.quads,
            parts,
        );
    }

    /// Gives each foe that may be a threat its gap to the nearest friend. The foes must have been packed.
    pub fn measure_gaps(&mut self, space: &mut Space, asker: &Asker<'_>, tuning: &Tuning) {
        let (Self { list, quads, span, .. }, gap) = (self, threat_gap(tuning));
        let widest = list.iter().fold(0.0, |widest, foe| greater(widest, foe.radius));
        // Usually no foe is near the squad itself, and one look shows that for all who stand in its midst.
        let [(_, ordinary), (_, rare)] = space.ally_tiers();
        let within = ordinary.and(rare).radius + gap + space.surplus();
        let safe = if any_near(list, quads, asker.area, within) { Area::EMPTY } else { asker.area };
        space.for_each_ally_near(
            asker,
            (AllyQuery::Threatened, Among::FriendsOf(asker.squad.team)),
            |friend| *span + widest + gap + friend.radius,
            |friend| !safe.contains(Area::around(friend.pos, None)),
            |friend, _| {
                let may_threaten = |four: &Quad| four.near(friend.pos, four.room + (friend.radius + gap));
                friends::find_index(list.len(), quads, may_threaten, |index| {
                    list[index].measure_gap(friend);
                    None::<()>
                });
            },
        );
    }

    /// Works out `best_listed`, once the gaps are measured. It is the standing of a foe with the best of each term.
    #[inline]
    pub fn find_best_standing(&mut self, tuning: &Tuning) {
        let mut best = Foe { priority: i32::MIN, doomed: true, is_current: true, ..Foe::new(Vec2::ZERO) };
        for foe in &self.list {
            best.priority = best.priority.max(foe.priority);
            best.doomed &= foe.doomed;
            best.gap_to_friend = lesser(best.gap_to_friend, foe.gap_to_friend);
        }
        self.best_listed = best.standing(tuning);
    }

    /// Whether there are so many that it pays to rule out the hidden ones at once.
    #[inline]
    pub fn is_horde(&self, space: &Space, agents: &[Agent]) -> bool {
        let is_by_a_wall = || agents.iter().filter_map(Agent::lane).any(|lane| lane.verdict == Verdict::Wall);
        (self.list.len() >= HORDE || self.list.len() >= HORDE_BY_A_WALL && is_by_a_wall())
            && !space.no_shortcuts
    }

    /// Moves the measured foes to `horde`, and copies back those that may be seen or are threats.
    pub fn sift_horde(&mut self, space: &Space, screen: &Screen, tuning: &Tuning) {
        core::mem::swap(&mut self.list, &mut self.horde);
        core::mem::swap(&mut self.quads, &mut self.horde_quads);
        self.list.clear();
        let (gap, mut priority) = (threat_gap(tuning), i32::MIN);
        for foe in &self.horde {
            priority = priority.max(foe.priority);
            let is_hidden = screen.hides(foe);
            if !is_hidden || foe.gap_to_friend < gap {
                self.list.push(NearFoe { is_hidden, ..*foe });
            }
        }
        self.best_hidden = Some(Standing { priority, ..Standing::default() });
        self.pack(space);
    }
}

/// A foe of a squad's, if it lives, with its gap measured wherever it is.
pub(super) fn measured_foe(space: &Space, id: BodyId, squad: &Squad, tuning: &Tuning) -> Option<NearFoe> {
    let mut foe = space.foe(id, squad)?;
    space.for_each_guarded(
        Area::around(foe.pos, None).grown(foe.radius + threat_gap(tuning)),
        0.0,
        |friend| {
            if squad.team.protects(friend.team) {
                foe.measure_gap(friend);
            }
        },
    );
    Some(foe)
}

/// A foe whose edge is further than this from every friend's is no threat.
#[inline]
fn threat_gap(tuning: &Tuning) -> f32 {
    tuning.threat_distance() + tuning.keep_threat()
}

/// Whether the edge of any foe may be within a distance of an area.
#[inline]
fn any_near(foes: &[NearFoe], quads: &[Quad], area: Area, distance: f32) -> bool {
    let (middle, from_middle) = (area.middle(), area.radius() + distance);
    let is_near = |_, foe: &NearFoe| area.is_near(foe.pos, foe.radius + distance).then_some(());
    friends::find(foes, quads, |four| four.near(middle, four.room + from_middle), is_near).is_some()
}
