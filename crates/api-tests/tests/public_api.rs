//! The whole public API, used as a caller would. It is a promise: lines may be added to this file,
//! but none may have to change.

use tilehit::classic::{self, Body, Classic, Line, LineHit, MovedBox, MovedPoint, Rules};
use tilehit::sweep::{Contact, Crossed, MAX_CONTACTS, Moved, Response};
use tilehit::{Aabb, Cell, Filter, Flags, Grid, Layout, Outside, Piece, Shape, Tags, Tile, Vec2};
use tilehit_characters::platformer::{Platform, Platformer, Settings};
use tilehit_characters::replay::{Playback, Replay};
use tilehit_characters::simulation::{
    Actor, Character, Command, Kind, Setting, Simulation, Snapshot,
};
use tilehit_characters::tee::{self, Hook, HookState, NetTee, Tee, Tune, Tuning, World};
use tilehit_characters::walker::{self, Collider, Walker};
use tilehit_characters::weapons::{Segment, Shot, Weapon};
use tilehit_characters::{Event, Events, Input, Report};
use tilehit_levels::{
    ArtTile, Decal, Entity, EntityKind, Finding, FindingKind, Flips, Format, Ids, Image, Layer,
    Level, Options, Role, Source, TileInfo, TileRules, Tileset,
};

type Outcome = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// Pins the types of some values.
macro_rules! typed {
    ($($value:expr => $type:ty),* $(,)?) => { $(let _: $type = $value;)* };
}

fn room() -> Result<Grid, tilehit::Error> {
    let mut grid = Grid::new((10, 10), (32.0, 32.0))?;
    grid.fill([0, 9], [10, 1], Tile::SOLID)?;
    grid.set(Cell::new(1, 5), Tile::DEATH)?;
    Ok(grid)
}

#[test]
fn geometry_and_tiles() -> Outcome {
    let mut vector = (Vec2::new(3.0, 4.0) + Vec2::ZERO - Vec2::from([0.0; 2])) * 2.0 / 2.0;
    vector += -Vec2 { x: 0.0, y: 0.0 };
    vector -= Vec2::default();
    assert_eq!(
        (vector.length(), vector.dot((1.0, 0.0)), vector.to_array(), vector.to_string()),
        (5.0, 3.0, <[f32; 2]>::from(vector), "(3, 4)".to_owned())
    );
    let aabb @ Aabb { center, size } = Aabb::from_corners([0.0, 0.0], vector);
    assert_eq!(Aabb::around([vector, Vec2::ZERO]), Some(aabb));
    assert!(
        aabb.overlaps(Aabb::new(aabb.min(), size)) && !aabb.overlaps(aabb.at(center + aabb.max()))
    );
    assert_eq!(<[i32; 2]>::from(Cell { column: 1, row: 2 }), [1, 2]);

    const TAGS: Tags = Tags::from_bits(4).union(Tags::NONE);
    let tile = Tile::new(Shape::slope(true, true))
        .with_flags(Flags::DEATH | Flags::NO_HOOK)
        .with_tags(TAGS | tilehit_levels::LADDER | tilehit_levels::WATER);
    assert!(
        tile.tags().contains(TAGS)
            && tile.tags().intersects(TAGS)
            && !tile.flags().intersects(Flags::SOLID)
            && Flags::NONE.is_empty()
    );
    assert_eq!(
        (tile.shape().slope_corner(), tile.flags().bits(), tile.tags().bits()),
        (Some([true; 2]), 6, 7)
    );
    assert_eq!(tile.with_shape(Shape::Full).to_string().parse(), Ok(tile.with_flags(Flags::SOLID)));
    typed! {
        [Tile::EMPTY, Tile::NO_HOOK, Tile::ONE_WAY] => [Tile; 3],
        [Shape::Empty, Shape::OneWay, Shape::SlopeBottomRight, Shape::SlopeBottomLeft, Shape::SlopeTopRight, Shape::SlopeTopLeft] => [Shape; 6],
        [Outside::Empty, Outside::Solid, Outside::Clamp.to_string().parse()?] => [Outside; 3],
        [tilehit::MAX_COORDINATE, tilehit::MAX_SPEED] => [f32; 2],
        [Layout::MAX_SIDE, Layout::MAX_TILES] => [u32; 2],
    }

    let layout = Layout::new([4, 2], [8.0, 8.0], [-8.0, 0.0])?;
    let mut grid =
        Grid::from_fn(layout, |_: Cell| tile)?.scaled(layout.tile_size(), layout.origin())?;
    grid.set_outside(Outside::Solid);
    assert_eq!(
        (grid.size(), grid.outside(), grid.tile([0, 0]), grid.tile_at([0.0, 0.0])),
        (layout.size(), Outside::Solid, tile, tile)
    );
    assert_eq!(
        (layout.cell_at([0.0, 0.0]), layout.index_of([1, 1]), layout.cells().count()),
        (Some(Cell::new(1, 0)), Some(5), layout.cell_count())
    );
    let piece: Piece = grid.pieces().next().ok_or("no piece")?;
    typed! {
        (grid.layout().bounds(), layout.cell_bounds([0, 0]), layout.cell_corner([0, 0])) => (Aabb, Aabb, Vec2),
        (grid.tiles().next(), grid.heap_bytes()) => (Option<(Cell, Tile)>, usize),
        (piece.tile, piece.cell, piece.size, piece.bounds, piece.triangle) => (Tile, Cell, [u32; 2], Aabb, Option<[Vec2; 3]>),
    }
    Ok(())
}

