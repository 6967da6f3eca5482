//! No command loses what it was given, what it did not write, or what it finished earlier.
#![cfg(unix)]

mod signals;

use assert_cmd::assert::Assert;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_boardwright");

struct Desk(tempfile::TempDir);

impl Desk {
    /// With `game.bw`, which extends `base.bw`, and 20 of its games in `games.jsonl`.
    fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        desk.write("base.bw", "extends tic-tac-toe\n");
        desk.write("game.bw", "game \"Mine\"\nextends \"base.bw\"\n");
        desk.run("match game.bw random expert --games 20 -o games.jsonl").success();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).args(arguments.split(' ')).stdin(Stdio::null());
        command
    }

    fn run(&self, arguments: &str) -> Assert {
        self.typing(arguments, "")
    }

    fn typing(&self, arguments: &str, typed: &str) -> Assert {
        assert_cmd::Command::from_std(self.command(arguments)).write_stdin(typed).assert()
    }

    fn start(&self, arguments: &str) -> Child {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, reason: &str) {
        let (before, output) = (files(self.0.path()), self.command(arguments).output().unwrap());
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(reason), "{arguments}: {message}");
        assert!(files(self.0.path()) == before, "{arguments} changed a file");
    }

    /// Presses Ctrl-C once a command has written some file.
    fn interrupt(&self, arguments: &str, awaited: &str) -> String {
        let mut child = self.start(arguments);
        while !self.path(awaited).exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        signals::press_ctrl_c(&child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn count(&self, file: &str) -> [u64; 2] {
        let output = self.run(&format!("records game.bw {file} --json")).success().get_output().stdout.clone();
        let counts: serde_json::Value = serde_json::from_slice(&output).unwrap();
        ["games", "skipped"].map(|key| counts[key].as_u64().unwrap())
    }
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let within =
        |path: PathBuf| if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() };
    fs::read_dir(folder).unwrap().flat_map(|entry| within(entry.unwrap().path())).collect()
}

/// Each command that has `-o`, the inputs that it has besides the rules, what `-o` names, and the files that it writes.
#[rustfmt::skip]
const COMMANDS: &[(&str, &[&str], &str, &[&str])] = &[
    ("explain game.bw", &[], "out.md", &["out.md"]),
    ("match game.bw expert:file=own.know alphabeta:model=m --games 2", &["own.know", "m"], "out", &["out"]),
    ("play game.bw tactics:file=own.know model:file=m", &["own.know", "m"], "out", &["out"]),
    ("records game.bw games.jsonl", &["games.jsonl"], "out", &["out"]),
    ("fractal game.bw --depth 1 --player mcts:model=m", &["m"], "out.png", &["out.png"]),
    ("train game.bw glem --from games.jsonl --patterns patterns", &["games.jsonl", "patterns"], "out", &["out", "out.html"]),
    ("train game.bw dqn --rounds 1 --reward own.know", &["own.know"], "out", &["out", "out.svg", "out.checkpoint"]),
    ("tactics learn game.bw --from games.jsonl", &["games.jsonl"], "out", &["out"]),
    ("tactics export game.bw own.know --on games.jsonl", &["own.know", "games.jsonl"], "out", &["out"]),
    ("tactics score game.bw own.know --on games.jsonl --engine model:file=m", &["own.know", "games.jsonl", "m"], "out", &["out/index.html", "out/score.json"]),
    ("tactics review game.bw games.jsonl --player random --tactics own.know --engine model:file=m", &["games.jsonl", "own.know", "m"], "out", &["out/index.html", "out/puzzles.pgn", "out/missed-1-win.pgn"]),
    ("tactics bands game.bw --from games.jsonl", &["games.jsonl"], "out", &["out/index.html", "out/under-1500.know"]),
    ("study game.bw --effort quick", &[], "out", &["out/index.html", "out/study.json"]),
    ("share game.bw --model strong", &["strong"], "out.html", &["out.html"]),
    ("pieces game.bw", &[], "out", &["out/wX.svg", "out/pieces.json", "out/print-and-play.pdf"]),
    ("invent --from game.bw --work 1 --count 1", &[], "out", &["out/checkpoint.json", "out/invent.json"]),
    ("new other --from game.bw", &[], "out", &["out"]),
];

