//! The classes of a Tiled project. A map holds only the values that differ from their class's defaults.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::properties::{Properties, typed};
use crate::Value;
use crate::error::{Context, Result};
use crate::escape::quoted;
use crate::formats::shared::json;
use crate::import::Import;
use crate::io::encoding::decode_text;
use crate::io::project_folder::nearest_tiled_project;
use crate::model::{self, Class, ClassDefaults};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    #[serde(deserialize_with = "json::list")]
    property_types: Vec<PropertyType>,
}

/// A class, or an enum, which has no members.
#[derive(Default, Deserialize)]
#[serde(default)]
struct PropertyType {
    name: String,
    members: Properties,
}

/// Adds to the properties of a tile, an object or a layer the defaults of its class, and those of each
/// property that is of a class itself.
pub(super) fn add_defaults(
    class: &str,
    properties: &mut Properties,
    import: &mut Import,
) -> Result<()> {
    if class.is_empty() && properties.types.values().all(|kind| kind.plain != "class") {
        return Ok(());
    }
    let classes = classes(import);
    let mut defaults = Vec::new();
    if let Some(Class { members, .. }) = classes.get(class) {
        import.budgets.details.spend(members.bytes())?;
        // An object's tile comes before its class, and what that says is among the typed ones by now.
        let mut unset = members.clone();
        unset.0.retain(|(name, _)| properties.typed.exactly(name).is_none());
        properties.typed.inherit(&unset);
        add_as_text("", &unset, &mut defaults);
    }
    for (name, kind) in properties.types.iter().filter(|(_, kind)| kind.plain == "class") {
        if let Some(Class { members, .. }) = classes.get(&kind.custom) {
            import.budgets.details.spend(members.bytes())?;
            add_as_text(&format!("{name:.40}."), members, &mut defaults);
            // Now that it has members, the property says nothing by itself.
            properties.as_text.retain(|(own, _)| own != name);
        }
    }
    defaults.retain(|(name, _)| properties.as_text.iter().all(|(own, _)| own != name));
    properties.as_text.extend(defaults);
    for (name, value) in &mut properties.typed.0 {
        if let Some(class) = properties.types.get(name).and_then(|it| classes.get(&it.custom)) {
            find_references(name, value, class, &classes, &mut properties.types);
        }
    }
    Ok(())
}

/// In JSON, a member that refers to an object is a bare number, and only the project says what it is.
fn find_references(
    name: &str,
    value: &mut Value,
    class: &Class,
    classes: &ClassDefaults,
    types: &mut BTreeMap<String, model::PropertyType>,
) {
    let Value::Group(members) = value else { return };
    for (member, value) in &mut members.0 {
        let (full_name, own_type) = (format!("{name:.200}.{member}"), class.types.get(member));
        let default = class.members.exactly(member);
        if let Some(inner) = own_type.and_then(|it| classes.get(&it.custom)) {
            find_references(&full_name, value, inner, classes, types);
        } else if own_type.is_none()
            && matches!(default, Some(Value::Null | Value::Reference(_)))
            && let Value::Int(id) = *value
        {
            *value = typed("object", &id.to_string());
            types.insert(
                full_name,
                model::PropertyType { plain: "object".into(), custom: String::new() },
            );
        }
    }
}

/// An empty text is left out, since it is no flag here, but only a member without a default.
fn add_as_text(prefix: &str, members: &crate::Properties, all: &mut Vec<(String, String)>) {
    for (name, value) in members.iter() {
        let name = format!("{prefix}{name}");
        match value {
            Value::Bool(truth) => all.push((name, truth.to_string())),
            Value::Int(number) => all.push((name, number.to_string())),
            Value::Text(text) if !text.is_empty() => all.push((name, text.clone())),
            Value::Group(members) => add_as_text(&format!("{name:.40}."), members, all),
            _ => {}
        }
    }
}

/// The classes of the project that the game's file names, or else of the nearest one. The project is
/// looked for only when a map first uses a class.
pub(super) fn classes(import: &mut Import) -> Arc<ClassDefaults> {
    if let Some(known) = &import.tiled_classes {
        return known.clone();
    }
    let named = import.game_file.and_then(|rules| rules.tiled_project.clone());
    let mut classes = ClassDefaults::new();
    if let Some(path) = named.or_else(|| nearest_tiled_project(import.folder?)) {
        let referrer = std::mem::take(&mut import.referrer);
        match read(&path, import) {
            Ok(read) => classes = read,
            Err(error) => {
                import.warn(format_args!(
                    "the defaults of the project's classes are left out: {error}"
                ));
                import.do_without(&path, &error);
            }
        }
        import.referrer = referrer;
    }
    import.tiled_classes.insert(classes.into()).clone()
}

fn read(path: &str, import: &mut Import) -> Result<ClassDefaults> {
    let bytes = import.read(path)?;
    let project: Project = json::parse(&decode_text(&bytes), "Tiled project").at(quoted(path))?;
    let class = |members: Properties| Class { members: members.typed, types: members.types };
    Ok(project.property_types.into_iter().map(|it| (it.name, class(it.members))).collect())
}
