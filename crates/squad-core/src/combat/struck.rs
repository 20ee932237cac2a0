//! The bodies that each bullet in flight has gone on from.

use alloc::vec::Vec;
use core::ops::Range;

use crate::{
    bullet::Bullet,
    ids::{BodyId, BulletId},
    memory::clone_in_place,
};

/// It is kept apart from the bullets, so that plain ones stay small.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct StruckBodies {
    /// Each body with its bullet's first leg, in order of that and then of time.
    pub list: Vec<(BulletId, BodyId)>,
}

clone_in_place!(StruckBodies { list });

impl StruckBodies {
    /// The bodies that a bullet's earlier legs have hit, in order.
    pub fn by(&self, bullet: &Bullet) -> impl ExactSizeIterator<Item = BodyId> {
        self.list[self.places(bullet)].iter().map(|&(_, body)| body)
    }

    /// Whether a bullet starts from a body, or has passed through it since it last turned.
    #[inline]
    pub fn is_in_run(&self, bullet: &Bullet, body: BodyId) -> bool {
        bullet.leg.is_some() && self.by(bullet).skip(bullet.struck_before.into()).any(|other| other == body)
    }

    pub fn add(&mut self, bullet: &Bullet, body: BodyId) {
        self.list.insert(self.places(bullet).end, (bullet.first, body));
    }

    pub fn forget(&mut self, bullet: &Bullet) {
        self.list.drain(self.places(bullet));
    }

    fn places(&self, bullet: &Bullet) -> Range<usize> {
        let list = &self.list;
        list.partition_point(|it| it.0 < bullet.first)..list.partition_point(|it| it.0 <= bullet.first)
    }
}
