//! Editing: the panel of tools and paints, and what the pointer and the keys do.

mod art;
mod collision;
mod ddnet;
mod entities;
mod input;
mod layers;
mod sheet;

use std::collections::HashMap;

use eframe::egui::{self, Button, Key, TextureHandle, Ui, vec2};
use tilehit_editor::{Editor, Paint, Tool};
use tilehit_levels::ArtTile;

use super::Window;
use super::dialogs::Dialog;
use super::panels::heading;
use crate::session::Session;

/// Each tool, with its label, its key, and what the mouse does with it.
const TOOLS: [(Tool, &str, Key, &str); 8] = [
    (
        Tool::Brush,
        "Brush",
        Key::B,
        "Left mouse: paint  ·  Right mouse: erase  ·  H, V: flip the brush",
    ),
    (Tool::Rectangle, "Rectangle", Key::T, "Drag: paint a rectangle  ·  Right mouse: erase"),
    (Tool::Fill, "Fill", Key::G, "Click: fill  ·  Right mouse: erase"),
    (Tool::Eraser, "Eraser", Key::X, "Drag: erase the chosen sort of paint"),
    (Tool::Picker, "Picker", Key::I, "Click: take the paint  ·  Drag over art: take a brush"),
    (
        Tool::Select,
        "Select",
        Key::Q,
        "Drag: select or move  ·  Ctrl+C, X, V: copy, cut, paste  ·  H, V: flip  ·  Delete",
    ),
    (
        Tool::Outline,
        "Outline",
        Key::O,
        "Click: a corner  ·  On the first: close  ·  On the last: a line  ·  Esc: cancel",
    ),
    (Tool::Path, "Path", Key::L, "Click: add or remove a stop of the selected entity"),
];

/// The sorts of paint.
#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Collision,
    Art,
    Entities,
    Ddnet,
}

#[derive(Default)]
pub(super) struct EditPanel {
    tab: Tab,
    /// The last paint of each tab.
    paints: [Option<Paint>; 4],
    /// The pictures on the buttons, by what they show.
    swatches: HashMap<String, TextureHandle>,
    sheet: sheet::Sheet,
    inspector: entities::Inspector,
    shape: String,
}

impl Tab {
    fn of(paint: &Paint) -> Self {
        match paint {
            Paint::Art(..) => Self::Art,
            Paint::Entity(_) => Self::Entities,
            Paint::Ddnet(_) => Self::Ddnet,
            _ => Self::Collision,
        }
    }
}

impl Window {
    pub(super) fn show_edit_panel(&mut self, ui: &mut Ui) {
        self.tools(ui);
        let (panel, session) = (&mut self.edit_panel, &mut self.session);
        panel.tabs(ui, session);
        match panel.tab {
            // The details of an entity need the room.
            Tab::Art if session.editor.selected_entity().is_some() => {}
            Tab::Collision => panel.collision(ui, session),
            Tab::Entities => entities::palette(ui, session),
            Tab::Ddnet => panel.ddnet(ui, session),
            Tab::Art => {
                if let Some(like) = panel.layers(ui, session) {
                    return self.open_dialog(Dialog::AddLayer(String::new(), like));
                }
                panel.art(ui, session);
            }
        }
        match session.editor.selected_entity() {
            Some(index) => panel.inspector.show(ui, session, index),
            None => panel.inspector.commit(session),
        }
    }

    fn tools(&mut self, ui: &mut Ui) {
        heading(ui, "Tool");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (tool, label, key, _) in TOOLS {
                let is_chosen = self.session.tool == tool && !self.controls.has_hand;
                if ui
                    .selectable_label(is_chosen, label)
                    .on_hover_text(format!("Key: {}", key.name()))
                    .clicked()
                {
                    self.take_tool(tool);
                }
            }
            ui.toggle_value(&mut self.controls.has_hand, "Hand").on_hover_text("Drag the view");
        });
        let [columns, rows] = self.session.level().grid.size();
        if ui.button(format!("Resize ({columns} x {rows})")).clicked() {
            self.open_dialog(Dialog::Resize([0; 4]));
        }
    }

    fn take_tool(&mut self, tool: Tool) {
        // A path needs the selected entity.
        if tool != Tool::Path && tool != Tool::Select && tool != self.session.tool {
            self.session.editor.cancel();
        }
        (self.session.tool, self.controls.has_hand) = (tool, false);
    }

    pub(super) fn tool_help(&self) -> &'static str {
        TOOLS.iter().find(|(tool, ..)| *tool == self.session.tool).map_or("", |&(.., help)| help)
    }
}

