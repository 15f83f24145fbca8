//! Puts a query to a level.

use std::borrow::Cow;

use anyhow::{anyhow, bail};
use tilehit::classic::Classic;
use tilehit::sweep::{Contact, Moved};
use tilehit::{Aabb, Filter, Grid, Tile, Vec2};
use tilehit_characters::ddnet::Map;
use tilehit_characters::simulation::Rules;
use tilehit_characters::tee::Tuning;
use tilehit_characters::weapons::{Shot, Weapon};
use tilehit_levels::Level;
use tilehit_studio::draw::{Figure, Ink, marks};

use super::answer::Value::{Body, Cell, Count, Counts, Flag, Vector, Vectors, Word};
use super::paths::{Paths, World};
use super::{Answer, Kind, NumberedBodies, Query};

/// A level that is being asked, with all that queries have changed in it.
#[derive(Debug)]
pub struct Subject<'a> {
    grid: Cow<'a, Grid>,
    filter: Filter,
    paths: Paths,
    rules: Rules,
    bodies: NumberedBodies,
    /// Under DDNet's rules.
    ddnet: Option<Map>,
}

impl<'a> Subject<'a> {
    /// Gets a level ready to be asked.
    ///
    /// # Errors
    ///
    /// Under DDNet's rules, if its layers are damaged or beyond the limits.
    pub fn new(level: &'a Level, rules: Rules) -> anyhow::Result<Self> {
        let ddnet = if rules == Rules::Ddnet { Some(Map::new(level.to_ddnet()?)?) } else { None };
        let (grid, filter, paths) =
            (Cow::Borrowed(&level.grid), Filter::default(), Paths::default());
        Ok(Self { grid, filter, paths, rules, bodies: NumberedBodies::default(), ddnet })
    }

    /// Makes the answers carry also those marks that take long to work out.
    #[must_use]
    pub fn for_drawing(mut self) -> Self {
        self.paths.draws_flows = true;
        self
    }

    /// Answers a line. `None` if it is blank or a comment.
    ///
    /// # Errors
    ///
    /// For an unknown query or wrong numbers, a classic query to a grid that doesn't suit those
    /// rules, or a body that isn't there or can't be.
    pub fn ask(&mut self, line: &str) -> anyhow::Result<Option<Answer>> {
        Query::parse(line, self.rules)?.map(|query| query.ask(self)).transpose()
    }

    fn set_tile(&mut self, cell: tilehit::Cell, tile: Tile) -> anyhow::Result<()> {
        if self.ddnet.is_some() {
            bail!("a tile can't be changed under DDNet's rules");
        }
        // The old tile's outlines go with it, and may reach beyond its cell.
        let own_outlines = self.grid.outlines_of(cell).map(|(_, outline)| outline.bounds());
        let areas: Vec<Aabb> = own_outlines.chain([self.grid.layout().cell_bounds(cell)]).collect();
        self.grid.to_mut().set(cell, tile)?;
        for area in areas {
            self.paths.update(&self.grid, area)?;
        }
        Ok(())
    }
}

