//! What all the file formats share.

pub(crate) mod disk;
pub(crate) mod json;
pub(crate) mod seal;
