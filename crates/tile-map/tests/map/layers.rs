use std::time::Duration;

use tile_map::{Animation, Autotile, Cell, GridError, Layer, Selection, Terrain, TileId};

use crate::layer;

fn shown(layer: &Layer) -> Vec<u32> {
    layer.list().map(|(_, id)| id.0).collect()
}

#[test]
fn text_flat_lists_and_rows_give_the_same_layer() {
    let expected = [1, 7, 0, 0, 1, 0].map(TileId);
    assert_eq!(layer(&["#7?", ".#"]).data(), expected);
    assert_eq!(Layer::from_flat(3, &[1, 7, -4, 0, 1, 0]).unwrap().data(), expected);
    assert_eq!(Layer::from_rows(&[vec![1, 7, 0], vec![0, 1]]).unwrap().data(), expected);
    assert_eq!(Layer::from_flat(4, &[1; 6]).err(), Some(GridError::Data));
    assert!(matches!(Layer::from_flat(0, &[1]), Err(GridError::Size { .. })));
}

#[test]
fn cells_are_set_filled_cleared_and_listed() {
    let mut layer = Layer::new(3, 2).unwrap();
    layer.set(Cell::new(2, 1), 5).unwrap();
    assert_eq!(layer.list().collect::<Vec<_>>(), [(Cell::new(2, 1), TileId(5))]);
    assert_eq!(layer.set(Cell::new(3, 0), 5), Err(GridError::Outside(Cell::new(3, 0))));
    assert_eq!((layer.get(Cell::new(-1, 0)), layer.index(Cell::new(2, 1))), (TileId::EMPTY, Some(5)));
    layer.fill(2);
    assert_eq!(shown(&layer), [2; 6]);
    layer.clear();
    assert!(shown(&layer).is_empty());
}

#[test]
fn blob47_has_47_forms_in_order_of_their_masks() {
    let (blob, layout) = (Autotile::Blob47, Autotile::Blob47.layout());
    assert_eq!(
        (layout.len(), &layout[..8], &layout[45..]),
        (47, &[0, 1, 4, 5, 7, 16, 17, 20][..], &[253, 255][..])
    );
    let keys: Vec<u8> = layout.iter().map(|&mask| blob.key(mask)).collect();
    assert_eq!((&keys[..8], &keys[45..]), (&[0, 1, 2, 3, 19, 4, 5, 6][..], &[239, 255][..]));
    assert_eq!(blob.form(0b1010_1010), 0, "corners alone count for nothing");
    assert!((0..=255).all(|mask| blob.key(layout[usize::from(blob.form(mask))]) == blob.key(mask)));
}

#[test]
fn autotile_follows_an_edit_and_never_changes_what_was_set() {
    let mut layer = layer(&["###", ".#."]);
    layer.autotile = Some(Terrain::default());
    assert_eq!(shown(&layer), [1 + 2, 1 + 14, 1 + 8, 1 + 1]);
    layer.set(Cell::new(1, 1), 0).unwrap();
    assert_eq!(shown(&layer), [1 + 2, 1 + 10, 1 + 8]);
    assert!(layer.is_solid(Cell::new(1, 0)) && layer.source(Cell::new(1, 0)) == TileId(1));
}

#[test]
fn the_border_stands_for_every_neighbour_outside() {
    for (border, tile) in [(false, 1), (true, 47)] {
        let (mut layer, mut terrain) = (layer(&["#"]), Terrain::new(Autotile::Blob47, Selection::All));
        terrain.border = border;
        layer.autotile = Some(terrain);
        assert_eq!(shown(&layer), [tile]);
    }
}

#[test]
fn a_terrain_paints_only_its_members_and_autotile_paints_all() {
    let mut terrain = Terrain::new(Autotile::Blob47, Selection::ids([1]));
    (terrain.base, terrain.transitions) = (TileId(100), [(2, TileId(33))].into());
    let (mut with_terrain, mut with_autotile) = (layer(&["##9"]), layer(&["##9"]));
    with_terrain.terrains.push(terrain.clone());
    with_autotile.autotile = Some(terrain);
    let west_only = 100 + u32::from(Autotile::Blob47.form(64));
    assert_eq!(
        (shown(&with_terrain), shown(&with_autotile)),
        (vec![33, west_only, 9], vec![33, west_only, west_only])
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_terrain_saves_and_loads_unless_it_holds_a_function() {
    let text =
        r#"{"mode":"blob47","members":{"ids":[1]},"base":5,"transitions":{"0":33,"255":40},"border":true}"#;
    let mut terrain: Terrain = serde_json::from_str(text).unwrap();
    assert_eq!([0, 1, 255].map(|mask| terrain.tile(mask).0), [33, 6, 40]);
    assert_eq!(serde_json::to_string(&terrain).unwrap(), text);
    terrain.members = Selection::Predicate(|_, _| true);
    assert!(serde_json::to_string(&terrain).is_err());
}

#[test]
fn an_animation_runs_on_the_time_that_it_is_given() {
    let (mut layer, mut animation) = (layer(&["2222222#"]), Animation::at_fps(3, 5));
    (animation.tiles, animation.offset) = (Selection::ids([2]), Duration::from_millis(50));
    layer.animation = Some(animation.clone());
    let frames = |layer: &Layer, x| {
        [0, 149, 150, 350, 550].map(|ms| layer.frame(Cell::new(x, 0), Duration::from_millis(ms)))
    };
    assert_eq!(
        (frames(&layer, 0), frames(&layer, 1), frames(&layer, 7)),
        ([0, 0, 1, 2, 0], [0, 0, 1, 2, 0], [0; 5])
    );
    animation.staggered = true;
    layer.animation = Some(animation);
    assert!((1..7).any(|x| frames(&layer, x) != frames(&layer, 0)));
}

#[test]
fn solid_tiles_join_into_runs_by_each_kind_of_solidity() {
    let mut layer = layer(&["##2#", "#..."]);
    let mut runs = |solid| {
        layer.solid = solid;
        layer.solid_runs().map(|run| (run.first.x, run.first.y, run.length)).collect::<Vec<_>>()
    };
    assert_eq!(runs(Selection::ids([1])), [(0, 0, 2), (3, 0, 1), (0, 1, 1)]);
    assert_eq!(runs(Selection::All), [(0, 0, 4), (0, 1, 1)]);
    assert_eq!(runs(Selection::Predicate(|cell, _| cell.x > 0)), [(1, 0, 3)]);
    assert_eq!(runs(Selection::None), []);
}
