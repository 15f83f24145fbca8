//! Random characters among crates, lifts and slopes. `TILEHIT_CASES` is the number of ticks.

mod ladders;
mod player;
mod room;

use fastrand::Rng;
use player::Player;
use tilehit::bodies::{Bodies, Body, BodyId, Crush, Role};
use tilehit::{Aabb, Filter, Grid, Outside, Surface, Tags, Tile, Vec2};
use tilehit_characters::platformer::{Platform, Platformer, Settings};
use tilehit_characters::{Event, Input, Report};

use crate::ladders::LADDER;
use crate::support::oracle::slack;
use crate::support::random::{any_box, in_tiles, outlined_grid, random_grid};
use crate::support::{cases, pick};

const TICKS_A_LEVEL: u64 = 400;

#[derive(Default)]
struct Tally {
    rides: u64,
    shoves: u64,
    crushes: u64,
}

struct Crowd {
    seed: u64,
    abilities: Abilities,
    grid: Grid,
    bodies: Bodies,
    /// The lifts are the first bodies, so a lift's index is its place here.
    lifts: Vec<(BodyId, Vec2)>,
    crates: Vec<BodyId>,
    heroes: Vec<(BodyId, Player)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Abilities {
    Usual,
    /// Every setting is on, the level has ladders, water and surfaces, and the game throws the heroes.
    Thrown,
    /// The game also resizes the heroes, and some lifts are ladders.
    All,
}

/// The part of a tick that is being checked.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Drive,
    Fall,
    /// The step of the hero with this body.
    Step(BodyId),
}

fn level(rng: &mut Rng) -> Grid {
    let mut grid = if rng.u8(..4) == 0 { outlined_grid(rng) } else { random_grid(rng) };
    for cell in grid.layout().cells().filter(|_| rng.bool()).collect::<Vec<_>>() {
        grid.set(cell, Tile::EMPTY).unwrap();
    }
    grid.set_outside(Outside::Solid);
    grid
}

/// Puts ladders and water into some empty cells, and gives some cells a surface.
pub fn furnish(rng: &mut Rng, grid: &mut Grid) {
    let tile = grid.layout().tile_size();
    let surfaces = [
        Surface::new("ice").with_grip(0.1),
        Surface::new("belt").with_belt_speed(tile.x * pick(rng, &[-0.07, 0.11])),
        Surface::new("rubber").with_bounce(0.8),
    ];
    let surfaces = surfaces.map(|surface| grid.add_surface(surface).unwrap());
    for cell in grid.layout().cells() {
        if rng.u8(..3) == 0 {
            grid.set_surface(cell, Some(pick(rng, &surfaces))).unwrap();
        }
        if grid.tile(cell) == Tile::EMPTY && rng.u8(..8) == 0 {
            grid.set(cell, Tile::EMPTY.with_tags(Tags::from_bits(rng.u8(1..=2)))).unwrap();
        }
    }
}

fn any_lift(rng: &mut Rng, grid: &Grid) -> Aabb {
    let aabb = any_box(rng, grid);
    Aabb::new(aabb.center, [aabb.size.x * 2.5, aabb.size.y])
}

fn any_motion(rng: &mut Rng, grid: &Grid) -> Vec2 {
    let motion = in_tiles(rng, grid, -1.0, 1.0) * pick(rng, &[0.03, 0.1, 0.2]);
    pick(rng, &[motion, motion, Vec2::new(motion.x, 0.0), Vec2::new(0.0, motion.y), Vec2::ZERO])
}

fn any_keys(rng: &mut Rng) -> Input {
    let keys = Input::NONE.with_direction(rng.i32(-1..=1)).with_jump(rng.u8(..3) == 0);
    keys.with_vertical(pick(rng, &[0, 0, 0, 0, 0, 1]))
}

fn any_hero(rng: &mut Rng, grid: &Grid) -> Platformer {
    let tile = grid.layout().tile_size();
    let settings = pick(rng, &[Settings::for_tile_size(tile), Settings::agile(tile)]);
    Platformer::new([0.0; 2], tile).with_settings(settings)
}

fn is_over([own, other]: [Aabb; 2], margin: f32) -> bool {
    own.max().x > other.min().x + margin && own.min().x < other.max().x - margin
}

/// Whether a box that was above a top, and is over it all along, has got below it.
fn has_sunk(before: [Aabb; 2], after: [Aabb; 2], margin: f32) -> bool {
    let is_above = |[own, other]: [Aabb; 2]| own.max().y <= other.min().y;
    is_over(before, margin) && is_over(after, margin) && is_above(before) && !is_above(after)
}

