use std::time::Duration;

use glam::vec2;
use tile_map::{Cell, DrawList, Drawn, GridError, Layer, LayerId, Rect, Selection, TileMap, Vec2};

use crate::layer;

/// One layer with tiles 32 units across, and its top-left corner at (100, 200).
fn map(rows: &[&str]) -> (TileMap, LayerId) {
    let mut map = TileMap::default();
    let id = map.add_layer(layer(rows)).unwrap();
    map.place(vec2(100.0, 200.0), 32.0).unwrap();
    (map, id)
}

#[test]
fn world_and_tile_coordinates_agree_under_origin_scale_and_tile_size() {
    let (mut map, _) = map(&["....", "...."]);
    let mut large = layer(&["...", "..."]);
    large.tile_size = 2.0;
    map.add_layer(large.clone()).unwrap();
    assert_eq!(map.bounds(), Rect { min: vec2(100.0, 200.0), max: vec2(292.0, 328.0) });
    assert_eq!(map.cell_at(&large, vec2(170.0, 199.0)), Cell::new(1, -1));
    assert_eq!(map.tile_bounds(&large, Cell::new(1, 0)).centre(), vec2(196.0, 232.0));
    map.centre_on(Vec2::ZERO).unwrap();
    assert_eq!(map.bounds().min, vec2(-96.0, -64.0));
    assert_eq!(map.place(Vec2::ZERO, -1.0), Err(GridError::Scale));
}

#[test]
fn an_edit_reaches_rays_circles_and_paths_at_once() {
    let (mut map, id) = map(&[".#.", ".#.", ".#."]);
    let (west, east) = (vec2(0.5, 1.5), vec2(2.5, 1.5));
    let open = |map: &TileMap| {
        let grid = map.grid();
        [
            grid.sees(west, east),
            grid.fits_along(west, east, 0.3),
            grid.find_path(Cell::at(west), Cell::at(east)).is_some(),
        ]
    };
    assert_eq!((open(&map), map.take_wall_changes().count()), ([false; 3], 3));
    map.set(id, Cell::new(1, 1), 0).unwrap();
    assert_eq!(open(&map), [true; 3]);
    assert_eq!(map.take_wall_changes().collect::<Vec<_>>(), [(Cell::new(1, 1), false)]);
    map.change_layer(id, |layer| layer.solid = Selection::None).unwrap();
    assert_eq!((map.grid().wall_count(), map.take_wall_changes().count()), (0, 2));
}

#[test]
fn a_cell_is_a_wall_while_any_solid_tile_of_any_size_overlaps_it() {
    let (mut map, plain) = map(&["#...", "...."]);
    let mut add = |rows: &[&str], tile_size| {
        let mut layer = layer(rows);
        layer.tile_size = tile_size;
        map.add_layer(layer).unwrap()
    };
    let (large, _) = (add(&["#."], 2.0), add(&[".......#"], 0.5));
    assert_eq!(map.grid().wall_count(), 5);
    map.set(large, Cell::new(0, 0), 0).unwrap();
    assert_eq!(map.grid().wall_count(), 2);
    assert_eq!(map.change_layer(plain, |layer| layer.tile_size = 0.0), Err(GridError::Scale));
    assert_eq!(map.layer(plain).unwrap().tile_size, 1.0);
    map.clear();
    assert_eq!(map.grid().wall_count(), 0);
}

#[test]
fn a_body_fits_on_a_seam_and_outside_the_map_and_is_sampled_out_of_a_wall() {
    let (map, _) = map(&["#.#", "###"]);
    let gap = vec2(148.0, 216.0);
    assert!(map.fits_at(gap, vec2(32.0, 32.0)) && !map.fits_at(gap, vec2(28.0, 40.0)));
    assert!(map.fits_at(Vec2::ZERO, vec2(28.0, 40.0)) && !map.fits_at(vec2(116.0, 216.0), Vec2::ZERO));
    let sample = |max_distance| map.sample(vec2(124.0, 216.0), Vec2::splat(16.0), max_distance, 8.0);
    assert_eq!((sample(64.0), sample(15.0)), (Some(vec2(140.0, 216.0)), None));
}

