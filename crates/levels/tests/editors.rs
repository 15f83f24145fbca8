//! Aseprite, Tiled and LDtk: origins, tile sizes, flips, per-tile data, and damage.

mod support;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use support::aseprite::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, Sprite, longs, zlib};
use support::{as_people_save, assert_refused, assert_sturdy, read, read_with, text};
use tilehit::Filter;
use tilehit_levels::{Options, Role};

fn sprite(notes: &[&str], layer: &str, position: [i32; 2], columns: i32, tiles: &[u32]) -> Vec<u8> {
    let mut sprite = Sprite::default();
    sprite.tileset(0, "tiles", [16, 8], notes, |tile, _, _| [tile as u8, 0, 0, 255]);
    sprite.layer(layer, 0, 255).cel(position, columns, tiles).finish([60, 16])
}

fn tmx(attributes: &str, content: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" tilewidth=\"16\" tileheight=\"16\" {attributes}>\n{content}\n</map>\n"
    )
}

fn row(name: &str, ids: &str) -> String {
    tmx(
        &format!("width=\"{}\" height=\"1\"", ids.split(',').count()),
        &format!("{name}<data encoding=\"csv\">\n{ids}\n</data></layer>"),
    )
}

#[test]
fn an_aseprite_cel_has_its_own_place() {
    let level = read(sprite(&[""], "COLLISION", [-13, 9], 3, &[1, 1, 0]));
    assert_eq!(text(&level), "; tile-size 16x8|; origin -13 1|.....|##...");
    assert!(
        read(sprite(&[""], "COLLISION", [-29, 9], 3, &[1, 1, 0])).source.warnings[0]
            .contains("off the canvas")
    );
}

#[test]
fn aseprite_tiles_say_what_they_are_and_flips_turn_slopes() {
    let slope = 4;
    let tiles = [
        1,
        2,
        3,
        5,
        slope,
        slope | FLIP_X,
        slope | FLIP_Y,
        slope | FLIP_X | FLIP_Y | FLIP_DIAGONAL,
    ];
    let bytes = sprite(
        &["Solid", "lava", "grass", "slope-bottom-right", "solid=false"],
        "Map",
        [0, 0],
        4,
        &tiles,
    );
    let level = read(&bytes);
    assert_eq!(text(&level), "; tile-size 16x8|#x..|/\\7F");
    assert_eq!(level.tilesets[0].tiles[&3].image.as_ref().unwrap().pixels()[0], [3, 0, 0, 255]);
    assert_sturdy(&bytes, &[]);
    assert_refused(
        sprite(&["grass"], "Map", [0, 0], 1, &[1]),
        "The layers are \"Map\"; if layer \"Map\" (1 cell) is the walls, put `layer.Map = \"solid\"`",
    );
}

#[test]
fn a_flipped_slope_is_hit_on_its_new_long_side() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>
        <object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile></tileset><layer name="Art">"#;
    let level = read(row(tileset, &(1 | FLIP_X).to_string()));
    assert_eq!(
        level.grid.cast_ray([4.0, -8.0], [0.0, 24.0], Filter::default()).unwrap().point.y,
        4.0
    );
    assert_eq!(
        text(&read(row(tileset, &(1 | FLIP_X | FLIP_DIAGONAL).to_string()))),
        "; tile-size 16x16|\\"
    );
}

#[test]
fn tiled_tiles_say_what_they_are_in_a_tileset_of_the_other_syntax() {
    let tileset = br#"{"name": "t", "tilewidth": 16, "tileheight": 16, "tiles": [
        {"id": 0, "properties": [{"name": "collides", "value": true}]}, {"id": 1, "class": "Wall"},
        {"id": 2, "type": "wall", "properties": [{"name": "collides", "value": false}]},
        {"id": 3, "objectgroup": {"objects": [{"x": 0, "y": 4, "width": 16, "height": 12}]}}]}"#;
    let map = row(r#"<tileset firstgid="5" source="sets\é.tsj"/><layer name="Art">"#, "5,6,7,8,0");
    let files = [("sets/é.tsj", &tileset[..])];
    for bytes in as_people_save(&map) {
        let level = read_with(bytes, &Options::default(), &files).unwrap();
        assert!(
            text(&level)
                .ends_with("; outline solid on 3 0 solid polygon 48,4 64,4 64,16 48,16|##.#.")
        );
    }
    assert_sturdy(map.as_bytes(), &files);
    assert_refused(map, "a tileset can't be read");
}