fn ledges(grid: &Grid) -> Vec<Aabb> {
    let cells = grid.layout().cells().filter(|&cell| grid.tile(cell) == Tile::ONE_WAY);
    // By its corner, which a centre and a size may not give back.
    let top = |cell| {
        Aabb::new(
            [grid.layout().cell_bounds(cell).center.x, grid.layout().cell_corner(cell).y],
            [grid.layout().tile_size().x, 0.0],
        )
    };
    cells.map(top).collect()
}

impl Crowd {
    fn new(rng: &mut Rng, abilities: Abilities) -> Self {
        let (seed, mut grid, bodies) = (rng.get_seed(), level(rng), Bodies::new());
        if abilities != Abilities::Usual {
            furnish(rng, &mut grid);
        }
        let mut crowd = Self {
            seed,
            abilities,
            grid,
            bodies,
            lifts: Vec::new(),
            crates: Vec::new(),
            heroes: Vec::new(),
        };
        for _ in 0..5 {
            let lift = Body::fixed(any_lift(rng, &crowd.grid))
                .with_kind(pick(rng, &[Tile::SOLID, Tile::ONE_WAY]));
            crowd.lifts.push((crowd.bodies.insert(lift).unwrap(), Vec2::ZERO));
        }
        if abilities == Abilities::All {
            for _ in 0..3 {
                let ladder = Body::fixed(any_lift(rng, &crowd.grid)).with_kind(LADDER);
                crowd.lifts.push((crowd.bodies.insert(ladder).unwrap(), Vec2::ZERO));
            }
        }
        for _ in 0..8 {
            let id = crowd.bodies.insert(Body::pushable(any_box(rng, &crowd.grid))).unwrap();
            crowd.crates.push(id);
            crowd.respawn(rng, id);
        }
        for _ in 0..4 {
            let mut hero = any_hero(rng, &crowd.grid);
            if abilities != Abilities::Usual {
                hero.settings = Settings::agile(crowd.grid.layout().tile_size());
                hero.settings.air_jumps = 1;
                hero.settings.ledge_grab = true;
                hero.settings.stops_at_edges = rng.bool();
            }
            let id = crowd.bodies.insert(Body::actor(hero.hitbox())).unwrap();
            crowd.respawn(rng, id);
            let hero =
                Platformer::new(crowd.aabb(id).center, [1.0; 2]).with_settings(hero.settings);
            crowd.heroes.push((id, Player::new(hero)));
        }
        crowd
    }

    fn aabb(&self, id: BodyId) -> Aabb {
        self.bodies.get(id).unwrap().aabb
    }

    fn lift_boxes(&self) -> Vec<Aabb> {
        self.lifts.iter().map(|&(id, _)| self.aabb(id)).collect()
    }

    /// A box that overlaps another sideways by less than this is not over it.
    fn margin(&self) -> f32 {
        self.grid.layout().tile_size().x * 0.01 + 0.05
    }

    fn is_clear(&self, id: BodyId) -> bool {
        !self.bodies.space_of(&self.grid, id).unwrap().overlaps(self.aabb(id))
    }

    fn respawn(&mut self, rng: &mut Rng, id: BodyId) {
        loop {
            self.bodies.place(id, any_box(rng, &self.grid).center).unwrap();
            if self.is_clear(id) {
                break;
            }
        }
        let center = self.aabb(id).center;
        if let Some((_, player)) = self.heroes.iter_mut().find(|(hero, _)| *hero == id) {
            player.teleport(center);
        }
    }

    /// What has become of a body and its neighbours, for a failure's message.
    fn story(&self, before: &Bodies, id: BodyId) -> String {
        let aabb = self.aabb(id);
        let near = self.bodies.overlapping(Aabb::new(aabb.center, aabb.size * 4.0));
        let line = |id| {
            let (was, now) = (before.get(id).unwrap(), self.aabb(id));
            let (min, max) = (was.aabb.min(), was.aabb.max());
            format!(
                "{id}, {:?} {}: {min} {max} to {} {}\n",
                was.role,
                was.kind,
                now.min(),
                now.max()
            )
        };
        format!(
            "seed {}, {:?}\n{}",
            self.seed,
            self.grid.layout(),
            near.map(line).collect::<String>()
        )
    }

