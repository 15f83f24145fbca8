//! Gives a level's auto-layers their rules, and works out those whose tiles the file leaves out.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::model;
use super::rules::{RuleGroup, RuleReader};
use crate::auto_rules::AutoRules;
use crate::error::Result;
use crate::escape::quoted;
use crate::generated::RoomArt;
use crate::import::Import;
use crate::model::{CellRange, Generator};
use crate::{Decal, Layer, Value};

/// What a tile counts as in the limit on memory, in bytes.
const TILE_BYTES: u64 = 32;

/// The uids of a layer and of its tileset, and the side of its cells.
type Key = (i64, i64, i32);

/// The rules of a project's layers, each read once for all the levels. It has `None` for a layer
/// whose rules can't be read.
#[derive(Default)]
pub(super) struct KnownRules(RefCell<HashMap<Key, Option<Arc<[RuleGroup]>>>>);

impl KnownRules {
    /// How a layer of a level gets its tiles. `None` if it has no rules that can be run.
    pub(super) fn generator(
        &self,
        definitions: &model::Definitions,
        definition: &model::LayerDefinition,
        level: &model::Level,
        layer: &model::Layer,
        import: &mut Import,
    ) -> Result<Option<Generator>> {
        let source = match layer.kind.as_str() {
            "IntGrid" => Some(definition.uid),
            "AutoLayer" => definition.auto_source_layer_def_uid,
            _ => None,
        };
        let of_values = definitions.layers.iter().find(|known| Some(known.uid) == source);
        let tileset_uid = layer.tileset_uid(definition);
        let tileset = definitions.tilesets.iter().find(|known| Some(known.uid) == tileset_uid);
        let cell_size = layer.grid_size as i32;
        let (Some(of_values), Some(tileset), Some(text), 1..) =
            (of_values, tileset, &definition.auto_rule_groups, cell_size)
        else {
            return Ok(None);
        };

        let (mut known, key) = (self.0.borrow_mut(), (definition.uid, tileset.uid, cell_size));
        if let Entry::Vacant(entry) = known.entry(key) {
            import.budgets.details.spend(text.get().len() as u64)?;
            let groups =
                RuleReader::new(definition, of_values, tileset, cell_size).read(text.get());
            if let Err(error) = &groups {
                let name = quoted(&layer.name);
                import.warn(format_args!("the auto-layer rules of {name} are not run: {error}"));
            }
            entry.insert(groups.ok().map(Arc::from));
        }
        let groups = known[&key].as_deref().unwrap_or_default();
        let count: usize = groups.iter().map(|group| group.rules.len()).sum();
        if count == 0 {
            return Ok(None);
        }
        import.budgets.details.spend((count + groups.len()) as u64 * 16)?;

        let mut fields = level.field_instances.iter();
        let biome = definition.biome_field_uid.and_then(|uid| fields.find(|it| it.def_uid == uid));
        let biomes = biome.map(|field| names_in(&field.value.0));
        let chosen = layer.optional_rules.iter().copied().collect();
        let mut rules = Vec::new();
        for group in groups {
            if group.holds_in(&chosen, biomes.as_ref()) {
                rules.extend_from_slice(&group.rules);
            }
        }
        let rules = Arc::new(AutoRules::new(rules, layer.seed as i64, cell_size));
        let mask = definition.auto_tiles_killed_by_other_layer_uid;
        Ok(Some(Generator { rules, source: of_values.uid, mask }))
    }
}

/// The values of a field that is an enum, or a list of those.
fn names_in(field: &Value) -> HashSet<&str> {
    let items = match field {
        Value::List(items) => items.as_slice(),
        only => std::slice::from_ref(only),
    };
    let mut names = HashSet::new();
    for item in items {
        if let Value::Text(name) = item {
            names.insert(name.as_str());
        }
    }
    names
}

/// All the tiles that the rules give to one of a level's layers, from the back to the front.
pub(super) fn work_out(layers: &[Layer], index: usize, import: &mut Import) -> Result<Vec<Decal>> {
    let layer = &layers[index];
    let Some(art) = layer.parts.0.first().and_then(|part| RoomArt::of(layers, part)) else {
        return Ok(Vec::new());
    };
    import.budgets.rule_steps.spend(art.rules.steps_for_a_cell() * layer.cells.len() as u64)?;
    let tiles = art.tiles_in(CellRange::EVERYWHERE);
    import.budgets.details.spend(tiles.len() as u64 * TILE_BYTES)?;
    Ok(tiles.iter().map(|tile| art.decal(tile)).collect())
}
