//! The searches for a way home: from each place where a platformer can stand, and from each target.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashMap;
use tilehit::Aabb;
use tilehit_characters::Input;
use tilehit_characters::platformer::Platformer;

use super::Proof;
use super::budget::{Budget, OutOfSteps};
use super::explorer::{Explorer, Found, Purpose, Trail, Verdict};
use super::states::{Class, Grain, is_resting};
use super::survey::{FAR, Survey, Touch, is_at};

/// The way home from a target is searched from this many of the ways to touch it. The first may end in spikes.
const MAX_TOUCHES: usize = 8;

/// A platformer that takes longer than this to brake is not asked to.
const MAX_BRAKING_TICKS: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Unknown,
    HasWayHome,
    Trapped,
}

pub(super) struct Homing<'a> {
    survey: &'a Survey,
    home: Option<Aabb>,
    /// For each of the survey's places.
    standings: Vec<Standing>,
    /// The classes that a search has been through without finding home, each with the number of that search if it started from a place.
    hopeless: HashMap<Class, Option<usize>>,
    /// For each such search, an earlier one that it has run into, or else itself.
    groups: Vec<usize>,
    /// For each such search, the earliest found of the places that it has been to.
    first_places: Vec<usize>,
}

/// One search for a way home.
struct Attempt<'a, 'b> {
    homing: &'b Homing<'a>,
    /// Whether it is enough to stop at a place that is known to have a way home.
    takes_known_places: bool,
    places: Vec<usize>,
    earlier_searches: Vec<usize>,
}

impl Purpose for Attempt<'_, '_> {
    fn is_done_at(&mut self, hero: &Platformer, _: Trail) -> bool {
        is_at(self.homing.home, hero)
    }

    fn rank(&mut self, found: Found, budget: &mut Budget) -> Result<Verdict, OutOfSteps> {
        let homing = self.homing;
        if let Some(&search) = homing.hopeless.get(&found.class) {
            if found.hero.is_grounded() {
                self.earlier_searches.extend(search);
            }
            return Ok(Verdict::Useless);
        }
        if self.takes_known_places && homing.can_stop_with_way_home(*found.hero, budget)? {
            return Ok(Verdict::Done);
        }
        if is_resting(found.hero) {
            self.places.extend(homing.place_of(found.hero));
        }
        Ok(Verdict::Rank(homing.survey.distance_of(found.class).unwrap_or(found.inherited_rank)))
    }
}

impl<'a> Homing<'a> {
    pub(super) fn new(survey: &'a Survey, home: Option<Aabb>) -> Self {
        let standings = vec![Standing::Unknown; survey.notes.places.len()];
        Self {
            survey,
            home,
            standings,
            hopeless: HashMap::new(),
            groups: Vec::new(),
            first_places: Vec::new(),
        }
    }

    fn grain(&self) -> Grain {
        self.survey.explorer.grain
    }

    /// Finds out for each place whether it has a way home. Those nearest to home go first, so that most
    /// searches end at the place next to their own.
    pub(super) fn judge_places(&mut self, budget: &mut Budget) -> Result<(), OutOfSteps> {
        let places = &self.survey.notes.places;
        let mut order: Vec<usize> = (0..places.len()).collect();
        order.sort_by_key(|&place| self.survey.distance_of_node(places[place].node));
        for place in order {
            if self.standings[place] != Standing::Unknown {
                continue;
            }
            let mut explorer = Explorer::new(self.grain());
            explorer
                .start_from(&places[place].hero, self.survey.distance_of_node(places[place].node));
            let mut attempt = self.attempt(true);
            if is_at(self.home, &places[place].hero)
                || explorer.run(budget, &mut attempt)?.is_some()
            {
                self.standings[place] = Standing::HasWayHome;
            } else {
                let Attempt { mut places, earlier_searches, .. } = attempt;
                places.push(place);
                self.add_trap(&explorer, &places, &earlier_searches);
            }
        }
        Ok(())
    }

    pub(super) fn is_trapped(&self, place: usize) -> bool {
        self.standings[place] == Standing::Trapped
    }

