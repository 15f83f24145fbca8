//! Editing a Tiled map that an artist has open too, and what its other parts keep.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::{art, copy_of, open, paint, root, stroke};
use tempfile::TempDir;
use tilehit::Tile;
use tilehit_editor::{Editor, Keep, Paint, Reload, Tool};
use tilehit_levels::{Level, Options};

/// A map with this top row over a floor. Tile 1 is solid.
fn map(row: &str, objects: &str) -> String {
    let width = row.split(',').count();
    let floor = vec!["1"; width].join(",");
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{width}" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="meadow" tilewidth="16" tileheight="16" tilecount="28" columns="7">
  <image source="meadow.png" width="112" height="64"/>
  <tile id="0"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 </tileset>
 <layer id="1" name="Earth" width="{width}" height="2"><data encoding="csv">{row},{floor}</data></layer>
 <objectgroup id="2" name="Things">
  {objects}
 </objectgroup>
</map>"#
    )
}

struct Desk {
    folder: TempDir,
    path: PathBuf,
    editor: Editor,
}

impl Desk {
    fn with(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.tmx");
        fs::copy(root("crates/editor/tests/samples/meadow.png"), folder.path().join("meadow.png"))
            .unwrap();
        fs::write(&path, text).unwrap();
        Self { folder, editor: open(&path), path }
    }

    fn bare() -> Self {
        Self::with(&map("0,0,0,0", ""))
    }

    fn painted(id: u32, cells: &[[i32; 2]]) -> Self {
        let mut desk = Self::bare();
        paint(&mut desk.editor, art(0, id), cells);
        desk
    }

    fn artist_saves(&mut self, text: &str) -> Reload {
        fs::write(&self.path, text).unwrap();
        self.editor.reload().unwrap()
    }

    fn artist_replaces(&mut self, old: &str, new: &str) -> Reload {
        self.artist_saves(&fs::read_to_string(&self.path).unwrap().replace(old, new))
    }

    fn saved(&mut self) -> Level {
        self.editor.save().unwrap();
        Level::open(&self.path).unwrap()
    }

    fn saved_row(&mut self) -> Vec<u32> {
        let level = self.saved();
        let columns = 0..level.grid.size()[0] as i32;
        columns.map(|column| level.layers[0].tile([column, 0]).id().unwrap_or(0)).collect()
    }
}

fn rules_of(path: &Path) -> PathBuf {
    path.with_added_extension("tilehit.toml")
}

#[test]
fn resizing_never_crops_the_artists_work_unasked() {
    for (margins, theirs, expected) in [
        ([0, 0, 1, 0], "0,0,0,0,7,8,9", &[0, 0, 0, 0, 7, 8, 9][..]),
        ([0, 0, -1, 0], "0,0,0,9", &[0, 0, 0, 9]),
    ] {
        let mut desk = Desk::bare();
        desk.editor.add_margins(margins).unwrap();
        assert_eq!(desk.artist_saves(&map(theirs, "")), Reload::Conflict);
        desk.editor.resolve(Keep::Theirs).unwrap();
        assert_eq!(desk.saved_row(), expected);
    }
}

#[test]
fn another_size_asks_since_the_edits_may_lie_elsewhere() {
    let mut desk = Desk::painted(5, &[[1, 0]]);
    assert_eq!(desk.artist_saves(&map("0,0,0,0,7", "")), Reload::Merged);
    assert_eq!(desk.artist_saves(&map("0,0,0,0,0,7", "")), Reload::Conflict);

    let mut desk = Desk::painted(5, &[[1, 0]]);
    desk.saved();
    assert_eq!(desk.artist_saves(&map("0,0,5,0,0", "")), Reload::Conflict);
    desk.editor.resolve(Keep::Theirs).unwrap();
    assert_eq!(desk.saved_row(), [0, 0, 5, 0, 0]);
}

#[test]
fn a_version_with_a_part_of_the_saved_edits_asks() {
    for (keep, expected) in [(Keep::Theirs, [6, 1, 0, 0]), (Keep::Mine, [6, 1, 1, 0])] {
        let mut desk = Desk::painted(1, &[[1, 0], [2, 0]]);
        desk.saved();
        paint(&mut desk.editor, art(0, 6), &[[0, 0]]);
        assert_eq!(desk.artist_saves(&map("0,1,0,0", "")), Reload::Conflict);
        desk.editor.resolve(keep).unwrap();
        assert_eq!(desk.saved_row(), expected);
    }
}

