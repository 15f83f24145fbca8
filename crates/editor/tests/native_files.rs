//! What saving does to the chunks of an Aseprite file and to the items of a map. The files are built
//! and taken apart here, from their specifications.

#[path = "../../../tools/src/aseprite.rs"]
mod aseprite;
mod support;

use std::fs;
use std::path::PathBuf;

use aseprite::{Sprite, longs, shorts, text, zlib};
use support::{art, middle, paint};
use tilehit_editor::{Editor, Paint, Tool};
use tilehit_levels::{Entity, Level, Options, Value};

const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const CEL_EXTRA: u16 = 0x2006;
const USER_DATA: u16 = 0x2020;
const SLICE: u16 = 0x2022;

/// A level's file in a folder of its own.
struct File {
    _folder: tempfile::TempDir,
    path: PathBuf,
}

impl File {
    fn new(name: &str, bytes: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        Self { _folder: folder, path }
    }

    fn edit(&self) -> Editor {
        support::open(&self.path)
    }

    fn edit_frame(&self, frame: usize) -> Editor {
        let mut options = Options::default();
        options.level = Some(frame.to_string());
        Editor::open(&self.path, &options).unwrap()
    }

    fn sidecar(&self) -> String {
        fs::read_to_string(format!("{}.tilehit.toml", self.path.display())).unwrap_or_default()
    }

    fn chunks(&self, kind: u16) -> Vec<Vec<u8>> {
        let file = fs::read(&self.path).unwrap();
        let (mut all, mut frame) = (Vec::new(), 128);
        while frame < file.len() {
            let mut place = frame + 16;
            frame += number(&file, place - 16) as usize;
            while place < frame {
                let end = place + number(&file, place) as usize;
                if file[place + 4..place + 6] == kind.to_le_bytes() {
                    all.push(file[place + 6..end].to_vec());
                }
                place = end;
            }
        }
        all
    }

    fn last_user_data(&self) -> Vec<u8> {
        self.chunks(USER_DATA).pop().unwrap()
    }

    /// The words of a map's items of one type.
    fn items(&self, kind: i32) -> Vec<Vec<i32>> {
        let map = fs::read(&self.path).unwrap();
        let [types, items, blocks] = [16, 20, 24].map(|place| number(&map, place) as usize);
        let (mut all, mut place) = (Vec::new(), 36 + 12 * types + 4 * items + 4 * blocks);
        for _ in 0..items {
            let end = place + 8 + number(&map, place + 4) as usize;
            if number(&map, place) >> 16 & 0xffff == kind {
                all.push((place + 8..end).step_by(4).map(|word| number(&map, word)).collect());
            }
            place = end;
        }
        all
    }

    /// The first words of a block of a map.
    fn block(&self, block: i32, count: usize) -> Vec<i32> {
        let map = fs::read(&self.path).unwrap();
        let [types, items, blocks, item_bytes] =
            [16, 20, 24, 28].map(|place| number(&map, place) as usize);
        let offsets = 36 + 12 * types + 4 * items;
        let offset = number(&map, offsets + 4 * block as usize) as usize;
        let start = offsets + 4 * blocks + item_bytes + offset;
        (0..count).map(|index| number(&map, start + 4 * index)).collect()
    }
}

fn number(bytes: &[u8], place: usize) -> i32 {
    i32::from_le_bytes(bytes[place..place + 4].try_into().unwrap())
}

fn with_tileset() -> Sprite {
    let mut sprite = Sprite::default();
    sprite.tileset(0, "tiles", [8, 8], &["solid", ""], |_, _, _| [9, 9, 9, 255]);
    sprite
}

/// A sprite whose only layer has one tile, in cell (2, 2).
fn room() -> Sprite {
    let mut sprite = with_tileset();
    sprite.layer("Ground", 0, 255).cel([16, 16], 1, &[1]);
    sprite
}

/// A file of 32 x 32 px, in which each sprite is a frame.
fn bytes_of(frames: &[&Sprite]) -> Vec<u8> {
    let mut bytes = frames[0].finish([32, 32]);
    for frame in &frames[1..] {
        bytes.extend(&frame.finish([32, 32])[128..]);
    }
    let length = bytes.len() as u32;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    bytes[6] = frames.len() as u8;
    bytes
}

