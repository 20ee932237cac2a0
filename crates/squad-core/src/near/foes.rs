//! The foes near one squad: finding them, measuring which are threats, and setting aside those that walls hide.

use tile_map::Grid;

use super::{
    Crowd, Mark, Neighbours, Party, Screen,
    finder::Finder,
    index::Area,
    neighbours::{Question, TargetQuestion},
    shortlist::Side,
    spans::threat_gap,
};
use crate::{
    Body, BodyId, Squad, Standing, Target,
    rules::friends::{Friends, Quad},
    world::derived::Derived,
};

/// With this many foes near, it pays to rule out the hidden ones at once.
/// Fixed, since it changes only how fast a tick is, and no result.
const HORDE: usize = 32;
/// With no more foes than this, packing them in fours costs more than it saves.
/// Fixed, since it changes only how fast a tick is, and no result.
const FEW: usize = 12;

impl Crowd {
    /// Packs `marks` with the foes near a squad, and says whether there are any. Their gaps are not measured.
    pub fn find_marks(&mut self, party: Party<'_>, targets: &[Target]) -> bool {
        let (spans, surplus) = (&self.spans[self.places[party.number].1 as usize], self.surplus());
        let (Party { squad, area, .. }, Neighbours { marks, hidden, best_hidden, .. }) =
            (party, &mut self.neighbours);
        marks.clear();
        hidden.clear();
        *best_hidden = None;
        let asker = party.asking_of_targets(TargetQuestion::Foes);
        let (near, span) = self.target_finder.select(asker, area, spans.targets, Side::Everyone);
        for target in near.iter().map(|&index| &targets[index as usize]) {
            if target.is_alive() & area.is_near(target.body.pos, span + surplus) {
                marks.push(Mark::of(target));
            }
        }
        if self.census.has_teams {
            let side = Side::EnemiesOf(squad.team());
            let (near, span) =
                self.ally_finder.select(party.asking(Question::Enemies), area, spans.enemies, side);
            for &index in near {
                let (body, Some(vitals)) = (&self.allies[index as usize], self.vitals.get(index as usize))
                else {
                    break;
                };
                if area.is_near(body.pos, span + surplus) {
                    marks.push(Mark::of_enemy(body, vitals.velocity, vitals.doomed));
                }
            }
        }
        if squad.focus.is_some() {
            marks.iter_mut().for_each(|mark| *mark = mark.as_seen_by(squad));
        }
        !marks.is_empty()
    }

    /// Packs `mark_quads`.
    #[inline]
    pub fn pack_marks(&mut self) {
        let Neighbours { marks, mark_quads, .. } = &mut self.neighbours;
        let parts = |mark: &Mark| (mark.pos, mark.velocity.abs().element_sum(), mark.radius);
        Quad::pack_as(if self.is_plain || marks.len() <= FEW { &[] } else { marks }, mark_quads, parts);
    }

    /// Whether there are so many marks that it pays to rule out the hidden ones at once.
    #[inline]
    pub fn is_horde(&self) -> bool {
        self.neighbours.marks.len() >= HORDE && !self.is_plain
    }

    /// Gives each mark that may be a threat its gap to the nearest friend. The friends must have been packed.
    pub fn measure_gaps(&mut self, party: Party<'_>, derived: &Derived) {
        let (span, radius) = self.spans[self.places[party.number].1 as usize].ordinary_foe;
        let Neighbours { allies, quads, marks, best_marked, .. } = &mut self.neighbours;
        let friends = Friends { bodies: allies, quads };
        let gap = threat_gap(derived);
        let threatened = Area::around(party.area.middle(), allies.iter().map(|friend| friend.pos));
        let threatened =
            threatened.grown(self.census.allies[0].and(self.census.allies[1]).radius + gap + radius);
        *best_marked = None;
        for mark in marks {
            let (pos, within) = (mark.pos, mark.radius + gap);
            if self.is_plain {
                mark.measure_gap(allies.iter().copied());
            } else if mark.radius > radius || !party.area.is_near(pos, span) {
                // A rare foe may threaten friends that are too far off to have been packed.
                measure_anywhere(mark, party.squad, &self.ally_finder, &self.allies, gap);
            } else if threatened.contains(Area::around(pos, None)) {
                friends.for_each(
                    |quad| quad.near(pos, quad.room + within),
                    |&body| mark.measure_gap([body].into_iter()),
                );
            }
            *best_marked = (*best_marked).max(Some(mark.as_foe(Some(mark.id)).standing(&derived.tuning)));
        }
    }

    /// A foe of a squad's, if it lives, with its gap measured wherever it is.
    pub fn measured_mark(
        &self,
        id: BodyId,
        squad: &Squad,
        targets: &[Target],
        derived: &Derived,
    ) -> Option<Mark> {
        let mut mark = self.mark(id, squad, targets)?;
        measure_anywhere(&mut mark, squad, &self.ally_finder, &self.allies, threat_gap(derived));
        Some(mark)
    }

    /// Moves to `hidden` each mark that is no threat, and that no agent can see wherever it would aim at it.
    pub fn set_hidden_aside(&mut self, squad: &Squad, opaque: &Grid, derived: &Derived) {
        let screen = Screen::new(squad, opaque, derived);
        let Neighbours { marks, hidden, best_hidden, best_marked, .. } = &mut self.neighbours;
        let is_hidden = |mark: &Mark| mark.gap_to_friend >= threat_gap(derived) && screen.hides(mark);
        // Most of a horde that is worth this test is hidden, so it is the others that are moved.
        core::mem::swap(marks, hidden);
        marks.extend(hidden.extract_if(.., |mark| !is_hidden(mark)));
        *best_hidden =
            best_marked.map(|best| Standing { threat: false, ..best }).filter(|_| !hidden.is_empty());
    }
}

/// Measures a mark's gap to each friend of a squad's that may be within `gap` of it.
fn measure_anywhere(mark: &mut Mark, squad: &Squad, finder: &Finder, allies: &[Body], gap: f32) {
    let (area, within) = (Area::around(mark.pos, None), mark.radius + gap);
    let measure = |index: usize| {
        if squad.team().protects(allies[index].team) {
            mark.measure_gap([allies[index]].into_iter());
        }
    };
    finder.for_each(area, |most| most.radius + within, measure);
}