/// The commands under some words whose help lists `--output`.
fn commands_that_save(words: &[&str]) -> BTreeSet<String> {
    let help = String::from_utf8(Command::new(PROGRAM).args(words).arg("--help").output().unwrap().stdout).unwrap();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let below = names.flat_map(|name| commands_that_save(&[words, &[name]].concat()));
    below.chain(help.contains("--output").then(|| words.join(" "))).collect()
}

#[test]
fn no_command_writes_over_one_of_its_inputs_or_a_file_of_the_user() {
    for name in commands_that_save(&[]) {
        assert!(COMMANDS.iter().any(|row| row.0.starts_with(&format!("{name} "))), "`{name}` is not tried");
    }
    let desk = Desk::new();
    desk.write("own.know", "rule win: wins\nreward count(mine)\n");
    desk.write("patterns", "a1 b2 c3\n");
    desk.run("train game.bw glem --from games.jsonl --patterns patterns -o m").success();
    desk.run("train game.bw strong --rounds 1 -o strong").success();
    for &(command, inputs, output, written) in COMMANDS {
        // Only a game of moving pieces has variants.
        desk.write("base.bw", if command.starts_with("invent") { "extends kono\n" } else { "extends tic-tac-toe\n" });
        let reason = if command.starts_with("new") { "exists already" } else { "one of the inputs" };
        for &input in ["game.bw", "base.bw"].iter().chain(inputs) {
            desk.refuses(&format!("{command} -o {input}"), input);
            for (turn, name) in written.iter().enumerate().chain([(1, &written[0])]) {
                let (original, link) = (desk.path(input), desk.path(name));
                fs::create_dir_all(link.parent().unwrap()).unwrap();
                if turn % 2 == 0 { symlink(original, &link) } else { fs::hard_link(original, &link) }.unwrap();
                desk.refuses(&format!("{command} -o {output}"), reason);
                fs::remove_file(link).unwrap();
            }
        }
        for name in written {
            desk.write(name, "My own notes\n");
            desk.refuses(&format!("{command} -o {output}"), name.rsplit('/').next().unwrap());
            fs::remove_file(desk.path(name)).unwrap();
        }
        fs::remove_dir(desk.path("out")).ok();
    }
}

#[test]
fn the_file_behind_standard_input_is_an_input() {
    let desk = Desk::new();
    let (before, mut records) = (desk.read("games.jsonl"), desk.command("records game.bw - -o games.jsonl"));
    let output = records.stdin(fs::File::open(desk.path("games.jsonl")).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("as standard input"));
    assert!(output.status.code() == Some(1) && desk.read("games.jsonl") == before);
}

#[test]
fn each_command_replaces_its_own_result_through_a_link_and_keeps_the_mode() {
    let desk = Desk::new();
    let formats = ["jsonl", "pgn", "txt", "pgn.gz", "txt.bz2", "jsonl.zst"];
    let others = [
        ("explain game.bw", "md"),
        ("explain game.bw", "txt"),
        ("match game.bw random random --games 2", "pgn"),
        ("fractal game.bw --size 27", "png"),
        ("fractal game.bw --size 27", "svg"),
        ("fractal game.bw --size 27", "gif"),
        ("train game.bw glem --from games.jsonl", "model"),
        ("train game.bw dqn --rounds 1", "model"),
        ("tactics learn game.bw --from games.jsonl --rules 1", "know"),
        ("tactics export game.bw bundled", "pl"),
    ];
    let commands = formats.map(|format| ("records game.bw games.jsonl", format)).into_iter().chain(others);
    for (number, (command, extension)) in commands.enumerate() {
        let (long, link) =
            (format!("{number:0>0$}.{extension}", 249 - extension.len()), format!("{number}.{extension}"));
        desk.run(&format!("{command} -o {long}")).success();
        let (whole, path) = (desk.read(&long), desk.path(&long));
        fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        fs::hard_link(&path, desk.path("earlier")).and_then(|()| symlink(&long, desk.path(&link))).unwrap();
        desk.run(&format!("{command} -o {link}")).success();
        fs::write(desk.path("earlier"), "").and_then(|()| fs::remove_file(desk.path("earlier"))).unwrap();
        assert!(long.len() == 250 && desk.path(&link).is_symlink() && desk.read(&long) == whole, "{command}");
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{command}");
    }
    for command in ["pieces game.bw -o pieces", "tactics score game.bw bundled --on games.jsonl -o score"] {
        (0..2).for_each(|_| _ = desk.run(command).success());
    }
    desk.refuses("explain game.bw -o games.jsonl", "not a sheet of rules");
}

