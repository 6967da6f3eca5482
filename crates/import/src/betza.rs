//! What a piece's Betza notation lets it do, where Fairy-Stockfish and the rules language read it alike.

use boardwright_rules::analysis::Term;
use boardwright_rules::{Action, Offset, Path, Player, Source};

const MAX_LENGTH: usize = 100;
pub(crate) const DOUBLE_STEP: Offset = Offset::new(0, 2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gait {
    Leap,
    Lame,
    /// With its range, if it has one.
    Ride(Option<char>),
    Hop,
}

/// One capital letter with its modifiers.
pub(crate) struct Atom {
    /// In the rules language, which has no `e` or `i`.
    pub text: String,
    /// Its first steps, for the first player.
    pub steps: Vec<Offset>,
    pub gait: Gait,
    pub moves: bool,
    pub captures: bool,
    is_directed: bool,
    is_initial: bool,
}

pub(crate) struct Moves {
    pub atoms: Vec<Atom>,
    /// Whether it may go two squares forward from the region for that.
    pub has_double_step: bool,
}

impl Moves {
    pub fn read(notation: &str) -> Result<Moves, String> {
        if notation.len() > MAX_LENGTH || !notation.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
            return Err(format!("Betza notation is up to {MAX_LENGTH} letters and digits"));
        }
        let (mut rest, mut atoms) = (notation, Vec::new());
        while !rest.is_empty() {
            let capital = rest.find(char::is_uppercase).ok_or("a capital letter such as W, F or N is missing")?;
            let has_range =
                rest[capital + 1..].starts_with(|next: char| next.is_numeric() || rest[capital..].starts_with(next));
            let (atom, later) = rest.split_at(capital + 1 + usize::from(has_range));
            let read = Atom::read(&atom[..capital], &atom[capital..]);
            atoms.push(read.map_err(|reason| format!("in `{atom}`, {reason}"))?);
            rest = later;
        }
        let (initial, atoms): (Vec<_>, Vec<_>) = atoms.into_iter().partition(|atom| atom.is_initial);
        let moves = Moves { atoms, has_double_step: !initial.is_empty() };
        let is_double_step = |atom: &Atom| atom.steps == [DOUBLE_STEP] && atom.gait == Gait::Lame && !atom.captures;
        if !initial.iter().all(is_double_step) || moves.has_double_step && moves.can_cover(DOUBLE_STEP) {
            return Err("the only first move that can be written is a pawn's double step, `ifmnD`".into());
        }
        for (index, atom) in moves.atoms.iter().enumerate() {
            if let Some(other) = moves.atoms[..index].iter().find(|other| other.interferes_with(atom)) {
                return Err(format!("Fairy-Stockfish does not keep `{}` and `{}` apart", other.text, atom.text));
            }
        }
        Ok(moves)
    }

    pub fn text(&self) -> String {
        self.atoms.iter().map(|atom| atom.text.as_str()).collect()
    }

    /// The first steps of its moves to an empty square.
    pub fn quiet_steps(&self) -> Vec<Offset> {
        self.atoms.iter().filter(|atom| atom.moves).flat_map(|atom| atom.steps.clone()).collect()
    }

    pub fn steps(&self) -> impl Iterator<Item = Offset> {
        self.atoms.iter().flat_map(|atom| atom.steps.clone())
    }

    pub fn has(&self, gait: Gait) -> bool {
        self.atoms.iter().any(|atom| atom.gait == gait)
    }

    /// Whether a move to an empty square might go just so far.
    pub fn can_cover(&self, offset: Offset) -> bool {
        self.atoms.iter().filter(|atom| atom.moves).any(|atom| atom.reach().any(|reached| reached == offset))
    }
}

