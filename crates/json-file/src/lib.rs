#![doc = include_str!("../README.md")]

mod disk;
mod error;
mod json;
mod seal;

pub use disk::{WholeFile, read_text, write_whole};
pub use error::{Error, Fault, Printable};
pub use json::{Header, from_value, parse};
pub use seal::Sealed;
