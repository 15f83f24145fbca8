//! Outlines from Tiled, from pixels, from rules and from text, and saving them.

mod support;

use support::aseprite::{FLIP_X, Sprite};
use support::{as_people_save, assert_sturdy, read, read_with, text};
use tilehit::{Aabb, Filter, Shape, Tile};
use tilehit_levels::{Format, Level, Options, TileRules};

const TEXT: &str = include_str!("samples/outlines.txt");
const RULES: &str = include_str!("samples/shapes.toml");

fn objects(layer: &str, content: &str) -> String {
    let tileset = "<tileset firstgid='1' tilewidth='16' tileheight='8'><tile id='0'><objectgroup>
        <object><polygon points='0,8 16,4 16,8'/></object></objectgroup></tile></tileset>";
    format!(
        "<map width='8' height='8' tilewidth='16' tileheight='16'>{tileset}<objectgroup name='{layer}'>{content}</objectgroup></map>"
    )
}

/// Each outline's kind and corners.
fn outlines(level: &Level) -> Vec<String> {
    let describe = |outline: &tilehit::Outline| {
        let corners: Vec<_> =
            outline.corners().map(|corner| format!("{},{}", corner.x, corner.y)).collect();
        format!("{} {}", outline.kind(), corners.join(" "))
    };
    level.grid.outlines().map(|(_, outline)| describe(outline)).collect()
}

/// The height of the ground at a place.
fn ground(level: &Level, x: f32) -> f32 {
    level.grid.cast_ray([x, -1.0], [0.0, 999.0], Filter::default()).unwrap().point.y
}

#[test]
fn tile_objects_are_scaled_turned_and_flipped() {
    for (object, want) in [
        ("gid='1' x='10' y='20'", "solid 10,20 26,16 26,20"),
        ("gid='1' x='10' y='20' width='32' height='32'", "solid 10,20 42,4 42,20"),
        ("gid='2147483649' x='10' y='20' type='spikes'", "death 26,20 10,16 10,20"),
        ("gid='1' x='10' y='20' rotation='90'", "solid 10,20 14,36 10,36"),
    ] {
        assert_eq!(outlines(&read(objects("Props", &format!("<object {object}/>")))), [want]);
    }
}

fn with_rule(map: &str, rule: &str) -> Level {
    let mut options = Options::default();
    options.rules = Some(format!("[[rule]]\nids = '1'\n{rule}").parse().unwrap());
    read_with(map, &options, &[]).unwrap()
}

#[test]
fn a_rule_gives_a_tile_object_its_kind_and_its_shape() {
    let map = objects("Props", "<object gid='1' x='10' y='20'/>");
    assert_eq!(outlines(&with_rule(&map, "tile = 'one-way'")), ["one-way 10,20 26,16 26,20"]);
    let level = with_rule(&map, "tile = 'death'\nshape = 'line 0,0 1/2,0'");
    assert_eq!(outlines(&level), ["death 10,12 18,12"]);
}

#[test]
fn a_drawn_shape_or_a_spawn_is_not_lost_in_silence() {
    let layer =
        "<layer name='Map' width='1' height='1'><data encoding='csv'>1</data></layer></map>";
    let map = objects("Props", "").replace("</map>", layer);
    let warnings = with_rule(&map, "tile = 'solid'").source.warnings;
    assert!(warnings[0].contains("replace shapes that are drawn"), "{warnings:?}");
    let level = with_rule(&map, "tile = 'solid'\nshape = 'drawn'");
    assert_eq!((outlines(&level).len(), level.source.warnings.len()), (1, 0));

    let level = read(objects("Collision", "<object name='start' width='5' height='5'/>"));
    assert!(level.source.warnings[0].contains("named like a spawn"));
    let level = read(objects("Collision", "<object name='spawn' width='5' height='5'/>"));
    assert_eq!((level.spawns().count(), outlines(&level).len()), (1, 0));
}

#[test]
fn a_templates_tile_is_found_in_its_own_tileset() {
    let template = b"<template><tileset firstgid='1' source='../set.tsx'/><object gid='2' width='8' height='8'/></template>";
    let tileset = b"<tileset tilewidth='4' tileheight='4'><tile id='1' type='lava'/></tileset>";
    let map = objects("Props", "<object template='t/a.tx' x='1' y='9'/>");
    let level =
        read_with(map, &Options::default(), &[("t/a.tx", template), ("t/../set.tsx", tileset)])
            .unwrap();
    assert_eq!(outlines(&level), ["death 1,1 9,1 9,9 1,9"]);
}

