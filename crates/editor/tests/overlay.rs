//! The sprites and marks that a game draws.

mod support;

use std::fs;

use support::{middle, open, root, stroke};
use tilehit::{Aabb, Tile, Vec2};
use tilehit_editor::internal;
use tilehit_editor::internal::patterns::{self, Detail};
use tilehit_editor::overlay::{self, Figure, Ink, Mark};
use tilehit_editor::{Editor, Tool};
use tilehit_levels::{Level, Options};

fn level_of(rows: &str) -> Level {
    Level::from_bytes(rows.as_bytes()).unwrap()
}

fn figures(marks: Vec<Mark>) -> Vec<Figure> {
    marks.into_iter().map(|mark| mark.figure).collect()
}

fn between(min: [f32; 2], max: [f32; 2]) -> Aabb {
    Aabb::from_corners(min, max)
}

#[test]
fn each_kind_of_collision_is_shown_in_its_shape() {
    let level = level_of("##/.\n.=.S");
    let slope = Figure::Triangle([[96.0, 32.0], [64.0, 32.0], [96.0, 0.0]].map(Into::into));
    let wall = Figure::Fill(between([0.0, 0.0], [64.0, 32.0]));
    let ledge = Figure::Fill(between([32.0, 32.0], [64.0, 40.0]));
    let view = level.grid.layout().bounds();
    assert_eq!(figures(overlay::collision(&level, view)), [wall, slope, ledge.clone()]);
    assert_eq!(figures(overlay::collision(&level, between([0.0, 40.0], [90.0, 60.0]))), [ledge]);
    assert_eq!(overlay::grid_lines(&level, view).len(), 5 + 3);
}

#[test]
fn an_entity_has_a_box_a_path_and_a_name() {
    let mut level = level_of("S...");
    level.entities[0].path = vec![Vec2::new(112.0, 16.0)];
    let expected = [
        Figure::Line([[16.0, 16.0], [112.0, 16.0]].map(Into::into)),
        Figure::Fill(Aabb::new([112.0, 16.0], [6.4, 6.4])),
        Figure::Frame(between([4.0, 4.0], [28.0, 28.0])),
        Figure::Label(Vec2::new(16.0, 4.0), "spawn".to_owned()),
    ];
    assert_eq!(figures(overlay::entities(&level, level.grid.layout().bounds())), expected);
    assert_eq!(overlay::entities(&level, between([500.0, 0.0], [600.0, 32.0])), []);
    assert_eq!(internal::badge(&level.entities[0]).figure, Figure::Badge([16.0; 2].into(), 'S'));
}

#[test]
fn missing_and_stray_collision_have_their_own_inks() {
    let editor = open(root("crates/studio/assets/cellar.aseprite"));
    let marks = overlay::findings(editor.level(), &editor.level().check());
    let mut names: Vec<_> = marks.iter().map(|mark| mark.name).collect();
    names.sort_unstable();
    assert_eq!(names, ["missing collision", "stray collision"]);
}

#[test]
fn a_dragged_selection_shows_where_it_will_land() {
    let mut editor = Editor::new(level_of("##..\n...."));
    stroke(&mut editor, Tool::Select, &[[0, 0], [1, 0]]);
    editor.drag(middle(&editor, [0, 0]), Tool::Select);
    editor.drag(middle(&editor, [2, 1]), Tool::Select);
    let landing = Ink::SELECTION.mark(Figure::Frame(between([64.0, 32.0], [128.0, 64.0])));
    assert_eq!(overlay::tools(&editor, Tool::Select, Some(middle(&editor, [2, 1]))), [landing]);
}

#[test]
fn a_moved_mark_keeps_its_ink_and_its_size_on_the_screen() {
    let dot = Ink::HIT.mark(Figure::Dot(Vec2::new(1.0, 2.0), 3.0));
    assert_eq!(
        dot.map(|point| point * 10.0),
        Ink::HIT.mark(Figure::Dot(Vec2::new(10.0, 20.0), 3.0))
    );
    let triangle = Figure::Triangle([[4.0, 1.0], [0.0, 2.0], [3.0, 5.0]].map(Into::into));
    assert_eq!(Ink::BOX.mark(triangle).corners(), [Vec2::new(0.0, 1.0), Vec2::new(4.0, 5.0)]);
}

#[test]
fn kinds_can_be_told_apart_without_their_colours() {
    let is_lit = |kind: Tile, index: i32| {
        let point = [index % 16, index / 16].map(|pixel| (pixel as f32 + 0.5) / 16.0);
        let color = patterns::color(kind, point, Detail::Pattern);
        color.is_some_and(|[red, green, blue, _]| red.max(green).max(blue) > 128)
    };
    let mut seen: Vec<Vec<bool>> = Vec::new();
    for (name, kind) in patterns::KINDS {
        let pattern: Vec<_> = (0..256).map(|index| is_lit(kind, index)).collect();
        assert!(pattern.contains(&true) && !seen.contains(&pattern), "{name}");
        seen.push(pattern);
    }
}

#[test]
fn sprites_come_in_the_order_that_the_map_asks_for() {
    // The map's tiles are as large as its cells, so a sprite's corner tells its cell.
    let map = fs::read_to_string(root("crates/studio/assets/meadow.tmx")).unwrap();
    let orders =
        [("right-down", 1, 1), ("left-down", -1, 1), ("right-up", 1, -1), ("left-up", -1, -1)];
    for (order, across, down) in orders {
        let map = map.replace("right-down", order);
        let no_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
        let mut level = Level::read(map.as_bytes(), &Options::default(), no_files).unwrap();
        level.layers.truncate(1);
        let sprites = overlay::art(&level, level.grid.layout().bounds());
        let places = sprites.iter().map(|sprite| Aabb::around(sprite.corners).unwrap().center);
        let keys: Vec<_> = places.map(|at| (at.y as i32 * down, at.x as i32 * across)).collect();
        assert!(keys.len() > 2 && keys.is_sorted(), "{order}");
    }
}
