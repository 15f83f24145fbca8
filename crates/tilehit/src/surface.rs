//! What a floor is made of.

use alloc::string::String;
use core::num::NonZeroU8;

use crate::MAX_SPEED;
use crate::error::{Error, check_number};

const MAX_GRIP: f32 = 100.0;
const MAX_BOUNCE: f32 = 4.0;

/// Names a surface in its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SurfaceId(pub(crate) NonZeroU8);

/// What a floor is made of: ice, a belt, rubber, or just grass for the sound of footsteps.
///
/// ```
/// use tilehit::{Filter, Grid, Surface, Tile};
///
/// let mut grid = Grid::new([20, 10], [16.0, 16.0])?;
/// grid.fill([0, 9], [20, 1], Tile::SOLID)?;
/// let ice = grid.add_surface(Surface::new("ice").with_grip(0.1))?;
/// grid.set_surface([0, 9], Some(ice))?;
///
/// let floor = grid.cast_ray([8.0, 8.0], [0.0, 300.0], Filter::default()).unwrap();
/// assert_eq!(grid.surface_of(&floor).unwrap().name, "ice");
/// # Ok::<(), tilehit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Surface {
    /// The game's own name for the surface.
    pub name: String,
    /// Scales how quickly a platformer gains and loses speed, from 0 to 100. Plain ground has 1.
    pub grip: f32,
    /// How far the surface moves platformers and crates to the right in a tick.
    pub belt_speed: f32,
    /// The share of a platformer's landing speed that the surface gives back, from 0 to 4.
    pub bounce: f32,
}

impl Surface {
    /// Plain ground with a name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), grip: 1.0, belt_speed: 0.0, bounce: 0.0 }
    }

    /// Sets [`grip`](Self::grip).
    #[must_use]
    pub fn with_grip(self, grip: f32) -> Self {
        Self { grip, ..self }
    }

    /// Sets [`belt_speed`](Self::belt_speed).
    #[must_use]
    pub fn with_belt_speed(self, belt_speed: f32) -> Self {
        Self { belt_speed, ..self }
    }

    /// Sets [`bounce`](Self::bounce).
    #[must_use]
    pub fn with_bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// Checks the surface's numbers.
    ///
    /// # Errors
    ///
    /// If one of them is NaN or out of range.
    pub fn check(&self) -> Result<(), Error> {
        check_number("a surface's grip", self.grip, 0.0..=MAX_GRIP)?;
        check_number("a surface's belt_speed", self.belt_speed, -MAX_SPEED..=MAX_SPEED)?;
        check_number("a surface's bounce", self.bounce, 0.0..=MAX_BOUNCE)
    }
}
