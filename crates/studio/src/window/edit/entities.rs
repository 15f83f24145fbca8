//! The entities to paint with, and the details of the selected one.

use eframe::egui::{DragValue, Grid, TextEdit, Ui, vec2};
use tilehit_editor::Paint;
use tilehit_levels::editing::{guessed_value, set_path};
use tilehit_levels::files::printable;
use tilehit_levels::{Entity, Value};

use super::choose;
use crate::session::Session;
use crate::window::panels::heading;

const MAX_IN_PALETTE: usize = 100;

pub(super) fn palette(ui: &mut Ui, session: &mut Session) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for entity in session.editor.entity_palette().into_iter().take(MAX_IN_PALETTE) {
            let is_chosen =
                matches!(&session.editor.paint, Paint::Entity(it) if it.name == entity.name);
            if ui.selectable_label(is_chosen, printable(&format!("{:.30}", entity.name))).clicked()
            {
                choose(session, Paint::Entity(entity.into()));
            }
        }
    });
    ui.weak("Place one and rename it to make a sort of your own. A lift follows its path, and a crate can be pushed.");
}

/// The selected entity while it is being typed into, so that a word is one step to undo.
#[derive(Default)]
pub(super) struct Inspector {
    draft: Option<Draft>,
    new_name: String,
    new_value: String,
}

struct Draft {
    index: usize,
    before: Entity,
    now: Entity,
}

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, index: usize) {
        let entity = &session.level().entities[index];
        if self.draft.as_ref().is_none_or(|draft| (draft.index, &draft.before) != (index, entity)) {
            self.commit(session);
            let entity = session.level().entities[index].clone();
            self.draft = Some(Draft { index, before: entity.clone(), now: entity });
        }
        let Some(Draft { now: entity, .. }) = &mut self.draft else { return };
        heading(ui, "Selected");
        Grid::new("entity").num_columns(2).max_col_width(170.0).show(ui, |ui| {
            for (label, text) in [("Name", &mut entity.name), ("Class", &mut entity.class)] {
                let label = ui.label(label);
                ui.text_edit_singleline(text).labelled_by(label.id);
                ui.end_row();
            }
            size_fields(ui, entity);
            properties(ui, entity);
        });
        ui.horizontal(|ui| {
            ui.add(
                TextEdit::singleline(&mut self.new_name).hint_text("property").desired_width(90.0),
            );
            ui.add(
                TextEdit::singleline(&mut self.new_value).hint_text("value").desired_width(80.0),
            );
            if ui.button("Set").clicked() && !self.new_name.trim().is_empty() {
                entity.properties.set(self.new_name.trim(), guessed_value(self.new_value.trim()));
                (self.new_name, self.new_value) = Default::default();
            }
        });
        if !entity.path.is_empty()
            && ui.button(format!("Clear its path ({})", entity.path.len())).clicked()
        {
            set_path(entity, Vec::new());
        }
        if !ui.ctx().text_edit_focused() && ui.ctx().dragged_id().is_none() {
            self.commit(session);
        }
    }

    /// Puts what was typed into the level, if the entity is still there as it was.
    pub(super) fn commit(&mut self, session: &mut Session) {
        let Some(Draft { index, before, now }) = self.draft.take() else { return };
        if now != before
            && session.level().entities.get(index) == Some(&before)
            && let Err(error) = session.editor.set_entity(index, now)
        {
            session.report(Err(error));
        }
    }
}

/// It grows from its bottom-left corner, so that it stays on its floor.
fn size_fields(ui: &mut Ui, entity: &mut Entity) {
    let old = entity.size;
    ui.label("Size");
    ui.horizontal(|ui| {
        for side in [&mut entity.size.x, &mut entity.size.y] {
            let field =
                DragValue::new(side).range(0.0..=tilehit::MAX_COORDINATE).speed(1.0).suffix(" px");
            ui.add(field.clamp_existing_to_range(false));
        }
    });
    ui.end_row();
    let grown = entity.size - old;
    if grown != tilehit::Vec2::ZERO {
        entity.position += tilehit::Vec2::new(grown.x, -grown.y) * 0.5;
    }
}

fn properties(ui: &mut Ui, entity: &mut Entity) {
    let mut kept = Vec::new();
    for (name, value) in entity.properties.iter() {
        let mut value = value.clone();
        ui.label(printable(&format!("{name:.14}")));
        let row = ui.horizontal(|ui| {
            let is_removed = ui.small_button("×").on_hover_text("Remove it").clicked();
            match &mut value {
                Value::Bool(truth) => ui.checkbox(truth, ""),
                Value::Int(number) => ui.add(DragValue::new(number)),
                Value::Float(number) => ui.add(DragValue::new(number).speed(0.05)),
                Value::Text(text) => ui.text_edit_singleline(text),
                Value::List(items) => ui.weak(format!("{} items", items.len())),
                Value::Null => ui.weak("nothing"),
                other => ui.weak(printable(&format!("{:.24}", format!("{other:?}")))),
            };
            is_removed
        });
        ui.end_row();
        kept.extend((!row.inner).then(|| (name.to_owned(), value)));
    }
    entity.properties = kept.into_iter().collect();
}
