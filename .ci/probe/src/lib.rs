//! Uses the `no_std` libraries as a crate with no `std` does.

#![no_std]

#[path = "../../../crates/squad-core/tests/pinned/fight.rs"]
pub mod fight;

pub use iso_raster;
pub use routine;
pub use span_raster;

#[cfg(feature = "bare")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
