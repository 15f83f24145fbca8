//! What released types can do, and what can't grow. Lines may be added, but none may have to change.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use tilehit::classic::{Body, Classic, Line, LineHit, MovedBox, MovedPoint, Rules};
use tilehit::sweep::{Contact, Crossed, Moved, Response};
use tilehit::{Aabb, Cell, Filter, Flags, Grid, Layout, Outside, Piece, Shape, Tags, Tile, Vec2};
use tilehit_characters::platformer::{Platform, Platformer, Settings};
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{
    Actor, Character, Command, Kind, Setting, Simulation, Snapshot,
};
use tilehit_characters::tee::{Hook, HookState, NetTee, Tee, Tune, Tuning, World};
use tilehit_characters::walker::{Collider, Walker};
use tilehit_characters::weapons::{Segment, Shot, Weapon};
use tilehit_characters::{Event, Events, Input, Report};
use tilehit_levels::{
    ArtTile, Decal, Entity, EntityKind, Finding, FindingKind, Flips, Format, Ids, Image, Layer,
    Level, Options, Role, Source, TileInfo, TileRules, Tileset,
};

/// Compiles only if each type has the traits, and can go to other threads.
macro_rules! implements {
    ([$($bound:tt)*]: $($type:ty),* $(,)?) => {
        const _: () = {
            const fn check<T: $($bound)* + Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
            $(check::<$type>();)*
        };
    };
}

implements!([Copy + Eq + Hash]: Cell, Filter, Flags, Outside, Shape, Tags, Tile, Rules);
implements!([Copy + Eq + Hash]: Collider, Event, Events, HookState, Input, Kind, NetTee, Setting);
implements!([Copy + Eq + Hash]: Tune, Weapon, ArtTile, EntityKind, FindingKind, Flips, Format, Role);
implements!([Copy + PartialEq]: Aabb, Body, Contact, Crossed, Layout, Line, LineHit, Moved, MovedBox);
implements!([Copy + PartialEq]: MovedPoint, Piece, Response, Vec2, Actor, Character, Command, Hook);
implements!([Copy + PartialEq]: Platform, Platformer, Report, Segment, Settings, Shot, Tee, Tuning);
implements!([Copy + PartialEq]: Walker, Decal);
implements!([Copy]: Classic<'static>);
implements!([Ord]: Cell, Tile);
implements!([PartialEq]: Grid, Replay, Simulation, Snapshot, World, Entity, Finding, Layer, Level);
implements!([Eq]: Ids, Image, tilehit_levels::Error);
implements!([PartialEq + Default]: Options, Source, TileInfo, TileRules, Tileset);
implements!([Display + FromStr]: Outside, Rules, Tile, Event, Kind, Replay, Setting, Tune, Ids, TileRules);
implements!([std::error::Error + PartialEq]: tilehit::Error, tilehit_characters::Error, tilehit_levels::Error);

/// These patterns have no `..`, as a caller's may not, so they stop compiling if a type grows.
#[test]
fn closed_types_keep_their_fields() {
    let Aabb { center: Vec2 { x, y }, size: _ } = Aabb::new([1.0, 2.0], [0.0; 2]);
    let Cell { column, row } = Cell::new(3, 4);
    let Body { position: _, velocity: _ } = Body::default();
    let Line { from: _, to: _ } = Line::default();
    let Flips { horizontal: _, vertical: _, diagonal: _ } = Flips::default();
    assert_eq!((x, y, column, row), (1.0, 2.0, 3, 4));
    assert_eq!([size_of::<Vec2>(), size_of::<Body>(), size_of::<Line>()], [8, 16, 16]);
    assert_eq!(size_of::<NetTee>(), 14 * 4);
}

/// Callers may cast a plain enum, so new variants go at the end.
#[test]
fn variants_keep_their_numbers() {
    assert_eq!([Shape::Full as u8, Shape::OneWay as u8, Shape::SlopeTopLeft as u8], [1, 2, 6]);
    assert_eq!([Outside::Clamp as u8, Rules::V07 as u8], [2, 1]);
    assert_eq!([Event::TouchedDeath as u8, Event::Crushed as u8], [7, 10]);
    assert_eq!([Kind::Walker as u8, Weapon::Laser as u8, Tune::PlayerHooking as u8], [2, 3, 32]);
    assert_eq!([Format::Csv as u8, Role::Picture as u8, FindingKind::OpenBorder as u8], [6, 4, 6]);
    assert_eq!((EntityKind::Other as u8, EntityKind::all().count(), Tune::ALL.len()), (11, 12, 33));
}

/// The same for release 2. The frozen list has its traits and its variants, but not their order.
#[test]
fn later_variants_keep_their_numbers() {
    use tilehit::{ErrorKind, bodies};
    use tilehit_characters::{ddnet, simulation};
    use tilehit_editor::{Flip, Keep, Reload, Tool};

    assert_eq!([ErrorKind::UnclearCollision as u8, bodies::Role::Trigger as u8], [7, 3]);
    assert_eq!([Event::RaceFinished as u8, simulation::Rules::Ddnet as u8], [16, 2]);
    assert_eq!([ddnet::Ability::TeleLaser as u8, ddnet::ThingKind::Turret as u8], [14, 13]);
    assert_eq!([ddnet::Line::Xray as u8, ddnet::Weapon::Ninja as u8], [4, 5]);
    assert_eq!([FindingKind::IgnoredSetting as u8, Tool::Path as u8], [12, 7]);
    assert_eq!([Flip::Vertical as u8, Keep::Theirs as u8, Reload::Conflict as u8], [1, 1, 3]);
}
