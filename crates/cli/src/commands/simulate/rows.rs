//! A tick as rows of integers.

use std::io::{self, Write};

use tilehit::internal::pixel;
use tilehit_characters::Event;
use tilehit_characters::ddnet::{Ability, Map, Stage, Tee, Weapon, World};
use tilehit_characters::simulation::{Actor, Character, Simulation};
use tilehit_characters::tee::NetTee;

pub(super) fn write(simulation: &Simulation, out: &mut impl Write) -> io::Result<()> {
    for actor in simulation.actors() {
        let NetTee { position, velocity, hook_state, hook_tip, hooked_tee, jump_bits, .. } =
            integers(&actor);
        let is_deadly = actor.report.events.contains(Event::TouchedDeath);
        let shared = [
            position,
            velocity,
            [hook_state, hook_tip[0]],
            [hook_tip[1], hooked_tee],
            [jump_bits, is_deadly.into()],
        ];
        let more = simulation.ddnet().map(|(map, world)| ddnet_columns(map, world, actor.id));
        write!(out, "{} {}", simulation.tick(), actor.id)?;
        for number in shared.into_iter().flatten().chain(more.into_iter().flatten()) {
            write!(out, " {number}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Characters other than tees have no hook and no jump bits.
pub(super) fn integers(actor: &Actor) -> NetTee {
    let position = actor.character.position().to_array().map(pixel);
    let velocity = (actor.velocity * 256.0).to_array().map(pixel);
    let plain =
        NetTee { position, velocity, hook_tip: position, hooked_tee: -1, ..NetTee::default() };
    match actor.character {
        Character::Tee(tee) => tee.to_net(),
        Character::DdnetTee(Tee { hook, jump_used, air_jump_used, .. }) => NetTee {
            hook_state: hook.state.number(),
            hook_tip: hook.tip.to_array().map(pixel),
            hooked_tee: hook.tee.map_or(-1, |id| id as i32),
            jump_bits: bits([jump_used, air_jump_used].into_iter()),
            ..plain
        },
        _ => plain,
    }
}

/// All 0 for a character that is not a tee.
fn ddnet_columns(map: &Map, world: &World, id: usize) -> [i32; 16] {
    let Some(tee @ Tee { race, .. }) = world.get(id) else { return [0; 16] };
    let shots = || world.shots(map).filter(|shot| shot.owner == Some(id));
    let [shot_x, shot_y] = [0, 1].map(|axis| {
        shots().map(|shot| server_pixel(shot.position.to_array()[axis])).fold(0, i32::wrapping_add)
    });
    let (stage, start) = match race.stage {
        Stage::Running => (1, race.start),
        Stage::Finished(_) => (2, race.start),
        _ => (0, 0),
    };
    [
        tee.freeze,
        bits(Ability::ALL.iter().map(|&ability| tee.has(ability))),
        tee.jumps,
        tee.air_jumps,
        tee.weapon as i32,
        bits(Weapon::ALL.iter().map(|&weapon| tee.owns(weapon))),
        tee.reload,
        shots().count() as i32,
        shot_x,
        shot_y,
        tee.zone.into(),
        map.switches().filter(|&number| !world.is_switch_on(number)).map(i32::from).sum(),
        tee.checkpoint.into(),
        stage,
        start,
        race.latest_split.into(),
    ]
}

/// Packs flags into a number, with the first flag as its lowest bit.
fn bits(flags: impl Iterator<Item = bool>) -> i32 {
    flags.enumerate().map(|(place, is_set)| i32::from(is_set) << place).sum()
}

/// On the server, NaN and all that is too large give the least integer.
fn server_pixel(coordinate: f32) -> i32 {
    if coordinate.abs() < i32::MAX as f32 { pixel(coordinate) } else { i32::MIN }
}