#[test]
fn a_saved_entity_that_the_artist_moves_stays_one() {
    let mut desk = Desk::bare();
    let entity = desk.editor.entity_palette().into_iter().find(|it| it.name == "crate").unwrap();
    paint(&mut desk.editor, Paint::Entity(entity.into()), &[[2, 0]]);
    desk.saved();
    assert_eq!(desk.artist_replaces("x=\"32\"", "x=\"48\""), Reload::Conflict);
    desk.editor.resolve(Keep::Theirs).unwrap();
    assert_eq!(desk.saved().entities.iter().map(|it| it.position.x).collect::<Vec<_>>(), [56.0]);
}

#[test]
fn edits_follow_a_renamed_layer_and_a_renumbered_tileset() {
    let mut desk = Desk::painted(5, &[[0, 0]]);
    let backup = desk.editor.backup();
    assert_eq!(desk.artist_replaces("Earth", "Ground"), Reload::Merged);
    assert_eq!(backup.recover().level().layers[0].tile([0, 0]).id(), Some(5));

    let other =
        r#"<tileset firstgid="1" name="other" tilewidth="16" tileheight="16" tilecount="28"/>"#;
    desk.artist_replaces("<tileset firstgid=\"1\"", &format!("{other}<tileset firstgid=\"29\""));
    assert_eq!(desk.editor.level().layers[0].tile([0, 0]).id(), Some(33));
}

#[test]
fn a_backup_whose_edits_have_no_place_gives_the_whole_level() {
    let mut desk = Desk::painted(5, &[[3, 0]]);
    let backup = desk.editor.backup();
    desk.artist_saves(&map("0,0", ""));
    let recovered = backup.recover();
    assert!(recovered.path().is_none() && recovered.level() == desk.editor.level());
}

#[test]
fn collision_that_came_with_art_follows_the_merged_art() {
    let mut desk = Desk::painted(1, &[[1, 0]]);
    desk.artist_saves(&map("0,9,0,0", ""));
    desk.editor.resolve(Keep::Theirs).unwrap();
    assert_eq!(desk.saved().grid.tile([1, 0]), Tile::EMPTY);

    desk.editor.set_tile_collision(0, 9, Tile::DEATH, &[]).unwrap();
    desk.artist_saves(&map("0,9,9,0", ""));
    assert_eq!(desk.saved().grid.tile([2, 0]), Tile::DEATH);
}

#[test]
fn a_cell_of_the_rules_file_moves_once_when_a_resize_is_saved_over() {
    let mut desk = Desk::bare();
    desk.editor.add_margins([1, 0, 0, 0]).unwrap();
    paint(&mut desk.editor, Paint::Collision(Tile::ONE_WAY), &[[1, 0]]);
    desk.saved();
    assert_eq!(desk.artist_saves(&map("0,0,0,9", "")), Reload::Merged);
    assert_eq!(desk.saved().grid.tiles().filter(|(_, it)| *it == Tile::ONE_WAY).count(), 1);
}

#[test]
fn saved_edits_and_the_history_outlast_changes_to_other_files() {
    let mut desk = Desk::painted(5, &[[0, 0]]);
    desk.saved();
    let picture = desk.folder.path().join("meadow.png");
    fs::write(&picture, [fs::read(&picture).unwrap(), vec![0]].concat()).unwrap();
    assert!(desk.editor.reload().unwrap() == Reload::Replaced && desk.editor.can_undo());

    fs::write(rules_of(&desk.path), "version = 1\n# A note.\n").unwrap();
    desk.editor.reload().unwrap();
    assert_eq!(desk.artist_saves(&map("0,0,0,9", "")), Reload::Merged);
    assert_eq!(desk.saved_row(), [5, 0, 0, 9]);
}

