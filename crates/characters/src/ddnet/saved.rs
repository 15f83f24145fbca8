//! The saved form of a world.

use super::shots::{Projectile, Ray};
use super::state::State;
use super::tee_set::TeeSet;
use super::{MAX_TEES, World};
use crate::Error;
use crate::saving::{demand, demand_finite};

tilehit::__saved_as!(World, State, write, read);

fn write(world: &World) -> &State {
    &world.state
}

/// Checks all that doesn't depend on the map. Each tick checks the rest, by `State::belongs_to`.
fn read(state: State) -> Result<World, Error> {
    let count = state.players.len();
    demand(count <= MAX_TEES, "there are too many players")?;
    let projectiles = state.projectiles.iter().filter_map(Projectile::owner);
    let mut named = projectiles.chain(state.rays.iter().map(Ray::owner)).chain(state.present);
    demand(named.all(|id| id < count), "a shot or a list names a player that isn't there")?;

    let mut ordered = TeeSet::EMPTY;
    for (place, &id) in state.newest_first.iter().enumerate() {
        let is_new = place < count && !ordered.contains(id.into());
        demand(is_new && state.present.contains(id.into()), "the order of the tees is wrong")?;
        ordered.set(id.into(), true);
    }
    demand(ordered == state.living, "the order of the tees is wrong")?;
    for tee in state.players.iter().map(|player| &player.tee) {
        demand_finite([tee.position, tee.velocity, tee.seen, tee.trail, tee.hook.tip])?;
    }
    Ok(World { state })
}
