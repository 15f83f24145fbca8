//! A tileset in the shape of its image. Dragging over it takes a rectangle of tiles as the brush.

use eframe::egui::{
    Color32, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, TextureId, Ui,
    WidgetInfo, vec2,
};
use tilehit::Tile;
use tilehit_editor::Brush;
use tilehit_editor::internal::patterns;
use tilehit_levels::{ArtTile, Flips, Image, Tileset};

use crate::draw::Color;
use crate::window::widgets::{WHOLE_TEXTURE, color32, texture};

/// The number of columns for a tileset that is not a single image.
const DEFAULT_COLUMNS: usize = 8;
/// The smallest and the largest side of a tile on the screen, in points.
const MIN_TILE_POINTS: f32 = 15.0;
const MAX_TILE_POINTS: f32 = 36.0;
/// The most pixels along a side of one tile in the texture.
const MAX_TILE_PIXELS: usize = 48;
/// The most pixels along a side of the texture. A tile needs at least one.
const MAX_TEXTURE_PIXELS: usize = 2048;

#[derive(Default)]
pub(super) struct TilesetView {
    picture: Option<Picture>,
    drag_start: Option<Place>,
}

/// A texture of all tiles, and the images that it was drawn from.
struct Picture {
    /// Images are compared by the address of their pixels. Holding them keeps those addresses from
    /// being used again.
    images: Vec<Option<Image>>,
    texture: TextureHandle,
}

/// The place of a tile in the view.
#[derive(Clone, Copy)]
struct Place {
    column: usize,
    row: usize,
}

/// A tileset's tiles, laid out in rows.
struct Arrangement<'a> {
    tileset: &'a Tileset,
    /// The id in each place, top row first.
    ids: Vec<u32>,
    columns: usize,
}

impl TilesetView {
    /// Returns a new brush while the user drags over tiles.
    pub(super) fn show(&mut self, ui: &mut Ui, tileset: &Tileset, brush: &Brush) -> Option<Brush> {
        let tiles = Arrangement::of(tileset);
        if tiles.ids.is_empty() {
            ui.weak("This tileset has no pictures.");
            return None;
        }
        let fitting_side = (ui.available_width() / tiles.columns as f32).floor();
        let side = fitting_side.clamp(MIN_TILE_POINTS, MAX_TILE_POINTS);
        let picture = self.picture(ui, &tiles);
        let area = ScrollArea::both().id_salt("tileset view");
        let area = area.max_height(250.0).min_scrolled_height(250.0);
        let dragged_to = area.show(ui, |ui| show_tiles(ui, &tiles, picture, side, brush)).inner;

        let Some(end) = dragged_to else {
            self.drag_start = None;
            return None;
        };
        tiles.brush_between(*self.drag_start.get_or_insert(end), end)
    }

    /// The texture of the tiles. It is drawn again only if one of their images has changed.
    fn picture(&mut self, ui: &Ui, tiles: &Arrangement) -> TextureId {
        let address = |image: Option<&Image>| image.map(|image| image.pixels().as_ptr());
        let addresses = tiles.ids.iter().map(|&id| address(tiles.image(id)));
        if let Some(picture) = &self.picture
            && picture.images.iter().map(|image| address(image.as_ref())).eq(addresses)
        {
            return picture.texture.id();
        }
        self.picture.insert(Picture::new(ui, tiles)).texture.id()
    }
}

