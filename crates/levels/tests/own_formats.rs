//! Text, CSV, `.thit` and rules. The files in `samples/` are frozen: every release must read them.

mod support;

use support::aseprite::Sprite;
use support::{as_people_save, assert_refused, assert_sturdy, read, read_with, text};
use tilehit::{Cell, ErrorKind, Outside};
use tilehit_levels::{FindingKind, Format, Level, Options, Role, TileRules};

const TEXT: &str = include_str!("samples/first.txt");
const RULES: &str = include_str!("samples/version-1.toml");
const THIT: &[u8] = include_bytes!("samples/version-1.thit");

fn with_rules(bytes: impl AsRef<[u8]>, rules: TileRules) -> Level {
    let mut options = Options::default();
    options.rules = Some(rules);
    read_with(bytes, &options, &[]).unwrap()
}

fn findings(level: &Level) -> Vec<(FindingKind, Option<[i32; 2]>)> {
    level.check().into_iter().map(|finding| (finding.kind, finding.cell.map(Into::into))).collect()
}

#[test]
fn the_frozen_text_level_is_written_back_as_it_was() {
    for bytes in as_people_save(TEXT) {
        assert_eq!(read(bytes).to_bytes(Format::Text).unwrap(), TEXT.as_bytes());
    }
    let level = read(TEXT);
    assert_eq!(
        (level.entities.len(), level.grid.outside(), level.grid.tile([0, 0]).to_string()),
        (13, Outside::Solid, "solid+tag5".to_owned())
    );
    assert_sturdy(TEXT.as_bytes(), &[]);
}

#[test]
fn text_is_forgiving_where_it_can_be_and_clear_where_not() {
    assert_eq!(
        text(&read(";; 1\n; tile 1 px gaps\n; spawn is here\n; TileSize = 8\n s\nXn#")),
        "; tile-size 8x8|.S.|xN#"
    );
    assert_eq!(read(read(".7\n").to_bytes(Format::Text).unwrap()).grid.size(), [2, 1]);
    assert_refused("##\n\n#@", "line 3, column 2: '@'");
    assert_refused(b"#\0#\0", "UTF-16 without a byte-order mark");
}

#[test]
fn a_setting_is_taken_however_it_is_spelt() {
    for line in ["tile size 8", "Tile_Size : 8 x 8", "tile-size=8px", "TILESIZE 8 ; small"] {
        assert_eq!(text(&read(format!("; {line}\n#"))), "; tile-size 8x8|#", "{line}");
    }
    assert_eq!(text(&read("; Red Spawn: (1,2)\n#")), "; red-spawn 1 2|#");
}

#[test]
fn a_comment_is_at_most_a_warning() {
    for (comment, warnings) in [
        ("tile-size 0", 1),
        ("outside it rains", 1),
        ("tile 9 9 solid", 1),
        ("1; 2; 3", 0),
        ("\u{1b}", 0),
    ] {
        let level = read(format!("; {comment}\n#."));
        assert_eq!(
            (text(&level), level.source.warnings.len()),
            ("#.".into(), warnings),
            "{comment}"
        );
    }
}

#[test]
fn csv_reads_the_same_however_it_was_saved() {
    let dialects = [
        "0,7,0\n7,7,0\n",
        "sep=;\n0;7;0;\n7;7;0;\n",
        "\"0\",\"7\",\"0\"\n7.0,7,0",
        "-1\t0\t-1\n0\t0\t-1",
        ",7,\n7,7,0",
    ];
    for bytes in dialects.into_iter().flat_map(as_people_save) {
        assert_eq!(text(&read(bytes)), ".#.|##.");
    }
    assert_eq!(
        text(&with_rules("0,1,2\n3,4,5", TileRules::solid("0,2-3".parse().unwrap()))),
        "#.#|#.."
    );
    assert_eq!(text(&read("1,1\n,\n\t\n1,1\n,")), "##|..|##|..");
    assert_refused("1,2\n3,4", "say which tiles are solid");
    assert_refused("a,b\n1,1", "line 1, field 1");
    assert_refused("0E+00,1\n1E+00,1", "line 1, field 1");
    assert_refused("1,1\n1", "line 2 has 1 ids");
}

#[test]
fn the_frozen_thit_file_opens_whole() {
    let level = read(THIT);
    assert_eq!((level.grid.size(), level.spawns().next()), ([24, 15], Some([184.0, 136.0].into())));
    assert_eq!(
        level.layers.iter().map(|layer| (layer.role, layer.painted().count())).collect::<Vec<_>>(),
        [(Role::Art, 360), (Role::Collision, 152)]
    );
    assert_eq!(level.tilesets[0].tiles[&7].image.as_ref().unwrap().size(), [16, 16]);
    assert_eq!(level.to_bytes(Format::Thit).unwrap(), THIT);
    assert_refused(&THIT[..THIT.len() - 1], "checksum");
    assert_refused([b"THIT\x02", &THIT[5..]].concat(), "version 2");
}

