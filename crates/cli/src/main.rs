//! The `tilehit` command.

fn main() -> std::process::ExitCode {
    tilehit_cli::run()
}