fn sprite_file(frames: &[&Sprite]) -> File {
    File::new("room.aseprite", &bytes_of(frames))
}

fn cel_head(layer: i32, [x, y]: [i32; 2], kind: i32, z_index: i32) -> Vec<u8> {
    [shorts(&[layer, x, y]), vec![255], shorts(&[kind, z_index]), vec![0; 5]].concat()
}

fn frame_linked_to(frame: i32, position: [i32; 2]) -> Sprite {
    let mut sprite = Sprite::default();
    sprite.chunk(CEL.into(), &[cel_head(0, position, 1, 0), shorts(&[frame])]);
    sprite
}

fn add_layer(sprite: &mut Sprite, name: &str, flags_kind_depth: [i32; 3], end: Vec<u8>) {
    let head = [shorts(&flags_kind_depth), vec![0; 6], vec![255, 0, 0, 0]].concat();
    sprite.chunk(LAYER.into(), &[head, text(name), end]);
}

fn painted(editor: &Editor) -> Vec<[i32; 2]> {
    editor.level().layers[0].painted().map(|(cell, _)| cell.into()).collect()
}

fn layer_names(editor: &Editor) -> Vec<&str> {
    editor.level().layers.iter().map(|layer| layer.name.as_str()).collect()
}

fn change(editor: &mut Editor, index: usize, edit: impl FnOnce(&mut Entity)) {
    let mut entity = editor.level().entities[index].clone();
    edit(&mut entity);
    editor.set_entity(index, entity).unwrap();
    editor.save().unwrap();
}

fn door_with(user_data: Vec<u8>) -> File {
    let mut sprite = room();
    sprite.chunk(0x2008, &[longs(&[1, 0, 0, 7, 2, 0]), text("some/extension")]);
    sprite.slice("Door", [0, 0, 8, 8]).chunk(USER_DATA.into(), &[user_data]);
    sprite_file(&[&sprite])
}

fn note(words: &str) -> Vec<u8> {
    [longs(&[1]), text(words)].concat()
}

/// User data with the user's properties, and one of an extension.
fn typed(properties: &[(&str, i32, Vec<u8>)]) -> Vec<u8> {
    let mut maps = longs(&[2, 0, properties.len() as u32]);
    for (name, kind, value) in properties {
        maps.extend([text(name), shorts(&[*kind]), value.clone()].concat());
    }
    maps.extend([longs(&[7, 1]), text("theirs"), shorts(&[3]), vec![200]].concat());
    [longs(&[4, maps.len() as u32 + 4]), maps].concat()
}

#[test]
fn links_follow_their_cel_and_copies_keep_their_picture() {
    let [link, copy, link_to_copy] =
        [(0, [16, 16]), (0, [8, 16]), (2, [8, 16])].map(|(to, at)| frame_linked_to(to, at));
    let file = sprite_file(&[&room(), &link, &copy, &link_to_copy]);
    assert_eq!(painted(&file.edit_frame(3)), [[1, 2]]);

    let mut editor = file.edit_frame(1);
    paint(&mut editor, art(0, 1), &[[0, 1]]);
    editor.save().unwrap();
    let cels = file.chunks(CEL);
    assert_eq!(cels[1], [cel_head(0, [0, 8], 1, 0), shorts(&[0])].concat());
    assert_eq!(cels[0][..16], cel_head(0, [0, 8], 3, 0));
    assert_eq!(painted(&file.edit_frame(0)), [[0, 1], [2, 2]]);
    assert_eq!(painted(&file.edit_frame(2)), [[1, 2]]);
    assert_eq!(painted(&file.edit_frame(3)), [[1, 2]]);
}

#[test]
fn only_the_edited_part_of_a_note_changes() {
    let file = door_with(note("door; opens late\ndelay : 2,  key=red"));
    let mut editor = file.edit();
    change(&mut editor, 0, |door| door.properties.set("delay", Value::Int(30)));
    assert_eq!(file.last_user_data(), note("door; opens late\ndelay : 30,  key=red"));
    change(&mut editor, 0, |door| {
        door.class = "gate".to_owned();
        door.properties = [("key".to_owned(), Value::Text("red".into()))].into_iter().collect();
        door.properties.set("open", Value::Bool(true));
    });
    assert_eq!(file.last_user_data(), note("gate; opens late\nkey=red, open=true"));
    assert_eq!(file.sidecar(), "");
}

