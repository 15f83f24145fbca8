//! Opens frozen samples of what release 2 saved, where the crates' own samples leave something out.

use std::fs;

use tilehit::Tile;
use tilehit_api_tests::checkout;
use tilehit_characters::simulation::Simulation;
use tilehit_levels::{EntityKind, Format, Level, Value};

/// A binary format has no names for the fields. So unlike JSON, it breaks if their order changes.
#[test]
fn a_binary_save_holds_the_same_game_as_the_json_one() {
    for name in ["simulation-1", "ddnet-simulation-1"] {
        let read = |path: String| fs::read(checkout().join(path)).unwrap();
        let binary = read(format!("crates/api-tests/tests/samples/{name}.postcard"));
        let json = read(format!("crates/characters/tests/samples/{name}.json"));
        let from_binary: Simulation = postcard::from_bytes(&binary).unwrap();
        let from_json: Simulation = serde_json::from_slice(&json).unwrap();
        assert!(from_binary == from_json, "{name}");
    }
}

/// Only the editor's palette shows the number, so the test looks for it in a file that is saved again.
#[test]
fn a_thit_file_keeps_the_columns_of_its_tileset() {
    let level = Level::from_bytes(include_bytes!("samples/tileset-columns.thit")).unwrap();
    let saved = level.to_bytes(Format::Thit).unwrap();
    let seven_columns = b"TCOL\x04\0\0\0\x07\0\0\0";
    assert!(saved.windows(seven_columns.len()).any(|bytes| bytes == seven_columns));
}

#[test]
fn every_key_of_a_rules_file_is_read() {
    let map = "<map orientation='orthogonal' width='4' height='1' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' name='stone' tilewidth='16' tileheight='16' tilecount='1'><tile id='0' type='solid'/></tileset>
        <tileset firstgid='2' name='stone' tilewidth='16' tileheight='16' tilecount='1'><tile id='0' type='solid'/></tileset>
        <layer name='Ground' width='4' height='1'><data encoding='csv'>1,2,0,0</data></layer>
        <objectgroup name='Ground'><object id='1' x='48' y='0'><polygon points='0,0 12,2 2,12'/></object></objectgroup>
    </map>";
    let folder = tempfile::tempdir().unwrap();
    let open_with = |rules: &str| {
        fs::write(folder.path().join("cave.tmx"), map).unwrap();
        fs::write(folder.path().join("cave.tmx.tilehit.toml"), rules).unwrap();
        Level::open(folder.path().join("cave.tmx")).unwrap()
    };
    assert_eq!(open_with("[collision]\nlayer = 'Ground'").grid.outlines().count(), 1);

    let level = open_with(include_str!("samples/every-key.toml"));
    let tiles = [0, 1, 2].map(|column| level.grid.tile([column, 0]));
    assert_eq!(tiles, [Tile::SOLID, Tile::DEATH, Tile::EMPTY]);
    assert_eq!(level.grid.outlines().count(), 0);

    let [start] = &level.entities[..] else { panic!("the level has one entity") };
    assert_eq!((start.kind, start.layer.as_str()), (EntityKind::Spawn, "Things"));
    let stats = [("health".to_owned(), Value::Int(3))].into_iter().collect();
    let expected = [
        ("key", &Value::Reference("7".into())),
        ("loot", &Value::List(vec![Value::Text("gem".into()), Value::Int(2)])),
        ("mood", &Value::Null),
        ("stats", &Value::Group(stats)),
    ];
    assert_eq!(start.properties.iter().collect::<Vec<_>>(), expected);
}
