//! A tick of many worlds that have one tee each, with a world in each lane.
//!
//! The lanes do what every tee does in every tick. What is rare, such as a hook in flight, is left
//! to the code for one tee.

mod velocity;

use core::hint::select_unpredictable;

use tilehit::Flags;
use tilehit::classic::{Body, Classic, Line, MovedBox, Rules};
use tilehit::internal::wide::{Kernel, LANES, Wide};
use tilehit::internal::{are_in_world, quantize_lanes, run_on_eight_lanes, small_boxes_touch};

use super::position::{VITAL_SIZE, arrive, set_off};
use super::{hook, velocity::jump};
use crate::tee::forces::cap_speed;
use crate::tee::ids::{Ids, bits};
use crate::tee::{HookState, SIZE, Tee, Tuning};
use crate::{Event, Events};

/// The worlds that are ticked together. With several groups of lanes, the processor works on one
/// while it waits for another.
pub(in crate::tee) const WORLDS: usize = 32;
const GROUPS: usize = WORLDS / LANES;

/// Whether a tee that is alone in its world can go in a lane.
#[inline(always)]
pub(in crate::tee) fn suits(tee: &Tee) -> bool {
    tee.input().is_some() & tee.hook.tee.is_none()
}

/// Ticks the tees. If the processor lacks eight lanes, this does nothing and returns false.
pub(in crate::tee) fn tick(map: &Classic, tuning: &Tuning, tees: [&mut Tee; WORLDS]) -> bool {
    run_on_eight_lanes(Tick { map, tuning, tees })
}

struct Tick<'a> {
    map: &'a Classic<'a>,
    tuning: &'a Tuning,
    tees: [&'a mut Tee; WORLDS],
}

/// What the lanes need of each tee, side by side.
#[derive(Default)]
struct Columns {
    bodies: [Body; WORLDS],
    /// Each hook's tip as `from`, and its direction as `to`.
    hooks: [Line; WORLDS],
    direction: [i32; WORLDS],
    is_pulled: [i32; WORLDS],
    wants_to_jump: [i32; WORLDS],
    air_jump_used: [i32; WORLDS],
}

impl Kernel for Tick<'_> {
    #[inline(always)]
    fn run<L: Wide>(mut self) {
        let mut columns = Columns::default();
        self.read_keys(&mut columns);
        let undamps = self.steer::<L>(&mut columns);
        let mut moves = [MovedBox::default(); WORLDS];
        self.map
            .move_boxes(&columns.bodies, [SIZE; 2], 0.0, &mut moves)
            .expect("the arrays are as long as each other");
        self.arrive::<L>(&mut columns, &moves, &undamps);
    }
}

