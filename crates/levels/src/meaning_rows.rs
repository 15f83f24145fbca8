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
    /// Layers of this name have different meanings, so one line can't say how they are read.
    pub is_mixed: bool,
}

/// A row for each layer, and for each other thing that is in doubt or has a meaning from the user.
pub fn meaning_rows(level: &Level) -> Vec<MeaningRow> {
    let mut rows: Vec<MeaningRow> = Vec::new();
    let mut add = |topic: &Topic, meaning, reason: &str| {
        let Some(row) = rows.iter_mut().find(|row| row.topic.is_same(topic)) else {
            let (topic, reason) = (topic.clone(), reason.to_owned());
            return rows.push(MeaningRow {
                topic,
                meaning,
                reason,
                instead: None,
                is_mixed: false,
            });
        };
        // A doubt adds no meaning, and has no reason yet.
        if row.meaning != meaning && !reason.is_empty() {
            row.is_mixed = true;
            row.meaning = if row.meaning == Meaning::Art { meaning } else { row.meaning };
            row.reason = "several layers have this name, and they are read differently".to_owned();
        }
    };
    for verdict in &level.source.verdicts {
        if let Some(meaning) = verdict.meaning {
            add(&verdict.topic, meaning, &verdict.reason);
        }
    }
    let told = &level.source.told;
    for (index, (topic, meaning)) in told.iter().enumerate() {
        if !topic.is_layer() && !told[..index].iter().any(|(earlier, _)| earlier.is_same(topic)) {
            add(topic, *meaning, "a rules file says so");
        }
    }
    for doubt in &level.source.doubts {
        add(&doubt.topic, doubt.taken, "");
    }
    for row in &mut rows {
        if let Some(doubt) =
            level.source.doubts.iter().find(|doubt| doubt.topic.is_same(&row.topic))
        {
            row.reason = format!("it may be {}: {}", doubt.instead, doubt.reason);
            row.instead = Some(doubt.instead);
        }
    }
    rows
}
