//! Uses the `no_std` libraries as a crate with no `std` does.

#![no_std]

#[path = "../../../crates/squad-core/tests/pinned/fight.rs"]
pub mod fight;

#[cfg(feature = "bare")]
pub use {iso_raster, routine, span_raster};

#[cfg(feature = "bare")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
