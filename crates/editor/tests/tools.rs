//! The tools, and undoing them.

mod support;

use support::inventory::inventory;
use support::{art, middle, open, paint, root, stroke};
use tilehit::ddnet::{Tiles, ids};
use tilehit::{Grid, Outline, Shape, Tile};
use tilehit_editor::{Brush, Editor, Flip, Paint, Tool};
use tilehit_levels::{ArtTile, Flips, Format, Level};

fn of_text(rows: &str) -> Editor {
    Editor::new(Level::from_bytes(rows.as_bytes()).unwrap())
}

fn text(editor: &Editor) -> String {
    String::from_utf8(editor.level().to_bytes(Format::Text).unwrap()).unwrap().trim_end().to_owned()
}

fn meadow() -> Editor {
    open(root("crates/studio/assets/meadow.tmx"))
}

const GROUND: usize = 2;

#[test]
fn each_tool_paints_and_is_undone() {
    let mut editor = of_text("......\n......\n......");
    paint(&mut editor, Paint::Collision(Tile::NO_HOOK), &[[2, -1], [2, 9]]);
    editor.paint = Paint::Collision(Tile::DEATH);
    stroke(&mut editor, Tool::Fill, &[[0, 0]]);
    editor.paint = Paint::Collision(Tile::ONE_WAY);
    stroke(&mut editor, Tool::Rectangle, &[[9, 1], [20, 20], [4, 0]]);
    stroke(&mut editor, Tool::Eraser, &[[4, 0]]);
    stroke(&mut editor, Tool::Picker, &[[2, 2]]);
    stroke(&mut editor, Tool::Brush, &[[5, 2]]);
    editor.add_margins([1, 0, -1, 1]).unwrap();
    let edited = ".xxN..\n.xxN.=\n.xxN..\n......";
    assert_eq!(text(&editor), edited);

    (0..6).for_each(|_| editor.undo());
    assert!(text(&editor) == "......\n......\n......" && !editor.has_unsaved_changes());
    (0..6).for_each(|_| editor.redo());
    assert!(text(&editor) == edited && editor.has_unsaved_changes() && !editor.can_redo());
}

#[test]
fn a_fill_reaches_what_a_plain_search_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let mut grid = Grid::new([12, 9], [8.0; 2]).unwrap();
        (0..50).for_each(|_| grid.set([rng.i32(0..12), rng.i32(0..9)], Tile::SOLID).unwrap());
        let mut editor = Editor::new(Level::new(grid.clone()));
        editor.paint = Paint::Collision(Tile::DEATH);
        stroke(&mut editor, Tool::Fill, &[[5, 4]]);

        let (old, mut next) = (grid.tile([5, 4]), vec![[5, 4]]);
        while let Some(cell @ [x, y]) = next.pop() {
            if grid.tile(cell) == old && grid.set(cell, Tile::DEATH).is_ok() {
                next.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
            }
        }
        assert_eq!(editor.level().grid, grid);
    }
}

#[test]
fn a_moved_selection_brings_back_what_it_had_covered() {
    let mut editor = of_text("/#.....\nS..xx..");
    stroke(&mut editor, Tool::Select, &[[1, 0], [0, 1]]);
    editor.flip(Flip::Horizontal);
    assert_eq!(text(&editor), "#\\.....\n.S.xx..");
    stroke(&mut editor, Tool::Select, &[[0, 0], [3, 1]]);
    assert_eq!(editor.level().grid.tile([3, 1]), Tile::SOLID);
    stroke(&mut editor, Tool::Select, &[[3, 1], [5, 0]]);
    assert_eq!(text(&editor), ".....#\\\n...xx.S");
    editor.undo();
    assert_eq!(text(&editor), "/#.....\nS..xx..");
}

#[test]
fn a_pasted_copy_has_art_collision_and_entities_but_no_second_start() {
    let mut editor = meadow();
    let before = editor.level().clone();
    editor.select([2, 12], [13, 13]);
    editor.copy();
    editor.paste(middle(&editor, [30, 1]));
    let level = editor.level();
    assert_ne!(before.layers[GROUND].tile([6, 12]), ArtTile::NONE);
    assert_eq!(level.layers[GROUND].tile([34, 1]), before.layers[GROUND].tile([6, 12]));
    assert_eq!(level.grid.outlines().count(), before.grid.outlines().count() + 4);
    assert_eq!((level.entities.len(), level.spawns().count()), (before.entities.len() + 1, 1));
    assert_eq!(level.grid.tile([34, 1]), before.grid.tile([6, 12]));

    editor.delete();
    assert_eq!(editor.level().layers[GROUND].tile([34, 1]), ArtTile::NONE);
    assert_eq!(editor.level().entities, before.entities);
    assert_eq!(editor.level().grid.outlines().count(), before.grid.outlines().count());
    editor.undo();
    editor.undo();
    assert_eq!(inventory(editor.level()), inventory(&before));
}

