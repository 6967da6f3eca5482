use assert_cmd::Command;
use std::process::Child;

pub fn press_ctrl_c(child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).assert().success();
}
