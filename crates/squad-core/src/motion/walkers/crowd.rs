//! The bodies that can be in a walker's way, in a fine grid of their own.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use glam::Vec2;

use crate::{
    body::{BodyState, walk::Course},
    ids::BodyId,
    math::greater,
    time::TICK,
};

/// The side of a bucket for bodies up to half a tile in radius, and for larger ones.
const BUCKETS: [f32; 2] = [1.0, 4.0];
/// A walker begins to slow for a body at this gap.
pub(super) const BRAKING: f32 = 0.2;
/// A walker looks at no more than this many bodies in one row of buckets, and minds no more than that many in all. So a heap
/// costs each of its bodies no more than a crowd does.
const MOST_IN_A_ROW: usize = 32;
const MOST_CONTACTS: usize = 12;
/// A walker that has made no headway for this many ticks is at rest.
pub(super) const AT_REST: u8 = 30;
/// One with no way counts as having this much further to go, so that it gives way to all who have one.
const STRANDED: f32 = 1e5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Kind {
    #[default]
    Solid,
    Agent,
    /// A bystander that is not solid. It and the solid bodies other than agents block one another.
    Passer,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Member {
    pos: Vec2,
    radius: f32,
    /// How far it has to go. The less goes first.
    rank: f32,
    /// A number that those with the same goal and gap share.
    errand: u32,
    /// Where it is making for.
    waypoint: Vec2,
    kind: Kind,
    /// Whether it walks. One that does not gives way to nobody.
    walks: bool,
    is_resting: bool,
    is_settled: bool,
}

impl Member {
    /// `None` for a body that passes through all others.
    #[inline]
    pub fn of(body: &BodyState) -> Option<Self> {
        let kind = match body.id {
            BodyId::Agent(_) => Kind::Agent,
            _ if body.solid => Kind::Solid,
            BodyId::Bystander(_) => Kind::Passer,
            _ => return None,
        };
        let fixed = Self {
            pos: body.pos,
            radius: body.radius,
            rank: 0.0,
            errand: 0,
            waypoint: body.pos,
            kind,
            walks: false,
            is_resting: true,
            is_settled: false,
        };
        Some(body.walking().filter(|_| body.top_speed > 0.0).map_or(fixed, |walking| {
            let left = match walking.course {
                Course::Direct => walking.waypoint.distance(body.pos) - body.radius - walking.walk.keep,
                Course::Route => {
                    walking.waypoint.distance(body.pos) + walking.beyond - body.radius - walking.walk.keep
                }
                _ => walking.waypoint.distance(body.pos) + walking.beyond + STRANDED,
            };
            let errand = (walking.walk.goal.key() >> 32) as u32 ^ walking.walk.keep.to_bits();
            Self {
                rank: left,
                errand,
                waypoint: walking.waypoint,
                walks: true,
                is_resting: walking.stalled > AT_REST,
                is_settled: walking.is_settled,
                ..fixed
            }
        }))
    }

    /// Of two walkers, exactly one gives way.
    #[inline]
    fn gives_way_to(&self, other: &Self, is_later: bool) -> bool {
        // A crowd that has arrived lets those through who are bound for somewhere else.
        let passes = |walker: &Self, other: &Self| {
            other.is_settled && !walker.is_settled && walker.errand != other.errand && walker.rank < STRANDED
        };
        match () {
            () if !other.walks || passes(other, self) => true,
            () if passes(self, other) => false,
            () => other.rank < self.rank || other.rank == self.rank && is_later,
        }
    }
}

/// A body that a walker touches, or is about to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// The unit vector towards it.
    pub normal: Vec2,
    /// The unit vector along which it pushes the walker.
    pub push: Vec2,
    pub distance: f32,
    /// The distance at which the two touch.
    pub width: f32,
    pub has_right_of_way: bool,
    pub walks: bool,
    pub is_resting: bool,
    /// Whether it has no way, while the walker has one.
    pub is_stranded: bool,
    /// Whether it has settled at the goal that the walker has.
    pub has_arrived: bool,
}

pub(super) type Contacts = ArrayVec<Contact, MOST_CONTACTS>;

#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// As they were added, and where each is in `sorted`.
    added: Vec<Member>,
    places: Vec<u32>,
    /// Tier by tier, and then bucket by bucket.
    sorted: Vec<Member>,
    /// Where each bucket starts in `sorted`, and where the last one ends.
    starts: Vec<u32>,
    /// The buckets of each tier are this many along a side, which is a power of two, and wrap round.
    side: u32,
    /// The greatest radius in each tier.
    widest: [f32; 2],
    /// The furthest that any member has moved since they were sorted.
    moved: f32,
}

impl Crowd {
    pub fn clear(&mut self) {
        self.added.clear();
        self.places.clear();
        (self.widest, self.moved) = ([0.0; 2], 0.0);
    }

    #[inline]
    pub fn add(&mut self, member: Member) -> u32 {
        let widest = &mut self.widest[tier_of(&member)];
        *widest = greater(*widest, member.radius);
        self.added.push(member);
        self.added.len() as u32 - 1
    }

