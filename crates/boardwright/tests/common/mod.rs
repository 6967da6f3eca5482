use assert_cmd::Command;
use serde_json::Value;

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardwright"));
    command.args(arguments);
    command
}

pub fn json(arguments: &[&str]) -> Value {
    let output = command(arguments).arg("--json").assert().success().get_output().stdout.clone();
    serde_json::from_slice(&output).unwrap()
}

/// What a command that fails with this status says.
pub fn failure(arguments: &[&str], status: i32) -> String {
    String::from_utf8(command(arguments).assert().code(status).stdout("").get_output().stderr.clone()).unwrap()
}
