//! What to draw of a level and over it, as lists of sprites and plain figures in its pixels.

mod art;

pub use art::{Sprite, art};
use tilehit::{Aabb, Cell, Flags, Shape, Tile, Vec2};
use tilehit_levels::editing;
use tilehit_levels::{Finding, FindingKind, LADDER, Level, WATER};

use crate::area::{Area, step};
use crate::outlines::edges;
use crate::{Editor, Tool};

/// Red, green, blue and straight alpha.
type Color = [u8; 4];

const TOOL: Color = [255, 255, 255, 230];
const SELECTION: Color = [90, 210, 255, 255];
const ENTITY: Color = [225, 230, 240, 220];
const START: Color = [120, 240, 140, 255];
const ROOM: Color = [255, 214, 70, 170];
const GRID: Color = [128, 128, 140, 70];
/// How opaque filled collision is.
const FILLED: u8 = 110;

/// Something to draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Its shape.
    pub figure: Figure,
    /// Red, green, blue and straight alpha.
    pub color: [u8; 4],
}

/// A shape. Lines are meant to be a pixel or two wide on the screen, whatever the zoom.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// From one point to another.
    Line([Vec2; 2]),
    /// A rectangle's edges.
    Frame(Aabb),
    /// A filled rectangle.
    Fill(Aabb),
    /// A filled triangle.
    Triangle([Vec2; 3]),
    /// A line of text that stands on a point, with its middle there.
    Label(Vec2, String),
}

impl Figure {
    fn in_color(self, color: Color) -> Mark {
        Mark { figure: self, color }
    }
}

/// The collision within a view: tiles filled, and outlines as lines. Each kind has its colour.
pub fn collision(level: &Level, view: Aabb) -> Vec<Mark> {
    let (grid, layout) = (&level.grid, level.grid.layout());
    let mut marks = Vec::new();
    let mut cells = Area::under(view, layout).into_iter().flat_map(Area::cells).peekable();
    while let Some(first) = cells.next() {
        let tile = grid.tile(first);
        let mut last = first;
        let joins = |cell: &Cell| {
            cell.row == first.row
                && grid.tile(*cell) == tile
                && tile.shape().slope_corner().is_none()
        };
        while let Some(next) = cells.next_if(joins) {
            last = next;
        }
        let [red, green, blue, _] = color_of(tile);
        let figure = figure_of(tile, Area { first, last }.bounds(layout));
        marks.extend((tile != Tile::EMPTY).then(|| figure.in_color([red, green, blue, FILLED])));
    }
    grid.for_each_outline_near(view, |_, outline| {
        marks.extend(
            edges(outline).map(|edge| Figure::Line(edge).in_color(color_of(outline.kind()))),
        );
    });
    marks
}

fn figure_of(tile: Tile, cells: Aabb) -> Figure {
    let (min, max) = (cells.min(), cells.max());
    match tile.shape().slope_corner() {
        Some([right, bottom]) => {
            let corner = |right: bool, bottom: bool| {
                Vec2::new(if right { max.x } else { min.x }, if bottom { max.y } else { min.y })
            };
            Figure::Triangle([
                corner(right, bottom),
                corner(!right, bottom),
                corner(right, !bottom),
            ])
        }
        None if tile.shape() == Shape::OneWay => {
            Figure::Fill(Aabb::from_corners(min, [max.x, min.y + cells.size.y / 4.0]))
        }
        None => Figure::Fill(cells),
    }
}

fn color_of(tile: Tile) -> Color {
    match tile.shape() {
        _ if tile.flags().contains(Flags::DEATH) => [255, 60, 40, 255],
        _ if tile.flags().contains(Flags::NO_HOOK) => [90, 170, 255, 255],
        Shape::OneWay => [255, 214, 70, 255],
        Shape::Empty if tile.tags().contains(LADDER) => [225, 160, 90, 255],
        Shape::Empty if tile.tags().contains(WATER) => [50, 205, 225, 255],
        Shape::Empty => [185, 140, 255, 255],
        _ => [255, 64, 180, 255],
    }
}

/// The entities within a view: each one's box, path and name.
pub fn entities(level: &Level, view: Aabb) -> Vec<Mark> {
    let tile = level.grid.layout().tile_size();
    let mut marks = Vec::new();
    for entity in &level.entities {
        let aabb = if entity.size == Vec2::ZERO {
            Aabb::new(entity.position, tile * 0.75)
        } else {
            entity.aabb()
        };
        let whole =
            Aabb::around(entity.path.iter().copied().chain([aabb.min() - tile, aabb.max()]));
        if !whole.is_some_and(|whole| whole.overlaps(view)) {
            continue;
        }
        // The box of a line that was drawn in an editor only lies around it.
        let is_line = Aabb::around(entity.path.iter().copied()) == Some(aabb);
        let route: Vec<_> = (!is_line)
            .then_some(entity.position)
            .into_iter()
            .chain(entity.path.iter().copied())
            .collect();
        let mut figures: Vec<_> =
            route.windows(2).map(|pair| Figure::Line([pair[0], pair[1]])).collect();
        figures.extend(entity.path.iter().map(|&stop| Figure::Fill(Aabb::new(stop, tile * 0.2))));
        figures.extend((!is_line).then_some(Figure::Frame(aabb)));
        figures.push(Figure::Label(Vec2::new(aabb.center.x, aabb.min().y), label(&entity.name)));
        let color = if entity.kind.is_spawn() { START } else { ENTITY };
        marks.extend(figures.into_iter().map(|figure| figure.in_color(color)));
    }
    marks
}