/// Draws the tiles, each `side` points wide. Returns the place under the pointer during a drag.
fn show_tiles(
    ui: &mut Ui,
    tiles: &Arrangement,
    picture: TextureId,
    side: f32,
    brush: &Brush,
) -> Option<Place> {
    let size = vec2(tiles.columns as f32, tiles.rows() as f32) * side;
    let (area, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Tileset"));
    ui.painter().rect_filled(area, 0.0, Color32::from_gray(84));
    ui.painter().image(picture, area, WHOLE_TEXTURE, Color32::WHITE);

    for (index, &id) in tiles.ids.iter().enumerate() {
        let place = vec2((index % tiles.columns) as f32, (index / tiles.columns) as f32);
        let cell = Rect::from_min_size(area.min + place * side, vec2(side, side));
        if !ui.is_rect_visible(cell) {
            continue;
        }
        let kind = tiles.tileset.tiles.get(&id).and_then(|info| info.collision);
        if let Some(kind) = kind
            && kind != Tile::EMPTY
        {
            let color = color32(patterns::plain_color(kind));
            let rim = Stroke::new(1.0, Color32::BLACK);
            ui.painter().circle(cell.left_top() + vec2(4.5, 4.5), 2.5, color, rim);
        }
        if brush.tiles().iter().any(|tile| tile.id() == Some(id)) {
            let frame = Stroke::new(2.0, Color32::WHITE);
            ui.painter().rect_stroke(cell, 0.0, frame, StrokeKind::Inside);
        }
    }

    let pointer = (response.interact_pointer_pos()? - area.min) / side;
    Some(Place {
        column: (pointer.x as usize).min(tiles.columns - 1),
        row: (pointer.y as usize).min(tiles.rows() - 1),
    })
}

impl<'a> Arrangement<'a> {
    /// A tileset that is one image keeps the places that its tiles have there, with any gaps.
    fn of(tileset: &'a Tileset) -> Self {
        let with_image = tileset.tiles.iter().filter(|(_, info)| info.image.is_some());
        let mut ids_with_image = with_image.map(|(&id, _)| id);
        if let Some(columns) = tileset.columns()
            && columns as usize <= MAX_TEXTURE_PIXELS
            && let Some(last_id) = ids_with_image.next_back()
        {
            let columns = columns as usize;
            let ids = (tileset.first_id..=last_id).take(columns * MAX_TEXTURE_PIXELS).collect();
            return Self { tileset, ids, columns };
        }
        let ids = ids_with_image.take(DEFAULT_COLUMNS * MAX_TEXTURE_PIXELS).collect();
        Self { tileset, ids, columns: DEFAULT_COLUMNS }
    }

    fn rows(&self) -> usize {
        self.ids.len().div_ceil(self.columns)
    }

    fn image(&self, id: u32) -> Option<&'a Image> {
        self.tileset.tiles.get(&id)?.image.as_ref()
    }

    /// The rectangle of tiles between two places. Returns `None` if none of them has a picture.
    fn brush_between(&self, start: Place, end: Place) -> Option<Brush> {
        let columns = start.column.min(end.column)..=start.column.max(end.column);
        let mut tiles = Vec::new();
        for row in start.row.min(end.row)..=start.row.max(end.row) {
            for column in columns.clone() {
                tiles.push(match self.ids.get(row * self.columns + column) {
                    Some(&id) if self.image(id).is_some() => ArtTile::new(id, Flips::default()),
                    _ => ArtTile::NONE,
                });
            }
        }
        if tiles.iter().all(|&tile| tile == ArtTile::NONE) {
            return None;
        }
        Some(Brush::new(columns.count(), tiles))
    }
}

impl Picture {
    /// Draws each tile's image as a square of the same size.
    fn new(ui: &Ui, tiles: &Arrangement) -> Self {
        let images: Vec<_> = tiles.ids.iter().map(|&id| tiles.image(id).cloned()).collect();
        let largest_side = images.iter().flatten().flat_map(Image::size).max().unwrap_or(1);
        let fitting_side = MAX_TEXTURE_PIXELS / tiles.columns.max(tiles.rows());
        let side = (largest_side as usize).min(MAX_TILE_PIXELS).min(fitting_side);
        let (width, height) = (tiles.columns * side, tiles.rows() * side);

        let mut pixels = vec![Color::default(); width * height];
        for (index, image) in images.iter().enumerate() {
            let Some(image) = image else { continue };
            let [image_width, image_height] = image.size().map(|length| length as usize);
            let left = index % tiles.columns * side;
            let top = index / tiles.columns * side;
            for y in 0..side {
                for x in 0..side {
                    let source = y * image_height / side * image_width + x * image_width / side;
                    pixels[(top + y) * width + left + x] = image.pixels()[source];
                }
            }
        }
        Self { images, texture: texture(ui.ctx(), [width as u32, height as u32], &pixels) }
    }
}
