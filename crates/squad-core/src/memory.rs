//! Reusing memory, so that neither a tick nor a rollback allocates.

use alloc::vec::Vec;

/// Lets a list grow to `total` items without allocating.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, total: usize) {
    list.reserve(total.saturating_sub(list.len()));
}

/// Implements `Clone` with a `clone_from` that reuses each field's memory, which the derived one does not.
macro_rules! clone_in_place {
    ($type:ident { $($field:ident),* }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_in_place;
