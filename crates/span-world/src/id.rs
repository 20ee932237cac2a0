//! Handles. One from another world names something else or nothing, and never causes a panic.

macro_rules! fixed_ids {
    ($($(#[$doc:meta])* $id:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(crate) u32);

        impl $id {
            /// Its place among those of its kind, in the order of the plan.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

fixed_ids! {
    /// Names a rectangle of the ground plan.
    CellId;
    /// Names a [`Span`](crate::Span).
    SpanId;
    /// Names a [`Material`](crate::Material).
    MaterialId;
    /// Names a door.
    DoorId;
    /// Names a lift.
    LiftId;
}

/// An index into a pool, and the generation of that entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub slot: u32,
    pub generation: u64,
}

/// Names a [`Light`](crate::Light), until it is removed or expires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LightId(pub(crate) Key);

impl LightId {
    /// Its index in the pool, which is below [`World::MAX_LIGHTS`](crate::World::MAX_LIGHTS).
    #[inline]
    pub const fn slot(self) -> usize {
        self.0.slot as usize
    }
}

/// Names a [`Sprite`](crate::Sprite), until it is removed or expires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpriteId(pub(crate) Key);