#[test]
fn solvers() -> Outcome {
    const FILTER: Filter = Filter::DEFAULT
        .ignoring_one_way()
        .ignoring_flags(Flags::NO_HOOK)
        .ignoring_tags(Tags::NONE)
        .blocking_flags(Flags::NONE)
        .blocking_tags(Tags::NONE);
    let (grid, aabb, down) = (room()?, Aabb::new([48.0, 48.0], [28.0, 28.0]), [0.0, 500.0]);
    let (moved, hit): (Moved, Contact) = (
        grid.slide(aabb, down, FILTER),
        grid.cast_box(aabb, down, Filter::default()).ok_or("missed")?,
    );
    let sensor: Crossed = grid.sensors_crossed(&moved).next().ok_or("no sensor")?;
    assert!(
        moved.on_floor()
            && !(moved.on_wall()
                || moved.on_ceiling()
                || moved.started_inside
                || moved.out_of_contacts
                || moved.refused)
    );
    assert!(
        moved.contacts().eq([hit])
            && grid.tiles_crossed(&moved).eq([sensor])
            && !grid.overlaps(aabb, FILTER)
    );
    typed! {
        (moved.position, moved.velocity, sensor.cell, sensor.tile, MAX_CONTACTS) => (Vec2, Vec2, Cell, Tile, usize),
        (hit.time, [hit.position, hit.point, hit.normal], hit.cell, hit.tile, hit.started_inside) => (f32, [Vec2; 3], Cell, Tile, bool),
        (grid.cast_ray(aabb.center, down, FILTER), grid.push_out(aabb, 1.0, FILTER), FILTER.shape_of(hit.tile)) => (Option<Contact>, Option<Vec2>, Shape),
        [Response::Slide, Response::Stop, Response::Bounce(0.5), Response::PassThrough].map(|response| grid.sweep(aabb, down, response, FILTER)) => [Moved; 4],
    }

    let map: Classic = grid.classic(Rules::V07)?.with_rules(Rules::V06.to_string().parse()?);
    let (mut boxes, mut hits) = ([MovedBox::default()], [None]);
    map.move_boxes(
        &[Body { position: aabb.center, ..Body::new([0.0; 2], down) }],
        aabb.size,
        0.0,
        &mut boxes,
    )?;
    map.intersect_lines(&[Line { from: aabb.center, ..Line::new([0.0; 2], down) }], &mut hits)?;
    assert_eq!(
        (boxes, hits),
        ([map.move_box(aabb, down, 0.0)], [map.intersect_line(aabb.center, down)])
    );
    let (hit, point): (LineHit, MovedPoint) =
        (hits[0].ok_or("missed")?, map.move_point(aabb.center, down, 1.0));
    typed! {
        (map.rules(), map.width(), map.height(), map.collision_at(down)) => (Rules, u32, u32, Flags),
        [map.check_point(down), map.test_box(aabb), map.touches_death(aabb), map.is_grounded(aabb), map.is_out_of_world(down)] => [bool; 5],
        (hit.flags, hit.position, hit.before, point.position, point.velocity, point.bounces, point.refused) => (Flags, Vec2, Vec2, Vec2, Vec2, u32, bool),
        (boxes[0].position, boxes[0].velocity, boxes[0].death, boxes[0].refused) => (Vec2, Vec2, bool, bool),
        (classic::pixel(0.5), classic::TILE_SIZE, classic::ground_probes(aabb)) => (i32, f32, [Vec2; 2]),
    }
    Ok(())
}

