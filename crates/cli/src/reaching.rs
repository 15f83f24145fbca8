//! The search for what a platformer can reach, as `reach`, `check` and `render` ask for it.

use std::fmt::Write;

use anyhow::{Context, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};
use tilehit::{Aabb, Vec2};
use tilehit_characters::Input;
use tilehit_characters::internal::value_of;
use tilehit_characters::platformer::Settings;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Character, Command, Kind, Setting};
use tilehit_levels::internal::{new_finding, quoted};
use tilehit_levels::{Entity, Finding, FindingKind, Level};
use tilehit_paths::Reach;
use tilehit_studio::game::Hero;

/// A level of four screens takes about 2.5 million steps.
const DEFAULT_STEPS: u64 = 100_000_000;

/// The options that say who searches, and for how long.
#[derive(clap::Args)]
#[command(next_help_heading = "The search for what can be reached")]
pub struct Reaching {
    /// Give the platformer steps, wall slides and wall jumps
    #[arg(long)]
    agile: bool,
    /// Change one of the platformer's settings; may be repeated
    #[arg(long, value_name = "platformer.NAME=VALUE", value_parser = parse_tune)]
    tune: Vec<(Setting, f32)>,
    /// The most ticks to try [default: 100000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Reach::MAX_STEPS))]
    steps: Option<u64>,
}

/// What a search has found in a level.
pub struct Searched<'a> {
    pub spawn: Vec2,
    /// The size of the platformer.
    pub size: Vec2,
    /// The entities that were searched for, each with its index in the level.
    pub entities: Vec<(usize, &'a Entity)>,
    pub reach: Reach,
    /// The settings and the spawn that each proof starts with.
    beginning: Replay,
}

fn parse_tune(text: &str) -> anyhow::Result<(Setting, f32)> {
    let (name, value) = text.split_once('=').context("write it like platformer.jump_speed=6")?;
    let setting: Setting = name.trim().parse()?;
    if setting.kind() != Kind::Platformer {
        bail!("the search steps a platformer, so the name must start with `platformer.`");
    }
    let value = match setting.choices().position(|word| word.eq_ignore_ascii_case(value.trim())) {
        Some(place) => place as f32,
        None => value.trim().parse().map_err(|_| anyhow!("{} is not a number", quoted(value)))?,
    };
    Replay::new().push(0, Command::Tune(setting, value))?;
    Ok((setting, value))
}

impl Reaching {
    /// Refuses these options on a command that wasn't asked to search.
    pub fn require(&self, is_asked: bool) -> anyhow::Result<()> {
        if !is_asked && (self.agile || !self.tune.is_empty() || self.steps.is_some()) {
            bail!("`--agile`, `--tune` and `--steps` are for a search; add `--reach`");
        }
        Ok(())
    }

    /// Searches for the entities with some names or, if there are no names, for all but the spawns.
    pub fn search<'a>(&self, level: &'a Level, names: &[String]) -> anyhow::Result<Searched<'a>> {
        let spawn = level.spawns().next().context("the level has no spawn to start from")?;
        let is_named = |entity: &Entity, name: &String| entity.name.eq_ignore_ascii_case(name);
        if let Some(name) =
            names.iter().find(|name| !level.entities.iter().any(|it| is_named(it, name)))
        {
            bail!("no entity is named {}; `tilehit info --json` lists them", quoted(name));
        }
        let mut entities: Vec<_> = level.entities.iter().enumerate().collect();
        entities.retain(|(_, entity)| match names {
            [] => !entity.kind.is_spawn(),
            _ => names.iter().any(|name| is_named(entity, name)),
        });
        let targets: Vec<Aabb> = entities.iter().map(|(_, entity)| entity.aabb()).collect();

        // The search starts from the very state that its replays start from.
        let beginning = self.beginning(level, spawn)?;
        let playback = beginning.play(level.grid_with_surfaces())?;
        let Some(Character::Platformer(hero)) =
            playback.simulation().actor(0).map(|it| it.character)
        else {
            bail!("the platformer can't be spawned at {spawn}");
        };
        let style =
            ProgressStyle::with_template("searching: {human_pos} steps of at most {human_len}")?;
        let max_steps = self.steps.unwrap_or(DEFAULT_STEPS);
        let progress = ProgressBar::new(max_steps).with_style(style);
        let grid = playback.simulation().grid();
        let reach =
            Reach::search(grid, &hero, &targets, max_steps, |steps| progress.set_position(steps));
        progress.finish_and_clear();
        Ok(Searched { spawn, size: hero.settings.size, entities, reach: reach?, beginning })
    }

    /// A replay that tunes each setting that differs from its default, and spawns the platformer.
    fn beginning(&self, level: &Level, spawn: Vec2) -> anyhow::Result<Replay> {
        let hero = Hero::of(level).map_err(|why| anyhow!(why))?;
        if hero.kind != Kind::Platformer && !level.source.game.hero.is_empty() {
            bail!("the search steps a platformer, but the game's [hero] is a {}", hero.kind);
        }
        let tile = level.grid.layout().tile_size();
        let (plain, agile) = (Settings::for_tile_size(tile), Settings::agile(tile));
        let mut replay = Replay::new();
        for setting in Setting::all() {
            let Some(default) = value_of(&plain, setting) else { continue };
            let last_in =
                |list: &[(Setting, f32)]| list.iter().rfind(|it| it.0 == setting).map(|it| it.1);
            let if_agile =
                value_of(&agile, setting).filter(|&value| self.agile && value != default);
            let value =
                last_in(&self.tune).or(if_agile).or(last_in(&hero.settings)).unwrap_or(default);
            if value != default {
                replay.push(0, Command::Tune(setting, value))?;
            }
        }
        replay.spawn(Kind::Platformer, spawn)?;
        Ok(replay)
    }
}

impl Searched<'_> {
    /// The replay of a run from the spawn.
    pub fn replay_of(&self, inputs: &[Input]) -> anyhow::Result<Replay> {
        let (mut replay, mut held) = (self.beginning.clone(), Input::NONE);
        for (tick, &keys) in (1..).zip(inputs) {
            if keys != held {
                replay.push(tick, Command::Input(0, keys))?;
                held = keys;
            }
        }
        replay.set_ticks(inputs.len() as u32);
        Ok(replay)
    }

    /// What a no is worth.
    pub fn effort(&self) -> String {
        let mut words = format!("in {} steps", self.reach.steps);
        if !self.reach.is_exhausted {
            _ = write!(words, ", which is the limit; raise it with `--steps`");
        }
        words
    }

    /// A mistake for each entity that wasn't reached, and a note for each trap.
    pub fn findings(&self, level: &Level) -> Vec<Finding> {
        let (layout, mut findings) = (level.grid.layout(), Vec::new());
        for ((_, entity), proof) in self.entities.iter().zip(&self.reach.targets) {
            if proof.is_none() {
                let message =
                    format!("no way to {} was found {}", quoted(&entity.name), self.effort());
                findings.push(new_finding(
                    FindingKind::UnreachedEntity,
                    layout.cell_at(entity.position),
                    message,
                ));
            }
        }
        for trap in &self.reach.traps {
            let message =
                "the platformer can get here, and no way back to its start was found".to_owned();
            findings.push(new_finding(
                FindingKind::NoWayBack,
                layout.cell_at(trap.position),
                message,
            ));
        }
        findings
    }
}