#[test]
fn a_brush_of_many_tiles_joins_up_and_turns_as_a_whole() {
    let mut editor = meadow();
    editor.paint = art(1, 1);
    stroke(&mut editor, Tool::Picker, &[[45, 5], [46, 6]]);
    stroke(&mut editor, Tool::Brush, &[[20, 0], [21, 0], [22, 0]]);
    let ids = |row| {
        [20, 21, 22, 23].map(|column| editor.level().layers[1].tile([column, row]).id().unwrap())
    };
    assert_eq!([ids(0), ids(1)], [[13, 14, 13, 14], [20, 21, 20, 21]]);

    let brush = Brush::new(2, [1, 2, 3, 4, 5, 6].map(|id| ArtTile::new(id, Flips::default())));
    assert_eq!(
        brush.turned().tiles().iter().filter_map(|it| it.id()).collect::<Vec<_>>(),
        [5, 3, 1, 6, 4, 2]
    );
    assert_eq!(brush.turned().turned(), brush.flipped(Flip::Horizontal).flipped(Flip::Vertical));
    let rising = Tile::new(Shape::SlopeBottomRight);
    assert_eq!(
        tilehit_levels::internal::flipped_collision(rising, brush.turned().tiles()[0].flips())
            .shape(),
        Shape::SlopeBottomLeft
    );
}

#[test]
fn a_tile_that_is_given_a_shape_has_it_wherever_it_is_painted() {
    let mut editor = meadow();
    let count = editor.level().grid.outlines().count();
    let (flower, stalk) = (18, Outline::polygon([[7.0, 8.0], [9.0, 8.0], [8.0, 16.0]]).unwrap());
    editor.set_tile_collision(1, flower, Tile::DEATH, &[stalk]).unwrap();
    paint(&mut editor, art(1, flower), &[[0, 0]]);
    let grid = &editor.level().grid;
    assert_eq!(grid.outlines().count(), count + 6);
    assert_eq!(
        grid.outlines_of([0, 0]).map(|(_, it)| it.kind()).collect::<Vec<_>>(),
        [Tile::DEATH]
    );
    stroke(&mut editor, Tool::Eraser, &[[0, 0]]);
    assert_eq!(editor.level().grid.outlines_of([0, 0]).count(), 0);
}

#[test]
fn outlines_are_drawn_by_their_corners_and_erased_by_a_touch() {
    let mut editor = of_text("....\n....\n....");
    let click = |editor: &mut Editor, cells: &[[i32; 2]]| {
        cells.iter().for_each(|&it| stroke(editor, Tool::Outline, &[it]))
    };
    click(&mut editor, &[[0, 0], [3, 3], [2, 0]]);
    editor.undo();
    editor.undo();
    click(&mut editor, &[[2, 0], [0, 2], [0, 0]]);
    editor.paint = Paint::Collision(Tile::ONE_WAY);
    click(&mut editor, &[[2, 2], [3, 2], [3, 2]]);
    let kinds = |editor: &Editor| {
        editor
            .level()
            .grid
            .outlines()
            .map(|(_, it)| (it.kind(), it.corners().len()))
            .collect::<Vec<_>>()
    };
    assert_eq!(kinds(&editor), [(Tile::SOLID, 3), (Tile::ONE_WAY, 2)]);
    stroke(&mut editor, Tool::Eraser, &[[1, 0]]);
    assert_eq!(kinds(&editor), [(Tile::ONE_WAY, 2)]);

    click(&mut editor, &[[0, 0], [2, 2], [2, 0], [0, 2]]);
    editor.drag(middle(&editor, [0, 0]), Tool::Outline);
    assert!(editor.release().is_err());
}

#[test]
fn a_flip_reverses_ddnets_arrows_along_its_own_axis_only() {
    let mut editor = open(root("conformance/ddnet/46-everything.map"));
    let mut arrows = Tiles::default();
    arrows.game = ids::STOP_ONE_WAY;
    arrows.game_flags = 8; // It points right.
    arrows.speedup = ids::speedup::NEW;
    arrows.speedup_force = 10;
    arrows.speedup_angle = 30;
    paint(&mut editor, Paint::Ddnet(arrows), &[[3, 3]]);
    for (flip, flags, angle) in [(Flip::Vertical, 8, 330), (Flip::Horizontal, 11, 210)] {
        editor.select([3, 3], [3, 3]);
        editor.flip(flip);
        let tiles = editor.level().ddnet.as_ref().unwrap().get([3, 3]);
        assert_eq!((tiles.game_flags, tiles.speedup_angle), (flags, angle), "{flip:?}");
    }
}

#[test]
fn points_that_are_not_in_the_level_change_nothing() {
    let mut editor = meadow();
    let before = inventory(editor.level());
    editor.select([2, 12], [13, 13]);
    editor.copy();
    for &tool in Tool::ALL {
        for point in [[f32::NAN; 2], [f32::INFINITY, 0.0], [-1e6, -1e6]] {
            editor.cancel();
            editor.drag(point, tool);
            editor.release().unwrap();
            editor.paste(point);
        }
    }
    let after = inventory(editor.level());
    assert_eq!(after.symmetric_difference(&before).next(), None);
    assert!(!editor.has_unsaved_changes());
}

#[test]
fn layers_tiles_and_sizes_that_do_not_exist_are_refused() {
    let mut editor = meadow();
    paint(&mut editor, art(99, 1), &[[0, 0]]);
    editor.choose_layer(98);
    assert_eq!(editor.paint, art(99, 1));
    assert!(editor.add_margins([i32::MAX; 4]).is_err());
    assert!(editor.add_margins([-24, 0, -24, 0]).is_err());
    assert!(editor.set_tile_collision(0, 9999, Tile::SOLID, &[]).is_err());
    assert!(editor.swap_layers(0, 7).is_err());

    let mut entity = editor.level().entities[0].clone();
    assert!(editor.set_entity(99, entity.clone()).is_err());
    entity.position.x = f32::NAN;
    assert!(editor.set_entity(0, entity).is_err());
    assert!(!editor.has_unsaved_changes());
}