#[test]
fn a_pasted_object_keeps_what_only_tiled_knows() {
    let coin = r#"<object id="1" name="coin" gid="5" x="0" y="16" width="16" height="16"><properties><property name="sound" type="file" value="a.wav"/></properties></object>"#;
    let mut desk = Desk::with(&map("0,0,0,0", coin));
    desk.editor.select([0, 0], [0, 0]);
    desk.editor.copy();
    desk.editor.paste([40.0, 8.0]);
    desk.saved();
    let pasted = coin.replace("\"1\"", "\"2\"").replace("x=\"0\"", "x=\"32\"");
    assert!(fs::read_to_string(&desk.path).unwrap().contains(&pasted));
}

#[test]
fn what_a_file_could_not_give_back_is_refused() {
    let twin =
        r#"<layer name="Earth" width="1" height="2"><data encoding="csv">0,0</data></layer>"#;
    let mut desk = Desk::with(&map("0", "").replace("</map>", &format!("{twin}</map>")));
    assert!(desk.editor.swap_layers(0, 1).is_err());
    for id in [0, 500] {
        paint(&mut desk.editor, art(0, id), &[[0, 0]]);
    }
    assert!(!desk.editor.has_unsaved_changes());

    let other = desk.folder.path().join("b.txt");
    fs::write(rules_of(&other), "version = 1\n").unwrap();
    assert!(desk.editor.save_as(&other).is_err() && !other.exists());
}

#[test]
fn a_moved_marker_keeps_its_value() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tmx");
    let text = map("3,0,0,0", "").replace("Earth", "Collision");
    fs::write(&path, text.lines().filter(|it| !it.contains("<tile ")).collect::<String>()).unwrap();
    let mut editor = open(&path);
    editor.select([0, 0], [0, 0]);
    stroke(&mut editor, Tool::Select, &[[0, 0], [2, 0]]);
    editor.save().unwrap();
    assert!(fs::read_to_string(&path).unwrap().contains("0,0,3,0,1"));
}

#[test]
fn a_slice_stays_in_its_file_whatever_becomes_of_its_entity() {
    let folder = copy_of(&root("crates/studio/assets"));
    let path = folder.path().join("cellar.aseprite");
    let mut editor = Editor::open(&path, &Options::default()).unwrap();
    let mut entity = editor.level().entities[0].clone();
    (entity.position.x, entity.class) = (entity.position.x + 0.5, "hero".into());
    editor.set_entity(0, entity.clone()).unwrap();
    editor.save().unwrap();
    assert_eq!(Level::from_bytes(&fs::read(&path).unwrap()).unwrap().entities[0].class, "hero");
    assert_eq!(Level::open(&path).unwrap().entities[0].position, entity.position);
}

#[test]
fn a_reload_is_one_step_to_undo_and_keeps_the_history() {
    let mut desk = Desk::painted(5, &[[0, 0]]);
    assert_eq!(desk.artist_saves(&map("0,0,0,9", "")), Reload::Merged);
    let row =
        |editor: &Editor| [0, 3].map(|column| editor.level().layers[0].tile([column, 0]).id());
    assert_eq!(row(&desk.editor), [Some(5), Some(9)]);
    desk.editor.undo();
    assert_eq!(row(&desk.editor), [Some(5), None]);
    desk.editor.undo();
    assert_eq!(row(&desk.editor), [None, None]);

    // The level is the one that was opened, but the file no longer is.
    assert!(desk.editor.has_unsaved_changes());
    desk.editor.redo();
    desk.editor.redo();
    assert_eq!(desk.saved_row(), [5, 0, 0, 9]);
}

#[test]
fn saving_under_another_name_keeps_the_history() {
    let mut desk = Desk::painted(5, &[[0, 0]]);
    desk.editor.add_margins([1, 0, 0, 0]).unwrap();
    desk.path = desk.folder.path().join("b.tmx");
    desk.editor.save_as(&desk.path).unwrap();
    assert!(!desk.editor.has_unsaved_changes());
    assert_eq!(desk.saved_row(), [0, 5, 0, 0, 0]);
    desk.editor.undo();
    assert_eq!(desk.saved_row(), [5, 0, 0, 0]);
    desk.editor.undo();
    assert_eq!(desk.saved_row(), [0, 0, 0, 0]);
}

const SKY: &str = r#"<layer id="3" name="Sky" width="4" height="2"><data encoding="csv">2,2,2,2,0,0,0,0</data></layer>"#;

