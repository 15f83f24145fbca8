//! Which layers collide, and what names and properties mean.

mod support;

use support::{read, read_with};
use tilehit_levels::{Level, Options};

fn map(tile: &str, layers: &str) -> String {
    let tileset = format!(
        "<tileset firstgid='1' tilewidth='8' tileheight='8'><tile id='0' {tile}</tile></tileset>"
    );
    format!("<map width='1' height='1' tilewidth='8' tileheight='8'>{tileset}{layers}</map>")
}

fn layer(attributes: &str, id: u32) -> String {
    format!("<layer {attributes}><data encoding='csv'>{id}</data></layer>")
}

fn properties(pairs: &str) -> String {
    let property = |pair: &str| format!("<property name='{}'/>", pair.replace('=', "' value='"));
    format!("<properties>{}</properties>", pairs.split(' ').map(property).collect::<String>())
}

fn only_tile(map: String) -> String {
    let mut options = Options::default();
    options.allow_no_collision = true;
    read_with(map, &options, &[]).unwrap().grid.tile([0, 0]).to_string()
}

fn colliding(level: &Level) -> Vec<&str> {
    level
        .source
        .verdicts
        .iter()
        .filter(|verdict| verdict.collides)
        .map(|verdict| &*verdict.layer)
        .collect()
}

#[test]
fn a_property_is_a_name_and_a_value() {
    for (pairs, want) in [
        ("isSolid=true", "solid"),
        ("wallJump=true", "empty"),
        ("solid=1 wallJump=false", "solid"),
        ("collides=no deadly=yes", "death"),
        ("solid=true oneWay=true", "one-way"),
        ("collideUp=true collideDown=false collideLeft=false", "one-way"),
        ("collideUp=true collideLeft=true", "solid"),
        ("type=lava waterproof=true", "death"),
    ] {
        assert_eq!(
            only_tile(map(&format!(">{}", properties(pairs)), &layer("", 1))),
            want,
            "{pairs}"
        );
    }
}

#[test]
fn an_object_is_what_its_class_or_its_whole_name_says() {
    for (attributes, want) in [
        ("type='Platform'", "one-way"),
        ("name='platform'", "empty"),
        ("type='MovingPlatform'", "empty"),
        ("name='Wall 2'", "solid"),
        ("name='wall torch'", "empty"),
        ("type='StoneWall'", "solid"),
        ("type='WaterBottle'", "empty"),
        ("class='spikes'", "death"),
    ] {
        let objects =
            format!("<objectgroup><object {attributes} width='8' height='8'/></objectgroup>");
        assert_eq!(only_tile(map(">", &objects)), want, "{attributes}");
    }
}

#[test]
fn every_layer_gets_a_verdict() {
    let layers = [("name='Draft' visible='0'", 1), ("name='Sky'", 2), ("name='Rocks'", 1)];
    let layers: String = layers.map(|(attributes, id)| layer(attributes, id)).concat();
    let level = read(map("type='wall'>", &layers));
    assert_eq!(
        (colliding(&level), level.source.verdicts[0].reason.as_str()),
        (vec!["Rocks"], "it is hidden")
    );

    let level = read(map(
        "type='spike'>",
        &(layers + &layer("name='a' class='Collision'", 0) + &layer("name='Walls'", 2)),
    ));
    assert_eq!(colliding(&level), ["a"]);
    let warnings = level.source.warnings.concat();
    assert!(["Rocks", "Walls"].iter().all(|it| warnings.contains(it)) && !warnings.contains("Sky"));
}

#[test]
fn hidden_layers_count_if_nothing_else_does() {
    assert_eq!(only_tile(map("type='wall'>", &layer("visible='0'", 1))), "solid");
    let marked = format!(
        "<layer name='Walls'>{}<data encoding='csv'>1</data></layer>",
        properties("collides=false")
    );
    assert_eq!(only_tile(map("type='wall'>", &marked)), "empty");
}

#[test]
fn rules_match_layers_and_objects() {
    let objects =
        "<objectgroup name='Things'><object type='Saw' width='8' height='8'/></objectgroup>";
    let mut options = Options::default();
    options.rules = Some(
        "[[rule]]\nlayer = 'Ice'\ntile = 'solid+tag2'\n[[rule]]\nnames = ['saw']\ntile = 'death'"
            .parse()
            .unwrap(),
    );
    let level = read_with(
        map(">", &(layer("name='Ice'", 1) + &layer("name='Sky'", 1) + objects)),
        &options,
        &[],
    )
    .unwrap();
    assert_eq!(
        (level.grid.tile([0, 0]).to_string(), level.entities.len()),
        ("solid+death+tag2".into(), 1)
    );
}