#[test]
fn typed_properties_keep_their_types_where_those_can_hold_them() {
    let file = door_with(typed(&[
        ("small", 3, vec![1]),
        ("grown", 2, vec![1]),
        ("speed", 0x0a, longs(&[0x8000])),
        ("size", 0x0f, longs(&[1, 2])),
        ("steps", 0x11, [longs(&[1]), shorts(&[4, 5])].concat()),
    ]));
    let list = |numbers: [i64; 2]| Value::List(numbers.map(Value::Int).into());
    change(&mut file.edit(), 0, |door| {
        door.properties.set("small", Value::Int(255));
        door.properties.set("grown", Value::Int(300));
        door.properties.set("speed", Value::Int(2));
        door.properties.set("size", list([3, 4]));
        door.properties.set("steps", list([5, 6]));
        door.properties.set("words", Value::Text("a, b".into()));
    });
    let expected = typed(&[
        ("small", 3, vec![255]),
        ("grown", 6, longs(&[300])),
        ("speed", 0x0a, longs(&[0x2_0000])),
        ("size", 0x0f, longs(&[3, 4])),
        ("steps", 0x11, [longs(&[2]), shorts(&[4, 5, 6])].concat()),
        ("words", 0x0d, text("a, b")),
    ]);
    assert_eq!(file.last_user_data(), expected);
    assert_eq!(file.sidecar(), "");
}

#[test]
fn the_sidecar_takes_only_the_property_that_a_slice_cannot_hold() {
    let file = door_with(note("door, delay=2"));
    change(&mut file.edit(), 0, |door| {
        door.properties.set("delay", Value::Int(3));
        door.properties.set("tint", Value::Color([1, 2, 3, 255]));
    });
    assert_eq!(file.last_user_data(), note("door, delay=3"));
    assert!(file.sidecar().contains("tint") && !file.sidecar().contains("delay"));
}

#[test]
fn a_copy_has_all_of_its_original_even_if_that_is_deleted() {
    let slice =
        |x| [longs(&[1, 3, 0]), text("Door"), longs(&[0, x, x, 8, 8, 1, 2, 3, 4, 5, 6])].concat();
    let user_data = [longs(&[3]), text("door, opens late"), vec![1, 2, 3, 4]].concat();
    let mut sprite = room();
    sprite
        .chunk(SLICE.into(), &[slice(0)])
        .chunk(USER_DATA.into(), std::slice::from_ref(&user_data));
    let file = sprite_file(&[&sprite]);
    let mut editor = file.edit();
    support::stroke(&mut editor, Tool::Select, &[[0, 0]]);
    editor.copy();
    editor.delete();
    editor.paste(middle(&editor, [1, 1]));
    editor.save().unwrap();
    assert_eq!((file.chunks(SLICE), file.last_user_data()), (vec![slice(8)], user_data));
}

#[test]
fn edits_to_slices_stay_in_their_frame() {
    let mut first = room();
    for (name, x) in [("Moved", 0), ("Changed", 8), ("Deleted", 16)] {
        first.slice(name, [x, 0, 8, 8]);
    }
    let link = frame_linked_to(0, [16, 16]);
    let file = sprite_file(&[&first, &link, &link]);
    let before = file.edit_frame(0).level().entities.clone();

    let mut editor = file.edit_frame(1);
    change(&mut editor, 0, |moved| moved.position.y += 8.0);
    change(&mut editor, 1, |changed| changed.properties.set("delay", Value::Int(1)));
    support::stroke(&mut editor, Tool::Select, &[[2, 0]]);
    editor.copy();
    editor.delete();
    editor.paste(middle(&editor, [3, 3]));
    editor.save().unwrap();

    assert_eq!(file.sidecar(), "");
    let keys = longs(&[0, 0, 0, 8, 8, 1, 0, 8, 8, 8, 2, 0, 0, 8, 8]);
    assert_eq!(file.chunks(SLICE)[0], [longs(&[3, 0, 0]), text("Moved"), keys].concat());
    assert_eq!(file.edit_frame(1).level().entities, editor.level().entities);
    for frame in [0, 2] {
        assert_eq!(file.edit_frame(frame).level().entities, before);
    }
}