#[test]
fn tees_and_shots() -> Outcome {
    let grid = room()?;
    let (map, mut world) = (grid.classic(Rules::V06)?, World::new());
    let input = Input::NONE
        .with_direction(1)
        .with_vertical(0)
        .with_jump(true)
        .with_hook(true)
        .with_aim((0, 1));
    let id = world.add([100.0, 273.0])?;
    world.insert(7, Tee::new([200.0, 100.0]))?;
    world.get_mut(7).ok_or("no tee")?.set_input(Input::default());
    world.set_input(id, input)?;
    world.tuning_mut().set("gravity".parse()?, 0.5)?;
    world
        .tuning_mut()
        .set_hundredths(Tune::HookLength, Tuning::default().hundredths(Tune::HookLength))?;
    let mut worlds = [world.clone()];
    tee::tick_worlds(&map, &mut worlds, 1, |_: usize, _: u32, _: &mut World| {});
    world.tick(&map);
    assert!(world == worlds[0] && world.remove(7).is_some() && world.tees().count() == 1);

    let tee: Tee = *world.get(id).ok_or("no tee")?;
    let net @ NetTee {
        position,
        velocity,
        angle,
        direction,
        jump_bits,
        hooked_tee,
        hook_state,
        hook_age,
        hook_tip,
        hook_direction,
    } = tee.to_net();
    assert!(Tee::from_net(&net)?.input().is_none() && tee.events.contains(Event::Jumped));
    let (hook, mut shot): (Hook, _) =
        (tee.hook, Shot::new(Weapon::Laser, tee.position, input.aim_direction(), world.tuning()));
    let segment: Segment = shot.tick(&map).ok_or("no segment")?;
    typed! {
        ([position, velocity, hook_tip, hook_direction], [angle, direction, jump_bits, hooked_tee, hook_state, hook_age]) => ([[i32; 2]; 4], [i32; 6]),
        (tee.velocity, tee.jump_used, tee.air_jump_used, tee.hitbox(), tee.events.bits(), tee.events.iter().next()) => (Vec2, bool, bool, Aabb, u32, Option<Event>),
        (hook.state, hook.tip, hook.direction, hook.age, hook.tee) => (HookState, Vec2, Vec2, i32, Option<usize>),
        [HookState::Retracted, HookState::Idle, HookState::Retracting(1), HookState::Flying, HookState::Grabbed] => [HookState; 5],
        (input.direction, input.vertical, input.jump, input.hook, input.aim) => (i32, i32, bool, bool, [i32; 2]),
        (world.tuning()[Tune::Gravity], tee::SIZE, tee::MAX_TEES, tee::TICKS_PER_SECOND) => (f32, f32, usize, u32),
        (shot.weapon(), shot.is_over(), shot.path(&map).next(), segment.from, segment.to, segment.hit) => (Weapon, bool, Option<Segment>, Vec2, Vec2, Option<LineHit>),
    }
    // Each variant's Rust name, its name in text, and its place in `ALL`.
    let events = "Jumped AirJumped HookLaunched HookAttached HookCaughtTee HookBounced HookRetracted TouchedDeath LeftWorld Landed Crushed";
    assert!(
        Event::ALL
            .iter()
            .map(|event| format!("{event:?}"))
            .collect::<Vec<_>>()
            .join(" ")
            .starts_with(events)
    );
    assert!(
        Tune::ALL
            .iter()
            .all(|tune| format!("{tune:?}").to_lowercase() == tune.name().replace('_', ""))
    );
    assert_eq!((Tune::ALL[12], Tune::ALL[32]), (Tune::Gravity, Tune::PlayerHooking));
    assert_eq!(Weapon::ALL[..4], [Weapon::Gun, Weapon::Shotgun, Weapon::Grenade, Weapon::Laser]);
    Ok(())
}

