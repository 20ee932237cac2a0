//! What ends up in a frame.

use iso_raster::{Atlas, Blend, Camera, Color, DrawList, Frame, Pixel, Sprite, Vec2};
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
