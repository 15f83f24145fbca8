//! Reading from files that have to be waited for.

use tilehit::Tile;
use tilehit_levels::{Attempt, Error, Gathered, Options};

const TILESET: &str = r#"<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <image source="C:/art/rock.png" width="16" height="16"/></tileset>"#;
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../sets/./rock.tsx"/>
 <layer name="Collision" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"#;

/// The result, and what was asked for in each round.
fn gather<T>(
    mut files: Gathered,
    attempt: fn(&Gathered, &Options) -> Result<Attempt<T>, Error>,
    find: impl Fn(&str) -> Option<&'static str>,
) -> (Result<T, Error>, Vec<Vec<String>>) {
    let mut rounds = Vec::new();
    loop {
        let paths = match attempt(&files, &Options::default()) {
            Ok(Attempt::Needs(paths)) => paths,
            Ok(Attempt::Done(done)) => return (Ok(done), rounds),
            Err(error) => return (Err(error), rounds),
        };
        for path in &paths {
            files.add(path, find(path).map(Vec::from));
        }
        rounds.push(paths);
    }
}

#[test]
fn it_asks_for_the_rules_and_the_tileset_but_for_nothing_on_another_drive() {
    let (level, rounds) =
        gather(Gathered::new("./cave.tmx", MAP.into()), Gathered::level, |path| match path {
            "cave.tmx.tilehit.toml" => Some("[[cells]]\ncell = [1, 0]\ntile = \"one-way\""),
            "tilehit.toml" => None,
            _ => Some(TILESET),
        });
    assert_eq!(rounds, [&["cave.tmx.tilehit.toml", "tilehit.toml"][..], &["../sets/rock.tsx"]]);
    let grid = level.unwrap().grid;
    assert_eq!([grid.tile([0, 0]), grid.tile([1, 0])], [Tile::SOLID, Tile::ONE_WAY]);
}

#[test]
fn the_maps_of_a_world_are_asked_for_together() {
    let maps: Vec<_> = (0..30)
        .map(|index| format!(r#"{{"fileName":"rooms/{index}.tmx","x":{},"y":0}}"#, index * 32))
        .collect();
    let world = format!(r#"{{"type":"world","maps":[{}]}}"#, maps.join(","));
    let world = Gathered::new("all.world", world.into());
    let find = |path: &str| match path.rsplit_once('.') {
        Some((_, "tmx")) => Some(MAP),
        Some((_, "tsx")) => Some(TILESET),
        _ => None,
    };
    let (project, rounds) = gather(world.clone(), Gathered::project, find);
    assert_eq!(project.unwrap().rooms.len(), 30);
    assert!(rounds.len() <= 5, "{rounds:?}");

    let without_one = |path: &str| if path == "rooms/7.tmx" { None } else { find(path) };
    let error = gather(world, Gathered::project, without_one).0.unwrap_err().to_string();
    assert!(error.starts_with("all.world") && error.contains("rooms/7.tmx"), "{error}");
}

#[test]
fn the_games_file_is_found_in_a_folder_above() {
    let map = "<map width='1' height='1' tilewidth='8' tileheight='8'><layer name='Moss'><data encoding='csv'>1</data></layer></map>";
    let files = Gathered::new("cave.tmx", map.into()).with_folders_above(2);
    let (level, _) = gather(files, Gathered::level, |path| match path {
        "../tilehit.toml" => Some("layer.Moss = 'one-way'"),
        "../../tilehit.toml" => Some("layer.Moss = 'solid'"),
        _ => None,
    });
    assert_eq!(level.unwrap().grid.tile([0, 0]), Tile::ONE_WAY);
}
