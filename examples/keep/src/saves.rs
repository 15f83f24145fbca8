//! The text of a save, and opening the saves of earlier versions of the game.

use serde_json::{Value, json};
use tilehit::Vec2;
use tilehit_characters::Route;
use tilehit_characters::platformer::Platformer;

use crate::{Result, State};

/// Version 1 had no number, and kept a plain list of stops where there is a [`Route`] now.
const VERSION: u64 = 2;

pub(crate) fn write(state: &State) -> Result<String> {
    Ok(format!(r#"{{"version":{VERSION},"state":{}}}"#, serde_json::to_string(state)?))
}

pub(crate) fn read(text: &str) -> Result<State> {
    let mut save: Value = serde_json::from_str(text)?;
    let state = match save.get("version") {
        None => migrate_version_1(save)?,
        Some(version) if *version == VERSION => save["state"].take(),
        Some(version) => {
            return Err(format!("this game can't open saves of version {version}").into());
        }
    };
    let state: State = serde_json::from_value(state)?;

    let mut ids = state.things.iter().map(|&(id, _)| id).chain([state.hero_body]);
    if ids.any(|id| state.bodies.get(id).is_none()) {
        return Err("the save is damaged: a thing has no body".into());
    }
    Ok(state)
}

fn migrate_version_1(mut state: Value) -> Result<Value> {
    let Some(Value::Array(things)) = state.get_mut("things") else {
        return Err("the save is damaged: it has no list of things".into());
    };
    for thing in things {
        if let Some(lift) = thing.pointer_mut("/1/Lift") {
            let speed = serde_json::from_value(lift["speed"].clone())?;
            *lift = json!({ "route": route_through(&lift["stops"], speed)? });
        } else if let Some(guard) = thing.pointer_mut("/1/Guard") {
            let legs: Platformer = serde_json::from_value(guard["legs"].clone())?;
            let route = route_through(&guard["stops"], legs.settings.run_speed)?;
            *guard = json!({ "route": route, "legs": legs });
        }
    }
    Ok(state)
}

/// Version 1 listed the next stop first, and so the stop that was left last is at the end.
fn route_through(stops: &Value, speed: f32) -> Result<Route> {
    let mut stops: Vec<Vec2> = serde_json::from_value(stops.clone())?;
    if let Some(left_last) = stops.pop() {
        stops.insert(0, left_last);
    }
    Ok(Route::round(stops, speed)?)
}