impl Atom {
    fn read(modifiers: &str, shape: &str) -> Result<Atom, String> {
        let (letter, range) = shape.split_at(1);
        let has = |modifier| modifiers.contains(modifier);
        if let Some(unknown) = modifiers.chars().find(|&modifier| !"fblrvshmcnpgie".contains(modifier)) {
            return Err(format!("`{unknown}` is no modifier that Fairy-Stockfish reads"));
        }
        let directions: String = modifiers.matches(|modifier| "fblrvsh".contains(modifier)).collect();
        let steps = first_steps(&format!("{directions}{letter}"))?;
        let rides = "RBQ".contains(letter) || !range.is_empty();
        let limit = range.chars().find(|digit| ('1'..='9').contains(digit));
        let gait = match (has('n'), has('p') || has('g')) {
            (true, false) if !rides && "NAZJD".contains(letter) => Gait::Lame,
            (false, true) if "RBQ".contains(letter) && range.is_empty() && has('p') != has('g') => Gait::Hop,
            (false, false) if !rides => Gait::Leap,
            (false, false) if "WFKNRBQ".contains(letter) => Gait::Ride(limit),
            (true, _) => return Err("only the leaps N, A, Z and D can be lame".into()),
            (_, true) => return Err("only R, B and Q can hop, and with no range".into()),
            _ => return Err("only W, F and N can ride".into()),
        };
        // The engine pairs neighbouring letters even where the atom has no direction that is both.
        let is_paired = directions.contains(['f', 'b', 'v']) && directions.contains(['l', 'r', 's']);
        if !modifiers.contains(&directions)
            || "KQ".contains(letter) && is_paired
            || "WRDHKQ".contains(letter) && has('h')
        {
            return Err("programs differ over these directions".into());
        }
        Ok(Atom {
            text: modifiers.replace(['e', 'i'], "") + shape,
            steps,
            gait,
            moves: has('m') || !has('c'),
            captures: has('c') || !has('m'),
            is_directed: !directions.is_empty(),
            is_initial: has('i'),
        })
    }

    /// At least the offsets at which it can end.
    fn reach(&self) -> impl Iterator<Item = Offset> {
        let most = if matches!(self.gait, Gait::Leap | Gait::Lame) { 1 } else { crate::keys::MAX_FILES as i32 };
        self.steps.iter().flat_map(move |step| (1..=most).map(|times| step.times(times)))
    }

    /// The engine keeps one range for each direction, and applies each way of going to every direction of the piece
    /// that lies on the same lines.
    fn interferes_with(&self, other: &Atom) -> bool {
        let shares_mode = self.moves && other.moves || self.captures && other.captures;
        let shares_step = self.steps.iter().any(|step| other.steps.contains(step));
        let unsigned = |offset: Offset| (offset.dx.abs().max(offset.dy.abs()), offset.dx.abs().min(offset.dy.abs()));
        let shares_line = self.reach().any(|one| other.reach().any(|another| unsigned(one) == unsigned(another)));
        let is_whole = |atom: &Atom| !atom.is_directed && matches!(atom.gait, Gait::Hop | Gait::Ride(None));
        let hops_alike = self.text.contains('g') == other.text.contains('g');
        shares_mode
            && match (self.gait, other.gait) {
                (Gait::Leap, Gait::Lame) | (Gait::Lame, Gait::Leap) => shares_step,
                (Gait::Leap, _) | (_, Gait::Leap) | (Gait::Lame, Gait::Lame) => false,
                (Gait::Ride(one), Gait::Ride(another)) => shares_step && one != another,
                (Gait::Hop, Gait::Hop) => shares_line && !hops_alike,
                _ => shares_line && !(is_whole(self) && is_whole(other)),
            }
    }
}

/// The steps that some directions and a capital letter mean in the rules language.
fn first_steps(atom: &str) -> Result<Vec<Offset>, String> {
    let leaper = atom.replace('R', "W").replace('B', "F").replace('Q', "K");
    let text = format!("board 9 x 9\npiece leaper goes \"{leaper}\"\nstart first leaper on e5\nlose when no moves");
    let checked = Source::from_text("atom", &text).check(&[]).map_err(|_| "this is no leap in any direction")?;
    let mut steps = Vec::new();
    for rule in &checked.rules.turn(Player::First).moves {
        if let Action::Go { path, .. } = &rule.action {
            collect_steps(Term::Path(path), &mut steps);
        }
    }
    Ok(steps)
}

fn collect_steps(term: Term, steps: &mut Vec<Offset>) {
    match term {
        Term::Path(Path::Step(step)) => steps.push(*step),
        _ => term.children().into_iter().for_each(|child| collect_steps(child, steps)),
    }
}
