//! Which of the foes near one squad are threats, by how near each is to a friend.

use glam::Vec2;

use super::{
    Crowd, Mark, Neighbours, Party,
    finder::Finder,
    index::Area,
    neighbours::Question,
    shortlist::{Side, for_each_passing},
    spans::threat_gap,
};
use crate::{
    Body, BodyId, Foe, Squad, Tuning,
    rules::{
        friends::{self, Quad},
        lesser,
    },
    world::derived::Derived,
};

impl Crowd {
    /// Gives each mark that may be a threat its gap to the nearest friend. The marks must have been packed.
    pub fn measure_gaps(&mut self, party: Party<'_>, derived: &Derived) {
        let (spans, surplus) = (&self.spans[self.places[party.number].1 as usize], self.surplus());
        let (Neighbours { marks, mark_quads, .. }, gap) = (&mut self.neighbours, threat_gap(derived));
        let (asker, side) = (party.asking(Question::Threatened), Side::FriendsOf(party.squad.team()));
        let (near, span) = self.ally_finder.select(asker, party.area, spans.threatened, side);
        // Usually no foe is near the squad itself, and one look shows that for all who stand in its midst.
        let within = self.census.allies[0].and(self.census.allies[1]).radius + gap + surplus;
        let safe = if any_near(marks, mark_quads, party.area, within) { Area::EMPTY } else { party.area };
        let may_be_threatened = |friend: &Body| {
            party.area.is_near(friend.pos, span + surplus) & !safe.contains(Area::around(friend.pos, None))
        };
        for_each_passing(&self.allies, near, may_be_threatened, |_, friend| {
            let may_threaten = |four: &Quad| four.near(friend.pos, four.room + (friend.radius + gap));
            friends::find_index(marks.len(), mark_quads, may_threaten, |index| {
                marks[index].measure_gap(friend);
                None::<()>
            });
        });
        if self.target_finder.has_rare() || self.census.has_teams && self.ally_finder.has_rare() {
            // A rare foe may threaten friends that are further off.
            let (span, radius) = spans.ordinary_foe;
            let is_rare =
                |mark: &&mut Mark| mark.radius > radius || !party.area.is_near(mark.pos, span + surplus);
            for mark in marks.iter_mut().filter(is_rare) {
                measure_anywhere(mark, party.squad, &self.ally_finder, &self.allies, gap);
            }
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

/// Whether the edge of any mark may be within a distance of an area.
#[inline]
fn any_near(marks: &[Mark], quads: &[Quad], area: Area, distance: f32) -> bool {
    let (middle, from_middle) = (area.middle(), area.radius() + distance);
    let is_near = |_, mark: &Mark| area.is_near(mark.pos, mark.radius + distance).then_some(());
    friends::find(marks, quads, |four| four.near(middle, four.room + from_middle), is_near).is_some()
}

/// Measures a mark's gap to each friend of a squad's that may be within `gap` of it.
fn measure_anywhere(mark: &mut Mark, squad: &Squad, finder: &Finder, allies: &[Body], gap: f32) {
    let (area, within) = (Area::around(mark.pos, None), mark.radius + gap);
    let measure = |index: usize| {
        if squad.team().protects(allies[index].team) {
            mark.measure_gap(&allies[index]);
        }
    };
    finder.for_each(area, |most| most.radius + within, measure);
}
