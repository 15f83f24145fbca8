//! The row of tabs that chooses the sort of paint.

use eframe::egui::Ui;
use tilehit::Tile;
use tilehit_editor::{Editor, Paint};

use super::ddnet::common_brushes;
use crate::window::widgets::heading;

/// A sort of paint. The open tab is always that of the editor's paint.
#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Collision,
    Art,
    Entities,
    Ddnet,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Collision, "Collision"),
    (Tab::Art, "Art"),
    (Tab::Entities, "Entities"),
    (Tab::Ddnet, "DDNet"),
];

#[derive(Default)]
pub(super) struct Tabs {
    /// The paint that each tab had when it was last open.
    last_paints: [Option<Paint>; TABS.len()],
}

impl Tabs {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let open = Tab::of(&editor.paint);
        self.last_paints[open as usize] = Some(editor.paint.clone());
        heading(ui, "Paint");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, label) in TABS {
                if tab.is_usable_in(editor) && ui.selectable_label(tab == open, label).clicked() {
                    self.open(tab, editor);
                }
            }
        });
    }

    /// Goes back to the tab's last paint, or else takes its first.
    fn open(&self, tab: Tab, editor: &mut Editor) {
        match &self.last_paints[tab as usize] {
            // The layer may have gone since the tab was last open.
            Some(Paint::Art(layer, _)) if !editor.art_layers().any(|known| known == *layer) => {
                tab.choose_first_paint(editor);
            }
            Some(paint) => editor.paint = paint.clone(),
            None => tab.choose_first_paint(editor),
        }
    }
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

    fn is_usable_in(self, editor: &Editor) -> bool {
        match self {
            Self::Art => editor.art_layers().next().is_some(),
            Self::Ddnet => editor.level().ddnet.is_some(),
            Self::Collision | Self::Entities => true,
        }
    }

    fn choose_first_paint(self, editor: &mut Editor) {
        match self {
            Self::Collision => editor.paint = Paint::Collision(Tile::SOLID),
            Self::Ddnet => editor.paint = Paint::Ddnet(common_brushes()[0]),
            Self::Art => {
                let front_layer = editor.art_layers().next_back();
                if let Some(layer) = front_layer {
                    editor.choose_layer(layer);
                }
            }
            Self::Entities => {
                if let Some(entity) = editor.entity_palette().into_iter().next() {
                    editor.paint = Paint::Entity(entity.into());
                }
            }
        }
    }
}
