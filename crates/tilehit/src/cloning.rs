//! Cloning for rollback.

/// Implements `Clone` with a `clone_from` that reuses the memory of each field. A derived one
/// would allocate anew.
#[doc(hidden)]
#[macro_export]
macro_rules! __clone_by_field {
    ($type:ident { $($field:ident),* $(,)? }) => {
        impl Clone for $type {
            fn clone(&self) -> $type {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}