#[test]
fn records_keeps_the_old_file_when_it_has_no_game_for_it() {
    let desk = Desk::new();
    desk.write("chess.pgn", "[Event \"Club\"]\n\n1. e4 e5 2. Nf3 *\n");
    desk.run("records game.bw games.jsonl -o old.pgn").success();
    desk.refuses("records othello chess.pgn -o old.pgn", "no game could be read, so old.pgn was not written");
    desk.refuses("records othello chess.pgn", "no game could be read");
    desk.refuses("records game.bw games.jsonl --player nobody -o old.pgn", "no game passed the filter");
    desk.refuses("records game.bw games.jsonl -o chess.pgn", "not a file of games that Boardwright wrote");
    desk.write("t.txt", "Ann against Bo\nf5d6c3\n");
    desk.refuses("records othello t.txt -o t.txt", "one of the inputs");
    desk.refuses("records game.bw games.jsonl -o t.txt", "not a file of games that Boardwright wrote");
}

#[test]
fn an_interrupted_records_fails_and_leaves_its_games_beside_the_old_ones() {
    let desk = Desk::new();
    desk.run("records game.bw games.jsonl -o old.pgn").success();
    let (before, games) = (desk.read("old.pgn"), desk.text("games.jsonl"));
    let mut child = desk.start("records game.bw - -o old.pgn");
    let (mut input, mut errors) = (child.stdin.take().unwrap(), BufReader::new(child.stderr.take().unwrap()).lines());
    // The bad game is reported once the good ones have been read, and the input never ends.
    let feeder = std::thread::spawn(move || {
        let mut fed = writeln!(input, "{games}{{\"moves\":\"z9\"}}");
        while fed.is_ok() {
            fed = input.write_all(games.as_bytes());
        }
    });
    assert!(errors.next().unwrap().unwrap().starts_with("skipped"));
    signals::press_ctrl_c(&child);
    assert!(errors.last().unwrap().unwrap().ends_with("the games so far are in old.partial.pgn"));
    assert!(child.wait().unwrap().code() == Some(1) && feeder.join().is_ok());
    assert!(desk.read("old.pgn") == before && desk.count("old.partial.pgn")[0] >= 20);
}

#[test]
fn an_interrupted_result_stands_beside_the_finished_one() {
    let desk = Desk::new();
    for (command, finished, endless, name, partial) in [
        ("train game.bw glem", "--rounds 1", "--rounds 99", "m", "m.partial"),
        ("train game.bw dqn", "--rounds 1", "--minutes 9", "n.model", "n.partial.model"),
        ("match game.bw random random", "--games 2", "--games 10000000", "g.pgn", "g.partial.pgn"),
    ] {
        desk.run(&format!("{command} {finished} -o {name}")).success();
        let before = files(desk.0.path());
        desk.interrupt(&format!("{command} {endless} -o {name}"), partial);
        assert!(before.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes), "{command}");
    }
    desk.run("match game.bw model:file=m.partial model:file=n.partial.model --games 2").success();
    assert!(desk.count("g.partial.pgn")[0] > 0);
    desk.run("train game.bw dqn --rounds 1 -o n.model").success();
    assert!(["n.partial.model", "n.partial.model.svg"].iter().all(|name| !desk.path(name).exists()));
}

