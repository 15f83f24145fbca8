//! The name, the size and the properties of the selected entity.

use eframe::egui::{DragValue, Grid, TextEdit, Ui};
use tilehit::Vec2;
use tilehit_levels::internal::printable;
use tilehit_levels::{Entity, Value};

use crate::session::Session;
use crate::window::widgets::heading;

#[derive(Default)]
pub(super) struct Inspector {
    draft: Option<Draft>,
    new_property: NewProperty,
}

/// The selected entity while the user types into it. The level gets the result only at the end, so
/// that a whole word is one step to undo.
struct Draft {
    index: usize,
    /// The entity as it is in the level.
    original: Entity,
    edited: Entity,
}

/// The two fields for a property that is about to be added.
#[derive(Default)]
struct NewProperty {
    name: String,
    value: String,
}

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, index: usize) {
        let selected = &session.level().entities[index];
        let is_of_selected = |draft: &Draft| draft.index == index && draft.original == *selected;
        if !self.draft.as_ref().is_some_and(is_of_selected) {
            self.commit(session);
        }
        let draft = self.draft.get_or_insert_with(|| {
            let original = session.level().entities[index].clone();
            Draft { index, edited: original.clone(), original }
        });

        let entity = &mut draft.edited;
        heading(ui, "Selected");
        Grid::new("entity").num_columns(2).max_col_width(170.0).show(ui, |ui| {
            show_text_row(ui, "Name", &mut entity.name);
            show_text_row(ui, "Class", &mut entity.class);
            show_size_row(ui, entity);
            show_property_rows(ui, entity);
        });
        ui.horizontal(|ui| self.new_property.show(ui, entity));
        let stops = entity.path.len();
        if stops > 0 && ui.button(format!("Clear its path ({stops})")).clicked() {
            entity.set_path(Vec::new());
        }

        let is_still_editing = ui.ctx().text_edit_focused() || ui.ctx().dragged_id().is_some();
        if !is_still_editing {
            self.commit(session);
        }
    }

    /// Puts what was typed into the level, unless the entity has changed there in the meantime.
    pub(super) fn commit(&mut self, session: &mut Session) {
        let Some(Draft { index, original, edited }) = self.draft.take() else { return };
        if edited == original || session.level().entities.get(index) != Some(&original) {
            return;
        }
        if let Err(error) = session.editor.set_entity(index, edited) {
            session.report_problem(error);
        }
    }
}

impl NewProperty {
    fn show(&mut self, ui: &mut Ui, entity: &mut Entity) {
        ui.add(TextEdit::singleline(&mut self.name).hint_text("property").desired_width(90.0));
        ui.add(TextEdit::singleline(&mut self.value).hint_text("value").desired_width(80.0));
        if ui.button("Set").clicked() && !self.name.trim().is_empty() {
            entity.properties.set(self.name.trim(), Value::guessed(self.value.trim()));
            *self = Self::default();
        }
    }
}

fn show_text_row(ui: &mut Ui, label: &str, text: &mut String) {
    let label = ui.label(label);
    ui.text_edit_singleline(text).labelled_by(label.id);
    ui.end_row();
}

fn show_size_row(ui: &mut Ui, entity: &mut Entity) {
    let old_size = entity.size;
    ui.label("Size");
    ui.horizontal(|ui| {
        for side in [&mut entity.size.x, &mut entity.size.y] {
            let field = DragValue::new(side).range(0.0..=tilehit::MAX_COORDINATE);
            ui.add(field.speed(1.0).suffix(" px").clamp_existing_to_range(false));
        }
    });
    ui.end_row();
    // The entity grows from its bottom-left corner, so that it stays on its floor.
    let growth = entity.size - old_size;
    if growth != Vec2::ZERO {
        entity.position += Vec2::new(growth.x, -growth.y) * 0.5;
    }
}

fn show_property_rows(ui: &mut Ui, entity: &mut Entity) {
    let mut kept = Vec::new();
    for (name, value) in entity.properties.iter() {
        let mut value = value.clone();
        ui.label(printable(&format!("{name:.14}")));
        ui.horizontal(|ui| {
            let remove_button = ui.small_button("×").on_hover_text("Remove this property");
            show_value(ui, &mut value);
            if !remove_button.clicked() {
                kept.push((name.to_owned(), value));
            }
        });
        ui.end_row();
    }
    entity.properties = kept.into_iter().collect();
}

/// Truth values, numbers and text can be edited. Other values are only described.
fn show_value(ui: &mut Ui, value: &mut Value) {
    match value {
        Value::Bool(truth) => ui.checkbox(truth, ""),
        Value::Int(number) => ui.add(DragValue::new(number)),
        Value::Float(number) => ui.add(DragValue::new(number).speed(0.05)),
        Value::Text(text) => ui.text_edit_singleline(text),
        Value::List(items) => ui.weak(format!("{} items", items.len())),
        Value::Null => ui.weak("nothing"),
        other => {
            let description = format!("{other:?}");
            ui.weak(printable(&format!("{description:.24}")))
        }
    };
}
