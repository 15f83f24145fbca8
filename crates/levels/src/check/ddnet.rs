//! A DDNet mapper's mistakes.

use std::collections::BTreeMap;

use tilehit::Cell;
use tilehit::ddnet::ids::{self, switch, tele};
use tilehit::ddnet::{Layers, Tiles};
use tilehit::internal::settings::Settings;

use super::finding::{Finding, FindingKind, capped};
use crate::Level;
use crate::escape::quoted;

pub(super) fn find(level: &Level) -> Vec<Finding> {
    let Some(layers) = &level.ddnet else { return Vec::new() };
    let settings = Settings::of_lines(&layers.settings);
    let ignored = settings.ignored.iter().map(|(command, fault)| Finding {
        kind: FindingKind::IgnoredSetting,
        cell: None,
        message: format!("the setting {} {}", quoted(command), fault.reason()),
    });
    let mut findings = teleporters(level, layers);
    findings.extend(race(layers));
    findings.extend(doors(layers, &settings));
    findings.extend(capped(ignored));
    findings
}

/// For each number that `number_of` returns, the first cell that has it.
fn first_cells(layers: &Layers, number_of: impl Fn(&Tiles) -> Option<u8>) -> BTreeMap<u8, Cell> {
    let mut cells = BTreeMap::new();
    for (cell, tiles) in layers.painted() {
        if let Some(number) = number_of(&tiles) {
            cells.entry(number).or_insert(cell);
        }
    }
    cells
}

fn numbered_teleporters(layers: &Layers, kinds: &[u8]) -> BTreeMap<u8, Cell> {
    first_cells(layers, |tiles| kinds.contains(&tiles.tele).then_some(tiles.tele_number))
}

fn numbered_switches(layers: &Layers, kinds: &[u8]) -> BTreeMap<u8, Cell> {
    first_cells(layers, |tiles| kinds.contains(&tiles.switch).then_some(tiles.switch_number))
}

fn first_cell(layers: &Layers, test: impl Fn(&Tiles) -> bool) -> Option<Cell> {
    layers.painted().find(|(_, tiles)| test(tiles)).map(|(cell, _)| cell)
}

/// Finds teleporters that lead nowhere.
fn teleporters(level: &Level, layers: &Layers) -> Vec<Finding> {
    const ENTRIES: [u8; 4] =
        [tele::ENTRY, tele::STOPPING_ENTRY, tele::WEAPON_ENTRY, tele::HOOK_ENTRY];
    let missing_exit =
        |cell, message| Finding { kind: FindingKind::MissingExit, cell: Some(cell), message };
    let mut findings = Vec::new();
    let exits = numbered_teleporters(layers, &[tele::EXIT]);
    for (number, cell) in numbered_teleporters(layers, &ENTRIES) {
        if number == 0 || !exits.contains_key(&number) {
            findings.push(missing_exit(cell, format!("teleporter {number} has no exit")));
        }
    }

    // A checkpoint without an exit falls back on an earlier one, so it is a mistake only if the map
    // has no exit at all. A map without checkpoints needs none if it has a spawn to return to.
    let leads_to_checkpoint =
        |tiles: &Tiles| matches!(tiles.tele, tele::TO_CHECKPOINT | tele::STOPPING_TO_CHECKPOINT);
    let is_spawn = |id| (ids::SPAWN..=ids::BLUE_SPAWN).contains(&id);
    let has_spawn = level.spawns().next().is_some()
        || first_cell(layers, |tiles| is_spawn(tiles.front) || is_spawn(tiles.switch)).is_some();
    let needs_exit = !has_spawn || !numbered_teleporters(layers, &[tele::CHECKPOINT]).is_empty();
    if let Some(cell) = first_cell(layers, leads_to_checkpoint)
        && needs_exit
        && numbered_teleporters(layers, &[tele::CHECKPOINT_EXIT]).is_empty()
    {
        let message = "it leads to a checkpoint's exit, and the map has none";
        findings.push(missing_exit(cell, message.into()));
    }
    findings
}

/// Finds a race that has only one of a start and a finish.
fn race(layers: &Layers) -> Option<Finding> {
    let start = first_cell(layers, |tiles| tiles.has(ids::START));
    let finish = first_cell(layers, |tiles| tiles.has(ids::FINISH));
    match (start, finish) {
        (Some(_), None) => Some(Finding {
            kind: FindingKind::MissingFinish,
            cell: start,
            message: "the race has a start, and no finish".into(),
        }),
        (None, Some(_)) => Some(Finding {
            kind: FindingKind::MissingStart,
            cell: finish,
            message: "the race has a finish, and no start".into(),
        }),
        _ => None,
    }
}

/// Finds doors that nothing opens.
fn doors(layers: &Layers, settings: &Settings) -> Vec<Finding> {
    // A switch that closes a door for a while opens it when the time is up.
    let openers = numbered_switches(layers, &[switch::OFF, switch::TIMED_OFF, switch::TIMED_ON]);
    let mut findings = Vec::new();
    for (number, cell) in numbered_switches(layers, &[ids::DOOR_HUB]) {
        let can_open = openers.contains_key(&number) || settings.open_switches.contains(&number);
        // Mappers use a door with the number 0 as a wall.
        if number != 0 && !can_open {
            findings.push(Finding {
                kind: FindingKind::StuckDoor,
                cell: Some(cell),
                message: format!("no switch opens door {number}"),
            });
        }
    }
    findings
}
