//! Every long command ends at its limit and at Ctrl-C, however costly the game. `benches/stopping.py` shows how soon.
#![cfg(unix)]

mod signals;

use anyhow::{Result, bail, ensure};
use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::thread::sleep;
use std::time::{Duration, Instant};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stopping");
/// Only a command that hangs takes so long.
const PATIENCE: Duration = Duration::from_secs(120);
const SIGINT: i32 = 2;

#[test]
fn every_long_command_ends_with_the_right_status_and_usable_work() {
    // Much of it is waiting, so the two halves, which share no files, go side by side.
    let (searches, rest) = include_str!("stopping/cases.txt").split_once("\n# Learning and the rest.\n").unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| check_all(searches));
        check_all(rest);
    });
}

fn check_all(cases: &str) {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(CASES).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let cases = cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let failures =
        Vec::from_iter(cases.filter_map(|case| Some(format!("{case}\n  {}", check(case, folder.path()).err()?))));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn check(case: &str, folder: &Path) -> Result<()> {
    let mut columns = case.split('|').map(str::trim);
    let [end, status, command, words, work, user] = std::array::from_fn(|_| columns.next().unwrap_or_default());
    let ended = if end == "ctrl-c" { interrupt(command, folder)? } else { finish(start(command, folder)?)? };
    let printed = || fs::read_to_string(folder.join("printed")).unwrap_or_default();
    ensure!(ended.code() == status.parse().ok() && printed().contains(words), "{ended}: {}", printed());
    let is_saved = folder.join(work.trim_start_matches('?')).exists();
    ensure!(is_saved || work.starts_with('?'), "nothing was saved: {}", printed());
    if is_saved && !user.is_empty() {
        ensure!(finish(start(user, folder)?)?.success(), "its work cannot be used: {}", printed());
    }
    Ok(())
}

fn start(command: &str, folder: &Path) -> Result<Child> {
    let (arguments, typed) = command.split_once(" < ").unwrap_or((command, ""));
    let arguments = arguments.replace("GAMES", &"games.jsonl ".repeat(20_000));
    fs::write(folder.join("typed"), format!("{typed}\n"))?;
    let (typed, printed) = (File::open(folder.join("typed"))?, File::create(folder.join("printed"))?);
    let mut program = Command::new(env!("CARGO_BIN_EXE_boardwright"));
    program.current_dir(folder).args(arguments.split_whitespace());
    Ok(program.stdin(typed).stdout(printed.try_clone()?).stderr(printed).spawn()?)
}

/// A command that dies of the signal was not listening yet, so it gets another go with longer to start.
fn interrupt(command: &str, folder: &Path) -> Result<ExitStatus> {
    for seconds in [1, 4, 16] {
        let running = start(command, folder)?;
        sleep(Duration::from_secs(seconds));
        signals::press_ctrl_c(&running);
        let ended = finish(running)?;
        if ended.signal() != Some(SIGINT) {
            return Ok(ended);
        }
    }
    bail!("it does not listen for Ctrl-C")
}

fn finish(mut running: Child) -> Result<ExitStatus> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(ended) = running.try_wait()? {
            return Ok(ended);
        }
        sleep(Duration::from_millis(10));
    }
    running.kill()?;
    running.wait()?;
    bail!("it hangs")
}