#[test]
fn resizing_refits_the_background_and_moves_references_and_all_keys() {
    let mut sprite = with_tileset();
    add_layer(&mut sprite, "Sky", [9, 0, 0], Vec::new());
    add_layer(&mut sprite, "Sketch", [65, 0, 0], Vec::new());
    add_layer(&mut sprite, "Ground", [3, 2, 0], longs(&[0]));
    let white =
        |side: usize| [shorts(&[side as i32; 2]), zlib(&vec![255; 4 * side * side])].concat();
    let bounds = |x: u32| [longs(&[1, x, 0, 1 << 16, 1 << 16]), vec![0; 16]].concat();
    let slice = |x| [longs(&[1, 0, 0]), text("Later"), longs(&[5, x, 0, 8, 8])].concat();
    sprite.chunk(CEL.into(), &[cel_head(0, [0, 0], 2, 0), white(32)]);
    sprite.chunk(CEL.into(), &[cel_head(1, [0, 0], 2, 0), white(1)]);
    sprite.chunk(CEL_EXTRA.into(), &[bounds(0x8000)]).chunk(SLICE.into(), &[slice(1)]);
    let file = sprite_file(&[&sprite]);
    let mut editor = file.edit();
    editor.add_margins([1, 0, 0, -1]).unwrap();
    editor.save().unwrap();

    let background = &file.chunks(CEL)[0];
    assert_eq!(background[..20], [cel_head(0, [0, 0], 2, 0), shorts(&[40, 24])].concat());
    let mut pixels = Vec::new();
    std::io::copy(&mut flate2::read::ZlibDecoder::new(&background[20..]), &mut pixels).unwrap();
    assert_eq!(pixels, [[0, 0, 0, 255].repeat(8), vec![255; 4 * 32]].concat().repeat(24));
    assert_eq!(file.chunks(CEL_EXTRA), [bounds(0x8_8000)]);
    assert_eq!(file.chunks(SLICE), [slice(9)]);
}

#[test]
fn growing_over_tiles_off_the_canvas_is_refused_with_the_reason() {
    let mut sprite = with_tileset();
    sprite.layer("Ground", 0, 255).cel([24, 0], 2, &[1, 1]);
    let file = sprite_file(&[&sprite]);
    let mut editor = file.edit();
    editor.add_margins([0, 0, 1, 0]).unwrap();
    assert!(editor.save().unwrap_err().to_string().contains("tiles off the canvas"));
}

#[test]
fn layers_are_in_the_order_that_their_z_indices_give() {
    let mut sprite = with_tileset();
    for name in ["Lifted", "Empty"] {
        add_layer(&mut sprite, name, [3, 2, 0], longs(&[0]));
    }
    let tiles = [shorts(&[1, 1, 32]), longs(&[0xffff, 1 << 31, 1 << 30, 1 << 29]), vec![0; 10]];
    sprite.chunk(CEL.into(), &[cel_head(0, [0, 0], 3, 5), tiles.concat(), zlib(&longs(&[1]))]);
    let file = sprite_file(&[&sprite]);
    let mut editor = file.edit();
    assert_eq!(layer_names(&editor), ["Empty", "Lifted"]);
    editor.swap_layers(0, 1).unwrap();
    editor.add_layer("New", 0).unwrap();
    editor.save().unwrap();
    assert_eq!(layer_names(&file.edit()), ["Lifted", "Empty", "New"]);
}

#[test]
fn layers_keep_their_uuids_and_their_groups() {
    let mut sprite = with_tileset();
    let tilemap = |uuid| [longs(&[0]), vec![uuid; 16]].concat();
    add_layer(&mut sprite, "Outside", [3, 2, 0], tilemap(1));
    add_layer(&mut sprite, "Group", [3, 1, 0], vec![2; 16]);
    add_layer(&mut sprite, "Twin", [3, 2, 1], tilemap(3));
    add_layer(&mut sprite, "Twin", [3, 2, 1], tilemap(4));
    let mut bytes = bytes_of(&[&sprite]);
    bytes[14] |= 4;
    let file = File::new("room.aseprite", &bytes);
    let uuids = || -> Vec<_> {
        file.chunks(LAYER).iter().map(|layer| *layer.last_chunk::<16>().unwrap()).collect()
    };
    let mut editor = file.edit();
    assert!(editor.swap_layers(0, 1).is_err());
    editor.swap_layers(1, 2).unwrap();
    let added = editor.add_layer("New", 0).unwrap();
    editor.save().unwrap();
    let first_uuids = uuids();
    assert_eq!(first_uuids[..4], [[1; 16], [2; 16], [4; 16], [3; 16]]);
    assert_ne!(first_uuids[4], [0; 16]);
    paint(&mut editor, art(added, 2), &[[0, 0]]);
    editor.save().unwrap();
    assert_eq!(uuids(), first_uuids);
}

