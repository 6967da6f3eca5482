//! Random rules files with numbers on cells, stacks and chance, often all at once.

use super::Author;
use crate::Rng;

pub fn generate(rng: &mut Rng) -> String {
    let mut author = Author {
        rng,
        kinds: 2,
        is_hexagonal: false,
        has_walls: false,
        has_lines: false,
        has_heading: false,
        momentary: &[],
    };
    let (has_stacks, has_dice) = (!author.one_in(3), !author.one_in(3));
    Cells { author: &mut author, has_stacks, pips: "2" }.game(has_dice)
}

struct Cells<'a, 'r> {
    author: &'a mut Author<'r>,
    has_stacks: bool,
    /// The die, where it has been rolled.
    pips: &'static str,
}

impl Cells<'_, '_> {
    fn game(&mut self, has_dice: bool) -> String {
        let author = &mut *self.author;
        let (width, height) = [(4, 4), (5, 4), (6, 6), (8, 8), (11, 9)][author.rng.below(5)];
        let mut lines = vec![
            format!("board {width} x {height} {}", author.pick(&["mirrored", "rotated"])),
            "piece pawn, rook, king\nneutral piece block\nmark spot on a2\ncounter tally\ncounter points each".into(),
            "limit 40 plies\nstart pawn on a1 c1\nstart rook on b1\nstart king on d1".into(),
            format!("number level up to {}\nstart level = 1..2 on a1 b1", author.pick(&["3", "7", "20", "255"])),
            format!("number seeds\nstart seeds = {} on a2..d2", 1 + author.rng.below(9)),
            format!("let lap = track({})", author.pick(&["a2..d2, d3..a3", "a1..d1, d2..a2", "a2..d2, c3..c4"])),
        ];
        lines.push(match self.has_stacks {
            true => format!(
                "stacks {} up to {}\nstart 3 pawn on a2",
                author.pick(&["", "of pawn"]),
                author.pick(&["4", "9", "30"])
            ),
            false => author.sometimes(2, |author| format!("shuffle a1..d1 {}", author.pick(&["", "each"]))),
        });
        if has_dice {
            lines.push(format!(
                "die pips = {}, other = 1..2",
                author.pick(&["1..3", "0..2 weighted (1, 2, 5)", "(1, 4)"])
            ));
            let dice = author.pick(&["pips", "pips, other"]);
            lines.push(format!("move throw: roll {dice} then continue with m0 or m1 or m2"));
            self.pips = "pips";
        }
        let (word, longest) = (if has_dice { "step" } else { "move" }, self.author.one_in(4) && has_dice);
        for number in 0..3 {
            let manner = if longest { ["longest(2)", "longest", "longest"][number] } else { "" };
            let goes_on = if longest && number == 1 { " then continue with last" } else { "" };
            lines.push(format!("{manner} {word} m{number}: {}{goes_on}", self.deed()));
        }
        lines.extend(longest.then(|| "longest step last: king goes orthogonal [empty]".into()));
        self.pips = "2";
        self.author.momentary = &["target"];
        lines.extend(self.author.one_in(4).then(|| format!("after each step tidy: {}", self.effect())));
        self.author.momentary = &[];
        lines.push(format!("score {}", self.number()));
        let (verdict, when) = (self.author.pick(&["win", "end"]), format!("{} > {}", self.number(), self.number()));
        lines.push(format!("{verdict} lead when after 12 plies and {when}"));
        Vec::from_iter(lines.iter().map(|line| line.trim_start())).join("\n")
    }

    fn deed(&mut self) -> String {
        self.author.momentary = &[];
        let (set, pips) = (self.set(), self.pips);
        let mut text = match self.author.rng.below(if self.has_stacks { 9 } else { 6 }) {
            0 => format!("sow seeds from all by lap {}", self.author.pick(&["", "without origin"])),
            1 => format!("drop {} on {set}", self.author.pick(&["pawn", "rook", "their pawn"])),
            2 => format!("mine goes lap^{}{pips} [not {set}]", self.author.pick(&["", "1.."])),
            3 => format!("choose {set}"),
            4 => format!("mine goes {}", self.author.familiar_path()),
            5 => format!("mine goes adjacent [not {set}]"),
            6 => "mine goes orthogonal with all".into(),
            7 => "choose load in 1..3 then mine goes adjacent with load".into(),
            _ => "pawn goes (forward | sideways) with 2".into(),
        };
        self.author.momentary =
            if text.contains(" goes ") || text.starts_with("sow") { &["origin", "target"] } else { &["target"] };
        while !self.author.one_in(2) {
            text += &format!(" then {}", self.effect());
        }
        if self.author.one_in(6) {
            text += &format!(" provided {} >= {}", self.number(), self.number());
        }
        text
    }

    fn effect(&mut self) -> String {
        let at = self.author.pick(self.author.momentary);
        let set = if self.author.one_in(2) { at.clone() } else { format!("({} and (adjacent from {at}))", self.set()) };
        match self.author.rng.below(if self.has_stacks { 11 } else { 7 }) {
            0 => format!("set level on {set} to {}", self.author.pick(&["0", "3", "level(b1)", "count(my king)"])),
            1 => format!("add {} to level on {set} and level = 1", self.author.pick(&["1", "2", "-1", self.pips])),
            2 => format!("gather seeds from {set} to {}", self.author.pick(&["a2", "my c1", "b3"])),
            3 => format!("set seeds on {set} to 0"),
            4 => format!("add {} to points", self.number()),
            5 => format!("{} {set}", self.author.pick(&["remove", "flip", "put rook on", "put their pawn on"])),
            6 => format!("move again if {at} on {}", self.set()),
            7 | 8 => format!("remove {} of {set}", self.author.pick(&["top", "bottom"])),
            _ => format!("put {} under {set}", self.author.pick(&["pawn", "their pawn"])),
        }
    }

    fn set(&mut self) -> String {
        let relation = self.author.pick(&["=", ">", "<=", "!=", ">="]);
        match self.author.rng.below(if self.has_stacks { 9 } else { 6 }) {
            0 => format!("(level {relation} {})", self.author.pick(&["0", "1", "2", self.pips, "tally"])),
            1 => {
                format!("(seeds {relation} {})", self.author.pick(&["0", "3", "level", "level + 2", "count(my pawn)"]))
            }
            2 => format!("(count(adjacent [mine]) {relation} level)"),
            3..=5 => self.author.set(1),
            6 => format!("(stacked {relation} {})", self.author.pick(&["1", "2", "level"])),
            _ => format!("beneath({})", self.author.pick(&["mine", "theirs", "my pawn, 2"])),
        }
    }

    fn number(&mut self) -> String {
        let (name, set) =
            (self.author.pick(&["level", "seeds", "stacked"][..2 + usize::from(self.has_stacks)]), self.set());
        match self.author.rng.below(4) {
            0 => format!("{}({name}, {set})", self.author.pick(&["lowest", "highest"])),
            1 => format!("count({set})"),
            _ => format!("{name}({set})"),
        }
    }
}
