//! The list of what a level's layers, values and classes mean, for the window and for `tilehit init`.

use crate::{Level, Meaning, Topic};

/// One thing that the user can give another meaning.
#[derive(Clone, Debug, PartialEq)]
pub struct MeaningRow {
    /// What it is about.
    pub topic: Topic,
    /// The meaning that it has now.
    pub meaning: Meaning,
    /// Why, or what the doubt is.
    pub reason: String,
    /// The meaning that it may have instead, if there is a doubt about it.
    pub instead: Option<Meaning>,
}

/// A row for each layer, and for each other thing that is in doubt or has a meaning from the user.
pub fn meaning_rows(level: &Level) -> Vec<MeaningRow> {
    let mut rows: Vec<MeaningRow> = Vec::new();
    let mut add = |topic: &Topic, meaning, reason: &str| {
        match rows.iter_mut().find(|row| row.topic == *topic) {
            // Of several layers with one name, the one that collides speaks for all.
            Some(row) if row.meaning == Meaning::Art => {
                (row.meaning, row.reason) = (meaning, reason.to_owned())
            }
            Some(_) => {}
            None => rows.push(MeaningRow {
                topic: topic.clone(),
                meaning,
                reason: reason.to_owned(),
                instead: None,
            }),
        }
    };
    for verdict in &level.source.verdicts {
        if let Some(meaning) = verdict.meaning {
            add(&verdict.topic, meaning, &verdict.reason);
        }
    }
    for (topic, meaning) in level.source.told.iter().filter(|(topic, _)| !topic.is_layer()) {
        add(topic, *meaning, "a rules file says so");
    }
    for doubt in &level.source.doubts {
        add(&doubt.topic, doubt.taken, "");
    }
    for row in &mut rows {
        if let Some(doubt) = level.source.doubts.iter().find(|doubt| doubt.topic == row.topic) {
            row.reason = format!("it may be {}: {}", doubt.instead, doubt.reason);
            row.instead = Some(doubt.instead);
        }
    }
    rows
}