    /// A counting sort: each bucket fills backwards from its end, which so becomes its start.
    pub fn sort(&mut self) {
        self.side = (2 * self.added.len() as u32).isqrt().next_power_of_two().max(16);
        let (side, tiers) = (self.side, if self.widest[1] > 0.0 { 2 } else { 1 });
        self.starts.clear();
        self.starts.resize((tiers * side * side + 1) as usize, 0);
        self.places.extend(self.added.iter().map(|member| {
            let tier = tier_of(member);
            let [column, row] = bucket(member.pos, tier).map(|number| number & (side - 1));
            (tier as u32 * side + row) * side + column
        }));
        self.places.iter().for_each(|&bucket| self.starts[bucket as usize] += 1);
        self.starts.iter_mut().fold(0, |before, size| {
            *size += before;
            *size
        });
        self.sorted.resize(self.added.len(), Member::default());
        for (place, member) in self.places.iter_mut().zip(&self.added).rev() {
            let start = &mut self.starts[*place as usize];
            *start -= 1;
            (*place, self.sorted[*start as usize]) = (*start, *member);
        }
    }

    /// Takes note that a member has taken its step.
    #[inline]
    pub fn update(&mut self, member: u32, body: &BodyState) {
        self.sorted[self.places[member as usize] as usize].pos = body.pos;
        self.moved = greater(self.moved, (body.pos - body.previous_pos).abs().max_element());
    }

    /// Adds the bodies that a member could touch or has to slow for, if it goes at some speed.
    #[inline]
    pub fn find_contacts(&self, member: u32, speed: f32, tick: u64, found: &mut Contacts) {
        let own = self.places[member as usize] as usize;
        let (me, margin) = (&self.sorted[own], greater(BRAKING, speed * TICK));
        let mut search = |first: u32, last: u32| {
            let (start, end) =
                (self.starts[first as usize] as usize, self.starts[last as usize + 1] as usize);
            // In a heap, each looks at other neighbours from tick to tick.
            let skip = if end - start > MOST_IN_A_ROW {
                (own + tick as usize * 7) % (end - start - MOST_IN_A_ROW + 1)
            } else {
                0
            };
            let row = &self.sorted[start + skip..end.min(start + skip + MOST_IN_A_ROW)];
            // In a crowd the processor cannot predict this test, so it is made for the whole row with no branch.
            let is_near = |other: &Member| {
                let reach = me.radius + other.radius + margin;
                other.pos.distance_squared(me.pos) < reach * reach
            };
            let mut near = row.iter().rev().fold(0u32, |bits, other| bits << 1 | u32::from(is_near(other)));
            while near != 0 {
                let place = start + skip + near.trailing_zeros() as usize;
                near &= near - 1;
                if place != own && block(me.kind, self.sorted[place].kind) {
                    add_contact(found, (me, own), (&self.sorted[place], place));
                }
            }
        };
        for tier in (0..2).filter(|&tier| self.widest[tier] > 0.0) {
            let (reach, mask) = (me.radius + self.widest[tier] + margin + self.moved, self.side - 1);
            let ([left, top], [right, bottom]) = (bucket(me.pos - reach, tier), bucket(me.pos + reach, tier));
            for row in top..bottom + 1 {
                let first = (tier as u32 * self.side + (row & mask)) * self.side;
                if left & mask <= right & mask {
                    search(first + (left & mask), first + (right & mask));
                } else {
                    search(first + (left & mask), first + mask);
                    search(first, first + (right & mask));
                }
            }
        }
    }
}

/// Once the list is full, it keeps the deepest.
#[inline]
fn add_contact(found: &mut Contacts, (me, own): (&Member, usize), (other, place): (&Member, usize)) {
    let (normal, distance) = (other.pos - me.pos).normalize_and_length();
    // The golden angle sends bodies that start on one spot in directions that are all different.
    let normal = if distance > 1e-4 { normal } else { Vec2::from_angle(2.399_963 * (own % 4096) as f32) };
    let Member { walks, is_resting, .. } = *other;
    let has_right_of_way = me.gives_way_to(other, own > place);
    // One with no way steps aside, or those who pass would carry it along and plug their door with it.
    let is_in_the_way = me.rank >= STRANDED && walks && other.rank < STRANDED;
    let push = if is_in_the_way { aside_from(other, normal) } else { -normal };
    let contact = Contact {
        normal,
        push,
        distance,
        width: me.radius + other.radius,
        has_right_of_way,
        walks,
        is_resting,
        is_stranded: other.rank >= STRANDED && me.rank < STRANDED,
        has_arrived: other.is_settled && other.errand == me.errand,
    };
    if found.try_push(contact).is_err() {
        let gap = |contact: &Contact| contact.distance - contact.width;
        let loosest = found.iter_mut().max_by(|a, b| gap(a).total_cmp(&gap(b)));
        loosest
            .filter(|loosest| gap(loosest) > gap(&contact))
            .into_iter()
            .for_each(|loosest| *loosest = contact);
    }
}

/// Out of a walker's way and a little against it, for a body from which the walker lies along `normal`.
fn aside_from(walker: &Member, normal: Vec2) -> Vec2 {
    let ahead = (walker.waypoint - walker.pos).normalize_or(-normal);
    let side = if ahead.perp_dot(normal) > 0.0 { -ahead.perp() } else { ahead.perp() };
    if ahead.dot(normal) > 0.0 { -normal } else { (side - ahead * 0.3).normalize() }
}

#[inline]
fn block(a: Kind, b: Kind) -> bool {
    a == Kind::Solid || b == Kind::Solid
}

#[inline]
fn tier_of(member: &Member) -> usize {
    usize::from(member.radius > 0.5)
}

#[inline]
fn bucket(point: Vec2, tier: usize) -> [u32; 2] {
    (point * BUCKETS[tier].recip()).to_array().map(|number| number as u32)
}
