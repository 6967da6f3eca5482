//! Sets in a model file. Reading one refuses whatever the game could not answer.

use super::{Damaged, Reader, Writer};
use boardwright_rules::{
    MAX_SIDE, Measure, Number, Offset, Path, Question, Relation, Rules, Set, Side, Square, Squares,
};

/// Deeper than any set that training makes.
const MAX_DEPTH: usize = 200;

pub fn write_square(out: &mut Writer, square: Square) {
    out.number(square.code() as u64);
}

pub fn read_square(from: &mut Reader, rules: &Rules) -> Result<Square, Damaged> {
    Square::from_code(from.small::<u16>()?.into()).filter(|&square| rules.board.squares.contains(square)).ok_or(Damaged)
}

/// An index into a list of this length.
pub fn read_index(from: &mut Reader, length: usize) -> Result<usize, Damaged> {
    Some(from.small()?).filter(|&index| index < length).ok_or(Damaged)
}

pub fn write_set(out: &mut Writer, rules: &Rules, set: &Set) {
    match set {
        Set::Fixed(squares) => {
            out.number(0);
            write_squares(out, **squares & rules.board.squares);
        }
        Set::Holding(occupants) => {
            out.number(1);
            let held = rules.pieces().map(Some).chain([None]).map(|occupant| occupants.contains(occupant));
            out.number((0..).zip(held).map(|(bit, is_held)| u64::from(is_held) << bit).sum());
        }
        Set::Marked(mark) => [2, *mark as u64].into_iter().for_each(|number| out.number(number)),
        Set::Walled(side) => [3, *side as u64].into_iter().for_each(|number| out.number(number)),
        Set::Not(inner) => {
            out.number(4);
            write_set(out, rules, inner);
        }
        Set::And(a, b) | Set::Or(a, b) => {
            out.number(if matches!(set, Set::And(..)) { 5 } else { 6 });
            write_set(out, rules, a);
            write_set(out, rules, b);
        }
        Set::Reach(start, path) | Set::Along(start, path) => {
            out.number(if matches!(set, Set::Reach(..)) { 7 } else { 8 });
            write_set(out, rules, start);
            write_path(out, rules, path);
        }
        Set::Answer(question) => write_question(out, rules, question),
        Set::Origin | Set::Target | Set::Passed | Set::If(..) => unreachable!("features are in standard form"),
    }
}

fn write_squares(out: &mut Writer, squares: Squares) {
    out.list(&Vec::from_iter(squares.iter()), |out, &square| write_square(out, square));
}

fn read_squares(from: &mut Reader, rules: &Rules) -> Result<Squares, Damaged> {
    Ok(from.list(|from| read_square(from, rules))?.into_iter().collect())
}

fn write_question(out: &mut Writer, rules: &Rules, question: &Question) {
    match question {
        Question::Ends { path, least, most } => {
            out.number(9);
            write_path(out, rules, path);
            [least, most].into_iter().for_each(|&bound| out.number(bound as u64));
        }
        Question::Touches { members, regions, least } => {
            out.number(10);
            write_set(out, rules, members);
            out.list(regions, |out, &region| write_squares(out, region & rules.board.squares));
            out.number(*least as u64);
        }
        Question::Detached { members, by } => {
            out.number(11);
            write_set(out, rules, members);
            write_path(out, rules, by);
        }
        Question::Compare { measure, relation, other, plus: Number::Fixed(plus) } => {
            [12, *relation as u64, *plus as u64].into_iter().for_each(|number| out.number(number));
            out.list(&Vec::from_iter([measure].into_iter().chain(other)), |out, measure| match measure {
                Measure::Held(number) => out.number(1 + *number as u64),
                Measure::Ends(path) => {
                    out.number(0);
                    write_path(out, rules, path);
                }
            });
        }
        Question::Compare { .. } => unreachable!("features are in standard form"),
        Question::Buried { depth, occupants } => {
            [13, *depth as u64 - 1].into_iter().for_each(|number| out.number(number));
            write_set(out, rules, &Set::Holding(*occupants));
        }
    }
}

