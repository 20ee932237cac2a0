//! How light falls on the floor and on sprites.

use iso_raster::{BakedLight, Camera, Color, Frame, Light, LightMap, Pixel, Shading, Sprite, Vec2};
use proptest::{prelude::*, test_runner::RngSeed};

const GREY: Color = Color::hex(0x404040);
const SOURCE: Vec2 = Vec2::splat(10.0);

fn lit_by(light: Light, wall: impl Fn(Vec2, Vec2) -> Option<f32>, focus: Vec2) -> (LightMap, Camera) {
    let (mut lights, camera) = (LightMap::default(), Camera::centred_on(focus, Pixel::new(201, 120)));
    lights.begin(&camera, Color::BLACK, 0);
    lights.add(&light, wall);
    (lights, camera)
}

#[test]
fn a_torch_lights_its_cone_and_fades_with_distance() {
    for turn in 0..12_u8 {
        let axis = Vec2::from_angle(f32::from(turn) * 0.53);
        let (lights, camera) =
            lit_by(Light::new(SOURCE, 4.0, Color::WHITE).with_cone(axis, 0.5), |_, _| None, SOURCE);
        let [near, far, beyond, behind, beside] = [axis, axis * 3.2, axis * 4.2, -axis, axis + axis.perp()]
            .map(|offset| lights.at(camera.to_screen(SOURCE + offset)));
        assert!(
            near > far && far > Color::BLACK && [beyond, behind, beside] == [Color::BLACK; 3],
            "turn {turn}"
        );
    }
}

#[test]
fn the_floor_takes_the_light_under_it_wherever_the_camera_is() {
    let floor = |focus| {
        let (lights, camera) = lit_by(Light::new(SOURCE, 3.0, Color::WHITE), |_, _| None, focus);
        let mut frame = Frame::new(201, 120);
        frame.clear(GREY);
        frame.illuminate(&lights);
        let pixels = (0..201 * 120).map(|index| Pixel::new(index % 201, index / 201));
        for at in pixels {
            // A band is 16 wide, which on this grey is 8.
            let (banded, exact) =
                (frame.get(at).unwrap().to_rgb()[0], GREY.lit_by(lights.at(at)).to_rgb()[0]);
            assert!(banded.abs_diff(exact) < 8 && banded % 8 == 0, "{at:?}");
        }
        (-40..40).map(|x| frame.get(camera.to_screen(SOURCE) + Pixel::new(x, x / 3))).collect::<Vec<_>>()
    };
    assert_eq!(floor(SOURCE), floor(SOURCE + Vec2::new(3.0 / 16.0, 0.0)), "the dither does not crawl");
}

#[test]
fn exposure_dims_only_the_lights_that_ask_for_it() {
    let (lights, camera) = lit_by(Light::new(SOURCE, 3.0, Color::WHITE).with_exposure(), |_, _| None, SOURCE);
    assert_eq!(lights.at(camera.to_screen(SOURCE)), Color::BLACK);
}

#[test]
fn emissive_pixels_show_in_the_dark_but_not_in_a_silhouette() {
    let sprite = Sprite::from_fn(2, 1, Pixel::default(), |at| Some([GREY, Color::WHITE][at.x as usize]))
        .with_emissive(|color| color == Color::WHITE);
    let drawn = |shading| {
        let mut frame = Frame::new(2, 1);
        frame.clear(Color::hex(1));
        frame.blit_shaded(&sprite, Pixel::default(), shading, &LightMap::default());
        frame.pixels().to_vec()
    };
    assert_eq!(drawn(Shading::Flat(Color::BLACK)), [0, 0xFFFFFF]);
    assert_eq!(drawn(Shading::Upright(GREY)), [0x202020, 0xFFFFFF]);
    assert_eq!(drawn(Shading::Silhouette), [0, 0]);
}

#[test]
fn a_shaded_sprite_equals_lighting_its_pixels_one_by_one() {
    let paint = |at: Pixel| {
        (at.x <= at.y).then_some(Color::hex((at.x as u32 + 1) * 0x13_579B + at.y as u32 * 0x0F_0301))
    };
    let (sprite, light) = (Sprite::from_fn(12, 12, Pixel::default(), paint), Color::hex(0xFF8113));
    for left in -13..12 {
        let (mut shaded, mut plain) = (Frame::new(11, 12), Frame::new(11, 12));
        shaded.blit_shaded(&sprite, Pixel::new(left, 0), Shading::Flat(light), &LightMap::default());
        sprite.pixels().for_each(|(at, color)| plain.put(at + Pixel::new(left, 0), color.lit_by(light)));
        assert_eq!(shaded, plain);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_baked_light_is_the_same_as_a_plain_one(
        eighths in [0_u8..160, 0..160], focus in [0.0_f32..20.0, 0.0..20.0], radius in 0.1_f32..9.0,
        cone in prop::option::of((0.0_f32..7.0, 0.1_f32..1.4)),
    ) {
        let light = Light::new(Vec2::from(eighths.map(f32::from)) / 8.0, radius, Color::hex(0xF0A030));
        let light = cone.map_or(light, |(turn, half)| light.with_cone(Vec2::from_angle(turn), half));
        let wall = |from: Vec2, to: Vec2| (to.x > from.x + to.y % 1.0).then_some(1.7);
        let (plain, camera) = lit_by(light, wall, focus.into());
        let (mut baked, mut map) = (BakedLight::default(), LightMap::default());
        baked.bake(&light, wall);
        map.begin(&camera, Color::BLACK, 0);
        map.add_baked(&baked, light.color);
        let mut pixels = (0..215 * 75).map(|index| Pixel::new(index % 215, index / 215 * 2));
        prop_assert_eq!(pixels.find(|&at| map.at(at) != plain.at(at)), None);
    }
}
