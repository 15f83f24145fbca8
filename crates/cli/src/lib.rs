//! The `tilehit` command: arguments in, text out. It is a library only so that tests and fuzzers
//! can reach the query parser, and is not a stable API.

#![forbid(unsafe_code)]

mod arguments;
mod commands;
mod exit_status;
mod output;
pub mod query;
mod reaching;
mod reading;

use std::io::{self, Write};
use std::process::ExitCode;

use arguments::Command;
use exit_status::{BAD_INPUT, is_closed_pipe};

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let result = match arguments::parse() {
        Command::Demo(arguments) => commands::demo::run(&arguments, &mut out),
        Command::Info(arguments) => commands::info::run(&arguments, &mut out),
        Command::Init(arguments) => commands::init::run(&arguments, &mut out),
        Command::Query(arguments) => commands::query::run(&arguments, &mut out),
        Command::Simulate(arguments) => commands::simulate::run(&arguments, &mut out),
        Command::Render(arguments) => commands::render::run(&arguments),
        Command::Convert(arguments) => commands::convert::run(&arguments, &mut out),
        Command::Check(arguments) => commands::check::run(&arguments, &mut out),
        Command::Reach(arguments) => commands::reach::run(&arguments, &mut out),
        Command::Rules(arguments) => commands::rules::run(&arguments, &mut out),
        Command::Restore(arguments) => commands::restore::run(&arguments, &mut out),
        Command::Play(arguments) => commands::play::run(&arguments),
        Command::Completions { shell } => arguments::write_completions(shell, &mut out),
    };
    // The answers before an error still count.
    let flushed = out.flush();
    match result.and_then(|status| Ok(flushed.map(|()| status)?)) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell("error", format_args!("{error:#}"));
            BAD_INPUT.into()
        }
    }
}