fn write_path(out: &mut Writer, rules: &Rules, path: &Path) {
    match path {
        Path::Step(Offset { dx, dy }) => [0, *dx, *dy].into_iter().for_each(|number| out.number(number as u64)),
        Path::Test(set) => {
            out.number(1);
            write_set(out, rules, set);
        }
        Path::Sequence(parts) | Path::Choice(parts) => {
            out.number(if matches!(path, Path::Sequence(_)) { 2 } else { 3 });
            out.list(parts, |out, part| write_path(out, rules, part));
        }
        Path::Repeat(body) => {
            out.number(4);
            write_path(out, rules, body);
        }
    }
}

pub fn read_set(from: &mut Reader, rules: &Rules) -> Result<Set, Damaged> {
    set_at(from, rules, 0)
}

fn set_at(from: &mut Reader, rules: &Rules, depth: usize) -> Result<Set, Damaged> {
    let inner = |from: &mut Reader| set_at(from, rules, depth + 1).map(Box::new);
    let count = |from: &mut Reader| from.small::<u16>().map(usize::from);
    Ok(match from.number()? {
        _ if depth > MAX_DEPTH => return Err(Damaged),
        0 => Set::fixed(read_squares(from, rules)?),
        1 => {
            let (bits, occupants) = (from.number()?, rules.pieces().map(Some).chain([None]));
            Set::Holding((0..).zip(occupants).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, held)| held).collect())
        }
        2 => Set::Marked(read_index(from, rules.marks.len())?),
        3 => Set::Walled(Side::ALL[read_index(from, Side::ALL.len())?]),
        4 => Set::Not(inner(from)?),
        5 => Set::And(inner(from)?, inner(from)?),
        6 => Set::Or(inner(from)?, inner(from)?),
        7 => Set::Reach(inner(from)?, path_at(from, rules, depth + 1)?.into()),
        8 => Set::Along(inner(from)?, path_at(from, rules, depth + 1)?.into()),
        9 => Question::Ends { path: path_at(from, rules, depth + 1)?, least: count(from)?, most: count(from)? }.into(),
        10 => Question::Touches {
            members: *inner(from)?,
            regions: from.list(|from| read_squares(from, rules))?,
            least: count(from)?,
        }
        .into(),
        11 => Question::Detached { members: *inner(from)?, by: path_at(from, rules, depth + 1)? }.into(),
        12 => {
            let (relation, plus) =
                (Relation::ALL[read_index(from, Relation::ALL.len())?], Number::Fixed(from.number()? as i64));
            let measures = from.list(|from| match read_index(from, 1 + rules.numbers.len())? {
                0 => path_at(from, rules, depth + 1).map(Measure::Ends),
                number => Ok(Measure::Held(number - 1)),
            })?;
            let mut measures = measures.into_iter();
            Question::Compare { measure: measures.next().ok_or(Damaged)?, relation, other: measures.next(), plus }
                .into()
        }
        13 => match (1 + read_index(from, rules.max_height() - 1)?, *inner(from)?) {
            (depth, Set::Holding(occupants)) => Question::Buried { depth, occupants }.into(),
            _ => return Err(Damaged),
        },
        _ => return Err(Damaged),
    })
}

fn path_at(from: &mut Reader, rules: &Rules, depth: usize) -> Result<Path, Damaged> {
    // Any step longer than the largest board fails alike.
    let far = MAX_SIDE as i64;
    let distance = |from: &mut Reader| Ok((from.number()? as i64).clamp(-far, far) as i32);
    Ok(match from.number()? {
        _ if depth > MAX_DEPTH => return Err(Damaged),
        0 => Path::Step(Offset::new(distance(from)?, distance(from)?)),
        1 => Path::Test(set_at(from, rules, depth + 1)?),
        2 => Path::sequence(from.list(|from| path_at(from, rules, depth + 1))?),
        3 => Path::choice(from.list(|from| path_at(from, rules, depth + 1))?),
        4 => path_at(from, rules, depth + 1)?.repeat(),
        _ => return Err(Damaged),
    })
}
