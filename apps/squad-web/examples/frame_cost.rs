//! Prints the milliseconds that a dark frame and its tick take natively, for `test/bench.js` to set beside the browser's.

use std::{hint::black_box, time::Instant};

use squad_web::Page;

const FRAMES: u32 = 600;

fn main() -> Result<(), String> {
    let mut page = Page::new()?;
    page.key_down("KeyD", false);
    let began = Instant::now();
    for _ in 0..FRAMES {
        page.advance(1000.0 / 60.0);
        black_box(page.draw());
    }
    println!("{}", began.elapsed().as_secs_f64() * 1000.0 / f64::from(FRAMES));
    Ok(())
}
