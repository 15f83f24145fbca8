//! Entities that are to be written from an object that a Tiled map doesn't have any more, or has in
//! another form. What such an object inherits from its template and its tile may have changed since it
//! was read. Only the reader can tell, so the object is put into a copy of the map, and read again.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::file_set::FileSet;
use crate::error::Result;
use crate::formats::{self, Revision};
use crate::model::{Element, UnreadableFile, same_entities};
use crate::{Entity, Format, Level, Options};

/// Brings up to date the objects of the entities that `in_file` lacks. The entities stay as they are,
/// so a save then writes out whatever they no longer inherit.
pub(super) fn read_again(level: &mut Level, in_file: &Level, files: &FileSet, options: &Options) {
    for (index, renewed) in renewed_objects(level, in_file, files, options) {
        let entity = &mut level.entities[index];
        entity.origin.0.element = match renewed {
            Renewed::Read(source) => source.origin.0.element,
            Renewed::LostTemplate => nearest_object(entity, in_file),
        };
    }
}

/// Makes the copies that we have placed follow what they inherit from in their version.
pub(super) fn follow_sources(ours: &mut Level, theirs: &Level, files: &FileSet, options: &Options) {
    for (index, renewed) in renewed_objects(ours, theirs, files, options) {
        let entity = &mut ours.entities[index];
        match renewed {
            Renewed::Read(source) if entity.origin.0.is_new => entity.follow_object(&source),
            _ => {}
        }
    }
}

/// What has come of reading an object again.
#[derive(Clone)]
enum Renewed {
    Read(Box<Entity>),
    /// Its template has been renamed or deleted.
    LostTemplate,
}

/// The object to write an entity from whose template is gone: its original, or else any other that
/// inherits the same. Without one, the entity becomes a plain object with all its properties.
fn nearest_object(entity: &Entity, in_file: &Level) -> Option<Arc<Element>> {
    let old = entity.element()?;
    let inherits_the_same = |new: &&Arc<Element>| {
        (&new.inherited_class, &new.inherited_properties, &new.tileset)
            == (&old.inherited_class, &old.inherited_properties, &old.tileset)
            && new.text.contains("template")
    };
    let elements = in_file.entities.iter().filter_map(|other| other.origin.0.element.as_ref());
    let is_original = |new: &Element| (&new.map, &new.entity.id) == (&old.map, &old.entity.id);
    elements.filter(inherits_the_same).max_by_key(|new| is_original(new)).cloned()
}

/// For each entity whose object may be out of date, its index and what that object gives now.
fn renewed_objects(
    level: &Level,
    in_file: &Level,
    files: &FileSet,
    options: &Options,
) -> Vec<(usize, Renewed)> {
    if in_file.source.format != Some(Format::Tiled) {
        return Vec::new();
    }
    let elements = in_file.entities.iter().filter_map(Entity::element);
    let current: HashMap<_, _> = elements.map(|it| ((&it.map, &it.text), &it.entity)).collect();
    // Many copies may share one object.
    let mut stale: BTreeMap<&str, HashMap<&str, Vec<usize>>> = BTreeMap::new();
    for (index, partner) in
        same_entities(&level.entities, &in_file.entities).into_iter().enumerate()
    {
        let entity = &level.entities[index];
        if let Some(element) = entity.element()
            && (partner.is_none() || entity.origin.0.is_new)
            && current.get(&(&element.map, &element.text)) != Some(&&element.entity)
        {
            stale.entry(&element.map).or_default().entry(&element.text).or_default().push(index);
        }
    }

    let mut renewed = Vec::new();
    for (map, by_text) in stale {
        let copies: Vec<Vec<usize>> = by_text.into_values().collect();
        let first_copies = copies.iter().map(|indices| &level.entities[indices[0]]);
        let elements: Vec<_> = first_copies.filter_map(|it| it.origin.0.element.clone()).collect();
        // If the objects can't be put into the map, saving will say why.
        let entities = read_in_map(&elements, map, files.clone(), options).unwrap_or_default();
        for (indices, entity) in copies.into_iter().zip(entities) {
            renewed.extend(indices.into_iter().filter_map(|index| Some((index, entity.clone()?))));
        }
    }
    renewed
}

/// The entity that each of some objects would be in a map.
fn read_in_map(
    elements: &[Arc<Element>],
    map: &str,
    mut files: FileSet,
    options: &Options,
) -> Result<Vec<Option<Renewed>>> {
    let options = &Options { skip_changes: true, ..options.clone() };
    let mut homes = files.read(options, |file, _| Ok(file.homes()))?;
    homes.retain(|home| home.map.as_deref().unwrap_or("") == map);
    let Some(home) = homes.first() else { return Ok(Vec::new()) };
    let old = files.level_at(options, home)?;
    let mut new = old.clone();
    for element in elements {
        let mut entity = element.entity.clone();
        entity.origin.0.element = Some(element.clone());
        new.entities.push(entity);
    }
    let added: Vec<usize> = (old.entities.len()..new.entities.len()).collect();
    new.make_new(&added);
    formats::splice(&mut files, &[Revision { home, old: &old, new: &new }], &[])?;

    let read_back = files.level_at(options, home)?;
    let by_id: HashMap<_, _> = read_back.entities.iter().map(|it| (&it.id, it)).collect();
    let renewed = |(index, old): (usize, &Arc<Element>)| {
        let names_it = |file: &UnreadableFile| {
            !file.is_picture && old.text.contains(file.path.rsplit('/').next().unwrap_or_default())
        };
        if read_back.source.unreadable_files.iter().any(names_it) && old.inherits_anything() {
            return Some(Renewed::LostTemplate);
        }
        let mut entity = Entity::clone(by_id.get(&new.entities[index].id)?);
        // The object keeps its own text and its home, and not those of its stand-in.
        let mut element = entity.element()?.clone();
        (element.text, element.tileset) = (old.text.clone(), old.tileset.clone());
        (element.entity.id, element.entity.layer) =
            (old.entity.id.clone(), old.entity.layer.clone());
        (element.layer_id, element.columns) = (old.layer_id, old.columns);
        entity.origin.0.element = Some(element.into());
        Some(Renewed::Read(entity.into()))
    };
    Ok(added.into_iter().zip(elements).map(renewed).collect())
}
