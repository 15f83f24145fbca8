//! DDNet's layers and settings: reading them, keeping them, and checking them.

mod support;

use support::teeworlds::{container, item};
use support::{assert_sturdy, read};
use tilehit::Tile;
use tilehit::ddnet::ids::{self, switch, tele};
use tilehit::ddnet::{Layers, Tiles};
use tilehit_levels::{Format, Level};

const GAME: [u8; 12] = [1, 0, 0, 0, 9, 0, 0, 0, 192, 0, 0, 0];
/// Each extra layer's role, and what its middle cell holds.
const MIDDLES: [(u32, &[u8]); 5] = [
    (2, &[7, 27]),
    (4, &[10, 20, 29, 0, 0xa6, 0xff]),
    (8, &[60, 8, 0, 0]),
    (16, &[3, 22, 0, 5]),
    (32, &[2, 68]),
];

/// A map of 3 x 1 tiles. Its extra layers claim a width, and hold so many cells.
fn map(version: u32, claimed_width: u32, cells: usize, settings: &[u8]) -> Vec<u8> {
    let layer = |width, role, block_word: usize, block| {
        let mut words = vec![0, 2, 0, version, width, 1, role];
        words.resize(if version == 2 { 20 } else { 23 }, 0);
        words[block_word] = block;
        item(5, &words)
    };
    let none = u32::MAX;
    let mut items = vec![
        item(1, &[1, none, none, none, none, 6]),
        item(4, &[1, 0, 0, 100, 100, 0, 6]),
        layer(3, 1, 14, 0),
    ];
    let mut blocks = vec![GAME.to_vec()];
    for (place, (role, middle)) in MIDDLES.into_iter().enumerate() {
        items.push(layer(
            claimed_width,
            role,
            place + if version == 2 { 15 } else { 18 },
            place as u32 + 1,
        ));
        let mut records = [&vec![0; middle.len()], middle].concat();
        records.resize(cells * middle.len(), 0);
        blocks.push(records);
    }
    blocks.push(settings.to_vec());
    container(3, items, blocks)
}

fn usual() -> Vec<u8> {
    map(3, 3, 3, b"tune gravity 0.25\0sv_hit 0\0")
}

fn assert_is_usual(level: &Level) {
    let layers = level.to_ddnet().unwrap();
    let Tiles { game, front, front_flags, tele, tele_number, tune_zone, .. } = layers.get([1, 0]);
    assert_eq!([game, front, front_flags, tele, tele_number, tune_zone], [9, 60, 8, 27, 7, 2]);
    let Tiles {
        speedup_force,
        speedup_cap,
        speedup_angle,
        switch,
        switch_number,
        switch_delay,
        ..
    } = layers.get([1, 0]);
    assert_eq!(
        [speedup_force, speedup_cap, switch, switch_number, switch_delay],
        [10, 20, 22, 3, 5]
    );
    assert_eq!((speedup_angle, [0, 2].map(|column| layers.get([column, 0]).game)), (-90, [1, 192]));
    assert_eq!(layers.settings, ["tune gravity 0.25", "sv_hit 0"]);
}

#[test]
fn layers_of_version_2_or_of_another_size_read_the_same() {
    for (version, claimed_width, cells) in [(3, 3, 3), (2, 3, 3), (3, 1, 3), (3, 9, 9)] {
        assert_is_usual(&read(map(
            version,
            claimed_width,
            cells,
            b"tune gravity 0.25\0sv_hit 0\0",
        )));
    }
}

#[test]
fn a_short_layer_is_a_warning_until_it_is_played() {
    let level = read(map(3, 3, 2, b""));
    let cause = "the tele layer: it has 2 of the game layer's 3 tiles";
    assert!(level.ddnet.is_none() && level.source.warnings.concat().contains(cause));
    assert!(level.to_ddnet().unwrap_err().to_string().contains(cause));
    assert_sturdy(&usual(), &[]);
}

#[test]
fn a_setting_that_is_not_simulated_is_told() {
    let level =
        read(map(3, 3, 3, b"tune gravity heavy\0sv_team 3; sv_motd \"a;b\"\0\xff\xfe \"\0sv_hit"));
    let findings: Vec<_> = level
        .check()
        .into_iter()
        .filter(|finding| finding.kind.to_string() == "ignored-setting")
        .map(|finding| finding.message)
        .collect();
    let causes = [
        "heavy\" lacks an argument or has a wrong one",
        "in teams",
        "not a command",
        "\"sv_hit\" lacks",
    ];
    assert_eq!(findings.len(), causes.len());
    assert!(
        findings.iter().zip(causes).all(|(finding, cause)| finding.contains(cause)),
        "{findings:?}"
    );
    assert_eq!(level.source.warnings.len(), 3);
}

