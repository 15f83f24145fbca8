//! Which game the tees of a simulation agree with.

use tilehit::classic;

use crate::names::named_enum;
use crate::{ddnet, tee};

named_enum! {
    /// The game that the tees of a simulation or a replay agree with.
    #[derive(Default)]
    pub enum Rules as "rules" {
        /// Teeworlds 0.6.
        #[default]
        V06 = "0.6",
        /// Teeworlds 0.7.
        V07 = "0.7",
        /// DDNet.
        Ddnet = "ddnet",
    }
}

impl Rules {
    /// The classic solver's nearest rules. DDNet samples lines as 0.7 does.
    pub fn classic(self) -> classic::Rules {
        if self == Self::V06 { classic::Rules::V06 } else { classic::Rules::V07 }
    }

    pub(super) fn of_teeworlds(release: classic::Rules) -> Self {
        if release == classic::Rules::V06 { Self::V06 } else { Self::V07 }
    }

    pub(crate) fn max_characters(self) -> usize {
        if self == Self::Ddnet { ddnet::MAX_TEES } else { tee::MAX_TEES }
    }
}
