//! A tileset in the shape of its image, from which a rectangle is taken as the brush.

use eframe::egui::{
    Color32, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo,
    pos2, vec2,
};
use tilehit::Tile;
use tilehit_editor::Brush;
use tilehit_levels::editing::tileset_columns;
use tilehit_levels::{ArtTile, Image, Tileset};

use crate::draw::patterns;
use crate::window::{color32, texture};

/// For a tileset that is no single image.
const DEFAULT_COLUMNS: usize = 8;
/// The side of a tile on the screen, in points.
const SIDES: (f32, f32) = (15.0, 36.0);
/// The most pixels along a side of the texture.
const MAX_PIXELS: usize = 2048;

#[derive(Default)]
pub(super) struct Sheet {
    /// With the address of each tile's pixels, which the images keep from being used again.
    texture: Option<(Vec<Option<Image>>, TextureHandle)>,
    /// The column and the row at which a drag began.
    anchor: Option<[usize; 2]>,
}

/// The ids in the order of the sheet, and the number of its columns.
fn arrangement(tileset: &Tileset) -> (Vec<u32>, usize) {
    let pictured =
        || tileset.tiles.iter().filter(|(_, info)| info.image.is_some()).map(|(&id, _)| id);
    let (mut ids, columns): (Vec<_>, _) = match (tileset_columns(tileset), pictured().next_back()) {
        (Some(columns), Some(last)) if columns as usize <= MAX_PIXELS => (
            (tileset.first_id..=last).take(columns as usize * MAX_PIXELS).collect(),
            columns as usize,
        ),
        _ => (pictured().collect(), DEFAULT_COLUMNS),
    };
    ids.truncate(columns * MAX_PIXELS);
    (ids, columns)
}

impl Sheet {
    /// Returns a new brush while one is being taken.
    pub(super) fn show(&mut self, ui: &mut Ui, tileset: &Tileset, brush: &Brush) -> Option<Brush> {
        let (ids, columns) = arrangement(tileset);
        let rows = ids.len().div_ceil(columns);
        if rows == 0 {
            ui.weak("This tileset has no pictures.");
            return None;
        }
        let side = (ui.available_width() / columns as f32).floor().clamp(SIDES.0, SIDES.1);
        let picture = self.picture(ui, tileset, &ids, [columns, rows]);
        let area = ScrollArea::both().id_salt("sheet").max_height(250.0).min_scrolled_height(250.0);
        let shown = area.show(ui, |ui| {
            let (whole, response) = ui.allocate_exact_size(
                vec2(columns as f32, rows as f32) * side,
                Sense::CLICK | Sense::DRAG,
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Tileset"));
            ui.painter().rect_filled(whole, 0.0, Color32::from_gray(84));
            ui.painter().image(
                picture,
                whole,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            for (place, id) in ids.iter().enumerate() {
                let corner =
                    whole.min + vec2((place % columns) as f32, (place / columns) as f32) * side;
                let cell = Rect::from_min_size(corner, vec2(side, side));
                if ui.is_rect_visible(cell) {
                    let kind = tileset.tiles.get(id).and_then(|info| info.collision);
                    mark(ui, cell, kind, brush.tiles().iter().any(|tile| tile.id() == Some(*id)));
                }
            }
            let Some(pointer) = response.interact_pointer_pos() else {
                self.anchor = None;
                return None;
            };
            let offset = (pointer - whole.min) / side;
            let here = [(offset.x as usize).min(columns - 1), (offset.y as usize).min(rows - 1)];
            Some([*self.anchor.get_or_insert(here), here])
        });

        let [from, to] = shown.inner?;
        let span = |axis: usize| from[axis].min(to[axis])..=from[axis].max(to[axis]);
        let tile = |place: usize| {
            let has_picture =
                |id: &&u32| tileset.tiles.get(id).is_some_and(|info| info.image.is_some());
            ids.get(place)
                .filter(has_picture)
                .map_or(ArtTile::NONE, |&id| ArtTile::new(id, Default::default()))
        };
        Some(Brush::new(
            span(0).count(),
            span(1).flat_map(|row| span(0).map(move |column| row * columns + column)).map(tile),
        ))
    }

    fn picture(
        &mut self,
        ui: &Ui,
        tileset: &Tileset,
        ids: &[u32],
        size: [usize; 2],
    ) -> eframe::egui::TextureId {
        let images =
            || ids.iter().map(|id| tileset.tiles.get(id).and_then(|info| info.image.as_ref()));
        let address = |image: Option<&Image>| image.map(|image| image.pixels().as_ptr());
        self.texture.take_if(|(known, _)| {
            !known.iter().map(|it| address(it.as_ref())).eq(images().map(address))
        });
        let (_, texture) = self.texture.get_or_insert_with(|| {
            let images: Vec<_> = images().map(Option::<&Image>::cloned).collect();
            let largest = images.iter().flatten().flat_map(Image::size).max().unwrap_or(1) as usize;
            let side = largest.min(48).min(MAX_PIXELS / size[0].max(size[1]));
            let [width, height] = size.map(|count| count * side);
            let pixel = |[x, y]: [usize; 2]| {
                let image = images.get(y / side * size[0] + x / side)?.as_ref()?;
                let [columns, rows] = image.size().map(|count| count as usize);
                Some(image.pixels()[y % side * rows / side * columns + x % side * columns / side])
            };
            let pixels: Vec<_> = (0..width * height)
                .map(|it| pixel([it % width, it / width]).unwrap_or_default())
                .collect();
            (images, texture(ui.ctx(), [width as u32, height as u32], &pixels))
        });
        texture.id()
    }
}

/// A dot in the colour of a tile's collision, and a frame if it is in the brush.
fn mark(ui: &Ui, cell: Rect, kind: Option<Tile>, is_in_brush: bool) {
    if let Some(kind) = kind.filter(|&kind| kind != Tile::EMPTY) {
        let color = color32(patterns::border(kind));
        ui.painter().circle(
            cell.left_top() + vec2(4.5, 4.5),
            2.5,
            color,
            Stroke::new(1.0, Color32::BLACK),
        );
    }
    if is_in_brush {
        ui.painter().rect_stroke(cell, 0.0, Stroke::new(2.0, Color32::WHITE), StrokeKind::Inside);
    }
}
