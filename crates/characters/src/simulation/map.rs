//! What a simulation plays in: a grid, and the rules of its tees.

use tilehit::ddnet::Layers;
use tilehit::{ErrorKind, Grid, classic};

use super::rules::Rules;
use crate::Error;

/// A level, with the rules that its tees follow and all that those rules need.
///
/// A bare [`Grid`] converts to a map that names no rules. [`Simulation::new`](super::Simulation::new)
/// then takes Teeworlds 0.6, and a [replay](crate::replay::Replay::play) takes its own release.
///
/// ```
/// use tilehit::Grid;
/// use tilehit::ddnet::Layers;
/// use tilehit_characters::simulation::{Map, Rules, Simulation};
///
/// // From a file: `Map::ddnet(level.grid.clone(), level.to_ddnet()?)`.
/// let map = Map::ddnet(Grid::new([20, 10], [32.0, 32.0])?, Layers::new([20, 10])?);
/// assert_eq!(Simulation::new(map)?.rules(), Rules::Ddnet);
/// # Ok::<(), tilehit_characters::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    pub(super) grid: Grid,
    pub(super) rules: Option<Rules>,
    /// Present exactly when the rules are DDNet's.
    pub(super) layers: Option<Layers>,
}

impl Map {
    /// A map for the tees of one release of Teeworlds. Their shots always follow 0.6.
    pub fn teeworlds(grid: Grid, release: classic::Rules) -> Self {
        Self { grid, rules: Some(Rules::of_teeworlds(release)), layers: None }
    }

    /// A map for DDNet's tees. The tees play in the layers, and everything else in the grid.
    pub fn ddnet(grid: Grid, layers: Layers) -> Self {
        Self { grid, rules: Some(Rules::Ddnet), layers: Some(layers) }
    }

    /// Gives the map a replay's rules, unless it names others or lacks what they need.
    pub(crate) fn for_replay(self, rules: Rules) -> Result<Self, Error> {
        if rules == Rules::Ddnet && self.layers.is_none() {
            let message = "a replay with DDNet's rules needs the map's layers; use `Map::ddnet`";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        if let Some(own) = self.rules
            && own != rules
        {
            let message = format_args!("the replay has rules {rules}, but the map has rules {own}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Ok(Self { rules: Some(rules), ..self })
    }
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self { grid, rules: None, layers: None }
    }
}