impl Tick<'_> {
    /// Copies the tees and their keys into the columns, and runs each hook except for its pull.
    #[inline(always)]
    fn read_keys(&mut self, columns: &mut Columns) {
        for (index, tee) in self.tees.iter_mut().enumerate() {
            let input = tee.input().unwrap_or_default();
            tee.events = Events::default();
            if input.hook & !matches!(tee.hook.state, HookState::Grabbed | HookState::Retracted) {
                send_hook(self.map, self.tuning, tee);
            }
            tee.hook.state = select_unpredictable(input.hook, tee.hook.state, HookState::Idle);
            let tip = *select_unpredictable(input.hook, &tee.hook.tip, &tee.position);
            let is_pulled = tee.hook.state == HookState::Grabbed;
            tee.hook.age = tee.hook.age.wrapping_add(is_pulled.into());
            tee.jump_used &= input.jump;

            columns.bodies[index] = Body::new(tee.position, tee.velocity);
            columns.hooks[index] = Line::new(tip, tee.hook.direction);
            columns.direction[index] = input.direction;
            columns.is_pulled[index] = is_pulled.into();
            columns.wants_to_jump[index] = (input.jump & !tee.jump_used).into();
            columns.air_jump_used[index] = tee.air_jump_used.into();
        }
    }

    /// Leaves each tee's move in its body, and returns the factors that undo the damping.
    #[inline(always)]
    fn steer<L: Wide>(&mut self, columns: &mut Columns) -> [f32; WORLDS] {
        let (mut grounded, mut jumps_change, mut fast) = (0, 0, 0);
        for group in 0..GROUPS {
            let steered = velocity::steer::<L>(self.map, self.tuning, columns, group);
            grounded |= as_bits(steered.grounded, group);
            jumps_change |= as_bits(steered.jumps_change, group);
            fast |= as_bits(steered.is_fast, group);
        }
        for index in bits(jumps_change) {
            let (tee, is_grounded) = (&mut *self.tees[index], grounded >> index & 1 == 1);
            jump(tee, self.tuning, tee.input().is_some_and(|input| input.jump), is_grounded);
            tee.air_jump_used &= !is_grounded;
        }
        let mut undamps = [1.0; WORLDS];
        for index in bits(fast) {
            let body = &mut columns.bodies[index];
            cap_speed(&mut body.velocity);
            (*body, undamps[index]) = set_off(self.tuning, *body);
        }
        undamps
    }

    #[inline(always)]
    fn arrive<L: Wide>(
        &mut self,
        columns: &mut Columns,
        moves: &[MovedBox; WORLDS],
        undamps: &[f32; WORLDS],
    ) {
        let (mut rounded, mut dead, mut in_world) = (0, 0, 0);
        let (mut bodies, mut hooks) = ([Body::default(); WORLDS], [Line::default(); WORLDS]);
        for group in 0..GROUPS {
            let [x, y, damped, down] = L::load(eight(moves, group));
            let sideways = damped * L::from_array(*eight(undamps, group));
            let (body @ [x, y, ..], is_body_right) = quantize([x, y, sideways, down]);
            let (hook, is_hook_right) = quantize(L::load(eight(&columns.hooks, group)));
            L::store(body, eight_mut(&mut bodies, group));
            L::store(hook, eight_mut(&mut hooks, group));
            rounded |= as_bits(is_body_right & is_hook_right, group);
            in_world |= as_bits(are_in_world(self.map, [x, y]), group);
            if self.map.rules() == Rules::V06 {
                let half = L::splat(VITAL_SIZE * 0.5);
                let (min, max) = ([x - half, y - half], [x + half, y + half]);
                dead |= as_bits(small_boxes_touch(self.map, min, max, Flags::DEATH), group);
            }
        }
        for (index, tee) in self.tees.iter_mut().enumerate() {
            Body { position: tee.position, velocity: tee.velocity } = bodies[index];
            Line { from: tee.hook.tip, to: tee.hook.direction } = hooks[index];
            tee.events.add_if(moves[index].death, Event::TouchedDeath);
        }
        bits(dead & rounded).for_each(|index| self.tees[index].events.add(Event::TouchedDeath));
        bits(!in_world & rounded).for_each(|index| self.tees[index].events.add(Event::LeftWorld));
        for index in bits(!rounded & ((1 << WORLDS) - 1)) {
            let tee = &mut *self.tees[index];
            Line { from: tee.hook.tip, to: tee.hook.direction } = columns.hooks[index];
            arrive(self.map, tee, moves[index], undamps[index]);
        }
    }
}

/// A hook's launch, flight and return.
#[inline(never)]
fn send_hook(map: &Classic, tuning: &Tuning, tee: &mut Tee) {
    hook::use_key(tee, tee.input().unwrap_or_default());
    hook::travel(map, tuning, core::slice::from_mut(tee), Ids::default(), 0);
}

/// Rounds a place to pixels and a motion to 256ths of one, with a mask of where that is right.
#[inline(always)]
fn quantize<L: Wide>(mut values: [L; 4]) -> ([L; 4], L) {
    let mut all_right = L::int_splat(-1);
    for (value, parts) in values.iter_mut().zip([1.0, 1.0, 256.0, 256.0]) {
        let (rounded, is_right) = quantize_lanes(*value, L::splat(parts));
        (*value, all_right) = (rounded, all_right & is_right);
    }
    (values, all_right)
}

/// A group's mask, as its part of a set of worlds.
#[inline(always)]
fn as_bits<L: Wide>(mask: L, group: usize) -> u64 {
    u64::from(mask.signs()) << (group * LANES)
}

#[inline(always)]
fn eight<T>(column: &[T; WORLDS], group: usize) -> &[T; LANES] {
    &column.as_chunks().0[group]
}

#[inline(always)]
fn eight_mut<T>(column: &mut [T; WORLDS], group: usize) -> &mut [T; LANES] {
    &mut column.as_chunks_mut().0[group]
}