fn label(name: &str) -> String {
    tilehit_levels::files::printable(&format!("{name:.40}"))
}

/// A frame round each finding's cell: yellow where collision is missing, and cyan where it is stray.
pub fn findings(level: &Level, findings: &[Finding]) -> Vec<Mark> {
    let mark = |finding: &Finding| {
        let color = match finding.kind {
            FindingKind::MissingCollision => [255, 235, 40, 255],
            FindingKind::StrayCollision => [40, 235, 255, 255],
            kind if kind.is_note() => [190, 200, 215, 255],
            _ => [255, 130, 30, 255],
        };
        Some(Figure::Frame(level.grid.layout().cell_bounds(finding.cell?)).in_color(color))
    };
    findings.iter().filter_map(mark).collect()
}

/// The lines between the cells within a view.
pub fn grid_lines(level: &Level, view: Aabb) -> Vec<Mark> {
    let layout = level.grid.layout();
    let Some(Area { first, last }) = Area::under(view, layout) else { return Vec::new() };
    let end = step(last, [1, 1]);
    let columns =
        (first.column..=end.column).map(|column| [[column, first.row], [column, end.row]]);
    let rows = (first.row..=end.row).map(|row| [[first.column, row], [end.column, row]]);
    columns
        .chain(rows)
        .map(|ends| Figure::Line(ends.map(|cell| layout.cell_corner(cell))).in_color(GRID))
        .collect()
}

/// The border and the name of each room of a [stitched](tilehit_levels::Options::stitch) level.
pub fn rooms(level: &Level) -> Vec<Mark> {
    let tile = level.grid.layout().tile_size();
    let figures = editing::rooms(level).iter().flat_map(|room| {
        let top = Vec2::new(room.bounds.center.x, room.bounds.min().y + tile.y);
        [Figure::Frame(room.bounds), Figure::Label(top, label(&room.name))]
    });
    figures.map(|figure| figure.in_color(ROOM)).collect()
}

/// The selection, what is being dragged or drawn, and what a tool would do at the pointer.
pub fn tools(editor: &Editor, tool: Tool, pointer: Option<Vec2>) -> Vec<Mark> {
    let layout = editor.canvas.layout();
    let frame = |area: Area, color| Figure::Frame(area.bounds(layout)).in_color(color);
    let mut marks = Vec::new();

    let moved =
        editor.stroke.filter(|stroke| stroke.is_moving).map_or([0; 2], |stroke| stroke.steps());
    marks.extend(editor.selected_area().map(|area| frame(area.moved(moved), SELECTION)));
    marks.extend(editor.selected_entity().map(|index| {
        let entity = &editor.level().entities[index];
        let size = if entity.size == Vec2::ZERO {
            layout.tile_size()
        } else {
            entity.size + layout.tile_size() * 0.25
        };
        Figure::Frame(Aabb::new(entity.position, size)).in_color(SELECTION)
    }));

    let next_corner = pointer.filter(|_| tool == Tool::Outline).map(|point| editor.snapped(point));
    let corners: Vec<_> = editor.draft.iter().copied().chain(next_corner).collect();
    marks.extend(corners.windows(2).map(|pair| Figure::Line([pair[0], pair[1]]).in_color(TOOL)));
    marks.extend(
        corners
            .iter()
            .map(|&it| Figure::Fill(Aabb::new(it, layout.tile_size() * 0.2)).in_color(TOOL)),
    );

    let cell = pointer.and_then(|point| layout.cell_at(point));
    let under_pointer = match (editor.stroke, tool) {
        (Some(stroke), _) if stroke.is_moving => None,
        (Some(stroke), _)
            if matches!(stroke.tool, Tool::Rectangle | Tool::Picker | Tool::Select) =>
        {
            Some(stroke.area())
        }
        (_, Tool::Outline) => None,
        (_, Tool::Brush) => cell.map(|cell| editor.brush_at(cell)),
        _ => cell.map(|cell| Area::between(cell, cell)),
    };
    marks.extend(under_pointer.map(|area| frame(area, TOOL)));
    marks
}