#[test]
fn a_second_review_leaves_none_of_the_first_ones_puzzles() {
    let desk = Desk::new();
    let puzzles = |player: &str, folder: &str| {
        desk.run(&format!("tactics review game.bw games.jsonl --player {player} -o {folder}")).success();
        Vec::from_iter(files(&desk.path(folder)).into_keys().map(|path| path.file_name().unwrap().to_owned()))
    };
    let (first, alone) = (puzzles("random", "review"), puzzles("expert", "alone"));
    assert!(first.iter().any(|name| !alone.contains(name)));
    assert_eq!(puzzles("expert", "review"), alone);
}

#[test]
fn match_and_play_write_the_format_that_the_name_asks_for() {
    let desk = Desk::new();
    desk.run("match game.bw random random --games 4 -o match.pgn").success();
    desk.run("play game.bw random random -o play.pgn").success();
    for (name, games) in [("match.pgn", 4), ("play.pgn", 1)] {
        assert!(desk.text(name).starts_with("[Event ") && desk.count(name) == [games, 0], "{name}");
    }
}

#[test]
fn play_keeps_the_other_games_of_its_file() {
    let desk = Desk::new();
    for name in ["f.jsonl", "f.pgn", "f.txt", "f.jsonl.gz"] {
        desk.run(&format!("records game.bw games.jsonl -o {name}")).success();
        let (before, play) = (desk.read(name), format!("play game.bw human human -o {name}"));
        desk.typing(&play, "a1\nb1\nquit\n").success();
        desk.typing(&format!("{play} --resume {name}"), &format!("a2\nsave ./{name}\nb2\nquit\n")).success();
        assert!(desk.read(name).starts_with(&before) && desk.count(name) == [21, 0], "{name}");
        let said = desk.typing(&format!("{play} --resume {name}"), "a3\n").success().get_output().stdout.clone();
        assert!(String::from_utf8_lossy(&said).contains("has won") && desk.count(name) == [21, 0], "{name}");
    }
    desk.refuses("play kono random random -o f.jsonl", "other than games of these rules");

    let kept = desk.text("games.jsonl").replace('\n', "\r\n") + "{ damaged\r\n";
    desk.write(
        "own.jsonl",
        format!("{kept}{{\"first\": \"Ann\", \"moves\": \"a1\", \"tags\": {{\"Site\": \"Home\"}}}}"),
    );
    desk.typing("play game.bw human human --resume own.jsonl -o own.jsonl", "b1\nsave game.bw\n").success();
    let last: serde_json::Value = serde_json::from_str(desk.text("own.jsonl").strip_prefix(&kept).unwrap()).unwrap();
    assert_eq!([&last["first"], &last["moves"], &last["tags"]["Site"]], ["Ann", "a1 b1", "Home"]);
    assert!(desk.text("game.bw").starts_with("game \"Mine\""));
}

#[test]
fn sgf_and_pdn_are_replaced_added_to_and_resumed() {
    let desk = Desk::new();
    for (rules, name, [first, second]) in
        [("extends hex\noption size = 4\n", "f.sgf", ["a1", "b2"]), ("extends draughts\n", "f.pdn", ["e3f4", "f6e5"])]
    {
        desk.write("base.bw", rules);
        (0..2).for_each(|_| _ = desk.run(&format!("match game.bw random random --games 2 -o {name}")).success());
        let (before, play) = (desk.read(name), format!("play game.bw human human -o {name}"));
        desk.typing(&play, &format!("{first}\n")).success();
        let begun = desk.read(name);
        desk.typing(&format!("{play} --resume {name}"), &format!("{second}\n")).success();
        let resumed = desk.read(name);
        assert!(resumed.starts_with(&before) && resumed.len() > begun.len() && desk.count(name) == [3, 0], "{name}");
    }
}

#[test]
fn play_calls_the_players_by_their_names() {
    let output =
        Command::new(PROGRAM).args(["play", "othello", "random", "human"]).stdin(Stdio::null()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("\nBlack plays "));
    assert_eq!(output.stderr, b"White> ");
}
