//! Rules in one file that needs no other: its options are written in, and the files that it extends follow it.

use crate::syntax::ast::Says;
use crate::syntax::parse;
use crate::{Error, Source};

/// Below a line of this, in a file that extends another, comes that other file.
const DIVIDER: &str = "--- extended file";

impl Source {
    /// Its text, down to any file that it encloses.
    pub fn own_text(&self) -> &str {
        let ends_line =
            |&at: &usize| self.text[at + 1 + DIVIDER.len()..].lines().next().is_none_or(|rest| rest.trim().is_empty());
        let divider = self.text.match_indices(&format!("\n{DIVIDER}")).map(|(at, _)| at).find(ends_line);
        &self.text[..divider.unwrap_or(self.text.len())]
    }

    /// The file that it encloses, on the same lines as here, so that errors name those.
    pub(crate) fn enclosed(&self) -> Option<Source> {
        let (own, mut parent) = (self.own_text(), self.clone());
        let rest = self.text.get(own.len() + 1 + DIVIDER.len()..)?;
        (parent.text, parent.parent) = ("\n".repeat(own.matches('\n').count() + 1) + rest, None);
        Some(parent)
    }

    /// The text of one file with the same rules, name and fingerprint as this one has with these options.
    pub fn standalone(&self, settings: &[(&str, &str)]) -> Result<String, Error> {
        if self.is_sbg() {
            return Ok(self.text.clone());
        }
        let mut text = self.own_text().trim_end().to_owned() + "\n";
        for (name, value) in settings {
            let span = parse(&text, 0).statements.into_iter().find_map(|statement| match statement.says {
                Says::Option(option, value) if option.text.eq_ignore_ascii_case(name.trim()) => Some(value.span),
                _ => None,
            });
            match span {
                Some(span) => text.replace_range(span.start..span.end, value.trim()),
                None => text += &format!("option {} = {}\n", name.trim(), value.trim()),
            }
        }
        if !parse(&text, 0).statements.iter().any(|statement| matches!(statement.says, Says::Game(_))) {
            text = format!("game \"{}\"\n{text}", self.stem().replace(['"', '\n'], ""));
        }
        let parents = self.lineage()?.into_iter().skip(1);
        Ok(parents.fold(text, |text, parent| format!("{text}\n{DIVIDER}\n\n{}\n", parent.own_text().trim())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_file_has_the_rules_of_a_family_and_its_options() {
        let base =
            Source::from_text("base.bw", "extends breakthrough\noption reach = (1 + 1)  # ranks\nlimit 90 plies");
        let middle =
            Source::from_text("middle.bw", "extends \"base.bw\"\noption home = 3\nwin near when my pawn on rank home");
        let top = Source::from_text("top.bw", "extends \"middle.bw\"\noption far = (2 + 2) # ranks\nwithout advance")
            .extending(middle.extending(base));
        for settings in [&[][..], &[("size", "6"), ("home", "5"), ("far", "1 + 2"), ("reach", "3")]] {
            let text = top.standalone(settings).unwrap();
            let copy = Source::from_text("rules.bw", &text);
            // Only the lines that the rules are written on differ.
            let [copied, own] = [copy.check(&[]), top.check(settings)]
                .map(|checked| format!("{:?}", crate::Rules { wording: Default::default(), ..checked.unwrap().rules }));
            assert_eq!(copied, own, "{text}");
            assert_eq!(copy.standalone(&[]).unwrap(), text);
        }
    }

    #[test]
    fn an_error_in_an_enclosed_file_names_its_line() {
        let text = format!("extends \"base.bw\"\n{DIVIDER}\nboard 3 x 3\npiece stone\nmove drop pebble on empty");
        let error = Source::from_text("rules.bw", &text).check(&[]).unwrap_err().to_string();
        assert!(error.contains("rules.bw:5:"), "{error}");
    }
}
