//! The `NAME=VALUE` words that end a position's text. Each is left out when it has the value assumed without it.

use super::{fen, quoted};
use crate::layout::{self, MOVER, PLY, Pending, TURN};
use crate::{Game, Position};
use boardwright_rules::{Counter, Counts, Die, Edge, MAX_STEPS_IN_MOVE, Square, nearest};
use std::fmt::Display;

pub(super) const MAX_PLY: u64 = 1_000_000_000;

/// One word of a position's text.
enum Field {
    Walls,
    Mark(usize),
    Number(usize),
    /// How many shuffles are still to be made.
    Shuffles,
    /// How far a ply with a roll has got.
    UnderWay(Pending),
    /// One counter, or one for each player.
    Counters(Vec<usize>),
    Ply,
    /// The player to move also made the last move.
    Again,
}

impl Game {
    /// Whether a position's text gives this counter by name, and neither leaves it out nor has a place of its own for it.
    pub fn names_counter(&self, counter: &Counter) -> bool {
        counter.counts != Counts::Tally { written: false } && !fen::writes_counter(self.rules(), counter)
    }
}

fn fields(game: &Game) -> Vec<(String, Field)> {
    let rules = game.rules();
    let mut fields: Vec<_> = rules.marker.iter().map(|name| (name.clone(), Field::Walls)).collect();
    let marks = rules.marks.iter().enumerate().filter(|(_, mark)| !fen::writes_mark(rules, &mark.name));
    fields.extend(marks.map(|(index, mark)| (mark.name.clone(), Field::Mark(index))));
    fields.extend(rules.declared_numbers().map(|index| (rules.numbers[index].name.clone(), Field::Number(index))));
    fields.extend(game.0.layout.shuffles.map(|_| ("shuffles".to_owned(), Field::Shuffles)));
    let pending = game.0.layout.pending.filter(|_| rules.has_dice());
    fields.extend(pending.map(|pending| ("under-way".to_owned(), Field::UnderWay(pending))));
    for (index, counter) in rules.counters.iter().enumerate() {
        let other = rules.counterpart(index);
        if game.names_counter(counter) && index <= other {
            let name = if counter.counts.is_tally() { counter.name.clone() } else { format!("{}-left", counter.name) };
            fields.push((name, Field::Counters((index..=other).collect())));
        }
    }
    fields.extend([("ply".to_owned(), Field::Ply), ("again".to_owned(), Field::Again)]);
    fields
}

/// A shared supply of markers is taken to have lost those on the board.
fn assumed(counter: &Counter, walls: usize) -> i64 {
    let is_shared_supply = counter.counts == Counts::Markers && counter.owner.is_none();
    if is_shared_supply { (counter.start - walls as i64).max(0) } else { counter.start }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

pub(super) fn write(position: &Position) -> Vec<String> {
    let (game, state, walls) = (position.game(), position.state(), position.walls());
    let (rules, layout) = (game.rules(), &game.0.layout);
    let value = |field: Field| match field {
        Field::Walls => list(&walls),
        Field::Mark(mark) => list(layout.read_plane(state, layout.marks[mark], &rules.board).iter()),
        Field::Number(number) => {
            let each = rules.board.squares.iter().map(|square| (square, position.number_on(number, square)));
            list(each.filter(|each| each.1 > 0).map(|(square, value)| format!("{square}:{value}")))
        }
        Field::Shuffles if position.is_before_setup() => layout.shuffles_left(state).to_string(),
        Field::UnderWay(pending) if position.is_mid_ply() => {
            let square = |word: usize| layout.grid.square(state[word] as usize).map_or("-".into(), |at| at.to_string());
            let mut items =
                Vec::from([pending.stage, pending.steps, pending.again].map(|word| state[word].to_string()));
            items.extend([pending.origin, pending.target, pending.piece].map(square));
            list(items).trim_end_matches(",-").trim_end_matches(",0").to_owned()
        }
        Field::Counters(all)
            if all.iter().any(|&c| position.counter(c) != assumed(&rules.counters[c], walls.len())) =>
        {
            list(all.iter().map(|&counter| position.counter(counter)))
        }
        Field::Ply if game.0.reads_ply && !rules.uses_fen && !rules.uses_sfen && position.ply() > 0 => {
            position.ply().to_string()
        }
        Field::Again if rules.turns.len() == 2 && state[MOVER] == state[TURN] => "yes".to_owned(),
        _ => String::new(),
    };
    let values = fields(game).into_iter().map(|(name, field)| (name, value(field)));
    values.filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("{name}={value}")).collect()
}