const GROUPS: i32 = 4;
const LAYERS: i32 = 5;
const AUTOMAPPERS: i32 = 0xfffe;

/// A map of 8 x 8 tiles. Its groups are a sky that scrolls at half the speed; the game layer between
/// two of art, with sounds; art with an offset and a clip; and two front layers. Art is 4 x 2.
fn map_file() -> File {
    map_with_layers_in_the_sky(0)
}

/// With 1, the art behind the game layer is in the sky's group instead.
fn map_with_layers_in_the_sky(count: i32) -> File {
    let name = [0x8080_8080_u32 as i32, 0x8080_8080_u32 as i32, 0x8080_8000_u32 as i32];
    let group = |words: [i32; 11]| [&[3], &words[..], &name].concat();
    let tiles = |[width, height]: [i32; 2], role, block| {
        [&[0, 2, 0, 3, width, height, role, 255, 255, 255, 255, -1, 0, -1, block], &name[..]]
            .concat()
    };
    let sounds = |kind| [&[0, kind, 0, 2, 1, 4, -1], &name[..]].concat();
    let uuid = [0x3e1b_2716_u32, 0x178c_3978, 0x9bd9_b11a, 0xe041_0dd8].map(|word| word as i32);
    let groups = vec![
        group([10, 20, 50, 0, 0, count, 0, 0, 0, 0, 0]),
        group([0, 0, 100, 100, count, 5 - count, 0, 0, 0, 0, 0]),
        group([-128, 0, 100, 100, 5, 1, 1, 128, 0, 64, 64]),
        group([0, 0, 100, 100, 6, 2, 0, 0, 0, 0, 0]),
    ];
    let [back, front, aside] = [1, 2, 3].map(|block| tiles([4, 2], 0, block));
    let mut layers = vec![back, tiles([8, 8], 1, 0), front, sounds(9), sounds(10), aside];
    layers.extend([5, 6].map(|block| [tiles([8, 8], 8, -1), vec![-1, -1, block, -1, -1]].concat()));
    let rules = [[1, 0], [1, 2], [2, 0]].map(|[group, layer]| vec![1, group, layer, 0, 0, 1]);
    let types = [
        (0, vec![vec![1]]),
        (GROUPS, groups),
        (LAYERS, layers),
        (AUTOMAPPERS, rules.into()),
        (0xffff, vec![uuid.into()]),
    ];
    let source = [vec![160 << 10, 96 << 10], vec![0; 11]].concat();
    // A tile that freezes makes it a map for DDNet.
    let mut game = vec![0; 64];
    game[63] = 9;
    let blocks = [game, vec![0x401; 8], vec![1; 8], vec![1; 8], source, vec![1; 64], vec![2; 64]];

    let (mut table, mut item_offsets, mut items) = (Vec::new(), Vec::new(), Vec::new());
    for (kind, own) in &types {
        table.extend([*kind, item_offsets.len() as i32, own.len() as i32]);
        for (index, words) in (0..).zip(own) {
            item_offsets.push(4 * items.len() as i32);
            let id = if *kind == 0xffff { AUTOMAPPERS } else { index };
            items.extend([kind << 16 | id, 4 * words.len() as i32]);
            items.extend(words);
        }
    }
    let block_offsets = (0..blocks.len()).map(|end| 4 * blocks[..end].concat().len() as i32);
    let data = blocks.concat();
    let counts = [types.len(), item_offsets.len(), blocks.len(), 4 * items.len(), 4 * data.len()];
    let header = [vec![i32::from_le_bytes(*b"DATA"), 3, 0, 0], counts.map(|it| it as i32).into()];
    let words = [header.concat(), table, item_offsets, block_offsets.collect(), items, data];
    File::new(
        "race.map",
        &words.concat().into_iter().flat_map(i32::to_le_bytes).collect::<Vec<_>>(),
    )
}