impl EditPanel {
    /// The tab is that of the paint, so each needs one.
    fn tabs(&mut self, ui: &mut Ui, session: &mut Session) {
        let editor = &mut session.editor;
        self.tab = Tab::of(&editor.paint);
        self.paints[self.tab as usize] = Some(editor.paint.clone());
        heading(ui, "Paint");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let tabs = [
                (Tab::Collision, "Collision"),
                (Tab::Art, "Art"),
                (Tab::Entities, "Entities"),
                (Tab::Ddnet, "DDNet"),
            ];
            for (tab, label) in
                tabs.into_iter().filter(|&(tab, _)| has_tab(editor, tab)).collect::<Vec<_>>()
            {
                if ui.selectable_label(self.tab == tab, label).clicked() {
                    let is_usable = |paint: &Paint| match paint {
                        Paint::Art(layer, _) => editor.art_layers().any(|known| known == *layer),
                        _ => true,
                    };
                    let last = self.paints[tab as usize].clone().filter(is_usable);
                    editor.paint =
                        last.or_else(|| first_paint(editor, tab)).unwrap_or(editor.paint.clone());
                    self.tab = Tab::of(&editor.paint);
                }
            }
        });
    }

    /// A button with a square picture, which `pixels` draws the first time.
    fn swatch(
        &mut self,
        ui: &mut Ui,
        key: String,
        name: &str,
        is_chosen: bool,
        pixels: impl FnOnce(u32) -> Vec<crate::draw::Color>,
    ) -> bool {
        const SIDE: u32 = 64;
        let texture = self
            .swatches
            .entry(key)
            .or_insert_with(|| super::texture(ui.ctx(), [SIDE; 2], &pixels(SIDE)));
        let image = egui::Image::new((texture.id(), vec2(32.0, 32.0))).alt_text(name);
        (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) =
            (vec2(2.0, 2.0), vec2(3.0, 3.0));
        ui.add(Button::image(image).selected(is_chosen)).on_hover_text(name).clicked()
    }
}

fn has_tab(editor: &Editor, tab: Tab) -> bool {
    match tab {
        Tab::Art => editor.art_layers().next().is_some(),
        Tab::Ddnet => editor.level().ddnet.is_some(),
        Tab::Collision | Tab::Entities => true,
    }
}

fn first_paint(editor: &Editor, tab: Tab) -> Option<Paint> {
    Some(match tab {
        Tab::Collision => Paint::Collision(tilehit::Tile::SOLID),
        Tab::Art => first_tile(editor, editor.art_layers().next_back()?),
        Tab::Entities => Paint::Entity(editor.entity_palette().into_iter().next()?.into()),
        Tab::Ddnet => Paint::Ddnet(ddnet::brushes().next()?),
    })
}

fn first_tile(editor: &Editor, layer: usize) -> Paint {
    let level = editor.level();
    let mut tiles =
        level.tilesets[level.layers[layer].tilesets()].iter().flat_map(|tileset| &tileset.tiles);
    let first = tiles
        .find(|(_, info)| info.image.is_some())
        .map(|(&id, _)| ArtTile::new(id, Default::default()));
    Paint::Art(layer, first.unwrap_or(ArtTile::NONE).into())
}

/// Takes a paint, and a tool that paints.
fn choose(session: &mut Session, paint: Paint) {
    let draws_outlines = session.tool == Tool::Outline && matches!(paint, Paint::Collision(_));
    if !draws_outlines && !matches!(session.tool, Tool::Rectangle | Tool::Fill) {
        session.tool = Tool::Brush;
        session.editor.cancel();
    }
    session.editor.paint = paint;
}
