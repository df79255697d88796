use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

pub const DSS: &str = env!("CARGO_BIN_EXE_dss");

/// The program in an English locale, with arguments split at spaces.
pub fn dss(line: &str) -> Command {
    let mut command = Command::new(DSS);
    command.args(line.split_whitespace()).env_remove("LANGUAGE").env("LC_ALL", "en_US.UTF-8");
    command
}

pub fn dss_in(folder: impl AsRef<Path>, line: &str) -> Command {
    let mut command = dss(line);
    command.current_dir(folder);
    command
}

pub fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

pub fn text(line: &str) -> String {
    stdout(&mut dss(line))
}

pub fn json(line: &str) -> Value {
    serde_json::from_str(&text(&format!("{line} --format json"))).unwrap()
}

/// Checks for status 2, no result, and a message with the cause.
pub fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.assert().code(2).stdout("").get_output().clone();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains(cause), "expected {cause:?} in {message:?}");
}