/// Checks [`map_file`] after it has lost three columns at the left, and gained a row on top.
fn assert_map_has_moved(file: &File) {
    let (groups, layers) = (file.items(GROUPS), file.items(LAYERS));
    assert_eq!(groups[0][1..12], [58, 20, 50, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(groups[1][1..12], [0, 0, 100, 100, 0, 5, 0, 0, 0, 0, 0]);
    assert_eq!(groups[2][7..12], [1, 32, 32, 64, 64]);
    assert_eq!(layers[0][4..6], [2, 3]);
    assert_eq!(file.block(layers[0][14], 6), [0, 0, 0x401, 0, 0x401, 0]);
    for sounds in &layers[3..5] {
        assert_eq!(file.block(sounds[5], 3), [64 << 10, 128 << 10, 0]);
    }
    assert_eq!(groups[2][1..3], [-32, -32]);
    assert_eq!(file.block(layers[5][14], 8), [1; 8]);
    for (layer, id) in layers[6..].iter().zip([1, 2]) {
        assert_eq!(layer[4..6], [5, 9]);
        assert_eq!(file.block(layer[20], 45), [vec![0; 5], vec![id; 40]].concat());
    }
}

#[test]
fn all_of_a_map_follows_a_resize() {
    let file = map_file();
    let mut editor = file.edit();
    editor.add_margins([-3, 1, 0, 0]).unwrap();
    editor.save().unwrap();
    assert_map_has_moved(&file);
    assert!(editor.add_margins([0, 0, -4, 0]).is_err());
}

#[test]
fn a_map_follows_a_resize_once_after_a_recovery() {
    let file = map_file();
    let mut editor = file.edit();
    editor.add_margins([-3, 1, 0, 0]).unwrap();
    let backup = tilehit_editor::Backup::from_bytes(&editor.backup().to_bytes().unwrap()).unwrap();
    backup.recover_at(&file.path).unwrap().save().unwrap();
    assert_map_has_moved(&file);
}

#[test]
fn a_resize_of_a_map_with_tiles_in_its_sky_is_recovered() {
    let file = map_with_layers_in_the_sky(1);
    let mut editor = file.edit();
    editor.add_margins([1, 0, 0, 0]).unwrap();
    let backup = tilehit_editor::Backup::from_bytes(&editor.backup().to_bytes().unwrap()).unwrap();
    backup.recover_at(&file.path).unwrap().save().unwrap();
    assert_eq!(file.items(LAYERS)[1][4..6], [9, 8]);
}

#[test]
fn art_that_was_not_loaded_follows_a_resize() {
    let file = map_file();
    let mut level = Level::open(&file.path).unwrap();
    level.resize([3, -1], [5, 9]).unwrap();
    level.save(&file.path).unwrap();
    assert_map_has_moved(&file);
}

#[test]
fn automapper_rules_stay_with_their_layers() {
    let file = map_file();
    let mut editor = file.edit();
    let mut tiles = tilehit::ddnet::Tiles::default();
    (tiles.tele, tiles.tele_number) = (26, 1);
    paint(&mut editor, Paint::Ddnet(tiles), &[[3, 3]]);
    editor.save().unwrap();
    let places: Vec<_> = file.items(AUTOMAPPERS).iter().map(|item| [item[1], item[2]]).collect();
    assert_eq!(places, [[1, 0], [1, 3], [2, 0]]);
}

#[test]
fn the_column_of_a_sprite_that_hangs_over_its_canvas_can_be_erased() {
    let bytes = fs::read(support::root("conformance/levels/half-cell-a.aseprite")).unwrap();
    let file = File::new("half.aseprite", &bytes);
    let mut editor = file.edit();
    editor.paint = art(0, 1);
    support::stroke(&mut editor, Tool::Eraser, &[[0, 0], [0, 1]]);
    editor.save().unwrap();
    let grid = Level::open(&file.path).unwrap().grid;
    assert_eq!(grid.layout().origin().x, 8.0);
    assert_eq!(grid.tiles().filter(|(_, tile)| *tile == tilehit::Tile::SOLID).count(), 4);
}
