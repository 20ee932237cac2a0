//! What ends up in a frame.

use iso_raster::{Atlas, Blend, Camera, Color, DrawList, Floor, Frame, Light, LightMap, Pixel, Sprite, Vec2};
use proptest::{prelude::*, test_runner::RngSeed};

const RED: Color = Color::hex(0xFF0000);
const BLUE: Color = Color::hex(0x0000FF);
const GREY: Color = Color::hex(0x808080);

/// Draws blocks, each a colour at a place in the world: a grey one is a wall, and the rest are agents.
fn scene(blocks: &[(Color, Vec2)]) -> (Frame, Camera) {
    let (mut atlas, mut list, mut frame) = (Atlas::default(), DrawList::default(), Frame::new(64, 64));
    let sprites =
        [(GREY, 32, 32, 24), (RED, 10, 14, 14), (BLUE, 10, 14, 14)].map(|(color, width, height, foot)| {
            (
                color,
                atlas.add(Sprite::from_fn(width, height, Pixel::new(i32::from(width) / 2, foot), |_| {
                    Some(color)
                })),
            )
        });
    let camera = Camera::centred_on(Vec2::splat(5.5), frame.size());
    for &(color, at) in blocks {
        let (_, sprite) = sprites.iter().find(|(own, _)| *own == color).unwrap();
        list.push(*sprite, camera.to_screen(at), at.x + at.y, Blend::Opaque);
    }
    list.draw(&atlas, &mut frame);
    (frame, camera)
}

#[test]
fn an_agent_is_hidden_behind_a_wall_and_seen_in_front_of_it() {
    let (behind, in_front) = (Vec2::new(4.7, 5.5), Vec2::new(6.3, 5.5));
    let (frame, camera) = scene(&[(BLUE, in_front), (GREY, Vec2::splat(5.5)), (RED, behind)]);
    let chest = |at| frame.get(camera.to_screen(at) + Pixel::new(0, -7));
    assert_eq!((chest(behind), chest(in_front)), (Some(GREY), Some(BLUE)));
}

#[test]
fn at_equal_depth_the_order_of_pushing_changes_no_pixel() {
    for blue in [Vec2::new(5.625, 5.375), Vec2::splat(5.5)] {
        let (a, b) = ((RED, Vec2::splat(5.5)), (BLUE, blue));
        assert_eq!(scene(&[a, b]).0, scene(&[b, a]).0);
    }
}

#[test]
fn the_projection_is_two_to_one_and_can_be_undone() {
    assert_eq!(Camera::project(Vec2::new(3.0, 1.0)), Vec2::new(32.0, 32.0));
    assert_eq!(Camera::unproject(Vec2::new(32.0, 32.0)), Vec2::new(3.0, 1.0));
}

#[test]
fn blends_cover_and_add_without_spilling_between_channels() {
    let (under, over) = (Color::hex(0x10F080), Color::hex(0x302080));
    assert_eq!(Blend::Additive.apply(under, over), Color::hex(0x40FFFF));
    assert_eq!([0, 255].map(|amount| Blend::Translucent(amount).apply(under, over)), [under, over]);
}

#[test]
fn enlarging_repeats_each_pixel_exactly() {
    let (mut small, mut large) = (Frame::new(2, 1), Frame::new(0, 0));
    small.put(Pixel::new(1, 0), BLUE);
    large.enlarge_from(&small, 2);
    assert_eq!(large.pixels(), [0, 0, 255, 255, 0, 0, 255, 255]);
}

