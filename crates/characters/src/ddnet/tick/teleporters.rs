//! The tele tiles that take tees and hooks, and the checkpoints that they lead back to.

use tilehit::Vec2;
use tilehit::ddnet::Tiles;
use tilehit::ddnet::ids::tele;

use super::{Senses, Tick};
use crate::Event;
use crate::tee::{HookState, SIZE};

impl<S: Senses> Tick<'_, S> {
    pub(super) fn use_teleporter(&mut self, id: usize, tiles: &Tiles) {
        let settings = &self.map.settings;
        let is_old = settings.old_teleport_hook || settings.old_teleport_weapons;
        let is_entry = matches!(tiles.tele, tele::ENTRY | tele::STOPPING_ENTRY);
        let exit = match tiles.tele {
            tele::ENTRY if is_old => None,
            _ if is_entry => self.world.choose_exit(self.map.exits(tiles.tele_number)),
            tele::TO_CHECKPOINT | tele::STOPPING_TO_CHECKPOINT => self.last_checkpoint(id),
            _ => None,
        };
        let Some(exit) = exit else { return };

        let tee = self.tee_mut(id);
        tee.position = exit;
        tee.events.add(Event::Teleported);
        if is_entry && is_old {
            return;
        }
        let stops = matches!(tiles.tele, tele::STOPPING_ENTRY | tele::STOPPING_TO_CHECKPOINT);
        if stops {
            tee.velocity = Vec2::ZERO;
        }
        if is_entry && settings.teleport_lose_weapons {
            tee.disarm();
        }
        if !settings.teleport_hold_hook {
            tee.hook.let_go(HookState::Retracted, exit);
            if stops {
                self.shake_off(id);
            }
        }
    }

    /// Remembers a checkpoint that the tee touches.
    #[inline(always)]
    pub(super) fn note_checkpoint(&mut self, id: usize, tiles: &Tiles) {
        let tee = self.tee_mut(id);
        if tiles.tele == tele::CHECKPOINT && tiles.tele_number != 0 {
            tee.checkpoint = tiles.tele_number;
        }
    }

    /// An exit of the tee's last checkpoint. If that has none, an earlier checkpoint is used, and
    /// failing that a spawn point.
    fn last_checkpoint(&mut self, id: usize) -> Option<Vec2> {
        let numbers = (1..=self.tee(id).checkpoint).rev();
        let mut exits = numbers.map(|number| self.map.checkpoint_exits(number));
        match exits.find(|exits| !exits.is_empty()) {
            Some(exits) => self.world.choose_exit(exits),
            None => self.spawn_place(id),
        }
    }

    /// Makes every hook that holds this tee let go.
    fn shake_off(&mut self, id: usize) {
        for other in self.world.living {
            let hook = &mut self.tee_mut(other).hook;
            if hook.tee == Some(id) {
                hook.let_go(HookState::Retracted, hook.tip);
            }
        }
    }

    pub(super) fn teleport_hook(&mut self, id: usize, number: u8, direction: Vec2) {
        let Some(exit) = self.world.choose_exit(self.map.exits(number)) else { return };
        let tee = self.tee_mut(id);
        tee.hook.direction = direction;
        tee.hook.tip = exit + direction * SIZE * 1.5;
        tee.anchor = Some(tee.hook.tip);
    }
}
