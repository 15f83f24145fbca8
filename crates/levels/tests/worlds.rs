//! What entities keep, and projects of many levels.

mod support;

use support::aseprite::{self, Sprite, longs, shorts};
use support::{as_people_save, assert_sturdy, read, read_with, text};
use tilehit::{Aabb, ErrorKind, Filter, Vec2};
use tilehit_levels::{Format, Level, Options, Project, Properties, Value};

/// Frozen, with the `.thit` file that it gives.
const OBJECTS: &str = include_str!("samples/objects.tmx");
const OBJECTS_THIT: &[u8] = include_bytes!("samples/objects.thit");

fn group<const N: usize>(members: [(&str, Value); N]) -> Properties {
    members.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn words(text: &str) -> Value {
    Value::Text(text.to_owned())
}

fn lift_properties() -> Properties {
    group([
        ("on", Value::Bool(true)),
        ("stops", Value::Int(3)),
        ("speed", Value::Float(2.0)),
        ("sound", words("hum.ogg")),
        ("tint", Value::Color([0x11, 0x22, 0x33, 0x80])),
        ("route", Value::Reference("7".to_owned())),
        ("owner", Value::Null),
        ("motor", Value::Group(group([("power", Value::Int(5))]))),
        ("waits", Value::List(vec![Value::Int(1), Value::Float(0.5)])),
    ])
}

#[test]
fn a_tiled_object_keeps_all_that_it_has() {
    for bytes in as_people_save(OBJECTS).into_iter().chain([OBJECTS_THIT.to_vec()]) {
        let level = read(bytes);
        let [lift, _, chest] = &level.entities[..] else { panic!("{:?}", level.entities) };
        assert_eq!(
            [&lift.name, &lift.class, &lift.id, &lift.layer],
            ["first", "Lift", "4", "things"]
        );
        assert_eq!(
            (lift.aabb(), &lift.properties),
            (Aabb::new([26.0, 4.0], [32.0, 8.0]), &lift_properties())
        );
        let route = level.entity(lift.properties.get("ROUTE").as_str().unwrap()).unwrap();
        assert_eq!(route.path, [Vec2::new(10.0, 8.0), Vec2::new(40.0, -2.0)]);
        assert_eq!(
            (&chest.class[..], &chest.properties),
            ("Chest", &group([("gold", Value::Int(9)), ("locked", Value::Bool(false))]))
        );
        assert_eq!(level.properties.get("music").as_str(), Some("calm"));
        assert!(
            level
                .losses(Format::Text)
                .iter()
                .any(|loss| loss.contains("sizes, classes, ids and properties (3)"))
        );
    }
    assert_eq!(read(OBJECTS).to_bytes(Format::Thit).unwrap(), OBJECTS_THIT);
    assert_sturdy(OBJECTS.as_bytes(), &[]);
}

#[test]
fn tiled_json_gives_the_same_properties() {
    let map = r##"{"width":1,"height":1,"tilewidth":16,"tileheight":16,"layers":[
        {"type":"tilelayer","name":"Collision","width":1,"height":1,"data":[1]},
        {"type":"objectgroup","objects":[{"id":4,"properties":[
            {"name":"on","type":"bool","value":true},{"name":"stops","type":"int","value":3},
            {"name":"speed","type":"float","value":2},{"name":"sound","type":"file","value":"hum.ogg"},
            {"name":"tint","type":"color","value":"#80112233"},{"name":"route","type":"object","value":7},
            {"name":"owner","type":"object","value":0},{"name":"motor","type":"class","value":{"power":5}},
            {"name":"waits","type":"list","value":[{"type":"int","value":1},{"type":"float","value":0.5}]}]}]}]}"##;
    assert_eq!(read(map).entities[0].properties, lift_properties());
    assert_sturdy(map.as_bytes(), &[]);
}

#[test]
fn an_aseprite_slice_keeps_its_user_data() {
    let mut sprite = Sprite::default();
    sprite.tileset(0, "tiles", [8, 8], &[""], |_, _, _| [255; 4]);
    sprite.layer("Collision", 0, 255).cel([0, 0], 1, &[1]).slice("bat", [2, 4, 6, 8]);
    let point = [aseprite::text("nest"), shorts(&[0x0e]), longs(&[3, 5])].concat();
    sprite.chunk(
        0x2020,
        &[longs(&[5]), aseprite::text("Enemy, hp=3, angry=true"), longs(&[0, 1, 0, 1]), point],
    );
    let bytes = sprite.finish([8, 8]);
    let bat = &read(&bytes).entities[0];
    assert_eq!((&bat.class[..], bat.aabb()), ("Enemy", Aabb::new([5.0, 8.0], [6.0, 8.0])));
    let nest = Value::Point(Vec2::new(3.0, 5.0));
    assert_eq!(
        bat.properties,
        group([("hp", Value::Int(3)), ("angry", Value::Bool(true)), ("nest", nest)])
    );
    assert_sturdy(&bytes, &[]);
}