#[test]
fn undoing_a_reload_that_brought_a_layer_can_be_saved_and_redone() {
    let mut desk = Desk::bare();
    let at_first = fs::read_to_string(&desk.path).unwrap();
    desk.artist_replaces("<layer id=\"1\"", &format!("{SKY}\n <layer id=\"1\""));
    let artists = fs::read_to_string(&desk.path).unwrap();
    desk.editor.undo();
    desk.saved();
    assert_eq!(fs::read_to_string(&desk.path).unwrap(), at_first);
    assert!(desk.editor.warnings_of_last_save()[0].contains("\"Sky\" has been deleted"));
    desk.editor.redo();
    desk.saved();
    assert_eq!(fs::read_to_string(&desk.path).unwrap(), artists);
}

#[test]
fn a_saved_layer_that_was_undone_stays_away_unless_the_artist_has_painted_in_it() {
    let names = |level: Level| level.layers.into_iter().map(|it| it.name).collect::<Vec<_>>();
    let undone = || {
        let mut desk = Desk::bare();
        desk.editor.add_layer("Sky", 0).unwrap();
        desk.saved();
        desk.editor.undo();
        desk
    };
    let mut desk = undone();
    assert_eq!(desk.artist_replaces("0,0,0,0,1", "0,0,0,9,1"), Reload::Merged);
    assert_eq!((names(desk.saved()), desk.saved_row()), (vec!["Earth".into()], vec![0, 0, 0, 9]));

    for (keep, layers) in [(Keep::Mine, 1), (Keep::Theirs, 2)] {
        let mut desk = undone();
        let painted = map("0,0,0,0", "").replace("</map>", &format!("{SKY}</map>"));
        assert_eq!(desk.artist_saves(&painted), Reload::Conflict);
        desk.editor.resolve(keep).unwrap();
        assert_eq!(desk.saved().layers.len(), layers);
    }
}

#[test]
fn undoing_a_reload_that_brought_a_layer_of_a_sprite_can_be_saved() {
    let folder = copy_of(&root("crates/studio/assets"));
    let path = folder.path().join("cellar.aseprite");
    let (mut editor, mut artist, at_first) =
        (open(&path), open(&path), Level::open(&path).unwrap());
    let layer = artist.add_layer("Moss", 0).unwrap();
    paint(&mut artist, art(layer, 2), &[[3, 4]]);
    artist.swap_layers(0, layer).unwrap();
    artist.save().unwrap();
    editor.reload().unwrap();
    editor.undo();
    editor.save().unwrap();
    assert!(Level::open(&path).unwrap() == at_first);
}

#[test]
fn a_slice_that_we_deleted_and_the_artist_renamed_is_a_conflict() {
    let folder = copy_of(&root("crates/studio/assets"));
    let path = folder.path().join("cellar.aseprite");
    let (mut editor, mut artist) = (open(&path), open(&path));
    let mut slice = editor.level().entities[0].clone();
    editor.drag(slice.position, Tool::Select);
    editor.release().unwrap();
    editor.delete();
    slice.name = "player".into();
    artist.set_entity(0, slice).unwrap();
    artist.save().unwrap();
    assert_eq!(editor.reload().unwrap(), Reload::Conflict);
    editor.resolve(Keep::Mine).unwrap();
    assert!(editor.level().entities.is_empty());
}

#[test]
fn a_level_from_before_a_reload_is_not_saved_over_a_tileset_that_was_renumbered() {
    let tileset =
        r#"<tileset firstgid="1" name="other" tilewidth="16" tileheight="16" tilecount="28"/>"#;
    let mut desk = Desk::bare();
    desk.artist_replaces("<tileset firstgid=\"1\"", &format!("{tileset}<tileset firstgid=\"29\""));
    let artists = fs::read(&desk.path).unwrap();
    desk.editor.undo();
    let error = desk.editor.save().unwrap_err().to_string();
    assert!(error.contains("tileset \"meadow\""), "{error}");
    assert_eq!(fs::read(&desk.path).unwrap(), artists);
}

