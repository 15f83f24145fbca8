//! A tick as JSON objects.

use std::io::{self, Write};

use serde_json::{Value, json};
use tilehit_characters::Event;
use tilehit_characters::ddnet::{self, Ability, Stage, Weapon};
use tilehit_characters::simulation::{Actor, Character, Simulation};
use tilehit_characters::tee::Hook;

use crate::output::json_vector;

pub(super) fn write(simulation: &Simulation, out: &mut impl Write) -> io::Result<()> {
    let tick = simulation.tick();
    for actor in simulation.actors() {
        let mut object = json!({
            "tick": tick,
            "id": actor.id,
            "kind": actor.character.kind().name(),
            "position": json_vector(actor.character.position()),
            "velocity": json_vector(actor.velocity),
            "deadly": actor.report.events.contains(Event::TouchedDeath),
            "events": actor.report.events.iter().map(Event::name).collect::<Vec<_>>(),
        });
        match actor.character {
            Character::Tee(tee) => add_hook(&mut object, &actor, tee.hook),
            Character::DdnetTee(tee) => {
                add_hook(&mut object, &actor, tee.hook);
                add_ddnet(&mut object, &tee);
            }
            Character::Platformer(platformer) => {
                object["grounded"] = platformer.is_grounded().into();
                object["state"] = platformer.state().name().into();
            }
            _ => {}
        }
        writeln!(out, "{object}")?;
    }
    for (number, body) in simulation.bodies() {
        // A replay's `platform` has no number, and gets no object.
        let Some(number) = number else { continue };
        let (position, size) = (json_vector(body.aabb.center), json_vector(body.aabb.size));
        writeln!(
            out,
            "{}",
            json!({ "tick": tick, "kind": "body", "number": number, "position": position, "size": size })
        )?;
    }
    if let Some((map, world)) = simulation.ddnet() {
        for shot in world.shots(map) {
            let (kind, from, to) =
                (shot.kind.name(), json_vector(shot.from), json_vector(shot.position));
            let object =
                json!({ "tick": tick, "kind": kind, "from": from, "to": to, "owner": shot.owner });
            writeln!(out, "{object}")?;
        }
    }
    simulation.segments().try_for_each(|(weapon, segment)| {
        let (from, to) = (json_vector(segment.from), json_vector(segment.to));
        writeln!(out, "{}", json!({ "tick": tick, "kind": weapon.name(), "from": from, "to": to, "hit": segment.hit.is_some() }))
    })
}

fn add_hook(object: &mut Value, actor: &Actor, hook: Hook) {
    let integers = super::rows::integers(actor);
    object["hook"] =
        json!({ "state": integers.hook_state, "tip": json_vector(hook.tip), "tee": hook.tee });
    object["jump_bits"] = integers.jump_bits.into();
}

fn add_ddnet(object: &mut Value, tee: &ddnet::Tee) {
    let abilities = Ability::ALL.iter().filter(|&&ability| tee.has(ability));
    let weapons = Weapon::ALL.iter().filter(|&&weapon| tee.owns(weapon));
    let (start, split) = (tee.race.start, tee.race.latest_split);
    object["freeze"] = tee.freeze.into();
    object["abilities"] = abilities.map(|ability| ability.name()).collect();
    object["jumps"] = tee.jumps.into();
    object["air_jumps"] = tee.air_jumps.into();
    object["weapon"] = tee.weapon.name().into();
    object["weapons"] = weapons.map(|weapon| weapon.name()).collect();
    object["reload"] = tee.reload.into();
    object["zone"] = tee.zone.into();
    object["checkpoint"] = tee.checkpoint.into();
    object["race"] = match tee.race.stage {
        Stage::Running => json!({ "start": start, "split": split }),
        Stage::Finished(ticks) => json!({ "start": start, "ticks": ticks }),
        _ => Value::Null,
    };
}