#[test]
fn curves_are_within_a_tenth_of_a_pixel() {
    let level = read(objects(
        "Collision",
        "<object width='120' height='120'><ellipse/></object><object x='200' width='100' height='20'><capsule/></object>",
    ));
    for x in 25..95 {
        let exact = 60.0 - (3600.0 - (x as f32 - 60.0).powi(2)).sqrt();
        assert!((0.0..0.13).contains(&(ground(&level, x as f32) - exact + 1e-4)), "{x}");
    }
    assert_eq!([210.0, 290.0].map(|x| ground(&level, x)), [0.0; 2]);
}

#[test]
fn a_bad_outline_is_named_and_still_blocks() {
    let map = objects(
        "Collision",
        "<object id='7' name='bow'><polygon points='0,0 40,40 40,0 0,40'/></object>",
    );
    let level = read(&map);
    assert!(level.source.warnings[0].starts_with("object 7 \"bow\" blocks only with its border"));
    assert_eq!(ground(&level, 10.0), 10.0);
    assert_sturdy(map.as_bytes(), &[]);
}

/// A row of tiles that are cut from one painting, whose columns have these heights.
fn painted(heights: impl Fn(i32) -> i32, tiles: &[u32]) -> Level {
    let mut sprite = Sprite::default();
    let pixel =
        |tile, x, y| if 16 - y <= heights((tile - 1) * 16 + x) { [9, 9, 9, 255] } else { [0; 4] };
    sprite.tileset(0, "hills", [16, 16], &[""; 10], pixel).layer("Map", 0, 255);
    let bytes = sprite.cel([0, 0], tiles.len() as i32, tiles).finish([16 * tiles.len() as i32, 16]);
    let mut options = Options::default();
    options.shapes_from_pixels = true;
    options.skip_images = true;
    read_with(bytes, &options, &[]).unwrap()
}

#[test]
fn a_painted_staircase_is_one_straight_slope_however_it_was_rounded() {
    for run in [1, 2, 4, 8] {
        for shift in 0..=run {
            let tiles: Vec<_> = (1..=run as u32 + 1).collect();
            let level = painted(|x| ((x + shift) / run).min(16), &tiles);
            let case = format!("1:{run}, {shift}: {:?}", outlines(&level));
            assert!(
                level.grid.outlines().all(|(_, outline)| outline.corners().len() <= 5),
                "{case}"
            );
            assert!(
                run > 1 || level.grid.tile([0, 0]).shape() == Shape::SlopeBottomRight,
                "{case}"
            );

            let mut aabb = Aabb::new([-4.0, 12.0], [8.0; 2]);
            while aabb.center.x < 16.0 * run as f32 + 8.0 {
                let moved = level.grid.slide(aabb, [1.0, 0.0], Filter::default());
                let is_gentle = |contact: tilehit::sweep::Contact| {
                    // The tiles at the foot and the top take up the rounding, to leave no lip.
                    let is_inner = (1..run - 1).contains(&contact.cell.column);
                    let rise = if is_inner || run == 1 { 1.001 } else { 2.0 };
                    contact.normal.x.abs() <= -contact.normal.y * rise / run as f32
                };
                assert!(moved.contacts().all(is_gentle), "{case} {moved:?}");
                aabb.center = moved.position;
            }
        }
    }
}

#[test]
fn traced_tiles_flip_and_keep_their_real_steps() {
    assert_eq!(outlines(&painted(|x| x / 2 + 1, &[1 | FLIP_X])), ["solid 16,16 0,8 0,16"]);
    let stairs = painted(|x| x / 4 * 4 + 4, &[1]);
    assert_eq!([2.0, 6.0, 10.0, 14.0].map(|x| ground(&stairs, x)), [12.0, 8.0, 4.0, 0.0]);
    let hill = painted(|x| x.min(15 - x) + 1, &[1]);
    assert_eq!([4.0, 8.0, 12.0].map(|x| ground(&hill, x)), [12.0, 8.0, 12.0]);
    assert_eq!(painted(|_| 16, &[1]).grid.tile([0, 0]), Tile::SOLID);
}