/// A level of 2 x 2 cells of 8 px.
fn ldtk_level(name: &str, [x, y, depth]: [i32; 3], cells: &str, entities: &str) -> String {
    let grid = r#""__cWid":2,"__cHei":2,"__gridSize":8"#;
    format!(
        r#"{{"identifier":"{name}","worldX":{x},"worldY":{y},"worldDepth":{depth},"pxWid":16,"pxHei":16,"layerInstances":[
        {{"__identifier":"Things","__type":"Entities",{grid},"entityInstances":[{entities}]}},
        {{"__identifier":"Walls","__type":"IntGrid",{grid},"intGridCsv":[{cells}]}}]}}"#
    )
}

fn ldtk(layout: &str) -> String {
    let guard = r##"{"__identifier":"Guard","iid":"g-1","px":[8,8],"width":4,"height":8,"__pivot":[0.5,1],"fieldInstances":[
        {"__identifier":"patrol","__type":"Array<Point>","__value":[{"cx":1,"cy":0}]},
        {"__identifier":"door","__type":"EntityRef","__value":{"entityIid":"d-1"}},
        {"__identifier":"speed","__type":"Float","__value":2},
        {"__identifier":"cape","__type":"Color","__value":"#FF0001"},
        {"__identifier":"loot","__type":"Array<LocalEnum.Item>","__value":["Key",null]}]}"##;
    let levels = [
        ldtk_level(
            "West",
            [-16, 0, 0],
            "1,0,1,1",
            r#"{"__identifier":"Door","iid":"d-1","px":[0,0]}"#,
        ),
        ldtk_level("East", [0, 8, 0], "0,0,1,1", guard),
        ldtk_level("Far", [24, 0, 0], "0,0,0,1", ""),
        ldtk_level("Attic", [-8, 0, 1], "1,1,1,1", ""),
    ];
    format!(
        r#"{{"jsonVersion":"1.5.3","worldLayout":"{layout}","defs":{{}},"levels":[{}]}}"#,
        levels.join(",\n")
    )
}

fn project(
    text: &str,
    options: &Options,
    files: &[(&str, &str)],
) -> Result<Project, tilehit_levels::Error> {
    Project::read(text.as_bytes(), options, |path| {
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    })
}

fn rows(level: &Level) -> String {
    text(level).split('|').filter(|line| !line.starts_with(';')).collect::<Vec<_>>().join("|")
}

#[test]
fn an_ldtk_world_has_places_neighbours_and_a_level_for_each_depth() {
    let world = project(&ldtk("Free"), &Options::default(), &[]).unwrap();
    let neighbours: Vec<_> = world.rooms.iter().map(|room| &room.neighbours[..]).collect();
    assert_eq!(neighbours, [&[1, 3][..], &[0, 3], &[], &[0, 1]]);
    assert_eq!(world.room_at(0, 0, [0.0, 8.0]).unwrap().name, "East");
    assert_eq!(world.room_at(0, 0, [0.0, 7.0]), None);

    let ground = world.stitch(0, 0).unwrap();
    assert_eq!((rows(&ground), ground.layers.len()), ("#......|##....#|..##...".to_owned(), 1));
    assert_eq!(rows(&world.stitch(0, 1).unwrap()), "##|##");
    assert_eq!(world.stitch(0, 2).unwrap_err().kind(), ErrorKind::NotFound);

    let guard = ground.entity("g-1").unwrap();
    assert_eq!(
        (guard.aabb(), &guard.path[..]),
        (Aabb::new([8.0, 12.0], [4.0, 8.0]), &[Vec2::new(12.0, 12.0)][..])
    );
    let expected = group([
        ("patrol", Value::List(vec![Value::Point(guard.path[0])])),
        ("door", Value::Reference("d-1".to_owned())),
        ("speed", Value::Float(2.0)),
        ("cape", Value::Color([255, 0, 1, 255])),
        ("loot", Value::List(vec![words("Key"), Value::Null])),
    ]);
    assert_eq!((&guard.properties, &ground.entity("d-1").unwrap().class[..]), (&expected, "Door"));
    assert_eq!(world.rooms[1].level.entities[0].position, Vec2::new(8.0, 4.0));
    assert_eq!(read(ground.to_bytes(Format::Thit).unwrap()), ground);

    let mut options = Options::default();
    (options.stitch, options.tile_size) = (true, Some([16.0; 2]));
    let doubled = read_with(ldtk("Free"), &options, &[]).unwrap();
    assert_eq!(
        (rows(&doubled), doubled.entities[1].path[0]),
        (rows(&ground), Vec2::new(24.0, 24.0))
    );
    assert_eq!(rows(&read(ldtk("Free"))), "#.|##");
    assert_sturdy(ldtk("Free").as_bytes(), &[]);
}