#[test]
fn only_what_is_in_view_is_listed_however_large_the_map() {
    let (mut map, mut ground) = (TileMap::default(), Layer::new(2000, 2000).unwrap());
    ground.fill(10);
    map.add_layer(ground).unwrap();
    let view = Rect { min: vec2(-3.0, 10.5), max: vec2(4.0, 12.5) };
    let tiles: Vec<_> = map.visible_tiles(view, Duration::ZERO).collect();
    assert_eq!((tiles.len(), tiles[0].cell, tiles[0].sheet_cell(8)), (4 * 3, Cell::new(0, 10), [1, 1]));
    assert_eq!(map.visible_tiles(Rect::around(Vec2::splat(-9.0), Vec2::ONE), Duration::ZERO).count(), 0);
}

#[test]
fn flat_layers_go_by_depth_and_y_sorted_tiles_go_among_entities() {
    let mut map = TileMap::default();
    for (rows, depth, y_sort) in
        [(["4", "5", "6"], 0, true), ([".", ".", "3"], 9, false), ([".", "2", "."], -1, false)]
    {
        let mut layer = layer(&rows);
        (layer.depth, layer.y_sort) = (depth, y_sort);
        map.add_layer(layer).unwrap();
    }
    let order = map.draw_order(map.bounds(), Duration::ZERO, [(1.5, 20), (0.2, 10)]);
    let names = order.into_iter().map(|drawn| match drawn {
        Drawn::Tile(tile) => tile.id.0,
        Drawn::Entity(name) => name,
    });
    assert_eq!(names.collect::<Vec<_>>(), [2, 3, 10, 4, 5, 20, 6]);
}

#[test]
fn the_walls_of_a_new_layer_are_changes_even_where_it_makes_the_map_larger() {
    let (mut map, _) = map(&["#.", ".."]);
    assert_eq!(Vec::from_iter(map.take_wall_changes()), [(Cell::new(0, 0), true)]);
    map.add_layer(layer(&["##.", "..#"])).unwrap();
    assert_eq!(Vec::from_iter(map.take_wall_changes()), [(Cell::new(1, 0), true), (Cell::new(2, 1), true)]);
}

#[test]
fn a_selection_can_capture_what_the_game_knows() {
    let (mut map, id) = map(&["222"]);
    let locked = std::collections::BTreeSet::from([Cell::new(1, 0)]);
    map.change_layer(id, |layer| layer.solid = Selection::from_fn(move |cell, _| locked.contains(&cell)))
        .unwrap();
    assert_eq!(Vec::from_iter(map.clone().take_wall_changes()), [(Cell::new(1, 0), true)]);
}

#[test]
fn a_draw_list_that_has_held_a_frame_allocates_nothing_for_the_next() {
    let (mut map, id) = map(&["1234567890"; 30]);
    map.change_layer(id, |layer| layer.y_sort = true).unwrap();
    let entities = || (0..50_u16).map(|index| (1000.0 - 16.0 * f32::from(index), index));
    let (wanted, mut list) = (map.draw_order(map.bounds(), Duration::ZERO, entities()), DrawList::default());
    let mut frame =
        || assert!(list.order(&map, map.bounds(), Duration::ZERO, entities()).eq(wanted.iter().copied()));
    assert!(allocation_counter::measure(&mut frame).count_total > 0, "the counter counts");
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
#[cfg(feature = "serde")]
fn named_terrains_are_saved_and_loaded_and_a_layer_follows_a_change_to_one() {
    use tile_map::{Autotile, Terrain, TerrainSets, TileId};

    let (mut first, _) = map(&["."]);
    let mut grass = Terrain::new(Autotile::Bit16, Selection::ids([2]));
    grass.transitions.insert(2, TileId(40));
    first.set_terrains([("grass", grass.clone())]);
    let saved = serde_json::to_string(first.terrains()).unwrap();

    let (mut second, id) = map(&["223"]);
    assert_eq!(second.use_terrains(id, &["grass"]), Err(GridError::NoSuchTerrain));
    second.set_terrains(serde_json::from_str::<TerrainSets>(&saved).unwrap());
    second.use_terrains(id, &["grass"]).unwrap();
    let shown = |map: &TileMap| Vec::from_iter(map.layer(id).unwrap().list().map(|(_, tile)| tile.0));
    assert_eq!(shown(&second), [40, 1 + 8, 3]);
    grass.base = TileId(100);
    second.set_terrains([("grass", grass)]);
    assert_eq!(shown(&second), [40, 108, 3]);
}
