//! The words by which a replay names a body's role and a choice of weapon.

use tilehit::bodies::Role;

use crate::ddnet::{Selection, Weapon};

pub(super) const ROLES: [(Role, &str); 4] = [
    (Role::Fixed, "fixed"),
    (Role::Actor, "actor"),
    (Role::Pushable, "pushable"),
    (Role::Trigger, "trigger"),
];

/// Each selection with its word.
pub(super) fn selections() -> impl Iterator<Item = (Selection, &'static str)> {
    let by_weapon =
        Weapon::ALL.iter().map(|&weapon| (Selection::Wanted(Some(weapon)), weapon.name()));
    by_weapon.chain([
        (Selection::Wanted(None), "none"),
        (Selection::Next, "next"),
        (Selection::Previous, "previous"),
    ])
}
