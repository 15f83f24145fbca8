//! Plain JavaScript values, checked on their way in.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tilehit::sweep::Response;
use tilehit::{Aabb, MAX_COORDINATE, MAX_SPEED, Vec2};
use tilehit_characters::Events;
use wasm_bindgen::prelude::*;

pub type Result<T = ()> = std::result::Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Vec2")]
    pub type JsVec2;
    #[wasm_bindgen(typescript_type = "Box")]
    pub type JsBox;
    #[wasm_bindgen(typescript_type = "MoveResponse")]
    pub type JsResponse;
    #[wasm_bindgen(typescript_type = "Contact | undefined")]
    pub type JsContact;
    #[wasm_bindgen(typescript_type = "Moved")]
    pub type JsMoved;
    #[wasm_bindgen(typescript_type = "Report")]
    pub type JsReport;
    #[wasm_bindgen(typescript_type = "Controls")]
    pub type JsControls;
}

pub fn error(message: impl std::fmt::Display) -> JsError {
    JsError::new(&message.to_string())
}

pub fn read<T: DeserializeOwned>(value: impl Into<JsValue>, what: &str) -> Result<T> {
    serde_wasm_bindgen::from_value(value.into())
        .map_err(|why| error(format_args!("expected {what}: {why}")))
}

pub fn write<Js: JsCast>(value: &impl Serialize) -> Result<Js> {
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    Ok(value
        .serialize(&serializer.serialize_maps_as_objects(true))
        .map_err(error)?
        .unchecked_into())
}

/// Refuses a number that is NaN or out of range. A query in Rust only sets `refused`, but in
/// JavaScript the cause is most often an `undefined`, which deserves an error.
pub fn within(number: f32, least: f32, most: f32, name: &str) -> Result<f32> {
    if (least..=most).contains(&number) {
        Ok(number)
    } else {
        Err(error(format_args!("{name} must be from {least} to {most}, not {number}")))
    }
}

fn checked([x, y]: [f32; 2], least: f32, most: f32, name: &str) -> Result<Vec2> {
    Ok(Vec2::new(within(x, least, most, name)?, within(y, least, most, name)?))
}

pub fn point(value: JsVec2) -> Result<Vec2> {
    checked(read(value, "[x, y]")?, -MAX_COORDINATE, MAX_COORDINATE, "a coordinate")
}

pub fn motion(value: JsVec2) -> Result<Vec2> {
    checked(read(value, "[x, y]")?, -MAX_SPEED, MAX_SPEED, "a move")
}

pub fn cell(value: JsVec2) -> Result<[i32; 2]> {
    read(value, "[column, row]")
}

#[derive(Deserialize, Serialize)]
pub struct PlainBox {
    center: [f32; 2],
    size: [f32; 2],
}

impl PlainBox {
    pub fn of(aabb: Aabb) -> Self {
        Self { center: aabb.center.into(), size: aabb.size.into() }
    }

    pub fn checked(self) -> Result<Aabb> {
        let center = checked(self.center, -MAX_COORDINATE, MAX_COORDINATE, "a coordinate")?;
        Ok(Aabb::new(center, checked(self.size, 0.0, MAX_SPEED, "a size")?))
    }
}

pub fn aabb(value: JsBox) -> Result<Aabb> {
    read::<PlainBox>(value, "{ center, size }")?.checked()
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlainResponse {
    #[default]
    Slide,
    Stop,
    Pass,
    Bounce(f32),
}

impl PlainResponse {
    pub fn checked(self) -> Result<Response> {
        Ok(match self {
            Self::Slide => Response::Slide,
            Self::Stop => Response::Stop,
            Self::Pass => Response::PassThrough,
            Self::Bounce(elasticity) => Response::Bounce(within(elasticity, 0.0, 1.0, "a bounce")?),
        })
    }
}

pub fn names_of(events: Events) -> Vec<&'static str> {
    events.iter().map(|event| event.name()).collect()
}
