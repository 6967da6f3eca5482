//! Small pieces of English grammar.

/// `a, b and c`, or with another conjunction.
pub fn list(items: impl IntoIterator<Item = impl Into<String>>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Small numbers as words.
pub fn number(value: i64) -> String {
    let words = ["0", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    usize::try_from(value)
        .ok()
        .and_then(|index| words.get(index))
        .map_or_else(|| value.to_string(), |&word| word.into())
}

/// `20,000`, for a limit of moves.
pub fn thousands(value: u32) -> String {
    if value < 1_000 { value.to_string() } else { format!("{},{:03}", thousands(value / 1_000), value % 1_000) }
}

/// From 1 to 26.
pub fn ordinal(value: i32) -> String {
    let words = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    match value {
        1..=10 => words[value as usize - 1].into(),
        21..=23 => format!("{value}{}", ["st", "nd", "rd"][value as usize - 21]),
        _ => format!("{value}th"),
    }
}

/// `one square`, `two squares`.
pub fn counted(value: i64, noun: &str) -> String {
    format!("{} {}", number(value), if value == 1 { noun.into() } else { plural(noun) })
}

pub fn plural(noun: &str) -> String {
    const CHANGES: [(&str, &str); 8] = [
        ("human", "humans"),
        ("shaman", "shamans"),
        ("man", "men"),
        ("lf", "lves"),
        ("goose", "geese"),
        ("mouse", "mice"),
        ("sheep", "sheep"),
        ("deer", "deer"),
    ];
    if let Some(changed) = CHANGES.iter().find_map(|(one, many)| Some(format!("{}{many}", noun.strip_suffix(one)?))) {
        return changed;
    }
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// `a pawn`, `an archer`, `an R-piece`.
pub fn indefinite(noun: &str) -> String {
    let has_vowel_sound = noun.starts_with(|first| "aeiouAEFHILMNORSX".contains(first)) && !noun.starts_with("uni");
    format!("{} {noun}", if has_vowel_sound { "an" } else { "a" })
}

/// With a capital first letter, unless it begins with a square's name or a symbol.
pub fn capital(text: &str) -> String {
    match text.as_bytes() {
        [first, rest @ ..] if first.is_ascii_lowercase() && !rest.first().is_some_and(u8::is_ascii_digit) => {
            format!("{}{}", char::from(first.to_ascii_uppercase()), &text[1..])
        }
        _ => text.into(),
    }
}

pub fn sentence(text: &str) -> String {
    capital(text) + "."
}

/// The name of a move or an ending, as a heading.
pub fn label(name: &str) -> String {
    capital(&name.replace('-', " "))
}

/// Whether words that follow the text could be taken for part of it.
pub fn is_open(text: &str) -> bool {
    let text = text.replace("either side", "").replace("either player", "");
    [" that ", " whose ", " going ", "either "].iter().any(|opener| text.contains(opener))
}

/// The text in brackets, if what follows could otherwise be taken for part of it.
pub fn closed(text: String) -> String {
    if is_open(&text) { format!("({text})") } else { text }
}

/// Joins clauses so that the list can be read in only one way: open ones go last, and all but the last are closed.
pub fn clauses(mut items: Vec<String>, conjunction: &str) -> String {
    items.dedup();
    items.sort_by_key(|item| is_open(item));
    let last = items.pop();
    list(items.into_iter().map(closed).chain(last), conjunction)
}