    /// Asserts that in one phase nothing has come to overlap, or has sunk through what holds it.
    fn check(&self, before: &Bodies, ledges: &[Aabb], phase: Phase) {
        let margin = self.margin();
        let is_crushed =
            |id| phase == Phase::Drive && self.bodies.crushes().any(|crush| crush.body == id);
        for (id, body) in self.bodies.iter().filter(|(_, body)| body.role != Role::Fixed) {
            if is_crushed(id) {
                continue;
            }
            let was = before.get(id).unwrap().aabb;
            // An overlap shows in whichever of the two has moved, unless that is a lift.
            if body.aabb != was || phase == Phase::Drive {
                assert!(self.is_clear(id), "{phase:?}: {id} overlaps\n{}", self.story(before, id));
            }
            let player = self.heroes.iter().find(|(hero, _)| *hero == id).map(|(_, player)| player);
            // A climber goes down through a ledge that has a ladder under it.
            let may_climb_through = |top: f32| match player {
                Some(player) if phase == Phase::Step(id) => {
                    player.keys.vertical > 0 && self.has_ladder_under(player, [was, body.aabb], top)
                }
                Some(player) => player.is_mid_ladder,
                None => false,
            };
            if body.aabb != was && !player.is_some_and(|player| player.is_dropping) {
                let sinks = |&ledge: &Aabb| {
                    has_sunk([was, ledge], [body.aabb, ledge], margin)
                        && !may_climb_through(ledge.min().y)
                        && !(phase == Phase::Step(id)
                            && player.is_some_and(|it| it.has_slid_round(ledge)))
                };
                assert!(
                    !ledges.iter().any(sinks),
                    "{phase:?}: {id} is through a ledge, {:?}\n{}",
                    player.map(|player| (player.keys, player.hero)),
                    self.story(before, id)
                );
            }
            for (other, support) in self.bodies.iter().filter(|(other, _)| *other != id) {
                let support_was = before.get(other).unwrap().aabb;
                if !has_sunk([was, support_was], [body.aabb, support.aabb], margin)
                    || is_crushed(other)
                    || support.kind == LADDER
                {
                    continue;
                }
                if let Phase::Step(hero) = phase
                    && self.has_gone_round(before, hero, id, other)
                {
                    continue;
                }
                let has_dropped = may_climb_through(support.aabb.min().y)
                    || player.is_some_and(|player| {
                        player.may_pass(&self.grid, other.index(), &self.lift_boxes())
                    });
                let is_scraped_off = phase == Phase::Drive && self.has_no_room(before, id, other);
                assert!(
                    support.kind == Tile::ONE_WAY && (has_dropped || is_scraped_off),
                    "{phase:?}: {id} is through {other}\n{}",
                    self.story(before, id)
                );
            }
        }
    }

    /// Whether a hero's step has taken a body that was `above` round one that was `below`. The step first
    /// shoves one of the two clear of the other, and only then moves the hero and its load.
    fn has_gone_round(&self, before: &Bodies, hero: BodyId, above: BodyId, below: BodyId) -> bool {
        let was = |id| before.get(id).unwrap().aabb;
        let is_shoved_clear = |id, other| id != hero && !is_over([self.aabb(id), was(other)], 0.0);
        let is_on_head =
            |body: Aabb, head: Aabb| (head.min().y - body.max().y).abs() <= slack(&self.grid, head);
        let is_load =
            is_on_head(was(above), was(hero)) && is_on_head(self.aabb(above), self.aabb(hero));
        let can_move = self.bodies.get(below).unwrap().role != Role::Fixed;
        can_move && (is_shoved_clear(above, below) || (is_load && is_shoved_clear(below, above)))
    }

