//! What ends up in a picture.

mod budgets;
mod equations;
mod properties;
mod random;