#[test]
fn walkers_platformers_and_replays() -> Outcome {
    let (grid, aabb) = (room()?, Aabb::new([200.0, 200.0], [20.0, 20.0]));
    let mut walker = Walker::new(aabb.min(), [0.0; 2], aabb.size);
    walker.set_top_left(walker.top_left());
    assert!(walker.push_out(&grid, 1.0) && walker == Walker::from_hitbox(walker.hitbox()));
    (walker.collider, walker.response, walker.corner_rounding, walker.filter) =
        (Collider::Point, walker::Response::EachAxis, 2.0, Filter::DEFAULT);
    let report: Report = walker.step(&grid, [1.0, 0.0]);

    let (mut player, mut lift) =
        (Platformer::new(aabb.center, [32.0; 2]), Platform::one_way(aabb, [0.0, 1.0]));
    player.teleport([200.0, 100.0]);
    player.launch([0.0, -1.0]);
    player.allow_jump();
    player.step(&grid, Input::NONE, &[lift, Platform::solid(lift.aabb, lift.motion)]);
    lift.advance();
    let settings: Settings = player.settings;
    assert!(
        player.push_out(&grid, 1.0)
            && !player.is_grounded()
            && lift.one_way
            && settings == Settings::for_tile_size([32.0; 2])
    );
    typed! {
        (walker.pixel(), Collider::Box, [walker::Response::Slide, walker::Response::Refuse]) => (Vec2, Collider, [walker::Response; 2]),
        (report.events, report.tags, report.platform, report.refused, report.contacts().next()) => (Events, Tags, Option<usize>, bool, Option<Contact>),
        (player.position, player.velocity, player.hitbox(), settings.size, settings.filter, [settings.coyote_ticks, settings.jump_buffer_ticks]) => (Vec2, Vec2, Aabb, Vec2, Filter, [u32; 2]),
        [settings.run_speed, settings.ground_acceleration, settings.air_acceleration, settings.gravity] => [f32; 4],
        [settings.max_fall_speed, settings.jump_speed, settings.jump_cut, settings.corner_correction] => [f32; 4],
    }

    let (mut replay, gravity) = (Replay::new(), Setting::from(Tune::Gravity));
    let id = replay.spawn(Kind::Walker, aabb.center)?;
    let about_tee = [
        Command::Remove(id),
        Command::Spawn { id, kind: Kind::Tee, position: aabb.center },
        Command::Input(id, Input::NONE),
        Command::Fire(id, Weapon::Gun),
    ];
    for command in about_tee.into_iter().chain([
        Command::Tune(gravity, 1.0),
        Command::SetTile(Cell::new(0, 0), Tile::SOLID),
        Command::AddPlatform(lift, 9),
    ]) {
        replay.push(1, command)?;
    }
    replay.set_ticks(replay.ticks() + 1);
    assert_eq!(
        (replay.to_string().parse(), replay.spawns().count(), replay.commands().count()),
        (Ok(replay.clone()), 1, 7)
    );
    let mut playback: Playback = replay.play(grid.clone())?;
    let snapshot: Snapshot = playback.step().ok_or("no tick")?.snapshot();
    let mut simulation = Simulation::new(playback.simulation().grid().clone())?;
    simulation.apply(Command::Spawn { id, kind: Kind::Platformer, position: aabb.center })?;
    simulation.step();
    simulation.restore(snapshot);
    assert_eq!(&simulation, playback.simulation());
    let actor: Actor = simulation.actor(id).ok_or("no actor")?;
    assert!(matches!(
        actor.character,
        Character::Tee(_) | Character::Platformer(_) | Character::Walker(_)
    ));
    typed! {
        (actor.id, actor.velocity, actor.report, actor.character.kind(), actor.character.position()) => (usize, Vec2, Report, Kind, Vec2),
        (simulation.tick(), simulation.tee_grid(), simulation.setting(gravity), simulation.tee_to_level(simulation.level_to_tee([0.0; 2]))) => (u32, &Grid, f32, Vec2),
        (simulation.actors().next(), simulation.platforms().next(), simulation.segments().next()) => (Option<Actor>, Option<Platform>, Option<(Weapon, Segment)>),
        (Setting::all().next(), gravity.kind(), gravity.choices().next(), gravity.to_string().parse()?) => (Option<Setting>, Kind, Option<&str>, Setting),
        "".parse::<Replay>().map_err(|error: tilehit_characters::Error| error.line()) => Result<Replay, Option<usize>>,
    }
    Ok(())
}

