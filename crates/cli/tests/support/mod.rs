use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

/// Runs in a folder, and returns the exit status, standard output and standard error.
pub fn run(folder: &Path, arguments: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut command = cargo_bin_cmd!("tilehit");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").current_dir(folder);
    let output = command.args(arguments.split(' ')).write_stdin(input.as_ref()).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}