#[test]
fn every_tiled_encoding_gives_the_same_cells() {
    let cells = longs(&[1, 0, 2 | FLIP_Y]);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut gzip, &cells).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&cells[..], ruzstd::encoding::CompressionLevel::Fastest);
    for (compression, bytes) in [
        ("", cells.clone()),
        ("zlib", zlib(&cells)),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ] {
        let data = STANDARD.encode(&bytes);
        let xml = tmx(
            "width=\"3\" height=\"1\"",
            &format!(
                r#"<layer name="walls"><data encoding="base64" compression="{compression}"> {data} </data></layer>"#
            ),
        );
        let json = format!(
            r#"{{"width":3,"height":1,"tilewidth":16,"tileheight":16,"layers":[{{"type":"tilelayer","name":"walls","compression":"{compression}","data":"{data}"}}]}}"#
        );
        if !compression.is_empty() {
            let mut wrong_checksum = bytes.clone();
            *wrong_checksum.last_mut().unwrap() ^= 1;
            assert_refused(xml.replace(&data, &STANDARD.encode(wrong_checksum)), "damaged");
            assert_refused(
                xml.replace(&data, &STANDARD.encode(&bytes[..bytes.len() - 1])),
                "damaged",
            );
        }
        for file in [xml, json] {
            assert_eq!(text(&read(&file)), "; tile-size 16x16|#.#");
            assert_sturdy(file.as_bytes(), &[]);
        }
    }
}

#[test]
fn a_flipped_bit_in_an_aseprite_cel_is_noticed() {
    let mut bytes = sprite(&[""], "Collision", [0, 0], 2, &[1, 0]);
    *bytes.last_mut().unwrap() ^= 1;
    assert_refused(bytes, "damaged");
}

#[test]
fn art_keeps_its_embedded_image_and_its_order() {
    let image = STANDARD.encode(include_bytes!("../../../conformance/levels/art-a.png"));
    let tileset = format!(
        "<tileset firstgid='1' tilewidth='32' tileheight='32'><image format='png'><data encoding='base64'>{image}</data></image></tileset>"
    );
    let map = row(&(tileset + "<layer name='Walls'>"), "1,2")
        .replace("<map ", "<map renderorder='left-up' ");
    let level = read(&map);
    assert_eq!(level.tilesets[0].tiles[&2].image.as_ref().unwrap().size(), [32, 32]);
    assert_eq!(level.layers[0].draws_backwards(), [true, true]);
    assert_sturdy(map.as_bytes(), &[]);
}

#[test]
fn infinite_layers_are_cropped_and_united_with_objects() {
    let chunk = |name: &str, x: i32| {
        format!(
            r#"<layer name="{name}"><data><chunk x="{x}" y="-2" width="2" height="1"><tile/><tile gid="1"/></chunk></data></layer>"#
        )
    };
    let objects = r#"<objectgroup name="Colliders"><object x="-32" y="-16" width="32" height="16"/>
        <object name="Player" gid="1" x="-48" y="0" width="16" height="16"/></objectgroup>"#;
    let level = read(tmx(
        "infinite=\"1\"",
        &format!(
            r#"<group offsetx="4" visible="0">{}{}{objects}</group>"#,
            chunk("Solid", -4),
            chunk("Collision", 0)
        ),
    ));
    assert_eq!(text(&level), "; tile-size 16x16|; origin -44 -32|#...#|S##..");
    assert_eq!(level.entities[0].position, [-36.0, -8.0].into());
}

#[test]
fn a_bad_tiled_map_gets_its_cause() {
    assert_refused(
        row("<layer name=\"walls\">", "1").replace("orthogonal", "isometric"),
        "the map is isometric",
    );
    assert_refused(
        row("<layer name=\"walls\" width=\"2\" height=\"1\">", "1"),
        "layer \"walls\": its data has 1 tiles",
    );
    assert_refused(tmx("width=\"99999\" height=\"99999\"", ""), "outside the limits");
    assert_refused(tmx("", &"<group>".repeat(100_000)), "nested");
    assert_refused(tmx("", &"<layer/>".repeat(700_000)), "limit");
    assert_refused(format!("{{\"layers\":[{}{{}}]}}", "{},".repeat(1_000_000)), "limit");
    assert_refused("{\"layers\":[".repeat(100_000), "recursion limit");
    assert_refused("<svg/>", "not a Tiled map");
}

