//! Random rules files that use every feature of the language.

#[path = "random_cells.rs"]
#[allow(dead_code, reason = "not every test that includes this file uses it")]
pub mod cells;

use crate::Rng;

struct Author<'a> {
    rng: &'a mut Rng,
    kinds: usize,
    is_hexagonal: bool,
    has_walls: bool,
    has_lines: bool,
    /// A path here may begin by turning from the direction of the move.
    has_heading: bool,
    /// Sets that have a meaning only in what is being written.
    momentary: &'static [&'static str],
}

pub(super) fn generate(rng: &mut Rng) -> String {
    let is_hexagonal = rng.below(6) == 0;
    let (kinds, has_walls) = (1 + rng.below(3), !is_hexagonal && rng.below(4) == 0);
    let has_lines = rng.below(6) == 0;
    Author { rng, kinds, is_hexagonal, has_walls, has_lines, has_heading: false, momentary: &[] }.game()
}

impl Author<'_> {
    fn one_in(&mut self, odds: usize) -> bool {
        self.rng.below(odds) == 0
    }

    fn pick(&mut self, options: &[&str]) -> String {
        options[self.rng.below(options.len())].to_owned()
    }

    fn sometimes(&mut self, odds: usize, write: impl FnOnce(&mut Self) -> String) -> String {
        if self.one_in(odds) { write(self) } else { String::new() }
    }

    fn kind(&mut self) -> String {
        self.pick(&["pawn", "rook", "bishop"][..self.kinds])
    }

    fn game(&mut self) -> String {
        let most = [6, 8, 8, 12, 12, 26][self.rng.below(6)];
        let (width, height) = (2 + self.rng.below(most - 1), 4 + self.rng.below(most - 3));
        let (has_hole, players) = (self.one_in(5), if self.one_in(12) { 1 } else { 2 });
        let mut lines = vec![
            format!(
                "players {players}\nboard {width} x {height} {} {}{}",
                if self.is_hexagonal { "hexagonal".to_owned() } else { self.pick(&["mirrored", "rotated"]) },
                if has_hole { "without b3" } else { "" },
                if self.has_lines { ", lines a1-a3-a4, b1-a2, north | [dark] east | [rank 2] step(1, 2)" } else { "" }
            ),
            format!("piece {}, king", ["pawn", "rook", "bishop"][..self.kinds].join(", ")),
            "neutral piece block\nmark spot on a2\ncounter tally\ncounter points each\nlimit 60 plies".to_owned(),
            format!("start {} on rank 2 and dark", self.kind()),
            format!("start {} on rank 1\nstart king on a1", self.kind()),
            self.sometimes(4, |author| format!("promote pawn on {} to {}, king", author.set(0), author.kind())),
        ];
        if self.has_walls {
            lines.push(format!("marker wall on edges{}", self.pick(&["", ", 4 each", ", 9 in all"])));
        }
        let has_later_step = self.one_in(3);
        // The walker follows every run, which only a small board allows.
        let longest = self.sometimes(if width * height <= 48 { 2 } else { usize::MAX }, |_| "longest".into());
        for number in 0..1 + self.rng.below(4) {
            let priority = self.pick(&["", "", "", "", "", "", "compulsory", "fallback"]);
            let ways = [
                " then continue with later",
                " then perhaps continue with later",
                " then continue with later in any order",
            ];
            let goes_on = if has_later_step && number == 0 { self.pick(&ways) } else { String::new() };
            let manner = if number == 0 { longest.clone() } else { self.sometimes(6, |_| "named".into()) };
            lines.push(format!(
                "{priority} {manner} move m{number}: {}{goes_on}",
                self.deed(false, players == 2 && !has_hole)
            ));
        }
        if has_later_step {
            let goes_on = self.pick(&["", " then continue with last"]);
            lines.push(format!("{longest} step later: {}{goes_on}", self.deed(true, false)));
            if !goes_on.is_empty() {
                lines.push(format!(
                    "{longest} step last: {} goes adjacent [empty] if ply < 40",
                    self.pick(&["mine", "pawn"])
                ));
            }
        }
        lines.push(self.sometimes(2, |_| "move walk: king goes adjacent [not mine]".to_owned()));
        self.momentary = &["origin", "target"];
        lines.push(self.sometimes(5, |author| format!("before b: {}", author.effect())));
        lines.push(self.sometimes(4, |_| "before fleeting: clear spot".to_owned()));
        lines.push(self.sometimes(3, |author| format!("after a: {}", author.effect())));
        lines.push(self.sometimes(3, |_| "forbid check when my king on attacked".to_owned()));
        lines.push(self.sometimes(8, |author| {
            format!("forbid sight when my king reaches {} by {}", author.set(0), author.path(2))
        }));
        lines.push(self.sometimes(10, |author| format!("forbid other when {}", author.cond(1))));
        self.momentary = &[];
        lines.push(format!("score {}", self.number(1)));
        lines.push(self.sometimes(3, |_| "bonus 1.5 to second".to_owned()));
        lines.extend((0..self.rng.below(4)).map(|number| self.ending(number)));
        Vec::from_iter(lines.iter().map(|line| line.trim_start())).join("\n")
    }

    fn ending(&mut self, number: usize) -> String {
        let when = match self.rng.below(13) {
            10 => format!(
                "after 6 plies and one-group({}, {})",
                self.set(0),
                self.pick(&["adjacent", "orthogonal", "knight-leap"])
            ),
            11 => format!("any touched({}, {}) >= 2", self.set(0), self.pick(&["sides", "corners"])),
            12 => format!("ring({})", self.set(0)),
            0 => "no moves".to_owned(),
            9 => {
                self.momentary = &["origin", "target"];
                let (sense, watched) = (self.pick(&["", "not", "their"]), self.set(2));
                self.momentary = &[];
                format!("repetitions >= 1 and {sense} throughout({watched}, \"watched\")")
            }
            1 => format!("no moves and {}", self.cond(1)),
            2 => self.pick(&["repetitions >= 1", "board-repetitions >= 2", "cycle = 4"]),
            3 => format!("in-a-row({}, {})", 3 + self.rng.below(4), self.set(0)),
            4 => format!("joins({}, home rank, last rank)", self.set(0)),
            5 => format!("my {} on last rank", self.kind()),
            6 => format!("count({}) > 12", self.set(1)),
            _ => format!("after 6 plies and {}", self.cond(2)),
        };
        format!("{} e{number} when {when}", self.pick(&["win", "lose", "draw", "end"]))
    }

    fn deed(&mut self, is_later: bool, may_swap: bool) -> String {
        self.momentary = if is_later { &["origin"] } else { &[] };
        let choice = self.rng.below(20);
        let mut text = match choice {
            0..=2 => format!("drop {} on {}", self.kind(), self.pick(&["empty", "empty and dark", "not mine"])),
            3 => format!("drop {} on {}", self.pick(&["block", "pawn, king from hand", "their pawn"]), self.set(2)),
            4 => self.pick(&["pass", "swap"][..1 + usize::from(may_swap)]),
            5 if self.has_walls => "drop wall on free edge".to_owned(),
            6 if self.has_walls => {
                format!("drop wall at {} of {}", self.pick(&["south", "sideways", "north"]), self.set(1))
            }
            5..=9 => format!("{} goes {}", self.kind(), self.familiar_path()),
            14 => format!("remove {}", self.set(1)),
            15 => format!(
                "choose {}",
                self.pick(&["empty and dark", "it in mine with it on dark", "way in (north, west), size in 1..2"])
            ),
            16 => {
                format!("{} goes {}", self.pick(&["their pawn", "block", "any pawn", "theirs"]), self.familiar_path())
            }
            17 => format!(
                "{} pushes {} [{}]",
                self.kind(),
                self.pick(&["orthogonal", "adjacent", "forward"]),
                self.set(0)
            ),
            18 => format!(
                "{} goes orthogonal [not mine and can({} [{}])]",
                self.kind(),
                self.pick(&["again", "back", "aside"]),
                self.set(0)
            ),
            19 => {
                let distance = self.pick(&["count(whole-line [occupied]) - 1", "count(again+ [mine])", "tally"]);
                format!(
                    "{} goes {} ([empty] again)^({distance}) [not mine]",
                    self.kind(),
                    self.pick(&["forward", "sideways"])
                )
            }
            _ => format!("{} goes {}", self.pick(&["mine", "pawn", "pawn or king"]), self.path(3)),
        };
        text += &self.sometimes(6, |author| format!(" if {}", author.cond(1)));
        self.has_heading = matches!(choice, 17..);
        self.momentary = if text.contains(" goes ") { &["origin", "target", "passed"] } else { &["target"] };
        while self.one_in(3) {
            text += &format!(" then {}", self.effect());
        }
        self.has_heading = false;
        text += &self.sometimes(8, |author| format!(" provided {}", author.cond(1)));
        text += &self.sometimes(16, |author| {
            format!(" provided not their (no moves and {})", author.pick(&["count(mine) < 4", "my king on attacked"]))
        });
        text + &self
            .sometimes(10, |author| author.pick(&[" provided repetitions = 0", " provided board-repetitions = 0"]))
    }

    fn effect(&mut self) -> String {
        let near = format!("({}) and ({} from {})", self.set(1), self.path(1), self.pick(self.momentary));
        let set = if self.one_in(3) { self.set(2) } else { near };
        let effect = match self.rng.below(15) {
            12 if self.has_heading => {
                format!("remove {} [{}] from target", self.pick(&["again", "back again", "aside"]), self.set(0))
            }
            12 | 13 => format!("shift {set} by {}", self.pick(&["north", "left", "step(2, -1)"])),
            14 if !self.is_hexagonal => format!("turn a1..b2 {}", self.pick(&["clockwise", "left", "by turn(180)"])),
            0 => format!("remove {set}"),
            1 => format!("flip {set}"),
            2 => format!("put {} on {set}", self.pick(&["pawn", "their pawn", "block", "king"])),
            3 => format!("{} spot on {set}", self.pick(&["mark", "unmark"])),
            4 => self.pick(&["clear spot", "clear tally", "move again"]),
            5 => format!("add {} to {}", self.number(1), self.pick(&["tally", "points", "their points"])),
            6 => format!("pocket {set}{}", self.pick(&["", " as pawn"])),
            7 if self.has_walls => format!("put wall at {} of {set}", self.pick(&["west", "forward"])),
            8 => "pocket target and theirs".to_owned(),
            _ => format!(
                "{} along({}, {})",
                self.pick(&["flip", "remove", "mark spot on"]),
                self.familiar_path(),
                self.pick(self.momentary)
            ),
        };
        effect + &self.sometimes(4, |author| format!(" if {}", author.cond(1)))
    }

    fn direction(&mut self) -> String {
        match self.rng.below(8) {
            0 => format!("step({}, {})", self.rng.below(7) as i32 - 3, [-2, -1, 1, 3][self.rng.below(4)]),
            1 if self.has_walls => self.pick(&["(orthogonal not across wall)", "(forward across wall)"]),
            2 if self.has_lines => "link".into(),
            _ => {
                self.pick(&["forward", "west", "orthogonal", "diagonal", "adjacent", "forward-diagonal", "knight-leap"])
            }
        }
    }

    /// The shapes of path that the compiler has special code for.
    fn familiar_path(&mut self) -> String {
        let (way, test) = (self.direction(), self.set(0));
        match self.rng.below(8) {
            0 | 1 => format!("slide({way})"),
            2 => format!("glide({way}) | hop({way}) [theirs]"),
            3 => format!("{way} [{test}] (again [{test}])* again [{}]", self.set(0)),
            4 => format!("{way} [empty] outward [not mine]"),
            5 => format!("{way} [{test}] again [not mine]"),
            _ => format!("{way} [not mine]"),
        }
    }

    fn path(&mut self, depth: usize) -> String {
        match if depth == 0 { 0 } else { self.rng.below(9) } {
            0 | 1 => self.direction(),
            2 => format!("({} [{}])", self.path(depth - 1), self.set(depth / 3)),
            3 => format!("([{}] {})", self.set(0), self.path(depth - 1)),
            4 => format!("({} {})", self.path(depth - 1), self.path(depth - 1)),
            5 => format!("({} | {})", self.path(depth - 1), self.path(depth - 1)),
            6 => {
                format!("(({} [{}]){} )", self.path(depth / 3), self.set(0), self.pick(&["*", "+", "?", "^2", "^1..3"]))
            }
            _ => format!("({})", self.familiar_path()),
        }
    }

    fn set(&mut self, depth: usize) -> String {
        match self.rng.below(if depth == 0 { 6 } else { 15 }) {
            0 if !self.momentary.is_empty() => self.pick(self.momentary),
            1 if self.has_walls => self.pick(&["wall at north", "wall at sideways"]),
            2 => format!("{} {}", self.pick(&["my", "their", ""]), self.kind()),
            3 => self.pick(&["spot", "dark", "rim", "last rank", "block", "my king", "(pawn or king)", "a2"]),
            0..=5 => self.pick(&["empty", "empty", "mine", "theirs", "(not mine)", "occupied"]),
            6 => format!("(not {})", self.set(depth - 1)),
            7 | 8 => format!("({} {} {})", self.set(depth - 1), self.pick(&["and", "or"]), self.set(depth - 1)),
            9 => format!("({} from {})", self.path(depth), self.set(depth - 1)),
            10 => format!("can({})", self.path(depth)),
            13 => {
                let path = format!(
                    "{} [{}]",
                    self.pick(&[
                        "adjacent",
                        "north+",
                        "orthogonal^1..2",
                        "ride(diagonal)",
                        "(sideways [mine])* forward"
                    ]),
                    self.set(0)
                );
                format!("(count({path}) {} {})", self.pick(&["=", ">=", "<", "!="]), self.rng.below(4))
            }
            14 => match (self.rng.below(4), self.set(0)) {
                (0, set) => format!("filled((a1..b2, a4..b4, file 2), {set})"),
                (1, set) => format!("enclosed({set})"),
                (2, set) => format!("(touched({set}, sides) = 1)"),
                (_, set) => format!("(all and (side in sides with side on {set}))"),
            },
            11 => format!("along({}, {})", self.path(depth), self.set(depth - 1)),
            _ => format!("(if {} then {} else {})", self.cond(depth - 1), self.set(depth - 1), self.set(depth - 1)),
        }
    }

    fn cond(&mut self, depth: usize) -> String {
        match self.rng.below(if depth == 0 { 2 } else { 7 }) {
            0 => format!("({} on {})", self.set(depth), self.set(0)),
            1 => format!("({} {} {})", self.number(depth), self.pick(&["<", "=", ">=", "!="]), self.number(0)),
            2 => format!("(not {})", self.cond(depth - 1)),
            3 | 4 => format!("({} {} {})", self.cond(depth - 1), self.pick(&["and", "or"]), self.cond(depth - 1)),
            5 => format!("({} reaches outside by {})", self.set(0), self.path(depth)),
            _ => format!("({} reaches {} by {})", self.set(0), self.set(0), self.path(depth + 1)),
        }
    }

    fn number(&mut self, depth: usize) -> String {
        match self.rng.below(if depth == 0 { 3 } else { 5 }) {
            0 => self.rng.below(6).to_string(),
            1 => format!("count({})", self.set(depth)),
            2 => self.pick(&["tally", "points", "their points", "ply", "pawn in hand"]),
            3 => format!("({} {} {})", self.number(depth - 1), self.pick(&["+", "-", "*"]), self.number(depth - 1)),
            _ => format!("(if {} then {} else 2)", self.cond(depth - 1), self.number(depth - 1)),
        }
    }
}
