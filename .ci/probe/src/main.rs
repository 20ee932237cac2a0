//! Plays the pinned fight. The answer is the exit status, since WebAssembly has nowhere to print.

use std::process::ExitCode;

use probe::fight::{PINNED, fight};

fn main() -> ExitCode {
    ExitCode::from(u8::from(fight().map(|sim| sim.hash().to_bits()) != Some(PINNED)))
}
