//! `tilehit convert`: writes a level in another format.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use tilehit_levels::{Format, Level};

use crate::output::tell;
use crate::reading::Reading;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilehit convert dungeon.aseprite dungeon.thit\n  tilehit convert dm1.map -"
)]
pub struct Arguments {
    /// The level to read
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The .thit, .txt or .map file to write, or - to print a text level
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let Arguments { input, output, reading } = arguments;
    let tell_of_other_levels = |level: &Level| {
        if let Some(left_out) = reading.levels_left_out(level) {
            tell("note", format_args!("{}: {left_out}", input.display()));
        }
    };
    if output == Path::new("-") {
        let level = reading.open_bare(input)?;
        tell_of_other_levels(&level);
        for loss in level.losses(Format::Text) {
            tell("note", format_args!("in a text level, {loss}"));
        }
        out.write_all(&level.to_bytes(Format::Text)?)?;
        return Ok(ExitCode::SUCCESS);
    }
    let format = Format::for_saving(output).with_context(|| output.display().to_string())?;
    let level =
        if format == Format::Thit { reading.open(input) } else { reading.open_bare(input) }?;
    tell_of_other_levels(&level);
    for loss in level.losses_at(output)? {
        tell("note", format_args!("in {}, {loss}", output.display()));
    }
    level.save(output)?;
    Ok(ExitCode::SUCCESS)
}
