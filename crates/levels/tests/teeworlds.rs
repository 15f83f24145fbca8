//! Maps of the kinds that are rare in the wild, generated here, and saving them.

mod support;

use support::aseprite::longs;
use support::teeworlds::{container, item};
use support::{assert_refused, read, text};
use tilehit::Tile;
use tilehit_levels::{Entity, EntityKind, Format};

/// Tilemap version, width, height, role bits and records.
type Layer<'a> = (u32, u32, u32, u32, &'a [[u8; 4]]);

const ROW: &[[u8; 4]] = &[[1, 9, 0, 0], [2, 0, 0, 0], [3, 0, 0, 0], [4, 8, 0, 0], [192, 0, 0, 0]];

/// Each group is its first layer and their count. An unknown item and an unused block come last.
fn map(version: u32, groups: &[[u32; 2]], layers: &[Layer]) -> Vec<u8> {
    let mut items: Vec<_> =
        groups.iter().map(|&[first, count]| item(4, &[1, 0, 0, 100, 100, first, count])).collect();
    items.extend((0..).zip(layers).map(|(block, layer)| {
        item(5, &[0, 2, 0, layer.0, layer.1, layer.2, layer.3, 0, 0, 0, 0, 0, 0, 0, block])
    }));
    items.push(item(0x7777, &[1, 2, 3]));
    let plain: Vec<_> =
        layers.iter().map(|layer| layer.4.concat()).chain([b"an image".to_vec()]).collect();
    container(version, items, plain)
}

fn simple(version: u32, layer: Layer) -> Vec<u8> {
    map(version, &[[0, 1]], &[layer])
}

#[test]
fn every_container_gives_the_same_grid() {
    let reversed = [b"ATAD", &simple(4, (3, 5, 1, 1, ROW))[4..]].concat();
    let surplus = simple(4, (2, 5, 1, 1, &[ROW, ROW].concat()));
    for bytes in [simple(4, (3, 5, 1, 1, ROW)), simple(3, (3, 5, 1, 1, ROW)), reversed, surplus] {
        assert_eq!(text(&read(&bytes)), "; outside clamp|#xN.S");
        support::assert_sturdy(&bytes, &[]);
    }
}

#[test]
fn only_version_4_has_runs() {
    let runs = [[1, 0, 3, 0], [2, 0, 255, 0], [0; 4], [0; 4], [0; 4], [0; 4]];
    assert_eq!(text(&read(simple(4, (4, 3, 2, 1, &runs)))), "; outside clamp|###|#xx");
    assert_eq!(text(&read(simple(4, (3, 3, 2, 1, &runs)))), "; outside clamp|#x.|...");
}

#[test]
fn the_game_layer_is_the_first_in_the_last_group_that_has_one() {
    let layers =
        [(1, 1), (2, 1), (3, 1), (4, 0), (5, 1)].map(|(width, role)| (3, width, 1, role, ROW));
    assert_eq!(read(map(4, &[[0, 1], [1, 2], [3, 1]], &layers)).grid.size(), [2, 1]);
}

#[test]
fn a_bad_map_gets_its_cause() {
    assert_refused(simple(4, (3, 5, 1, 0, ROW)), "no game layer");
    assert_refused(simple(4, (3, 6, 1, 1, ROW)), "it has 5 of its 6 x 1 tiles");
    assert_refused(simple(4, (3, 60_000, 60_000, 1, ROW)), "outside the limits");
    assert_refused(simple(5, (3, 5, 1, 1, ROW)), "version 5");
    assert_refused(map(4, &[[0, 9]], &[(3, 5, 1, 1, ROW)]), "group 0 is damaged");
    assert_refused(&simple(4, (3, 5, 1, 1, ROW))[..150], "cut short");
    assert_refused(b"", "empty");
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0", "not a level");
}

#[test]
fn saving_changes_only_the_edited_tiles() {
    for (container, tilemap) in [(4, 3), (3, 3), (4, 4)] {
        let original = simple(container, (tilemap, 5, 1, 1, ROW));
        let mut level = read(&original);
        assert_eq!(level.to_bytes(Format::Teeworlds).unwrap(), original);
        level.grid.set([1, 0], Tile::SOLID).unwrap();
        level.entities[0] = Entity::new(EntityKind::Laser, [144.0, 16.0]);
        let edited = [ROW[0], [1, 0, 0, 0], ROW[2], ROW[3], [202, 0, 0, 0]];
        let saved = level.to_bytes(Format::Teeworlds).unwrap();
        assert_eq!(text(&read(&saved)), "; outside clamp|##N.L");
        assert!(container == 4 || saved == simple(3, (3, 5, 1, 1, &edited)));
    }
}

#[test]
fn a_map_with_physics_layers_is_not_resized() {
    let resized = |layers: &[Layer]| {
        let mut level = read(map(4, &[[0, layers.len() as u32]], layers));
        level.resize([0, 0], [300, 2]).unwrap();
        level.to_bytes(Format::Teeworlds).map(|bytes| read(bytes).grid == level.grid)
    };
    assert_eq!(resized(&[(4, 5, 1, 1, ROW)]), Ok(true));
    assert!(
        resized(&[(3, 5, 1, 1, ROW), (3, 5, 1, 8, ROW)]).unwrap_err().to_string().contains("DDNet")
    );
}

#[test]
fn a_new_map_is_the_minimal_one_and_says_what_it_loses() {
    let level = read("; tile-size 16\nS/\n##");
    let bytes = level.to_bytes(Format::Teeworlds).unwrap();
    assert_eq!(
        bytes[4..36],
        longs(&[4, bytes.len() as u32 - 16, 236, 3, 3, 1, 160, bytes.len() as u32 - 252])
    );
    assert_eq!(text(&read(bytes)), "; outside clamp|S.|##");
    assert_eq!(level.losses(Format::Teeworlds).len(), 3);
}

#[test]
fn replacing_a_map_with_art_is_a_loss_unless_the_level_keeps_that_art() {
    let file = tempfile::Builder::new().suffix(".map").tempfile().unwrap();
    let with_art = simple(4, (3, 5, 1, 1, ROW));
    std::fs::write(&file, &with_art).unwrap();
    let loses_art = |bytes: &[u8]| read(bytes).losses_at(&file).unwrap().concat().contains("art");
    assert_eq!([loses_art(b"##\n##"), loses_art(&with_art)], [true, false]);
}

#[test]
fn the_frozen_map_opens_whole() {
    let level = read(include_bytes!("samples/minimal.map"));
    assert_eq!(text(&level), "; outside clamp|#xN........|SRBQPAHUGJL");
}
