//! The way of a lift or a patrol, from stop to stop.

use alloc::vec::Vec;

use tilehit::{ErrorKind, MAX_SPEED, Vec2};

use crate::Error;
use crate::spawn::check_position;

/// The most ticks that one [`Leg`] takes. A longer leg is travelled faster than the route's speed.
const MAX_LEG_TICKS: f32 = 1e6;

/// Stops that a lift or a patrol visits for ever, at a speed in pixels a tick.
///
/// A route starts at its first stop and heads for the second. It moves nothing itself: ask it for
/// each tick's move, and give that to [`Bodies::drive`](tilehit::bodies::Bodies::drive).
///
/// ```
/// use tilehit::bodies::{Bodies, Body};
/// use tilehit::{Aabb, Grid};
/// use tilehit_characters::Route;
///
/// let grid = Grid::new([20, 10], [16.0, 16.0])?;
/// let mut route = Route::to_and_fro([[40.0, 100.0], [40.0, 20.0]], 2.0)?;
/// let mut bodies = Bodies::new();
/// let lift = bodies.insert(Body::fixed(Aabb::new(route.start(), [48.0, 8.0])))?;
///
/// for _tick in 0..50 {
///     let center = bodies.get(lift).unwrap().aabb.center;
///     _ = bodies.drive(&grid, [(lift, route.advance(center))])?;
/// }
/// // The lift took 40 ticks to the top, and has been on its way down for 10.
/// assert_eq!(bodies.get(lift).unwrap().aabb.center.y, 40.0);
/// # Ok::<(), tilehit_characters::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The stops of one whole round, after which the first comes again. Never empty.
    stops: Vec<Vec2>,
    /// The index of the stop that the route is heading for.
    next: usize,
    speed: f32,
}

/// The way from one stop of a [`Route`] to the next, as the same move in each of its ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// The stop at which the leg starts.
    pub from: Vec2,
    /// The move of each tick.
    pub motion: Vec2,
    /// The number of ticks to the next stop, which is at least 1.
    pub ticks: u32,
}

impl Route {
    /// A route that goes from its last stop straight back to its first.
    ///
    /// # Errors
    ///
    /// If there is no stop, a stop is NaN or beyond the limits, or the speed is not from 0 to
    /// [`MAX_SPEED`].
    pub fn round(
        stops: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        speed: f32,
    ) -> Result<Self, Error> {
        let mut stops: Vec<Vec2> = stops.into_iter().map(|stop| stop.into().into()).collect();
        // The same stop twice in a row would be a leg of no length.
        stops.dedup();
        if stops.len() > 1 && stops.first() == stops.last() {
            stops.pop();
        }
        let next = if stops.len() > 1 { 1 } else { 0 };
        Self { stops, next, speed }.checked()
    }

    /// A route that turns at its last stop, and comes back through all the others.
    ///
    /// # Errors
    ///
    /// As [`round`](Self::round).
    pub fn to_and_fro(
        stops: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        speed: f32,
    ) -> Result<Self, Error> {
        let there: Vec<[f32; 2]> = stops.into_iter().map(Into::into).collect();
        let back = there.iter().rev();
        Self::round(there.iter().chain(back).copied(), speed)
    }

    /// The first stop.
    pub fn start(&self) -> Vec2 {
        self.stops[0]
    }

    /// The stop that the route is heading for.
    pub fn next_stop(&self) -> Vec2 {
        self.stops[self.next]
    }

    /// One tick's move from `position` toward the next stop, no longer than the speed. If that move
    /// reaches the stop, the route heads for the stop after it from then on.
    pub fn advance(&mut self, position: impl Into<[f32; 2]>) -> Vec2 {
        let way = self.next_stop() - Vec2::from(position.into());
        if way.length() > self.speed {
            return way * (self.speed / way.length());
        }
        self.next = (self.next + 1) % self.stops.len();
        way
    }

    /// One whole round from the first stop, planned ahead: for a body that is told its motion once
    /// for each leg, as a [`Prop`](crate::simulation::Prop) is. Each leg's time is rounded to whole
    /// ticks. A route with one stop or no speed has no legs.
    pub fn legs(&self) -> impl Iterator<Item = Leg> + '_ {
        let stands_still = self.stops.len() == 1 || self.speed == 0.0;
        let count = if stands_still { 0 } else { self.stops.len() };
        (0..count).map(|index| {
            let from = self.stops[index];
            let way = self.stops[(index + 1) % self.stops.len()] - from;
            let ticks = libm::roundf(way.length() / self.speed).clamp(1.0, MAX_LEG_TICKS);
            Leg { from, motion: way * (1.0 / ticks), ticks: ticks as u32 }
        })
    }

    fn checked(self) -> Result<Self, Error> {
        if self.stops.is_empty() {
            return Err(Error::new(ErrorKind::OutOfRange, "a route needs at least one stop"));
        }
        if !(0.0..=MAX_SPEED).contains(&self.speed) {
            let message =
                format_args!("a route's speed must be from 0 to {MAX_SPEED}, not {}", self.speed);
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        for &stop in &self.stops {
            check_position(stop)?;
        }
        Ok(self)
    }
}

#[cfg(feature = "serde")]
mod saved {
    use alloc::borrow::Cow;

    use tilehit::Vec2;

    use super::Route;
    use crate::Error;
    use crate::saving::demand;

    #[derive(serde::Serialize, serde::Deserialize)]
    struct SavedRoute<'a> {
        stops: Cow<'a, [Vec2]>,
        next: usize,
        speed: f32,
    }

    tilehit::__saved_as!(Route, SavedRoute, write, read);

    fn write(route: &Route) -> SavedRoute<'_> {
        SavedRoute { stops: Cow::from(&route.stops), next: route.next, speed: route.speed }
    }

    fn read(SavedRoute { stops, next, speed }: SavedRoute) -> Result<Route, Error> {
        demand(next < stops.len(), "a route heads for a stop that it doesn't have")?;
        Route { stops: stops.into_owned(), next, speed }.checked()
    }
}
