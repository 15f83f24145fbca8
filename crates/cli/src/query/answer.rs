//! An answer's fields, and its two ways of being written.

use std::fmt;

use serde_json::Value as Json;
use tilehit::{Cell, Vec2};
use tilehit_studio::draw::Mark;

use crate::output::{Number, json_number, json_vector};

#[derive(Debug)]
pub(super) enum Value {
    Count(u32),
    /// `none` in text, if there are none.
    Counts(Vec<u32>),
    /// The number of a body.
    Body(u32),
    Number(f32),
    Flag(bool),
    Word(String),
    Vector(Vec2),
    Cell(Cell),
    Cells(Vec<Cell>),
    Vectors(Vec<Vec2>),
}

/// The answer to a query. It displays as its line of text.
#[derive(Debug, Default)]
pub struct Answer {
    pub(super) query: &'static str,
    /// Each with its name, and whether the line of text has it too.
    fields: Vec<(&'static str, Value, bool)>,
    /// What follows the fields in the line of text.
    words: Vec<&'static str>,
    /// The query and its answer, to draw.
    pub marks: Vec<Mark>,
    /// A move's input was NaN or beyond the limits.
    pub is_refused: bool,
}

impl Answer {
    pub(super) fn field(&mut self, name: &'static str, value: Value) -> &mut Self {
        self.fields.push((name, value, true));
        self
    }

    /// A field that only JSON has room for.
    pub(super) fn detail(&mut self, name: &'static str, value: Value) -> &mut Self {
        self.fields.push((name, value, false));
        self
    }

    /// Adds each word that holds to the line of text.
    pub(super) fn words(&mut self, words: impl IntoIterator<Item = (&'static str, bool)>) {
        self.words.extend(words.into_iter().filter(|(_, holds)| *holds).map(|(word, _)| word));
    }

    pub(super) fn refused(&mut self, is_refused: bool) -> &mut Self {
        self.is_refused = is_refused;
        self.detail("refused", Value::Flag(is_refused))
    }

    /// An object with all the fields.
    pub fn to_json(&self) -> Json {
        let fields = self.fields.iter().map(|(name, value, _)| {
            let value = match value {
                Value::Count(count) | Value::Body(count) => Json::from(*count),
                Value::Counts(counts) => Json::from(counts.as_slice()),
                Value::Number(number) => json_number(*number),
                Value::Cells(cells) => {
                    cells.iter().map(|it| Json::from([it.column, it.row])).collect()
                }
                Value::Flag(flag) => Json::from(*flag),
                Value::Word(word) => Json::from(word.as_str()),
                Value::Vector(vector) => json_vector(*vector),
                Value::Cell(cell) => Json::from([cell.column, cell.row]),
                Value::Vectors(vectors) => vectors.iter().copied().map(json_vector).collect(),
            };
            (*name, value)
        });
        [("query", Json::from(self.query))].into_iter().chain(fields).collect()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |vector: &Vec2| format!("{} {}", Number(vector.x), Number(vector.y));
        let fields =
            self.fields.iter().filter(|(.., is_in_text)| *is_in_text).map(|(_, value, _)| {
                match value {
                    Value::Count(count) => count.to_string(),
                    Value::Counts(counts) if counts.is_empty() => "none".to_owned(),
                    Value::Counts(counts) => {
                        counts.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
                    }
                    Value::Body(number) => format!("body {number}"),
                    Value::Number(number) => Number(*number).to_string(),
                    Value::Cells(cells) => {
                        let pairs =
                            cells.iter().map(|cell| format!("{} {}", cell.column, cell.row));
                        pairs.collect::<Vec<_>>().join(" ")
                    }
                    Value::Flag(flag) => u8::from(*flag).to_string(),
                    Value::Word(word) => word.clone(),
                    Value::Cell(cell) => format!("{} {}", cell.column, cell.row),
                    Value::Vector(vector) => pair(vector),
                    Value::Vectors(vectors) => {
                        vectors.iter().map(pair).collect::<Vec<_>>().join(" ")
                    }
                }
            });
        f.write_str(
            &fields
                .chain(self.words.iter().map(|&word| word.to_owned()))
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}