impl Query {
    fn ask(&self, subject: &mut Subject) -> anyhow::Result<Answer> {
        let (grid, rules, bodies) = (&*subject.grid, subject.rules, &mut subject.bodies);
        let (filter, paths) = (subject.filter, &mut subject.paths);
        let [x, y, a, b, c, d, e, f] = self.numbers;
        let (point, second, third) = (Vec2::new(x, y), Vec2::new(a, b), Vec2::new(c, d));
        let aabb = Aabb::new(point, second);
        let space = bodies.all.space(grid).with_filter(filter);
        let world = World { grid, filter, bodies: &bodies.all };
        let map = || {
            let walls = grid.classic(rules.classic());
            let walls = walls
                .map_err(|error| anyhow!("{error}; pass `--tile-size 32`, or use a swept query"))?;
            anyhow::Ok(subject.ddnet.as_ref().map_or(walls, Map::walls))
        };
        let ddnet = || map().and(subject.ddnet.as_ref().ok_or(anyhow!("it needs `--rules ddnet`")));
        let mut answer = Answer::default();
        answer.query = self.name;
        match self.kind {
            Kind::Point => {
                let more =
                    subject.ddnet.as_ref().map_or(0, |map| super::ddnet::point_flags(map, point));
                answer.field("flags", Count(u32::from(map()?.collision_at(point).bits()) | more));
                answer.marks.push(
                    if map()?.check_point(point) { Ink::BLOCKED } else { Ink::POSITION }
                        .mark(Figure::Dot(point, 3.0)),
                );
            }
            Kind::Box => answer.test("blocked", aabb, map()?.test_box(aabb)),
            Kind::Grounded => {
                answer.test("grounded", aabb, map()?.is_grounded(aabb));
                answer.marks.extend(
                    tilehit::internal::ground_probes(aabb)
                        .map(|probe| Ink::PROBE.mark(Figure::Dot(probe, 2.5))),
                );
            }
            Kind::Line => answer.line(&map()?, point, second),
            Kind::MovePoint => {
                let moved = map()?.move_point(point, second, c);
                answer
                    .travel(Aabb::new(point, Vec2::ZERO), [moved.position])
                    .field("velocity", Vector(moved.velocity));
                answer.field("bounces", Count(moved.bounces)).refused(moved.refused);
            }
            Kind::MoveBox => {
                let moved = map()?.move_box(Aabb::new(point, third), second, e);
                answer
                    .travel(Aabb::new(point, third), [moved.position])
                    .field("velocity", Vector(moved.velocity));
                if rules != Rules::V06 {
                    answer.field("death", Flag(moved.death));
                }
                answer.refused(moved.refused);
            }
            Kind::Stoppers => answer.stoppers(ddnet()?, point),
            Kind::DdnetLine(line) => answer.ddnet_line(ddnet()?, line, point, second),
            Kind::DdnetMoveBox => {
                answer.ddnet_move(ddnet()?, Aabb::new(point, third), second, Vec2::new(e, f))
            }
            Kind::Shot(_) if rules == Rules::Ddnet => {
                bail!("DDNet's shots need a tee; fire one in a replay, or trace a `laser-line`")
            }
            Kind::Shot(weapon) => answer.shot(&map()?, weapon, point, second),
            Kind::Cell => answer.cell(grid, point),
            Kind::Overlap => answer.test("overlaps", aabb, space.overlaps(aabb)),
            Kind::Ray => {
                let contact = space.cast_ray(point, second - point);
                answer.cast(grid, bodies, Aabb::new(point, Vec2::ZERO), second, contact);
            }
            Kind::Cast => {
                answer.cast(grid, bodies, aabb, point + third, space.cast_box(aabb, third))
            }
            Kind::Slide => answer.slide(grid, bodies, aabb, &space.check(aabb, third)),
            Kind::Put => {
                bodies.put(self.id, aabb)?;
                paths.put(self.id, aabb)?;
                answer.field("result", Word("ok".to_owned()));
                answer.marks.push(Ink::CRATE.mark(Figure::Fill(aabb)));
            }
            Kind::Remove => {
                bodies.remove(self.id)?;
                paths.remove(self.id);
                answer.field("result", Word("ok".to_owned()));
            }
            Kind::Move => {
                let id = bodies.id_of(self.id)?;
                let start = bodies.set_filter(id, filter)?;
                let moved = bodies.all.move_by(grid, id, point)?;
                paths.put(self.id, start.at(moved.position))?;
                answer.slide(grid, bodies, start, &moved);
            }
            Kind::Path => paths.path(world, aabb, third, &mut answer)?,
            Kind::Flow => paths.flow(world, aabb, third, &mut answer)?,
            Kind::Nearest => paths.nearest(world, aabb, third, &mut answer)?,
            Kind::CellPath => paths.cell_path(world, self.cells, &mut answer)?,
            Kind::Tile => {
                subject.set_tile(self.cells[0], self.tile)?;
                answer.field("result", Word("ok".to_owned()));
                let ink = if self.tile == Tile::EMPTY { Ink::BOX } else { Ink::CRATE };
                answer.marks.push(
                    ink.mark(Figure::Frame(subject.grid.layout().cell_bounds(self.cells[0]))),
                );
            }
            Kind::Filter => {
                subject.filter = self.filter;
                paths.forget_levels();
                answer.field("result", Word("ok".to_owned()));
            }
            Kind::Bodies => {
                let found = bodies.all.overlapping(aabb);
                let mut numbers: Vec<_> = found.filter_map(|id| bodies.number_of(id)).collect();
                numbers.sort_unstable();
                answer.field("bodies", Counts(numbers));
                answer.marks.push(Ink::BOX.mark(Figure::Frame(aabb)));
            }
        }
        Ok(answer)
    }
}

impl Answer {
    fn test(&mut self, name: &'static str, aabb: Aabb, result: bool) {
        self.field(name, Flag(result))
            .marks
            .push(if result { Ink::BLOCKED } else { Ink::BOX }.mark(Figure::Frame(aabb)));
    }