#[test]
fn a_linear_world_has_its_levels_end_to_end() {
    let stitched = |layout| {
        rows(&project(&ldtk(layout), &Options::default(), &[]).unwrap().stitch(0, 0).unwrap())
    };
    assert_eq!(stitched("LinearHorizontal"), "#.....|####.#");
    assert_eq!(stitched("LinearVertical"), "#.|##|..|##|..|.#");
}

#[test]
fn rooms_that_are_off_the_grid_or_too_far_apart_are_refused_by_name() {
    let error = |x: &str| {
        let text = ldtk("Free").replace("\"worldX\":24", &format!("\"worldX\":{x}"));
        project(&text, &Options::default(), &[])
            .and_then(|world| world.stitch(0, 0))
            .unwrap_err()
            .to_string()
    };
    assert!(error("27").contains("the tiles of \"Far\" don't line up with those of \"West\""));
    assert!(error("4000000").contains("outside the limits"));
    assert!(error("1e30").contains("room \"Far\": it is not within"));
}

#[test]
fn a_tiled_world_finds_its_maps_by_list_and_by_pattern() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    let slope = r#"<tileset tilewidth="16" tileheight="16" tilecount="1"><tile id="0"><objectgroup>
        <object><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile></tileset>"#;
    let hill = r#"<map width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="slope.tsx"/>
        <layer name="Ground"><data encoding="csv">1</data></layer></map>"#;
    let world = "{\"maps\": [{\"fileName\": \"inner\\\\hill.tmx\", \"x\": -16, \"y\": 0}],\n\"patterns\": [\
        {\"regexp\": \"m_(\\\\d+)_(\\\\d+)\\\\.tmx\", \"multiplierX\": 32, \"multiplierY\": 16, \"offsetY\": -16}],\n\"type\": \"world\"}";
    for (name, text) in [
        ("inner/slope.tsx", slope),
        ("inner/hill.tmx", hill),
        ("m_0_1.tmx", OBJECTS),
        ("m_1_1.tmx", OBJECTS),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let path = folder.path().join("all.world");
    for bytes in as_people_save(world) {
        std::fs::write(&path, bytes).unwrap();
        let level = Project::open(&path).unwrap().stitch(0, 0).unwrap();
        assert_eq!((level.grid.size(), level.source.warnings.len()), ([5, 1], 0));
        let hit = level.grid.cast_ray([-8.0, 0.0], [0.0, 16.0], Filter::default());
        assert_eq!(hit.unwrap().point.y, 12.0);
        let route = level.entity("m_1_1.tmx/4").unwrap().properties.get("route");
        assert_eq!(level.entity(route.as_str().unwrap()).unwrap().path[0], Vec2::new(42.0, 8.0));
    }
    let mut options = Options::default();
    options.level = Some("M_1_1".to_owned());
    assert_eq!(Level::open_with(&path, &options).unwrap(), read(OBJECTS));
    assert_eq!(
        project(world, &Options::default(), &[]).unwrap_err().kind(),
        ErrorKind::Unsupported
    );

    let twice = r#"{"maps":[{"fileName":"a.tmx"},{"fileName":"a.tmx","x":32}]}"#;
    let twice =
        project(twice, &Options::default(), &[("a.tmx", OBJECTS)]).unwrap().stitch(0, 0).unwrap();
    assert_eq!([0, 3].map(|place| &twice.entities[place].id[..]), ["a.tmx/4", "a.tmx#1/4"]);
    assert_eq!(twice.properties.get("music").as_str(), Some("calm"));

    let missing = project(r#"{"maps":[{"fileName":"gone.tmx"}]}"#, &Options::default(), &[]);
    assert!(missing.unwrap_err().to_string().contains("gone.tmx"));
    let itself = r#"{"maps":[{"fileName":"a.world"}]}"#;
    assert!(project(itself, &Options::default(), &[("a.world", itself)]).is_err());
}

#[test]
fn an_ldtk_tile_can_say_its_shape() {
    let level = |data: &str| {
        read(format!(
            r#"{{"jsonVersion":"1","defs":{{"tilesets":[{{"uid":1,"tileGridSize":16,"pxWid":16,"pxHei":16,
            "customData":[{{"tileId":0,"data":"{data}"}}]}}]}},"levels":[{{"layerInstances":[{{"__identifier":"Ground",
            "__type":"Tiles","__cWid":1,"__cHei":1,"__gridSize":16,"__tilesetDefUid":1,"gridTiles":[{{"t":0,"f":1}}]}}]}}]}}"#
        ))
    };
    let height = |level: &Level| {
        level.grid.cast_ray([4.0, -1.0], [0.0, 20.0], Filter::default()).unwrap().point.y
    };
    assert_eq!(height(&level("shape=floor 0 1/2")), 10.0);
    assert_eq!(height(&level("solid\\nshape=round")), 0.0);
    assert!(
        level("solid\\nshape=floor 3").source.warnings[0].contains("\"floor 3\" is not a shape")
    );
}
