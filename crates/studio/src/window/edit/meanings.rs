//! The list of where a level's collision comes from, with a choice on each row.

use eframe::egui::{ComboBox, Grid, Label, RichText, Ui};
use tilehit_levels::internal::{MeaningRow, meaning_rows, printable};
use tilehit_levels::{Meaning, Topic};

use crate::session::Session;
use crate::window::widgets::heading;

const NAME_WIDTH: f32 = 128.0;
const CHOICE_WIDTH: f32 = 84.0;

pub(super) fn show_meanings(ui: &mut Ui, session: &mut Session) {
    let rows = meaning_rows(session.level());
    if rows.is_empty() {
        return;
    }
    heading(ui, "Collision comes from");
    let mut chosen = None;
    Grid::new("meanings").num_columns(2).show(ui, |ui| {
        for row in &rows {
            chosen = show_row(ui, row).map(|meaning| (row, meaning)).or(chosen);
            ui.end_row();
        }
    });
    if ui
        .button("Copy as tilehit.toml")
        .on_hover_text("Lines that say this for the whole game")
        .clicked()
    {
        ui.ctx().copy_text(rows.iter().map(|row| row.topic.line(row.meaning) + "\n").collect());
    }
    if let Some((row, meaning)) = chosen {
        let result = session.editor.set_meaning(&row.topic, meaning);
        session.report(result.map(|()| format!("Collision: {}", session.level().source.collision)));
    }
}

/// Returns the meaning that the user has clicked, if any. Clicking the present one settles a doubt.
fn show_row(ui: &mut Ui, row: &MeaningRow) -> Option<Meaning> {
    let name = match &row.topic {
        Topic::Layer(name) => printable(name),
        topic => format!("{} ({})", printable(topic.name()), topic.table()),
    };
    let name = match row.instead {
        Some(_) => RichText::new(format!("? {name}")).color(ui.visuals().warn_fg_color),
        None => RichText::new(name),
    };
    ui.scope(|ui| {
        ui.set_width(NAME_WIDTH);
        ui.add(Label::new(name).truncate()).on_hover_text(printable(&row.reason));
    });

    let mut clicked = None;
    let list = ComboBox::from_id_salt(&row.topic).selected_text(row.meaning.to_string());
    list.width(CHOICE_WIDTH).truncate().show_ui(ui, |ui| {
        let is_of_layer = matches!(row.topic, Topic::Layer(_) | Topic::Objects(_));
        for meaning in
            Meaning::usual().into_iter().filter(|&it| is_of_layer || it != Meaning::Marked)
        {
            if ui.selectable_label(meaning == row.meaning, meaning.to_string()).clicked() {
                clicked = Some(meaning);
            }
        }
    });
    clicked
}