    fn tick(&mut self, rng: &mut Rng, ledges: &[Aabb], before: &mut Bodies, tally: &mut Tally) {
        let middle = self.grid.layout().bounds();
        for (id, motion) in &mut self.lifts {
            let aabb = self.bodies.get(*id).unwrap().aabb;
            if rng.u8(..40) == 0 {
                *motion = any_motion(rng, &self.grid);
            }
            if !aabb.overlaps(middle) && motion.dot(aabb.center - middle.center) > 0.0 {
                *motion = -*motion;
            }
        }
        before.clone_from(&self.bodies);
        let crushes: Vec<_> =
            self.bodies.drive(&self.grid, self.lifts.iter().copied()).unwrap().collect();
        self.check(before, ledges, Phase::Drive);
        for &Crush { body, by, .. } in &crushes {
            assert!(
                self.has_no_room(before, body, by),
                "{by} crushed {body} with room\n{}",
                self.story(before, body)
            );
        }
        crushes.iter().for_each(|crush| self.respawn(rng, crush.body));
        tally.crushes += crushes.len() as u64;

        before.clone_from(&self.bodies);
        let fall = Vec2::new(0.0, self.grid.layout().tile_size().y * 0.23);
        if self.abilities != Abilities::Usual {
            self.bodies.fall(&self.grid, fall.y / 12.0, fall.y).unwrap();
        } else {
            self.crates.iter().for_each(|&id| _ = self.bodies.walk(&self.grid, id, fall).unwrap());
        }
        self.check(before, ledges, Phase::Fall);

        for place in 0..self.heroes.len() {
            before.clone_from(&self.bodies);
            let (id, player) = &self.heroes[place];
            let (id, was_placed, was_climbing) =
                (*id, player.is_just_placed, player.hero.is_climbing());
            let hero_before = player.hero;
            let report = self.step_hero(rng, place);
            self.check(before, ledges, Phase::Step(id));
            self.check_ladder_tops(before, place, was_climbing);
            let is_pushed_out = report.events.contains(Event::PushedOut) && !was_placed;
            assert!(
                !report.events.contains(Event::Stuck) && !report.refused && !is_pushed_out,
                "{id}: {:?} after {hero_before:?}\n{}",
                report.events,
                self.story(before, id)
            );
            self.note_step(place, &report, before.get(id).unwrap().aabb);
            tally.rides += u64::from(report.ground.is_some_and(|ground| ground.body.is_some()));
            tally.shoves +=
                self.crates.iter().filter(|&&id| before.get(id) != self.bodies.get(id)).count()
                    as u64;
        }
    }

    /// Follows up on a hero's step, which began at `start`.
    fn note_step(&mut self, place: usize, report: &Report, start: Aabb) {
        let (player, lifts) = (&self.heroes[place].1, self.lift_boxes());
        let now = player.hero.hitbox();
        let is_mid_ladder = player.keys.vertical > 0
            && player.hero.is_climbing()
            && self.has_ladder_under(player, [start, now], now.max().y);
        let player = &mut self.heroes[place].1;
        player.is_mid_ladder = is_mid_ladder;
        player.note_step(&self.grid, report, &lifts);
    }

    fn step_hero(&mut self, rng: &mut Rng, place: usize) -> Report {
        let (id, player) = &mut self.heroes[place];
        let mut keys = if rng.u8(..12) == 0 { any_keys(rng) } else { player.keys };
        if self.abilities != Abilities::Usual {
            let velocity = in_tiles(rng, &self.grid, -0.6, 0.6);
            match rng.u8(..200) {
                0 => player.hero.dash(velocity, rng.u32(..12)).unwrap(),
                1 => player.hero.dash([velocity.x, 0.0], rng.u32(..12)).unwrap(),
                2 => player.hero.knock(velocity, rng.u32(..20)).unwrap(),
                3 => player.hero.launch(velocity * 2.0),
                4..10 => player.hero.push(velocity * 0.3).unwrap(),
                10..14 => keys.vertical = -1,
                _ => {}
            }
        }
        if self.abilities == Abilities::All && rng.u8(..16) == 0 {
            let tile = self.grid.layout().tile_size();
            let size =
                [tile.x * pick(rng, &[0.75, 0.75, 1.1]), tile.y * pick(rng, &[0.5, 0.875, 1.4])];
            player.hero.resize(self.bodies.space_of(&self.grid, *id).unwrap(), size);
        }
        player.hold(keys);
        let report =
            player.hero.step_among(&self.grid, &mut self.bodies, *id, player.keys).unwrap();
        player.bends = report.contacts().map(|contact| contact.position).collect();
        report
    }
}

#[test]
fn among_bodies_nothing_overlaps_falls_through_or_is_crushed_with_room() {
    play_crowds(Abilities::Usual);
}

#[test]
fn with_every_ability_nothing_overlaps_falls_through_or_is_crushed_with_room() {
    play_crowds(Abilities::All);
}

/// In these levels a lift passes level with a plank, a ceiling scrapes a load off, and a crate has only
/// one float to go.
#[test]
fn rare_crowds_with_every_ability_stay_sound() {
    for seed in [5653, 7670, 11_615] {
        play_crowd(seed, Abilities::Thrown, &mut Tally::default());
    }
}

/// In these levels a hero grows among thin crates, is rounded into a ladder's top or a wall, or shoves a
/// stack as it grows. In the last two, a ceiling leads a rider down, and a slope is one float away.
#[test]
fn rare_crowds_with_resizes_and_moving_ladders_stay_sound() {
    for seed in [6, 244, 1064, 1078, 1734, 2165, 2905, 3692, 4090, 18_419, 20_747, 6332, 4391] {
        play_crowd(seed, Abilities::All, &mut Tally::default());
    }
}

