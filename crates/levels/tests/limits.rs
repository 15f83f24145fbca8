//! Small files that ask for a great deal, and large ones that must still open.

mod support;

use support::{read, read_with};
use tilehit::{ErrorKind, Grid};
use tilehit_levels::internal::open_each;
use tilehit_levels::{Entity, EntityKind, Error, Format, Level, Options, TileRules};

fn map(side: u32, content: &str) -> String {
    format!("<map width='{side}' height='{side}' tilewidth='8' tileheight='8'>{content}</map>")
}

#[track_caller]
fn assert_too_large<T>(result: Result<T, Error>) {
    let error = result.err().expect("it is refused");
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("limit"), "{error}");
}

#[test]
fn a_template_counts_each_time_that_it_is_used() {
    let template = format!(
        "<template><object><polygon points='{}'/></object></template>",
        "1,2 ".repeat(40_000)
    );
    let objects = format!("<objectgroup>{}</objectgroup>", "<object template='t'/>".repeat(4000));
    assert_too_large(read_with(
        map(1, &objects),
        &Options::default(),
        &[("t", template.as_bytes())],
    ));
}

#[test]
fn a_long_name_is_cut_short_in_findings() {
    let layer = format!(
        "<layer name='{}'><properties><property name='solid' value='true'/></properties><data encoding='csv'>7</data></layer>",
        "n".repeat(20_000)
    );
    assert!(read(map(1, &layer)).check()[0].message.len() < 200);
}

#[test]
fn a_large_property_stays_text() {
    let value = format!("[{}0]", "0,".repeat(100_000));
    let json = format!(
        r#"{{"width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[{{"type":"tilelayer","name":"solid","data":[1]}}],
        "tilesets":[{{"firstgid":1,"tiles":[{{"id":0,"properties":[{{"name":"path","value":{value}}}]}}]}}]}}"#
    );
    assert_eq!(read(json).tilesets[0].tiles[&1].properties, [("path".to_owned(), value)]);
}

#[test]
fn cells_as_tags_are_not_counted_as_objects() {
    let layer = format!(
        "<layer name='solid'><data>{}</data></layer>",
        "<tile gid='1'/>\n".repeat(800 * 800)
    );
    assert_eq!(read(map(800, &layer)).grid.size(), [800, 800]);
}

#[test]
fn oversized_levels_name_their_limit() {
    assert_too_large(Level::from_bytes("S".repeat(1 << 20).as_bytes()));
    assert_too_large(Level::from_bytes(
        map(12_000, "<layer><data encoding='csv'>1</data></layer>").as_bytes(),
    ));
}

#[test]
fn a_large_file_is_not_read_again_and_again() {
    let tilesets: String =
        (1..=100).map(|id| format!("<tileset firstgid='{id}' source='{id}'/>")).collect();
    let mut reads = 0;
    let resolve = |_: &str| {
        reads += 1;
        Ok(vec![0; 380 << 20])
    };
    let level = Level::read(
        map(1, &(tilesets + "<layer name='solid'><data><tile/></data></layer>")).as_bytes(),
        &Options::default(),
        resolve,
    );
    assert!(level.unwrap().source.warnings.iter().any(|warning| warning.contains("limit")));
    assert_eq!(reads, 2);
}

#[test]
fn rules_may_have_any_number_of_exceptions() {
    let exception = "[[exception]]\ncell = [1, 2]\ntile = 'solid'\n";
    let text = format!("default = 'empty'\n{}", exception.repeat(20_000));
    assert_eq!(text.parse::<TileRules>().unwrap().exceptions().count(), 20_000);
    assert!((text + "?").parse::<TileRules>().unwrap_err().to_string().starts_with("line 60002:"));
    assert_too_large(format!("layers = [{}]", "'a',".repeat(2 << 20)).parse::<TileRules>());
    assert_too_large("[[rule]]\ntile = 'solid'\n".repeat(10_001).parse::<TileRules>());
}

#[test]
fn nothing_is_written_that_could_not_be_read() {
    let mut level = Level::new(Grid::new([600, 600], [32.0; 2]).unwrap());
    let layout = *level.grid.layout();
    let spawn = |cell| Entity::new(EntityKind::Spawn, layout.cell_bounds(cell).center);
    level.entities = layout.cells().map(spawn).collect();
    assert_too_large(level.to_bytes(Format::Text));
    assert_too_large(level.to_bytes(Format::Teeworlds));
    assert_eq!(read(level.to_bytes(Format::Thit).unwrap()), level);
}

#[test]
fn all_levels_of_a_project_come_from_one_reading() {
    let level = |name| {
        format!(
            r#"{{"identifier":"{name}","layerInstances":[{{"__identifier":"Solid","__type":"IntGrid","__cWid":1,"__cHei":1,"__gridSize":8}}]}}"#
        )
    };
    let project = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &project,
        format!(r#"{{"defs":{{}},"levels":[{},{}]}}"#, level("A"), level("B")),
    )
    .unwrap();
    let mut names = Vec::new();
    open_each(project.path(), &Options::default(), |name, _| {
        names.extend(name.map(str::to_owned));
        std::fs::write(&project, "gone").unwrap();
    })
    .unwrap();
    assert_eq!(names, ["A", "B"]);
}

#[test]
fn outlines_past_the_limits_are_refused() {
    let corners = |count: usize| -> String {
        (0..count).map(|index| format!("{index},{} ", index % 2)).collect()
    };
    let tileset = format!(
        "<tileset firstgid='1'><tile id='0'><objectgroup><object><polyline points='{}'/></object></objectgroup></tile></tileset>",
        corners(4000)
    );
    let layer = format!("<layer><data encoding='csv'>{}</data></layer>", "1,".repeat(50 * 50));
    assert_too_large(Level::from_bytes(map(50, &(tileset + &layer)).as_bytes()));

    let cover = "<object x='1' y='1' width='15000' height='15000'/>".repeat(100);
    assert_too_large(Level::from_bytes(
        map(2000, &format!("<objectgroup name='Collision'>{cover}</objectgroup>")).as_bytes(),
    ));
}