pub(super) fn read(game: &Game, words: &[&str], state: &mut [u64]) -> Result<(), String> {
    let (fields, counters) = (fields(game), &game.rules().counters);
    let given: Vec<_> = words.iter().filter_map(|word| word.split_once('=')).collect();
    if let Some((name, _)) = given.iter().find(|(name, _)| fields.iter().all(|(known, _)| known != name)) {
        let known = || fields.iter().map(|(known, _)| known.as_str());
        let hint = nearest(name, known())
            .map_or_else(|| format!("it keeps {}", list(known())), |near| format!("did you mean `{near}`?"));
        return Err(format!("this game keeps nothing called {}; {hint}", quoted(name)));
    }
    for (name, field) in &fields {
        if let Field::Counters(all) = field {
            let walls = Position::new(game.clone(), state.to_vec()).walls().len();
            all.iter().for_each(|&counter| {
                state[game.0.layout.counters + counter] = assumed(&counters[counter], walls) as u64
            });
        }
        for (_, value) in given.iter().filter(|(given, _)| given == name) {
            let items: Vec<_> = value.split(',').filter(|item| !item.is_empty()).collect();
            read_field(game, field, &items, state)
                .map_err(|wanted| format!("in `{name}`, {} should be {wanted}", quoted(value)))?;
        }
    }
    let layout = &game.0.layout;
    let is_under_way = layout.stage(state) != 0;
    if is_under_way && layout.shuffles_left(state) > 0 {
        return Err("no ply is `under-way` before the shuffles are made".into());
    }
    match game.rules().dice.iter().find(|die| !is_under_way && state[layout.counters + die.counter] != 0) {
        Some(die) => Err(format!(
            "`{}` shows nothing between plies; name its roll among the moves that follow",
            counters[die.counter].name
        )),
        None => Ok(()),
    }
}

/// On failure, says what the value should have been.
fn read_field(game: &Game, field: &Field, items: &[&str], state: &mut [u64]) -> Result<(), &'static str> {
    let (rules, layout) = (game.rules(), &game.0.layout);
    let board = &rules.board;
    match (field, items) {
        (Field::Walls, _) => {
            for item in items {
                let edge = Edge::parse(item).filter(|edge| board.squares.contains(edge.square));
                let edge = edge.ok_or("edges of the board, such as `a1n,b2e`")?;
                layout.build_wall(state, board, edge.square, edge.side);
            }
        }
        (Field::Mark(mark), _) => {
            for item in items {
                let square = Square::parse(item).filter(|&square| board.squares.contains(square));
                layout.write(state, layout.marks[*mark], square.ok_or("squares of the board, such as `a1,b2`")?, true);
            }
        }
        (&Field::Number(number), _) => {
            let (most, mut total) = (rules.numbers[number].most, 0);
            for item in items {
                let (square, value) = item.split_once(':').unwrap_or_default();
                let square = Square::parse(square).filter(|&square| board.squares.contains(square));
                let (square, value) =
                    square.zip(value.parse::<u32>().ok()).ok_or("squares with numbers, such as `a1:4,b1:2`")?;
                total = value.saturating_add(if rules.is_sown(number) { total } else { 0 });
                (total <= most).then_some(()).ok_or("within the most that the rules allow")?;
                layout.write_number(state, number, square, value);
            }
        }
        (Field::Shuffles, [item]) if let (Ok(left), Some(word)) = (item.parse::<usize>(), layout.shuffles) => {
            state[word] =
                Some(left as u64).filter(|_| left <= rules.shuffles.len()).ok_or("no more than the rules have")?;
        }
        (Field::Shuffles, _) => return Err("the number of shuffles still to be made"),
        (Field::UnderWay(pending), _) => {
            const WANTED: &str = "as a position of this game gives it";
            let item = |place: usize, absent| items.get(place).copied().unwrap_or(absent);
            let stages = rules.turn(layout::player(state[TURN])).stages() as u64;
            let ranges =
                [(pending.stage, 1..stages), (pending.steps, 1..MAX_STEPS_IN_MOVE.into()), (pending.again, 0..2)];
            for (place, (word, range)) in ranges.into_iter().enumerate() {
                state[word] = item(place, "0").parse().ok().filter(|value| range.contains(value)).ok_or(WANTED)?;
            }
            for (place, word) in (3..).zip([pending.origin, pending.target, pending.piece]) {
                let square = Square::parse(item(place, "-")).filter(|&square| board.squares.contains(square));
                let nowhere = (item(place, "-") == "-").then(|| layout.grid.nowhere());
                state[word] = square.map(|square| layout.grid.index(square)).or(nowhere).ok_or(WANTED)? as u64;
            }
        }
        (Field::Counters(all), _) => {
            let wanted =
                if all.len() == 1 { "a whole number" } else { "a whole number for each player, such as `3,2`" };
            for (place, &counter) in all.iter().enumerate() {
                let value =
                    items.get(place).filter(|_| items.len() == all.len()).and_then(|item| item.parse::<i64>().ok());
                state[layout.counters + counter] = value.ok_or(wanted)? as u64;
                let is_face = |die: &Die| value == Some(0) || die.faces.iter().any(|face| Some(face.0) == value);
                rules.die(counter).is_none_or(is_face).then_some(()).ok_or("one of the die's faces")?;
            }
        }
        (Field::Ply, [item]) if let Ok(ply @ ..=MAX_PLY) = item.parse() => state[PLY] = ply,
        (Field::Ply, _) => return Err("the number of moves made"),
        (Field::Again, ["yes"]) => state[MOVER] = state[TURN],
        (Field::Again, _) => return Err("`yes`, or be left out"),
    }
    Ok(())
}