fn any_pixel() -> impl Strategy<Value = Pixel> {
    let coordinate =
        || prop_oneof![8 => -12..24, 1 => any::<i32>(), 1 => Just(i32::MIN), 1 => Just(i32::MAX)];
    (coordinate(), coordinate()).prop_map(|(x, y)| Pixel::new(x, y))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_blit_anywhere_equals_setting_its_pixels_one_by_one(at in any_pixel(), holes in any::<u64>()) {
        let origin = Pixel::new(3, 5);
        let paint = |p: Pixel| (holes >> (p.y * 8 + p.x) & 1 == 1).then_some(Color::hex((1 + p.y * 8 + p.x) as u32));
        let sprite = Sprite::from_fn(8, 8, origin, paint);
        let (mut blitted, mut plain) = (Frame::new(13, 11), Frame::new(13, 11));
        blitted.blit(&sprite, at, Blend::Opaque);
        for p in (0..64).map(|index| Pixel::new(index % 8, index / 8)) {
            prop_assert_eq!(sprite.covers(p - origin), paint(p).is_some());
            paint(p).into_iter().for_each(|color| plain.put(at + (p - origin), color));
        }
        prop_assert_eq!(blitted, plain);
    }

    #[test]
    fn a_line_anywhere_has_its_ends_and_no_direction(from in any_pixel(), to in any_pixel()) {
        let (mut there, mut back) = (Frame::new(13, 11), Frame::new(13, 11));
        there.line(from, to, RED);
        back.line(to, from, RED);
        prop_assert!([from, to].iter().all(|&end| there.get(end).is_none_or(|color| color == RED)));
        prop_assert_eq!(there, back);
    }

    #[test]
    fn every_tile_under_the_screen_is_listed(x in -50.0_f32..50.0, y in -50.0_f32..50.0) {
        let camera = Camera::centred_on(Vec2::new(x, y), Pixel::new(40, 30));
        let listed: Vec<[i32; 2]> = camera.visible_tiles(0).map(|(tile, _)| tile).collect();
        for pixel in (0..40 * 30).map(|index| Pixel::new(index % 40, index / 40)) {
            let under = camera.to_world(pixel.as_vec2() + 0.5).floor();
            prop_assert!(listed.contains(&[under.x as i32, under.y as i32]));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_kept_floor_is_the_same_as_one_drawn_afresh_lit_or_not(
        width in prop_oneof![9 => 0_u16..100, 1 => 510_u16..530], height in 0_u16..70,
        moves in prop::collection::vec(([-3.0_f32..3.0, -3.0..3.0], 0..3_i32), 1..12),
    ) {
        let mut atlas = Atlas::default();
        let tiles = [RED, BLUE].map(|color| {
            let paint = |at: Pixel| Floor::covers(at - Pixel::new(16, 0)).then(|| color.mix(GREY, (at.x + at.y * 9) as u8));
            atlas.add(Sprite::from_fn(32, 16, Pixel::new(16, 0), paint))
        });
        let (mut floor, mut focus, mut lights) = (Floor::new(GREY), Vec2::ZERO, LightMap::default());
        let [mut kept, mut fresh] = [(); 2].map(|()| Frame::new(width, height));
        for (step, change) in moves {
            focus += Vec2::from(step);
            let camera = Camera::centred_on(focus, kept.size());
            let tile = |([x, y], at): ([i32; 2], Pixel)| (at, tiles.get((x * x + y * change).rem_euclid(3) as usize).copied());
            floor.draw(&atlas, &camera, camera.visible_tiles(0).map(tile), &mut kept);
            fresh.clear(GREY);
            for (at, sprite) in camera.visible_tiles(0).map(tile) {
                sprite.into_iter().for_each(|sprite| fresh.blit(&atlas[sprite], at, Blend::Opaque));
            }
            prop_assert!(kept == fresh);

            lights.begin(&camera, Color::hex(0x30_0000 * change as u32), 0);
            lights.add(&Light::new(focus, 2.0, Color::WHITE), |_, _| None);
            floor.draw_lit(&atlas, &camera, camera.visible_tiles(0).map(tile), &lights, &mut kept);
            fresh.illuminate(&lights);
            prop_assert!(kept == fresh);
        }
    }

    #[test]
    fn a_sprite_is_drawn_as_its_pixels_would_be_one_by_one(
        size in [1_u16..40, 1..4], at in [-45..60, -5..10], gap in 2..50,
        blend in prop::sample::select(&[Blend::Opaque, Blend::Translucent(70), Blend::Additive]),
    ) {
        let paint = |at: Pixel| ((at.x + at.y + 1) % gap != 0).then(|| RED.mix(BLUE, at.x as u8 * 6));
        let (sprite, at) = (Sprite::from_fn(size[0], size[1], Pixel::new(1, 1), paint), Pixel::new(at[0], at[1]));
        let [mut whole, mut single] = [(); 2].map(|()| Frame::new(50, 8));
        [&mut whole, &mut single].into_iter().for_each(|frame| frame.clear(GREY));
        whole.blit(&sprite, at, blend);
        sprite.pixels().for_each(|(offset, color)| single.put(at + offset, blend.apply(GREY, color)));
        prop_assert!(whole == single);
    }

    #[test]
    fn the_nearest_pixel_is_the_floor_of_a_half_more(x in prop_oneof![any::<f32>(), (-9..9).prop_map(|x| x as f32 / 2.0), -5e6_f32..5e6]) {
        prop_assert_eq!(Pixel::nearest(Vec2::splat(x)).x, ((x + 0.5).floor() as i32).clamp(-1 << 22, 1 << 22));
    }
}