#[test]
fn layers_and_their_edits_survive_both_formats() {
    for version in [2, 3] {
        let original = map(version, 3, 3, b"sv_hit 0\0");
        let mut level = read(&original);
        assert_eq!(level.to_bytes(Format::Teeworlds).unwrap(), original);
        level.grid.set([0, 0], Tile::EMPTY).unwrap();
        let layers = level.ddnet.as_mut().unwrap();
        layers
            .edit([0, 0], |tiles| (tiles.game, tiles.tune, tiles.tune_zone) = (ids::THAW, 68, 9))
            .unwrap();
        layers.edit([1, 0], |tiles| (tiles.tele, tiles.tele_number) = (0, 0)).unwrap();
        layers.settings.push("sv_deepfly 0".into());
        level.resize([0, 0], [version + 1, 1]).unwrap();
        for format in [Format::Teeworlds, Format::Thit] {
            assert_eq!(read(level.to_bytes(format).unwrap()).to_ddnet(), level.to_ddnet());
        }
    }
}

#[test]
fn an_edit_of_a_layer_leaves_the_others_that_share_its_block() {
    let layer = |role| item(5, &[&[0, 2, 0, 3, 3, 1, role][..], &[0; 16]].concat());
    let items = vec![item(4, &[1, 0, 0, 100, 100, 0, 3]), layer(1), layer(2), layer(32)];
    let original = container(3, items, vec![GAME.to_vec()]);
    assert_eq!(read(&original).to_bytes(Format::Teeworlds).unwrap(), original);

    let edits: [fn(&mut Level); 3] = [
        |level| level.grid.set([0, 0], Tile::NO_HOOK).unwrap(),
        |level| level.ddnet.as_mut().unwrap().edit([1, 0], |tiles| tiles.tele = 26).unwrap(),
        |level| level.resize([0, 0], [4, 2]).unwrap(),
    ];
    for edit in edits {
        let mut level = read(&original);
        edit(&mut level);
        let saved = read(level.to_bytes(Format::Teeworlds).unwrap());
        assert_eq!((&saved.grid, saved.to_ddnet()), (&level.grid, level.to_ddnet()));
    }
}

#[test]
fn saving_gives_no_tiles_to_a_layer_whose_block_is_missing() {
    let layer = |role, block| item(5, &[&[0, 2, 0, 3, 3, 1, role][..], &[block; 16]].concat());
    // The art shares the game's block, so an edit adds a block. The tele layer names that number.
    let items = vec![item(4, &[1, 0, 0, 100, 100, 0, 3]), layer(1, 0), layer(0, 0), layer(2, 1)];
    let mut level = read(container(3, items, vec![GAME.to_vec()]));
    assert!(level.to_ddnet().is_err());

    level.grid.set([0, 0], Tile::NO_HOOK).unwrap();
    let saved = read(level.to_bytes(Format::Teeworlds).unwrap());
    assert_eq!(saved.grid, level.grid);
    let error = saved.to_ddnet().unwrap_err().to_string();
    assert!(error.contains("the tele layer"), "{error}");
}

#[test]
fn a_new_level_can_become_a_ddnet_map() {
    let mut level = read("#.S");
    level.ddnet = read(usual()).ddnet;
    assert_is_usual(&read(level.to_bytes(Format::Teeworlds).unwrap()));
    assert!(level.losses(Format::Text).concat().contains("DDNet"));
}

#[test]
fn the_frozen_files_open_whole() {
    assert_is_usual(&read(include_bytes!("samples/ddnet.thit")));
    // Release 1 knew nothing of the layers, but kept the map.
    assert_is_usual(&read(include_bytes!("samples/ddnet-in-release-1.thit")));
}

#[test]
fn check_finds_a_mappers_mistakes() {
    let kinds = |cells: &[fn(&mut Tiles)], settings: &str| {
        let (mut level, mut layers) = (read("#####\n#..S#\n#####"), Layers::new([5, 3]).unwrap());
        for (column, paint) in (1..).zip(cells) {
            layers.edit([column, 1], paint).unwrap();
        }
        layers.settings.push(settings.into());
        level.ddnet = Some(layers);
        level.check().iter().map(|finding| finding.kind.to_string()).collect::<Vec<_>>().join(" ")
    };
    let entry: fn(&mut Tiles) = |tiles| (tiles.tele, tiles.tele_number) = (tele::ENTRY, 4);
    let exit: fn(&mut Tiles) = |tiles| (tiles.tele, tiles.tele_number) = (tele::EXIT, 4);
    let start: fn(&mut Tiles) = |tiles| tiles.game = ids::START;
    let finish: fn(&mut Tiles) = |tiles| tiles.front = ids::FINISH;
    let door: fn(&mut Tiles) = |tiles| (tiles.switch, tiles.switch_number) = (ids::DOOR_HUB, 2);
    let opener: fn(&mut Tiles) = |tiles| (tiles.switch, tiles.switch_number) = (switch::OFF, 2);
    for (cells, settings, wanted) in [
        (&[entry][..], "", "missing-exit"),
        (&[entry, exit], "", ""),
        (&[start], "", "missing-finish"),
        (&[finish], "", "missing-start"),
        (&[start, finish], "", ""),
        (&[door], "", "stuck-door"),
        (&[door, opener], "", ""),
        (&[door], "switch_open 2", ""),
        (&[], "sv_solo_server 1", "ignored-setting"),
    ] {
        assert_eq!(kinds(cells, settings), wanted);
    }
}
