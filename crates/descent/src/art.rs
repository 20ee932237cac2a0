//! The game's own sprites, drawn in text. Each faces right.

use squad_view::{Color, Figure, Pixel, Skin, Sprite};
use tile_map::Autotile;

use crate::Monster;

const PAINTS: [(char, Color); 12] = [
    ('#', Color::hex(0x0A0C14)),
    ('r', Color::hex(0xB0795E)),
    ('p', Color::hex(0xF0A0A0)),
    ('b', Color::hex(0xB23A3E)),
    ('B', Color::hex(0x74242E)),
    ('w', Color::hex(0xEDE6D2)),
    ('g', Color::hex(0x7FB43A)),
    ('G', Color::hex(0x47702A)),
    ('s', Color::hex(0x8E9AB0)),
    ('e', EYE),
    ('a', ACID),
    ('c', GLOW),
];
const EYE: Color = Color::hex(0xFFC857);
const ACID: Color = Color::hex(0xD8FF50);
const GLOW: Color = Color::hex(0x5FE3D6);

const RAT: [&str; 6] = [
    "         ##    ",
    "p   #####pr#   ",
    "p  #rrrrrrrr#  ",
    " p#rrrrrrrrer# ",
    "  #rrrrrrrrrrrp",
    "   ##########  ",
];
const RAT_LEGS: [&[&str]; 2] = [&["    p    p     "], &["   p p  p  p   "]];
const BRUTE: [&str; 18] = [
    "       w        w     ",
    "       ww      ww     ",
    "    ####ww####ww#     ",
    "  ##bbbb#bbbbbb###    ",
    " #bbbbbb#bebbbeb#b##  ",
    "#bbbbbbb#bbbbbbb#bbb# ",
    "#bbbBbbbb#wBwBw#bbbbb#",
    "#bbbBbbbbb#####bbBbbb#",
    "#bbb#bbbbbbbbbbbb#bbb#",
    "#bbb#BbbbbbbbbbbB#bbb#",
    "#bbb#BbbBBbbBBbbB#bbb#",
    "#BbB##BbbbbbbbbB##BbB#",
    "#bbbb#BBbbbbbbBB#bbbb#",
    "#bbbb##BBBBBBBB##bbbb#",
    "#wbwb# #BBBBBB# #bwbw#",
    " ####  #BB##BB#  #### ",
    "      #BBB##BBB#      ",
    "      #BBB##BBB#      ",
];
const BRUTE_LEGS: [&[&str]; 2] = [
    &["      #BBB##BBB#      ", "      ##########      "],
    &["     #BBB#  ####      ", "     #####            "],
];
const SPITTER: [&str; 14] = [
    "        ####  ",
    "       #gegg##",
    "       #ggggaa",
    "       #gg####",
    "        #g#   ",
    "        #g#   ",
    "   #### #g#   ",
    "  #aaag##g#   ",
    " #aagaaggg#   ",
    "#gaaaagggG#   ",
    "#ggaagggGG#   ",
    " #GgggggG#    ",
    "  #GGGGG#     ",
    "  G#G#G#G     ",
];
const SPITTER_LEGS: [&[&str]; 2] =
    [&[" G  G G  G    ", " G  G G  G    "], &["G  G   G  G   ", "G   G G   G   "]];
const FIRST_AID: [&str; 8] =
    [" ####### ", "#wwwwwww#", "#wwwcwww#", "#wwcccww#", "#wwwcwww#", "#wwwwwww#", "#sssssss#", " ####### "];
const UPGRADE: [&str; 8] =
    ["    e    ", "   eee   ", "  eeeee  ", " eee eee ", "ee  e  ee", "   eee   ", "  ee ee  ", " ee   ee "];
const GUN: [&str; 5] =
    ["   ccc        ", "wwwwwwwwwwwwww", "wwssssssss    ", "ww  ss s      ", "    ss        "];
const RECRUIT: [&str; 10] = [
    "  ccc  ", "  ccc  ", "   c   ", " ccccc ", "c ccc c", "c ccc c", "  ccc  ", "  c c  ", "  c c  ",
    " cc cc ",
];

/// It stands on the middle of its bottom edge. Eyes, acid and lamps show in the dark.
fn sprite(rows: &[&str]) -> Sprite {
    let feet = Pixel::new(rows[0].len() as i32 / 2, rows.len() as i32 - 1);
    Sprite::from_text(rows, feet, &PAINTS).with_emissive(|color| [EYE, ACID, GLOW].contains(&color))
}

fn figure(body: &[&str], legs: [&[&str]; 2]) -> Figure {
    let poses = legs.map(|legs| sprite(&[body, legs].concat()));
    Figure::new(poses[0].clone()).with_walk(poses)
}

/// The platform of the lift, with a striped edge on each side that no more of it joins.
fn platform(mask: u8) -> Sprite {
    squad_view::floor_tile(|point| {
        let edges = [point.y, 1.0 - point.x, 1.0 - point.y, point.x];
        let is_edge = (0..4).any(|side| mask >> side & 1 == 0 && edges[side] < 0.2);
        let is_stripe = (((point.x + point.y) * 4.0) as u32).is_multiple_of(2);
        Color::hex([[0x2F6470, 0x2B5A66], [0x20242C, 0xE0B030]][usize::from(is_edge)][usize::from(is_stripe)])
    })
}

pub fn skin() -> Skin {
    Skin::default()
        .with_body(Monster::Rat.name(), figure(&RAT, RAT_LEGS))
        .with_body(Monster::Brute.name(), figure(&BRUTE, BRUTE_LEGS))
        .with_body(Monster::Spitter.name(), figure(&SPITTER, SPITTER_LEGS))
        .with_tileset("lift", Autotile::Bit16.layout().iter().map(|&mask| platform(mask)))
        .with_prop("first aid", sprite(&FIRST_AID))
        .with_prop("upgrade", sprite(&UPGRADE))
        .with_prop("gun", sprite(&GUN))
        .with_prop("recruit", sprite(&RECRUIT))
}