#[test]
fn any_picture_is_traced_to_within_a_pixel_or_two() {
    let mut options = Options::default();
    options.shapes_from_pixels = true;
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let discs = [(); 3].map(|()| [rng.f32() * 16.0, rng.f32() * 16.0, rng.f32() * 7.0]);
        let specks: Vec<_> =
            (0..rng.usize(1..9)).map(|_| [rng.i32(0..16), rng.i32(0..16)]).collect();
        let is_set = |x: i32, y: i32| {
            specks.contains(&[x, y])
                || discs
                    .iter()
                    .any(|[cx, cy, radius]| (x as f32 - cx).hypot(y as f32 - cy) < *radius)
        };
        let mut sprite = Sprite::default();
        sprite.tileset(0, "t", [16, 16], &[""], |_, x, y| [255 * u8::from(is_set(x, y)); 4]);
        let level = read_with(
            sprite.layer("Map", 0, 255).cel([0, 0], 1, &[1]).finish([16, 16]),
            &options,
            &[],
        )
        .unwrap();
        assert!(level.source.warnings.is_empty(), "{:?}", level.source.warnings);
        for (x, y) in (0..256).map(|index| (index % 16, index / 16)).filter(|&(x, y)| is_set(x, y))
        {
            let around = Aabb::new([x as f32 + 0.5, y as f32 + 0.5], [3.0; 2]);
            assert!(
                level.grid.overlaps(around, Filter::default()),
                "({x}, {y}) {:?}",
                outlines(&level)
            );
        }
    }
}

#[test]
fn a_digit_can_be_a_shaped_tile() {
    let level = read("; tile-size 16\n; shape 1 solid floor 0 1/2\n.1.\n");
    assert_eq!(ground(&level, 24.0), 12.0);
}

#[test]
fn the_frozen_rules_give_shapes() {
    let rules: TileRules = RULES.parse().unwrap();
    assert_eq!(rules.to_string(), RULES);
    let mut sprite = Sprite::default();
    sprite.tileset(0, "hills", [8, 8], &[""; 4], |_, _, y| [255 * u8::from(y > 5); 4]);
    let bytes = sprite.layer("Map", 0, 255).cel([0, 0], 4, &[1 | FLIP_X, 2, 3, 4]).finish([32, 8]);
    let mut options = Options::default();
    options.rules = Some(rules);
    let level = read_with(bytes, &options, &[]).unwrap();
    assert_eq!(
        outlines(&level),
        ["solid 8,8 0,4 0,8", "death 8,8 12,2 16,8", "one-way 16,8 16,6 24,6 24,8"]
    );
    assert_eq!(level.grid.tile([3, 0]), Tile::SOLID);
    assert_eq!(read(level.to_bytes(Format::Thit).unwrap()), level);
}

#[test]
fn the_frozen_levels_keep_their_outlines() {
    for bytes in as_people_save(TEXT) {
        assert_eq!(read(bytes).to_bytes(Format::Text).unwrap(), TEXT.as_bytes());
    }
    let level = read(TEXT);
    assert_eq!(
        [[0, 0], [1, 1], [3, 1]].map(|cell| level.grid.tile(cell)),
        [Tile::EMPTY, Tile::EMPTY, Tile::ONE_WAY]
    );
    assert_eq!(read(include_bytes!("samples/outlines.thit")), level);
    assert_sturdy(TEXT.as_bytes(), &[]);
}

#[test]
fn a_text_level_can_give_a_letter_a_shape() {
    let level = read(
        "ab#\n; shape a solid floor 0 1/2\n; shape b solid floor 16 32\n; outline solid rect 70 20 9 30",
    );
    assert_eq!([16.0, 48.0, 90.0].map(|x| ground(&level, x)), [24.0, 8.0, 0.0]);
    assert_eq!(read(text(&level).replace('|', "\n")), level);
}

#[test]
fn resizing_and_scaling_carry_outlines() {
    let mut options = Options::default();
    options.tile_size = Some([32.0; 2]);
    let mut level = read_with(TEXT, &options, &[]).unwrap();
    assert_eq!(outlines(&level)[2], "solid 32,64 64,48 64,64");
    level.resize([0, 0], [1, 5]).unwrap();
    assert_eq!((outlines(&level).len(), level.grid.tile([0, 0])), (2, Tile::EMPTY));
}
