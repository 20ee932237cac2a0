//! The foes near one squad: finding them, and setting aside those that walls hide.

use core::mem::swap;

use tile_map::Grid;

use super::{
    Crowd, Mark, Neighbours, Party, Screen,
    neighbours::{Question, TargetQuestion},
    shortlist::{Side, for_each_passing},
    spans::{FoeSpans, threat_gap},
};
use crate::{Agent, Body, Squad, Standing, Verdict, rules::friends::Quad, world::derived::Derived};

/// With this many foes near, it pays to rule out the hidden ones at once.
/// Fixed, since it changes only how fast a tick is, and no result.
const HORDE: usize = 48;
/// It pays with this many, if an agent's foe is behind a wall already.
/// Fixed, since it changes only how fast a tick is, and no result.
const HORDE_BY_A_WALL: usize = 16;
/// With no more foes than this, packing them in fours costs more than it saves.
/// Fixed, since it changes only how fast a tick is, and no result.
const FEW: usize = 12;

impl Crowd {
    /// Packs `marks` with the foes that matter to a squad's aim, and says whether there are any.
    #[inline]
    pub fn find_marks(&mut self, party: Party<'_>) -> bool {
        self.find_marks_within(party, self.spans[self.places[party.number].1 as usize].foes)
    }

    /// The same for the foes that matter at any post.
    #[inline]
    pub fn find_marks_of_posts(&mut self, party: Party<'_>) -> bool {
        self.find_marks_within(party, self.spans[self.places[party.number].1 as usize].foes_of_posts)
    }

    fn find_marks_within(&mut self, party: Party<'_>, spans: FoeSpans) -> bool {
        let surplus = self.surplus();
        let (Party { squad, area, .. }, Neighbours { marks, horde, best_hidden, .. }) =
            (party, &mut self.neighbours);
        marks.clear();
        horde.clear();
        *best_hidden = None;
        let asker = party.asking_of_targets(TargetQuestion::Foes);
        let (near, span) = self.target_finder.select(asker, area, spans.targets, Side::Everyone);
        let is_near = |mark: &Mark| area.is_near(mark.pos, span + surplus);
        for_each_passing(&self.target_marks, near, is_near, |_, mark| marks.push(*mark));
        if self.census.has_teams {
            let side = Side::EnemiesOf(squad.team());
            let (near, span) =
                self.ally_finder.select(party.asking(Question::Enemies), area, spans.enemies, side);
            let is_near = |body: &Body| area.is_near(body.pos, span + surplus);
            for_each_passing(&self.allies, near, is_near, |index, body| {
                if let Some(vitals) = self.vitals.get(index) {
                    marks.push(Mark::of_enemy(body, vitals.velocity, vitals.doomed));
                }
            });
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
    pub fn is_horde(&self, squad: &Squad) -> bool {
        let count = self.neighbours.marks.len();
        let is_by_a_wall =
            || squad.agents.iter().filter_map(Agent::lane).any(|lane| lane.verdict == Verdict::Wall);
        (count >= HORDE || count >= HORDE_BY_A_WALL && is_by_a_wall()) && !self.is_plain
    }

    /// Moves the measured marks to `horde`, and copies back those that may be seen or are threats.
    pub fn sift_horde(&mut self, squad: &Squad, opaque: &Grid, derived: &Derived) {
        let Neighbours { marks, mark_quads, horde, horde_quads, best_hidden, .. } = &mut self.neighbours;
        swap(marks, horde);
        swap(mark_quads, horde_quads);
        marks.clear();
        let (screen, gap, mut priority) =
            (Screen::new(squad, opaque, derived), threat_gap(derived), i32::MIN);
        for mark in &*horde {
            priority = priority.max(mark.priority);
            let is_hidden = screen.hides(mark);
            if !is_hidden || mark.gap_to_friend < gap {
                marks.push(Mark { is_hidden, ..*mark });
            }
        }
        *best_hidden = Some(Standing { priority, ..Standing::default() });
        self.pack_marks();
    }
}
