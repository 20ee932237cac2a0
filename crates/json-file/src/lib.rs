#![doc = include_str!("../README.md")]

mod error;
mod json;
mod numbers;
mod outputs;
mod printable;
mod read;
mod seal;
mod write;

pub use error::{Error, Fault};
pub use json::{Header, from_value, parse};
pub use outputs::{check_outputs, would_replace};
pub use printable::{Printable, PrintableJson, PrintableLines};
pub use read::{Disk, Files, decode, read_text};
pub use seal::Sealed;
pub use write::{WholeFile, write_new, write_whole};
