//! SDL2 drawing a view's sprites, with a colour key and run-length encoding.
//!
//! It is handed each frame's blits already chosen and sorted, which is work that the view's own time includes.
//! It is timed both drawing the floor tile by tile, and copying a floor that it has kept, as the view does.

use std::collections::HashMap;

use criterion::Criterion;
use iso_raster::{Blend, Color, Floor, Pixel};
use sdl2::{pixels::PixelFormatEnum, rect::Rect, render::BlendMode, surface::Surface};
use squad_core::Sim;
use squad_view::{HEIGHT, View, WIDTH};

/// SDL's name for `0x00RRGGBB`.
const FORMAT: PixelFormatEnum = PixelFormatEnum::RGB888;
const KEY: Color = Color::hex(0xFF00FF);

fn color(color: Color) -> sdl2::pixels::Color {
    let [red, green, blue] = color.to_rgb();
    sdl2::pixels::Color::RGB(red, green, blue)
}

/// A surface with these pixels, and the offset of its top left.
fn surface(pixels: &[(Pixel, Color)], blend: Blend) -> (Surface<'static>, Pixel) {
    let range = |axis: fn(&(Pixel, Color)) -> i32| {
        (pixels.iter().map(axis).min().unwrap(), pixels.iter().map(axis).max().unwrap())
    };
    let ((left, right), (top, bottom)) = (range(|pixel| pixel.0.x), range(|pixel| pixel.0.y));
    let mut surface = Surface::new(right.abs_diff(left) + 1, bottom.abs_diff(top) + 1, FORMAT).unwrap();
    surface.fill_rect(None, color(KEY)).unwrap();
    for &(at, own) in pixels {
        surface.fill_rect(Rect::new(at.x - left, at.y - top, 1, 1), color(own)).unwrap();
    }
    surface.set_color_key(true, color(KEY)).unwrap();
    surface.enable_RLE();
    if let Blend::Translucent(amount) = blend {
        surface.set_blend_mode(BlendMode::Blend).unwrap();
        surface.set_alpha_mod(amount + (amount >> 7));
    }
    (surface, Pixel::new(left, top))
}

pub fn bench(criterion: &mut Criterion, ticks: &[Sim], mut view: View) {
    let (mut surfaces, mut known) = (Vec::new(), HashMap::new());
    let (mut film, mut floors) = (Vec::new(), Vec::new());
    for sim in ticks {
        view.observe(sim);
        let (background, tape) = view.tape(sim, 0.5);
        let is_floor =
            |sprite: &iso_raster::Sprite| sprite.pixels().filter(|&(at, _)| Floor::covers(at)).count() == 256;
        floors.push(tape.iter().take_while(|(sprite, ..)| is_floor(sprite)).count());
        let mut blits = Vec::new();
        for (sprite, at, blend) in tape {
            let pixels: Vec<_> = sprite.pixels().collect();
            if !pixels.is_empty() {
                let index = *known.entry((pixels, format!("{blend:?}"))).or_insert_with_key(|(pixels, _)| {
                    surfaces.push(surface(pixels, blend));
                    surfaces.len() - 1
                });
                let corner = at + surfaces[index].1;
                blits.push((index, Rect::new(corner.x, corner.y, 1, 1)));
            }
        }
        film.push((color(background), blits, view.draw(sim, 0.5).pixels().to_vec()));
    }

    let mut screen = Surface::new(WIDTH.into(), HEIGHT.into(), FORMAT).unwrap();
    let draw = |screen: &mut Surface<'_>, background, blits: &[(usize, Rect)]| {
        screen.fill_rect(None, background).unwrap();
        blits.iter().for_each(|&(index, at)| _ = surfaces[index].0.blit(None, screen, at).unwrap());
    };
    for (background, blits, ours) in &film {
        draw(&mut screen, *background, blits);
        let theirs = screen
            .without_lock()
            .unwrap()
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| u32::from_ne_bytes(bytes) & 0xFF_FFFF);
        assert!(theirs.eq(ours.iter().copied()), "SDL2 drew other pixels");
    }
    println!("frame/SDL2: {} blits in the first frame, of which {} are floor", film[0].1.len(), floors[0]);
    let mut frames = film.iter().cycle();
    criterion.bench_function("frame/SDL2/floor redrawn", |bencher| {
        bencher.iter(|| frames.next().map(|(background, blits, _)| draw(&mut screen, *background, blits)));
    });

    // It is spared keeping the floor up to date.
    let mut floor = Surface::new(WIDTH.into(), HEIGHT.into(), FORMAT).unwrap();
    draw(&mut floor, film[0].0, &film[0].1[..floors[0]]);
    let mut frames = film.iter().zip(&floors).map(|((_, blits, _), &floor)| &blits[floor..]).cycle();
    criterion.bench_function("frame/SDL2/floor kept", |bencher| {
        bencher.iter(|| {
            floor.blit(None, &mut screen, None).unwrap();
            for &(index, at) in frames.next().unwrap() {
                surfaces[index].0.blit(None, &mut screen, at).unwrap();
            }
        });
    });
}
