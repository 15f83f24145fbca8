//! What a racer can do in one step.

use serde::{Deserialize, Serialize};
use tilehit_characters::Input;
use tilehit_characters::ddnet::{Selection, Weapon, World};

use crate::Error;

/// Directions a sixteenth of a turn apart, clockwise from the right.
pub(crate) const AIMS: [[i32; 2]; 16] = {
    let quarter = [[100, 0], [92, 38], [71, 71], [38, 92]];
    let mut aims = [[0; 2]; 16];
    let mut index = 0;
    while index < aims.len() {
        aims[index] =
            if index < 4 { quarter[index] } else { [-aims[index - 4][1], aims[index - 4][0]] };
        index += 1;
    }
    aims
};

/// A choice for each of [`PARTS`](Self::PARTS).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Action([u8; 6]);

impl Action {
    /// The name of each part, and its number of choices. The last two may be left out.
    pub const PARTS: [(&str, u8); 6] =
        [("direction", 3), ("jump", 2), ("hook", 2), ("aim", 16), ("fire", 2), ("weapon", 6)];

    /// An action from the choices for its first parts. The parts that are left out are 0.
    #[inline]
    pub fn new(choices: &[i64]) -> Result<Self, Error> {
        let mut action = Self::default();
        for ((part, &choice), (name, count)) in action.0.iter_mut().zip(choices).zip(Self::PARTS) {
            if !(0..count.into()).contains(&choice) {
                return Err(Error(format!(
                    "an action's {name} must be from 0 to {}, not {choice}",
                    count - 1
                )));
            }
            *part = choice as u8;
        }
        Ok(action)
    }

    /// Changes each key with a chance of one in four. Keys that are held for a while get a tee
    /// further than keys that change in every step.
    pub(crate) fn varied(mut self, random: &mut fastrand::Rng) -> Self {
        for (part, (_, count)) in self.0.iter_mut().zip(Self::PARTS).take(4) {
            if random.u8(..4) == 0 {
                *part = random.u8(..count);
            }
        }
        self
    }

    #[inline]
    pub(crate) fn input(self) -> Input {
        let [direction, jump, hook, aim, ..] = self.0;
        Input::NONE
            .with_direction(i32::from(direction) - 1)
            .with_jump(jump == 1)
            .with_hook(hook == 1)
            .with_aim(AIMS[usize::from(aim) % AIMS.len()])
    }

    pub(crate) fn use_weapon(self, world: &mut World, id: usize) {
        let [.., fire, weapon] = self.0;
        _ = world.set_fire_key(id, fire == 1);
        _ = world.select(id, Selection::Wanted(Weapon::ALL.get(usize::from(weapon)).copied()));
    }
}