#[test]
fn the_frozen_rules_apply_by_id_name_and_property() {
    let rules: TileRules = RULES.parse().unwrap();
    assert_eq!(rules.to_string(), RULES);
    let mut sprite = Sprite::default();
    sprite.tileset(0, "cellar", [8, 8], &["", "", "Pit", "material=ice", ""], |_, _, _| [0; 4]);
    let bytes = sprite.layer("Map", 0, 255).cel([0, 0], 6, &[1, 2, 3, 4, 5, 1]).finish([48, 8]);
    assert_eq!(text(&with_rules(bytes, rules)), "; tile-size 8x8|##x=.N");
    for (wrong, cause) in [
        ("[[rule]]\ntile = 'wal'", "line 2: unknown tile kind"),
        ("version = 2", "version 2"),
        ("[[rule]]\nid = 1", "unknown field"),
    ] {
        assert!(wrong.parse::<TileRules>().unwrap_err().to_string().contains(cause), "{wrong}");
    }
}

#[test]
fn drift_is_found_and_learnt_rules_list_it() {
    let level = read(THIT);
    assert_eq!(
        findings(&level),
        [
            (FindingKind::MissingCollision, Some([17, 3])),
            (FindingKind::StrayCollision, Some([11, 12]))
        ]
    );
    let rules = TileRules::learn(&level, None).unwrap();
    assert!(rules.exceptions().map(|(cell, _)| cell).eq([Cell::new(17, 3), Cell::new(11, 12)]));
    assert_eq!(with_rules(THIT, rules.to_string().parse().unwrap()).grid, level.grid);
}

#[test]
fn invisible_walls_are_drift_only_if_they_are_few() {
    let drift = |invisible: usize| {
        let layer = |count| (0..4000).map(|index| u32::from(index < count)).collect::<Vec<_>>();
        let mut sprite = Sprite::default();
        sprite.tileset(0, "t", [1, 1], &[""], |_, _, _| [9; 4]).layer("Map", 0, 255).cel(
            [0, 0],
            100,
            &layer(100),
        );
        findings(&read(
            sprite
                .layer("Collision", 0, 99)
                .cel([0, 0], 100, &layer(100 + invisible))
                .finish([100, 40]),
        ))
        .len()
    };
    assert_eq!([2, 30].map(drift), [2, 0]);
}

#[test]
fn art_that_is_half_wall_gets_one_note() {
    let layer = |count| (0..40).map(|index| u32::from(index < count)).collect::<Vec<_>>();
    let mut sprite = Sprite::default();
    sprite.tileset(0, "t", [1, 1], &[""], |_, _, _| [9; 4]).layer("Map", 0, 255).cel(
        [0, 0],
        40,
        &layer(40),
    );
    let bytes = sprite.layer("Collision", 0, 99).cel([0, 0], 40, &layer(22)).finish([40, 1]);
    assert_eq!(findings(&read(bytes)), [(FindingKind::MixedCollision, Some([22, 0]))]);
}

#[test]
fn errors_have_a_kind() {
    let kind = |text: &str| Level::from_bytes(text.as_bytes()).unwrap_err().kind();
    assert_eq!(kind("#@"), ErrorKind::Malformed);
    assert_eq!(kind("<svg/>"), ErrorKind::UnknownFormat);
    assert_eq!(kind("1,2"), ErrorKind::UnclearCollision);
    assert_eq!(Level::open("no such file").unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn the_other_mistakes_are_found() {
    let mut sprite = Sprite::default();
    sprite.tileset(0, "t", [8, 8], &["", ""], |_, _, _| [0; 4]).layer("Map", 0, 255).cel(
        [0, 0],
        3,
        &[1, 2, 9],
    );
    let bytes = sprite
        .layer("Collision", 0, 99)
        .cel([3, 0], 1, &[1])
        .slice("start", [4, 2, 2, 2])
        .finish([24, 8]);
    let kinds = |level| findings(&level).into_iter().map(|(kind, _)| kind).collect::<Vec<_>>();
    assert_eq!(
        kinds(read(&bytes)),
        [FindingKind::LayerMismatch, FindingKind::UnknownTile, FindingKind::SpawnInWall]
    );
    let rules = "layers = ['map']\n[[rule]]\ntile = 'solid'\nids = [2]".parse().unwrap();
    assert_eq!(
        kinds(with_rules(&bytes, rules)),
        [FindingKind::UnmappedTile, FindingKind::UnknownTile, FindingKind::OpenBorder]
    );
    assert_eq!(findings(&read("####\n#SS.\n##x#")), [(FindingKind::OpenBorder, Some([3, 1]))]);
    assert_eq!(findings(&read("####\n#S./\n##x#")), []);
}
