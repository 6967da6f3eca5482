//! The sections and entries of an INI file, with their lines.
//!
//! Nothing here is an error, so that a slip in one variant does not keep another from being read.

pub(crate) struct Section<'a> {
    pub name: &'a str,
    pub parent: Option<&'a str>,
    pub line: usize,
    pub entries: Vec<Entry<'a>>,
}

pub(crate) struct Entry<'a> {
    pub key: &'a str,
    /// `None` if the line has no `=`.
    pub value: Option<&'a str>,
    pub line: usize,
}

/// Whatever stands above the first section, or after a heading's `]`, is a comment.
pub(crate) fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        if let Some((heading, _)) = text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            let (name, parent) = split(heading, ':');
            sections.push(Section { name, parent: parent.filter(|name| !name.is_empty()), line, entries: Vec::new() });
        } else if let Some(section) = sections.last_mut().filter(|_| !text.is_empty() && !text.starts_with(['#', ';']))
        {
            let (key, value) = split(text, '=');
            section.entries.push(Entry { key, value, line });
        }
    }
    sections
}

/// The keys and values of one section of a table that is written as an INI file.
pub(crate) fn table<'a>(text: &'a str, name: &str) -> Vec<(&'a str, &'a str)> {
    let entries = sections(text).into_iter().filter(|section| section.name == name).flat_map(|section| section.entries);
    entries.map(|entry| (entry.key, entry.value.unwrap_or_default())).collect()
}

fn split(text: &str, separator: char) -> (&str, Option<&str>) {
    text.split_once(separator).map_or((text.trim(), None), |(left, right)| (left.trim(), Some(right.trim())))
}