    /// One place for each connected group of traps.
    pub(super) fn traps(&self) -> Vec<usize> {
        let roots = (0..self.groups.len()).filter(|&search| self.groups[search] == search);
        let mut places: Vec<usize> = roots.map(|search| self.first_places[search]).collect();
        places.sort_unstable();
        places
    }

    /// A run from the spawn that touches a target, and then comes home.
    pub(super) fn prove_return(
        &mut self,
        spawned: &Platformer,
        touches: &[Touch],
        budget: &mut Budget,
    ) -> Result<Option<Proof>, OutOfSteps> {
        let survey = self.survey;
        let distance_of = |touch: &Touch| survey.distance_of(touch.class).unwrap_or(FAR);
        let mut touches = touches.to_vec();
        touches.retain(|touch| !self.hopeless.contains_key(&touch.class));
        touches.sort_by_key(distance_of);
        let mut explorer = Explorer::new(self.grain());
        // The nearest to home mostly does, so the others are replayed only if it doesn't.
        for touch in touches.iter().step_by(touches.len().div_ceil(MAX_TOUCHES).max(1)) {
            let mut inputs = self.survey.explorer.inputs_of(touch.trail);
            let hero = budget.replay(*spawned, &inputs)?;
            let tick = inputs.len() as u32;
            if is_at(self.home, &hero) {
                return Ok(Some(Proof { tick, returns: true, inputs }));
            }
            explorer.start_from(&hero, distance_of(touch));
            if let Some(trail) = explorer.run(budget, &mut self.attempt(false))? {
                inputs.extend(explorer.inputs_of(trail));
                return Ok(Some(Proof { tick, returns: true, inputs }));
            }
        }
        // Another target's search would only flood the same states again.
        for &class in explorer.nodes.keys() {
            self.hopeless.entry(class).or_insert(None);
        }
        Ok(None)
    }

    fn attempt(&self, takes_known_places: bool) -> Attempt<'a, '_> {
        Attempt {
            homing: self,
            takes_known_places,
            places: Vec::new(),
            earlier_searches: Vec::new(),
        }
    }

    fn place_of(&self, hero: &Platformer) -> Option<usize> {
        self.survey.notes.place_of_patch.get(&self.grain().patch_of(hero.position)).copied()
    }

    /// Whether a platformer that lets go of the keys comes to rest at a place that has a way home.
    fn can_stop_with_way_home(
        &self,
        mut hero: Platformer,
        budget: &mut Budget,
    ) -> Result<bool, OutOfSteps> {
        let is_at_good_place = |hero: &Platformer| {
            hero.is_grounded()
                && self.place_of(hero).is_some_and(|it| self.standings[it] == Standing::HasWayHome)
        };
        if !is_at_good_place(&hero) {
            return Ok(false);
        }
        for _ in 0..MAX_BRAKING_TICKS {
            if is_resting(&hero) {
                return Ok(is_at_good_place(&hero));
            }
            if !budget.step(&mut hero, Input::NONE)? {
                break;
            }
        }
        Ok(false)
    }

    /// Notes a search that has run out of states, with the places that it has been to.
    fn add_trap(&mut self, explorer: &Explorer, places: &[usize], earlier_searches: &[usize]) {
        let search = self.groups.len();
        for &class in explorer.nodes.keys() {
            self.hopeless.entry(class).or_insert(Some(search));
        }
        for &place in places {
            self.standings[place] = Standing::Trapped;
        }
        self.groups.push(search);
        self.first_places.push(places.iter().copied().min().unwrap_or_default());
        for &earlier in earlier_searches {
            let [own, other] = [search, earlier].map(|it| self.first_of_group(it));
            let (first, second) = (own.min(other), own.max(other));
            self.groups[second] = first;
            self.first_places[first] = self.first_places[first].min(self.first_places[second]);
        }
    }

    fn first_of_group(&self, mut search: usize) -> usize {
        while self.groups[search] != search {
            search = self.groups[search];
        }
        search
    }
}
