//! Which of the foes near one squad are threats, by how near each is to a friend.

use glam::{BVec4A, Vec2, Vec4};

use super::{Crowd, Mark, Neighbours, Party, finder::Finder, index::Area, spans::threat_gap};
use crate::{
    Body, BodyId, Foe, Squad, Tuning,
    rules::{
        friends::{self, Friends, Quad},
        lesser,
    },
    world::derived::Derived,
};

impl Crowd {
    /// Gives each mark that may be a threat its gap to the nearest friend. Marks and friends must have been packed.
    pub fn measure_gaps(&mut self, party: Party<'_>, derived: &Derived) {
        let Self { census, neighbours, ally_finder, target_finder, .. } = self;
        let Neighbours { allies, quads, marks, mark_quads, .. } = neighbours;
        let (span, radius) = self.spans[self.places[party.number].1 as usize].ordinary_foe;
        let (friends, gap) = (Friends { bodies: allies, quads }, threat_gap(derived));
        if self.is_plain {
            marks.iter_mut().for_each(|mark| measure(mark, friends, gap));
        } else if target_finder.has_rare() || census.has_teams && ally_finder.has_rare() {
            for mark in marks {
                if mark.radius > radius || !party.area.is_near(mark.pos, span) {
                    // A rare foe may threaten friends that are too far off to have been packed.
                    measure_anywhere(mark, party.squad, ally_finder, &self.allies, gap);
                } else {
                    measure(mark, friends, gap);
                }
            }
        } else {
            let within = census.allies[0].and(census.allies[1]).radius + gap + radius;
            measure_the_near(marks, mark_quads, friends, within, gap);
        }
    }

    /// Works out `best_marked`, once the gaps are measured. It is the standing of a foe with the best of each mark.
    #[inline]
    pub fn find_best_standing(&mut self, tuning: &Tuning) {
        let mut best = Foe { priority: i32::MIN, doomed: true, is_current: true, ..Foe::new(Vec2::ZERO) };
        for mark in &self.neighbours.marks {
            best.priority = best.priority.max(mark.priority);
            best.doomed &= mark.doomed;
            best.gap_to_friend = lesser(best.gap_to_friend, mark.gap_to_friend);
        }
        self.neighbours.best_marked = best.standing(tuning);
    }

    /// A foe of a squad's, if it lives, with its gap measured wherever it is.
    pub fn measured_mark(&self, id: BodyId, squad: &Squad, derived: &Derived) -> Option<Mark> {
        let mut mark = self.mark(id, squad)?;
        measure_anywhere(&mut mark, squad, &self.ally_finder, &self.allies, threat_gap(derived));
        Some(mark)
    }
}

/// Measures only the marks whose centres may be `within` a distance of a friend's, which is seldom many.
#[inline]
fn measure_the_near(marks: &mut [Mark], mark_quads: &[Quad], friends: Friends<'_>, within: f32, gap: f32) {
    let mut centres = friends.bodies.iter().map(|friend| friend.pos);
    let Some(first) = centres.next() else { return };
    let threatened = Area::around(first, centres).grown(within);
    let may_threaten = |four: &Quad| {
        let near = |any, friend: &Body| any | four.near(friend.pos, Vec4::splat(within));
        if four.inside(threatened.corners()).any() {
            friends.bodies.iter().fold(BVec4A::FALSE, near)
        } else {
            BVec4A::FALSE
        }
    };
    friends::find_index(marks.len(), mark_quads, may_threaten, |index| {
        if threatened.contains(Area::around(marks[index].pos, None)) {
            measure(&mut marks[index], friends, gap);
        }
        None::<()>
    });
}

/// Measures a mark's gap to each of some friends that may be within `gap` of it.
#[inline]
fn measure(mark: &mut Mark, friends: Friends<'_>, gap: f32) {
    let (pos, within) = (mark.pos, mark.radius + gap);
    friends.for_each(|quad| quad.near(pos, quad.room + within), |friend| mark.measure_gap(friend));
}

/// The same for all the friends of a squad's, packed or not.
fn measure_anywhere(mark: &mut Mark, squad: &Squad, finder: &Finder, allies: &[Body], gap: f32) {
    let (area, within) = (Area::around(mark.pos, None), mark.radius + gap);
    let measure = |index: usize| {
        if squad.team().protects(allies[index].team) {
            mark.measure_gap(&allies[index]);
        }
    };
    finder.for_each(area, |most| most.radius + within, measure);
}
