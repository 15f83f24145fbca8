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

/// For each number that `number_of` gives, the first cell that has it.
fn first_cells(layers: &Layers, number_of: impl Fn(&Tiles) -> Option<u8>) -> BTreeMap<u8, Cell> {
    let mut cells = BTreeMap::new();
    for (cell, tiles) in layers.painted() {
        number_of(&tiles).inspect(|&number| _ = cells.entry(number).or_insert(cell));
    }
    cells
}

fn first_cell(layers: &Layers, test: impl Fn(&Tiles) -> bool) -> Option<Cell> {
    layers.painted().find(|(_, tiles)| test(tiles)).map(|(cell, _)| cell)
}

fn teleporters(level: &Level, layers: &Layers) -> Vec<Finding> {
    let numbered = |kinds: &[u8]| {
        first_cells(layers, |tiles| kinds.contains(&tiles.tele).then_some(tiles.tele_number))
    };
    let finding =
        |cell, message| Finding { kind: FindingKind::MissingExit, cell: Some(cell), message };
    let exits = numbered(&[tele::EXIT]);
    let entries =
        numbered(&[tele::ENTRY, tele::STOPPING_ENTRY, tele::WEAPON_ENTRY, tele::HOOK_ENTRY]);
    let mut findings: Vec<_> = entries
        .into_iter()
        .filter(|(number, _)| *number == 0 || !exits.contains_key(number))
        .map(|(number, cell)| finding(cell, format!("teleporter {number} has no exit")))
        .collect();

    // A checkpoint without an exit falls back on an earlier one, so only none at all is a mistake.
    let is_return =
        |tiles: &Tiles| matches!(tiles.tele, tele::TO_CHECKPOINT | tele::STOPPING_TO_CHECKPOINT);
    let is_spawn = |id| (ids::SPAWN..=ids::BLUE_SPAWN).contains(&id);
    let has_spawn = level.spawns().next().is_some()
        || first_cell(layers, |tiles| is_spawn(tiles.front) || is_spawn(tiles.switch)).is_some();
    let needs_exit = !has_spawn || !numbered(&[tele::CHECKPOINT]).is_empty();
    let stranded = first_cell(layers, is_return)
        .filter(|_| needs_exit && numbered(&[tele::CHECKPOINT_EXIT]).is_empty());
    findings.extend(
        stranded.map(|cell| {
            finding(cell, "it leads to a checkpoint's exit, and the map has none".into())
        }),
    );
    findings
}

fn race(layers: &Layers) -> Option<Finding> {
    let (kind, cell, message) =
        match [ids::START, ids::FINISH].map(|id| first_cell(layers, |tiles| tiles.has(id))) {
            [Some(start), None] => {
                (FindingKind::MissingFinish, start, "the race has a start, and no finish")
            }
            [None, Some(finish)] => {
                (FindingKind::MissingStart, finish, "the race has a finish, and no start")
            }
            _ => return None,
        };
    Some(Finding { kind, cell: Some(cell), message: message.into() })
}

/// A door of number 0 is a wall on purpose.
fn doors(layers: &Layers, settings: &Settings) -> impl Iterator<Item = Finding> {
    let numbered = |kinds: &[u8]| {
        first_cells(layers, |tiles| kinds.contains(&tiles.switch).then_some(tiles.switch_number))
    };
    // A timed switch ends in the other state.
    let openers = numbered(&[switch::OFF, switch::TIMED_OFF, switch::TIMED_ON]);
    let opens =
        move |number| openers.contains_key(&number) || settings.open_switches.contains(&number);
    let stuck = numbered(&[ids::DOOR_HUB])
        .into_iter()
        .filter(move |&(number, _)| number != 0 && !opens(number));
    stuck.map(|(number, cell)| Finding {
        kind: FindingKind::StuckDoor,
        cell: Some(cell),
        message: format!("no switch opens door {number}"),
    })
}