#[test]
fn levels() -> Outcome {
    let mut level = Level::from_bytes(include_bytes!("../../levels/tests/samples/version-1.thit"))?;
    let (folder, mut options) = (tempfile::tempdir()?, Options::default());
    let path = folder.path().join("level.thit");
    level.entities.push(Entity::new(EntityKind::Health, [24.0, 40.0]));
    level.resize((24, 15))?;
    level.save(&path)?;
    (options.level, options.layer, options.tile_size, options.outside) =
        (None::<String>, None::<String>, Some([16.0; 2]), Some(Outside::Empty));
    (options.skip_images, options.allow_no_collision, options.rules) =
        (false, true, None::<TileRules>);
    let bytes = level.to_bytes(Format::for_saving(&path)?)?;
    for same in [
        Level::open(&path)?,
        Level::open_with(&path, &options)?,
        Level::read(&bytes, &options, |_: &str| Ok(Vec::new()))?,
    ] {
        assert_eq!(same, level);
    }

    let tile = ArtTile::new(3, Flips { horizontal: true, vertical: false, diagonal: false });
    assert!(
        level.layers[0].set([0, 0], tile).is_some()
            && level.layers[0].tile([0, 0]) != ArtTile::NONE
    );
    let (layer, source, finding, entity): (&Layer, &Source, &Finding, &Entity) =
        (&level.layers[0], &level.source, &level.check()[0], &level.entities[0]);
    let tileset: &Tileset = layer.tileset_of(&level.tilesets, 3).ok_or("no tileset")?;
    let info: &TileInfo = &tileset.tiles[&3];
    let (image, rules): (&Image, _) =
        (info.image.as_ref().ok_or("no image")?, TileRules::learn(&level, Some("Map"))?);
    typed! {
        (Level::new(room()?).grid, level.spawns().next(), level.collision_of(layer, tile), level.losses(Format::Text)) => (Grid, Option<Vec2>, Option<Tile>, Vec<String>),
        (source.format, &source.collision, &source.levels, &source.warnings, &source.dependencies) => (Option<Format>, &String, &Vec<String>, &Vec<String>, &Vec<std::path::PathBuf>),
        (&layer.name, layer.role, layer.visible, layer.opacity, layer.layout(), layer.scale(), layer.tilesets()) => (&String, Role, bool, f32, &Layout, Vec2, std::ops::Range<usize>),
        (layer.painted().next(), layer.offset_from(level.grid.layout())) => (Option<(Cell, ArtTile)>, Option<[i32; 2]>),
        layer.decals(0, 0..1).map(|decal: Decal| (decal.cell, decal.offset, decal.tile, decal.opacity)).next() => Option<(Cell, Vec2, ArtTile, f32)>,
        (tile.id(), tile.flips().turn(Tile::SOLID), ArtTile::MAX_ID, image.size(), image.pixels()) => (Option<u32>, Tile, u32, [u32; 2], &[[u8; 4]]),
        (&tileset.name, tileset.first_id, tileset.end_id, tileset.offset) => (&String, u32, Option<u32>, Vec2),
        (&info.names, &info.properties, info.collision) => (&Vec<String>, &Vec<(String, String)>, Option<Tile>),
        (finding.kind.is_note(), finding.cell, &finding.message, &entity.name, entity.position) => (bool, Option<Cell>, &String, &String, Vec2),
        (entity.kind.is_spawn(), entity.kind.letter()) => (bool, char),
        (rules.exceptions().next(), rules.to_string().parse()?, TileRules::open(&path)) => (Option<(Cell, Tile)>, TileRules, Result<TileRules, tilehit_levels::Error>),
        (TileRules::solid("1-2".parse()?).with([3].into_iter().collect(), Tile::DEATH), Ids::any().contains(1)) => (TileRules, bool),
        [Format::Thit, Format::Teeworlds, Format::Aseprite, Format::Tiled, Format::Ldtk, Format::Csv] => [Format; 6],
        [Role::Art, Role::Collision, Role::Values, Role::Generated, Role::Picture] => [Role; 5],
        [FindingKind::MissingCollision, FindingKind::StrayCollision, FindingKind::LayerMismatch, FindingKind::UnknownTile] => [FindingKind; 4],
        [FindingKind::UnmappedTile, FindingKind::SpawnInWall, FindingKind::OpenBorder] => [FindingKind; 3],
    }
    let kinds =
        "Spawn RedSpawn BlueSpawn RedFlag BlueFlag Armor Health Shotgun Grenade Ninja Laser Other";
    assert!(
        EntityKind::all()
            .map(|kind| format!("{kind:?}"))
            .collect::<Vec<_>>()
            .join(" ")
            .starts_with(kinds)
    );
    Ok(())
}
