//! Lets a [list of moving boxes](BoxList) carry and push one character, with no
//! [`Bodies`](super::Bodies) to store either. The rules are those of [`ride`] and [`push`], which
//! driven bodies follow too.

use super::box_list::BoxList;
use super::crush::{PUSH_ROUNDS, PushOutcome, push, space_while_pushed};
use super::movable::{Movable, Pusher};
use super::ride::{is_carried, rests_on, ride};
use super::{BodyId, Space};
use crate::sweep::among_bodies::is_valid_move;
use crate::sweep::{Contact, Moved, Response};
use crate::{Aabb, Filter, Grid, Vec2};

/// The box of a character that platforms carry and push.
#[derive(Clone, Copy, Debug)]
pub struct Passenger {
    /// Where the box is.
    pub aabb: Aabb,
    /// Which tiles, outlines and platforms block the box.
    pub filter: Filter,
    /// The steepest slope that the box is pushed along, as rise over run.
    pub max_slope: f32,
    /// See [`Body::squeeze`](super::Body::squeeze).
    pub squeeze: f32,
    /// Whether a platform under the box carries it.
    pub may_ride: bool,
}

/// What the platforms did to a passenger in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Carried {
    /// The passenger's new centre.
    pub position: Vec2,
    /// The first platform that left the passenger no room.
    pub crusher: Option<BodyId>,
}

/// Does to a passenger what [`drive`](super::Bodies::drive) does to an actor. `on_move` is called
/// with each straight move that the passenger makes.
pub fn drive_platforms(
    grid: &Grid,
    platforms: &dyn BoxList,
    passenger: Passenger,
    on_move: &mut dyn FnMut(&Space, &Moved),
) -> Carried {
    let space = Space::with_box_list(grid, platforms).with_filter(passenger.filter);
    let mut moving = MovingPassenger {
        passenger,
        aabb: passenger.aabb,
        platforms,
        space,
        pusher: None,
        on_move,
    };
    if passenger.may_ride {
        moving.ride_first_carrier(platforms);
    }
    let crusher = moving.give_way_to_all(platforms);
    Carried { position: moving.aabb.center, crusher }
}

/// The platforms whose moves are within the limits.
fn pushers(platforms: &dyn BoxList) -> impl Iterator<Item = Pusher> {
    let valid =
        platforms.iter().filter(|(_, listed)| is_valid_move(listed.body.aabb, listed.motion));
    valid.map(|(id, listed)| Pusher {
        id,
        from: listed.body.aabb,
        to: listed.at_destination().aabb,
    })
}

struct MovingPassenger<'a> {
    /// The passenger as it was when the tick began.
    passenger: Passenger,
    /// Where the passenger is now.
    aabb: Aabb,
    platforms: &'a dyn BoxList,
    space: Space<'a>,
    /// The platform that is carrying or pushing the passenger at the moment.
    pusher: Option<Pusher>,
    on_move: &'a mut dyn FnMut(&Space, &Moved),
}

impl MovingPassenger<'_> {
    fn ride_first_carrier(&mut self, platforms: &dyn BoxList) {
        self.pusher = pushers(platforms)
            .find(|platform| rests_on(self.aabb, platform.from) && is_carried(self, platform));
        if let Some(carrier) = self.pusher {
            ride(self, &carrier);
        }
    }

    /// Lets every platform push the passenger. Returns the first that crushes it.
    fn give_way_to_all(&mut self, platforms: &dyn BoxList) -> Option<BodyId> {
        let mut crusher = None;
        for _ in 0..PUSH_ROUNDS {
            let before = self.aabb;
            let mut is_clear = true;
            crusher = None;
            for pusher in pushers(platforms) {
                self.pusher = Some(pusher);
                let outcome = push(self, &pusher, self.passenger.squeeze);
                is_clear &= outcome == PushOutcome::Clear;
                if outcome == PushOutcome::Crushed && crusher.is_none() {
                    crusher = Some(pusher.id);
                }
            }
            // Nothing else moves, so a round that left the passenger where it was would repeat.
            if is_clear || self.aabb == before {
                break;
            }
        }
        crusher
    }
}

impl Movable for MovingPassenger<'_> {
    fn aabb(&self) -> Aabb {
        self.aabb
    }

    fn start(&self) -> Aabb {
        self.passenger.aabb
    }

    fn max_slope(&self) -> f32 {
        self.passenger.max_slope
    }

    fn is_top_down(&self) -> bool {
        false
    }

    fn is_floor(&self, id: BodyId) -> bool {
        self.platforms.get(id.index()).is_some_and(|platform| platform.motion == Vec2::ZERO)
    }

    fn space(&self) -> Space<'_> {
        self.space
    }

    fn move_straight(&mut self, delta: Vec2) -> Option<Contact> {
        let space = match &self.pusher {
            Some(pusher) => space_while_pushed(self, pusher),
            None => self.space,
        };
        let moved = space.sweep(self.aabb, delta, Response::Stop);
        (self.on_move)(&self.space, &moved);
        self.aabb.center = moved.position;
        moved.contacts().next()
    }
}
