//! Checking what comes in, and Python's errors for ours.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::str::FromStr;

use pyo3::exceptions::{PyKeyError, PyValueError};
use pyo3::prelude::*;
use tilehit::{Aabb, MAX_COORDINATE, MAX_SPEED, Vec2};
use tilehit_characters::Events;

/// A vector as it goes out.
pub type Pair = (f32, f32);

pub fn pair(vector: Vec2) -> Pair {
    (vector.x, vector.y)
}

pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn missing(what: &str, id: impl Display) -> PyErr {
    PyKeyError::new_err(format!("there is no {what} {id}"))
}

/// Gives the error that Python has for it, such as `FileNotFoundError`, with the path.
pub fn naming(path: &Path) -> impl Fn(io::Error) -> PyErr {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
}

pub fn parsed<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(invalid)
}

/// Refuses a number that is NaN or out of range. A query in Rust only sets `refused`, but Python
/// users expect an error.
pub fn within(number: f32, least: f32, most: f32, name: &str) -> PyResult<f32> {
    if (least..=most).contains(&number) {
        Ok(number)
    } else {
        Err(invalid(format_args!("{name} must be from {least} to {most}, not {number}")))
    }
}

fn vector([x, y]: [f32; 2], least: f32, most: f32, name: &str) -> PyResult<Vec2> {
    Ok(Vec2::new(within(x, least, most, name)?, within(y, least, most, name)?))
}

pub fn point(point: [f32; 2]) -> PyResult<Vec2> {
    vector(point, -MAX_COORDINATE, MAX_COORDINATE, "a coordinate")
}

pub fn motion(motion: [f32; 2]) -> PyResult<Vec2> {
    vector(motion, -MAX_SPEED, MAX_SPEED, "a move")
}

pub fn extent(size: [f32; 2]) -> PyResult<Vec2> {
    vector(size, 0.0, MAX_SPEED, "a size")
}

pub fn aabb(center: [f32; 2], size: [f32; 2]) -> PyResult<Aabb> {
    Ok(Aabb::new(point(center)?, extent(size)?))
}

pub fn names_of(events: Events) -> Vec<&'static str> {
    events.iter().map(|event| event.name()).collect()
}