#[test]
fn an_error_in_json_says_what_is_wrong_and_where() {
    assert_refused(
        "{\n\"width\": 2,\n\"layers\": [\n",
        "this is not a complete Tiled map: the JSON ends at line 3",
    );
    assert_refused(
        "{\n\"width\": 2\n\"layers\": []}",
        "this is not a valid Tiled map: the JSON has a syntax error: expected `,` or `}` at line 3",
    );
    assert_refused(
        "{\n\"layers\": 7}",
        "this is not a valid Tiled map: invalid type: integer `7`, expected a list at line 2",
    );
}

const LDTK: &str = r#"{"jsonVersion": "1.5", "worlds": [{"levels": [{"identifier": "A"}, {"identifier": "B", "layerInstances": null, "externalRelPath": "w/B.ldtkl"}]}],
    "defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 3, "identifier": "lava"}, {"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "Ladder"}]}]}}"#;
const LDTK_LEVEL: &str = r#"{"layerInstances": [
    {"__identifier": "E", "__type": "Entities", "__cWid": 1, "__cHei": 1, "__gridSize": 8, "entityInstances": [
        {"__identifier": "PlayerStart", "__pivot": [0.5, 1], "px": [30, 11], "width": 8, "height": 8},
        {"__identifier": "EnemySpawn", "px": [0, 0]}]},
    {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 4, "__cHei": 1, "__gridSize": 8, "layerDefUid": 1,
        "__pxTotalOffsetX": 2, "__pxTotalOffsetY": 3, "intGridCsv": [1, 2, 3, 0],
        "autoLayerTiles": [{"px": [0, 0], "t": 7, "f": 1}, {"px": [0, 0], "t": 8}]}]}"#;

#[test]
fn an_ldtk_level_is_found_in_its_world_and_its_file() {
    let mut options = Options::default();
    options.level = Some("b".to_owned());
    for bytes in as_people_save(LDTK_LEVEL) {
        let level = read_with(LDTK, &options, &[("w/B.ldtkl", &bytes)]).unwrap();
        assert_eq!(text(&level), "; tile-size 8x8|; origin 2 3|; entity 0 0 EnemySpawn|#|xS");
        assert!(level.spawns().eq([[30.0, 7.0].into()]));
        assert_eq!(
            level.layers.iter().map(|layer| layer.role).collect::<Vec<_>>(),
            [Role::Collision, Role::Generated]
        );
        assert!(
            level.layers[1].tile([0, 0]).flips().horizontal
                && level.layers[1].decals(0, 0..4).count() == 1
        );
    }
    options.level = Some("C".to_owned());
    assert!(
        read_with(LDTK, &options, &[]).unwrap_err().to_string().contains("there are \"A\", \"B\"")
    );
    assert_sturdy(LDTK.replace(r#"{"identifier": "A"}"#, LDTK_LEVEL).as_bytes(), &[]);
}

#[test]
fn references_are_found_in_any_letter_case_and_must_be_files() {
    let folder = tempfile::Builder::new().prefix("niveau-é").tempdir().unwrap();
    let path = folder.path().join("map.tmx");
    std::fs::write(
        folder.path().join("Set.TSX"),
        r#"<tileset><tile id="0" type="wall"/></tileset>"#,
    )
    .unwrap();
    let open = |source: &str| {
        std::fs::write(
            &path,
            row(&format!(r#"<tileset firstgid="1" source="{source}"/><layer name="Art">"#), "1"),
        )
        .unwrap();
        tilehit_levels::Level::open(&path)
    };
    assert!(open(".").unwrap_err().to_string().contains("not a regular file"));
    let level = open("set.tsx").unwrap();
    std::fs::copy(&path, folder.path().join("tiled.map")).unwrap();
    assert!(
        level
            .save(folder.path().join("tiled.map"))
            .unwrap_err()
            .to_string()
            .contains("never overwritten")
    );
}

#[test]
fn an_xml_declaration_names_the_encoding() {
    let name_in = |declared: &str, name: &[u8]| {
        let head = format!(
            r#"<?xml version="1.0" encoding="{declared}"?><map width="1" height="1" tilewidth="8" tileheight="8">
<layer name="Collision" width="1" height="1"><data encoding="csv">0</data></layer><objectgroup><object name=""#
        );
        let map = [head.as_bytes(), name, br#""/></objectgroup></map>"#].concat();
        read(map).entities[0].name.clone()
    };
    assert_eq!(name_in("windows-1251", b"\xd9\xe8\xf2"), "Щит");
    // A text editor has saved these in another encoding, and left the declaration.
    assert_eq!(name_in("UTF-8", b"caf\xe9 au lait"), "café au lait");
    assert_eq!(name_in("UTF-16", "café".as_bytes()), "café");
}