fn play_crowd(seed: u64, abilities: Abilities, tally: &mut Tally) {
    let rng = &mut Rng::with_seed(seed);
    let (mut crowd, mut before) = (Crowd::new(rng, abilities), Bodies::new());
    let ledges = ledges(&crowd.grid);
    for _ in 0..TICKS_A_LEVEL {
        crowd.tick(rng, &ledges, &mut before, tally);
    }
}

/// `TILEHIT_SEED` goes straight to a level that has failed, or splits a long run.
fn first_seed() -> u64 {
    std::env::var("TILEHIT_SEED").map_or(0, |seed| seed.parse().unwrap())
}

fn play_crowds(abilities: Abilities) {
    let (mut tally, ticks) = (Tally::default(), cases(12_000));
    for seed in (first_seed()..).take((ticks / TICKS_A_LEVEL) as usize) {
        play_crowd(seed, abilities, &mut tally);
    }
    let Tally { rides, shoves, crushes } = tally;
    println!("{rides} steps on bodies, {shoves} shoves, {crushes} crushes");
    assert!(rides > ticks / 10 && shoves > ticks / 10 && crushes > ticks / 1000);
}

fn is_in_solid(grid: &Grid, platforms: &[Platform], aabb: Aabb) -> bool {
    grid.overlaps(aabb, Filter::default())
        || platforms.iter().any(|platform| !platform.one_way && platform.aabb.overlaps(aabb))
}

/// Whether a box that was at `was` has no room on top of a lift that has risen. Any one of the
/// platforms may have moved the box sideways first.
fn has_no_room_on(grid: &Grid, platforms: &[Platform], lift: &Platform, was: Aabb) -> bool {
    let rise = was.max().y - lift.aabb.min().y + slack(grid, was);
    let mut shifts = platforms.iter().map(|platform| platform.motion.x).chain([0.0]);
    lift.motion.y < 0.0
        && shifts.any(|shift| {
            let head = Vec2::new(was.min().x + shift, was.min().y);
            let headroom =
                Aabb::from_corners(head - Vec2::new(0.0, rise), head + Vec2::new(was.size.x, 0.0));
            is_in_solid(grid, platforms, headroom)
        })
}

#[test]
fn among_platforms_nothing_overlaps_or_falls_through() {
    for seed in 0..cases(40_000) / TICKS_A_LEVEL {
        let rng = &mut Rng::with_seed(seed);
        let grid = level(rng);
        let mut platforms = [(); 8].map(|()| Platform::solid(any_lift(rng, &grid), Vec2::ZERO));
        platforms.iter_mut().for_each(|platform| platform.one_way = rng.u8(..4) > 0);
        let mut player = Player::new(any_hero(rng, &grid));
        let mut needs_place = true;
        for tick in 0..TICKS_A_LEVEL {
            while needs_place {
                player.teleport(any_box(rng, &grid).center);
                needs_place = is_in_solid(&grid, &platforms, player.hero.hitbox());
            }
            let mut keys = player.keys;
            if rng.u8(..12) == 0 {
                keys = any_keys(rng);
                platforms[rng.usize(..8)].motion = any_motion(rng, &grid);
            }
            player.hold(keys);
            let (was, platforms_before) = (player.hero.hitbox(), platforms);
            let report = player.hero.step(&grid, keys, &platforms);
            platforms.iter_mut().for_each(Platform::advance);

            let now = player.hero.hitbox();
            let case = format_args!("{seed} {tick}: {was:?} {:?}", player.hero);
            needs_place = report.events.contains(Event::Crushed);
            // A crusher may overlap the hero, but must not push it into the level.
            assert!(!is_in_solid(&grid, if needs_place { &[] } else { &platforms }, now), "{case}");
            let boxes = platforms.map(|platform| platform.aabb);
            for (index, (before, after)) in platforms_before.iter().zip(&platforms).enumerate() {
                // The platforms move first, and one may leave from under the hero before it follows.
                let margin = was.size.x * 0.02 + 0.05;
                let has_sunk = is_over([was, after.aabb], margin)
                    && has_sunk([was, before.aabb], [now, after.aabb], margin);
                if has_sunk && !needs_place {
                    let is_scraped_off = has_no_room_on(&grid, &platforms, after, was);
                    assert!(
                        after.one_way && (player.may_pass(&grid, index, &boxes) || is_scraped_off),
                        "{case} {before:?}"
                    );
                }
            }
            player.note_step(&grid, &report, &boxes);
        }
    }
}
