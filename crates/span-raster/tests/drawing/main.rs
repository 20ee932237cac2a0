//! What ends up in a picture.

mod equations;
mod properties;
mod random;
