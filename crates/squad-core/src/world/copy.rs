//! Copying a simulation into the memory of another, as a game with rollback does many times a frame.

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