#[test]
fn an_edit_never_changes_which_layers_collide() {
    // The hidden layer is guessed to collide only as long as no visible layer says that it does.
    let visible = r#"<layer id="3" name="Moss" width="4" height="2"><data encoding="csv">0,0,0,0,0,0,0,0</data></layer>"#;
    let text = map("0,0,0,0", "")
        .replace("name=\"Earth\"", "name=\"Earth\" visible=\"0\"")
        .replace("<objectgroup id", &format!("{visible}<objectgroup id"));
    let mut desk = Desk::with(&text);
    paint(&mut desk.editor, art(1, 1), &[[0, 0]]);
    let solid = desk.editor.add_layer("Solid", 1).unwrap();
    paint(&mut desk.editor, art(solid, 9), &[[2, 0]]);
    let saved = desk.saved();
    let tiles = [[0, 0], [0, 1], [2, 0]].map(|cell| saved.grid.tile(cell));
    assert_eq!(tiles, [Tile::SOLID, Tile::SOLID, Tile::EMPTY]);
    let doubted: Vec<_> = saved.source.doubts.iter().map(|it| it.topic.line(it.instead)).collect();
    assert!(doubted.contains(&r#"layer.Solid = "solid""#.to_owned()), "{doubted:?}");

    // The line that the doubt names works.
    fs::write(desk.folder.path().join("tilehit.toml"), r#"layer.Solid = "solid""#).unwrap();
    assert_eq!(desk.editor.reload().unwrap(), Reload::Replaced);
    assert_eq!(desk.editor.level().grid.tile([2, 0]), Tile::SOLID);
}

#[test]
fn the_rules_file_keeps_its_comments_its_order_and_its_line_ends() {
    let typed = "version = 1\r\n\r\n# The ledge.\r\n[[cells]]\r\ncell = [1,0] # By the door.\r\ntile = 'one-way'\r\n\r\n\
                 # The spikes.\r\n[[cells]]\r\ncell = [0, 0]\r\ntile = \"death\" # Ouch.\r\n";
    let mut desk = Desk::bare();
    fs::write(rules_of(&desk.path), typed).unwrap();
    desk.editor.reload().unwrap();
    paint(&mut desk.editor, Paint::Collision(Tile::NO_HOOK), &[[3, 0]]);
    desk.saved();
    let record = "[[record]]\r\nlayers = [[\"Earth\", \"marked\"]]\r\nobjects = [[\"Things\", \"marked\"]]\r\nsize = [4, 2]";
    let added = format!(
        "\r\n{record}\r\n\r\n[[cells]]\r\ncell = [3, 0]\r\ntile = \"{}\"\r\nwas = \"empty\"\r\n",
        Tile::NO_HOOK
    );
    assert_eq!(fs::read_to_string(rules_of(&desk.path)).unwrap(), format!("{typed}{added}"));

    paint(&mut desk.editor, Paint::Collision(Tile::EMPTY), &[[0, 0]]);
    desk.saved();
    let kept = typed.split("\r\n# The spikes").next().unwrap();
    let expected = format!("{kept}# The spikes.\r\n# Ouch.\r\n{added}");
    assert_eq!(fs::read_to_string(rules_of(&desk.path)).unwrap(), expected);
}

#[test]
fn an_outline_is_never_saved_as_whole_tiles() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.map");
    Level::from_bytes(b"....\n....\n####").unwrap().save(&path).unwrap();
    let mut editor = open(&path);
    for corner in [[0, 1], [3, 0], [3, 1], [3, 1]] {
        stroke(&mut editor, Tool::Outline, &[corner]);
    }
    editor.save().unwrap();
    let walls = |level: Level| level.grid.tiles().filter(|(_, tile)| *tile != Tile::EMPTY).count();
    assert_eq!(walls(Level::from_bytes(&fs::read(&path).unwrap()).unwrap()), 4);
    assert_eq!(Level::open(&path).unwrap().grid.outlines().count(), 1);
}

#[test]
fn two_equal_entities_in_one_place_both_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.map");
    Level::from_bytes(b".H..\n####").unwrap().save(&path).unwrap();
    let mut editor = open(&path);
    editor.select([1, 0], [1, 0]);
    editor.copy();
    editor.paste([48.0, 16.0]);
    assert_eq!(editor.level().entities.len(), 2);
    editor.save().unwrap();
    assert_eq!(Level::open(&path).unwrap().entities, editor.level().entities);
}
