//! `tilehit play`: opens a level in the window.

use std::path::PathBuf;
use std::process::ExitCode;

use tilehit_characters::simulation::{Kind, Rules};

use crate::reading::Reading;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilehit play\n  tilehit play dungeon.aseprite --character walker"
)]
pub struct Arguments {
    /// The level, which is reloaded when it changes on disk
    #[arg(value_name = "LEVEL", default_value = "meadow")]
    path: PathBuf,
    /// Who to play [default: the one that the level looks made for]
    #[arg(long, value_name = "tee|platformer|walker")]
    character: Option<Kind>,
    /// The game that the tee agrees with [default: ddnet for a map that uses its features]
    #[arg(long, value_name = "0.6|0.7|ddnet")]
    rules: Option<Rules>,
    /// Watch a replay in the level
    #[arg(long, value_name = "FILE", conflicts_with_all = ["character", "rules"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[cfg(feature = "play")]
pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    use tilehit_studio::session::{Origin, Session};

    let file = || Origin::File(arguments.path.clone(), arguments.reading.tile_rules.clone());
    let origin = crate::reading::bundled_name(&arguments.path)
        .map_or_else(file, |name| Origin::Bundled(name.to_owned()));
    let mut session =
        Session::new(origin, arguments.reading.options()?).map_err(anyhow::Error::msg)?;
    if let Some(rules) = arguments.rules {
        session.play_under(rules);
    }
    if let Some(kind) = arguments.character {
        session.play_as(kind);
    }
    if arguments.replay.as_ref().is_some_and(|replay| !session.open_replay(replay)) {
        anyhow::bail!("{}", session.message.text);
    }
    tilehit_studio::window::run(session).map_err(anyhow::Error::msg)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "play"))]
pub fn run(_: &Arguments) -> anyhow::Result<ExitCode> {
    anyhow::bail!(
        "this tilehit was built without its window (the `play` feature); `tilehit render` draws a level without one"
    )
}