    /// Draws a box's way through some stops, and answers with the last.
    pub(super) fn travel(
        &mut self,
        start: Aabb,
        stops: impl IntoIterator<Item = Vec2>,
    ) -> &mut Self {
        let ink = if start.size == Vec2::ZERO { Ink::LINE } else { Ink::PATH };
        let end = stops.into_iter().fold(start.center, |from, to| {
            self.marks.push(ink.mark(Figure::Line([from, to])));
            to
        });
        if start.size != Vec2::ZERO {
            self.marks
                .extend([start, start.at(end)].map(|aabb| Ink::BOX.mark(Figure::Frame(aabb))));
        }
        self.field("position", Vector(end))
    }

    fn line(&mut self, map: &Classic, from: Vec2, to: Vec2) {
        let hit = map.intersect_line(from, to);
        let (flags, position, before) =
            hit.map_or((0, to, to), |hit| (hit.flags.bits(), hit.position, hit.before));
        self.field("flags", Count(flags.into()))
            .travel(Aabb::new(from, Vec2::ZERO), [position])
            .field("before", Vector(before));
        self.marks.extend(hit.into_iter().flat_map(marks::line_hit));
    }

    fn shot(&mut self, map: &Classic, weapon: Weapon, origin: Vec2, direction: Vec2) {
        let path: Vec<_> =
            Shot::new(weapon, origin, direction, &Tuning::default()).path(map).collect();
        self.marks.extend(path.iter().flat_map(|&segment| marks::segment(weapon, segment)));
        let mut ends: Vec<_> = path.iter().map(|segment| segment.to).collect();
        ends.extend(path.is_empty().then_some(origin));
        if weapon == Weapon::Laser {
            self.field("vertices", Vectors(ends));
        } else {
            self.field("ticks", Count(path.len() as u32))
                .field("position", Vector(ends[ends.len() - 1]));
        }
        self.refused(path.is_empty());
    }

    fn cell(&mut self, grid: &Grid, point: Vec2) {
        let Some(cell) = grid.layout().cell_at(point) else {
            self.field("result", Word("none".to_owned()));
            return;
        };
        self.field("cell", Cell(cell)).detail("tile", Word(grid.tile(cell).to_string()));
        self.marks.extend([
            Ink::OCCUPIED.mark(Figure::Frame(grid.layout().cell_bounds(cell))),
            Ink::POSITION.mark(Figure::Dot(point, 2.5)),
        ]);
    }

    fn cast(
        &mut self,
        grid: &Grid,
        bodies: &NumberedBodies,
        start: Aabb,
        goal: Vec2,
        contact: Option<Contact>,
    ) {
        let Some(contact) = contact else {
            self.marks = Self::default().travel(start, [goal]).marks.split_off(0);
            self.field("result", Word("miss".to_owned()));
            return;
        };
        self.field("result", Word("hit".to_owned())).travel(start, [contact.position]);
        self.field("normal", Vector(contact.normal));
        match contact.body.and_then(|id| bodies.number_of(id)) {
            Some(number) => self.field("body", Body(number)),
            None => self.field("cell", Cell(contact.cell)),
        };
        self.detail("point", Vector(contact.point)).detail("tile", Word(contact.tile.to_string()));
        if let Some(id) = contact.outline {
            self.detail("outline", Count(id.number()));
        }
        self.detail("started_inside", Flag(contact.started_inside))
            .words([("inside", contact.started_inside)]);
        self.marks.extend(marks::contact(contact, grid.layout().tile_size().y * 0.75));
    }

    fn slide(&mut self, grid: &Grid, bodies: &NumberedBodies, aabb: Aabb, moved: &Moved) {
        self.travel(aabb, moved.contacts().map(|contact| contact.position).chain([moved.position]));
        self.marks.extend(
            moved
                .contacts()
                .flat_map(|contact| marks::contact(contact, grid.layout().tile_size().y * 0.75)),
        );
        self.detail("velocity", Vector(moved.velocity))
            .detail("normals", Vectors(moved.contacts().map(|contact| contact.normal).collect()));
        let met: Vec<_> =
            moved.contacts().filter_map(|contact| bodies.number_of(contact.body?)).collect();
        if !met.is_empty() {
            self.detail("bodies", Counts(met));
        }
        let states = [
            ("floor", "on_floor", moved.on_floor()),
            ("wall", "on_wall", moved.on_wall()),
            ("ceiling", "on_ceiling", moved.on_ceiling()),
            ("inside", "started_inside", moved.started_inside),
            ("out-of-contacts", "out_of_contacts", moved.out_of_contacts),
            ("refused", "refused", moved.refused),
        ];
        states.into_iter().for_each(|(_, name, holds)| _ = self.detail(name, Flag(holds)));
        self.words(states.map(|(word, _, holds)| (word, holds)));
    }
}
