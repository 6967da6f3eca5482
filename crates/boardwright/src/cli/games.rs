use super::common::Shared;
use super::output::print;
use anyhow::Result;
use boardwright_rules::{Source, bundled_names};
use serde_json::{Map, Value, json};

/// List the bundled games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boardwright games --json")]
pub struct Args {}

pub fn run(shared: &Shared) -> Result<()> {
    let (mut entries, mut lines) = (Vec::new(), Vec::new());
    for name in bundled_names() {
        let source = Source::open(name)?;
        let rules = source.check(&[])?.rules;
        lines.push(format!("{name:15} {}", rules.about));
        if !rules.options.is_empty() {
            let options: Vec<_> = rules.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
            lines.push(format!("{:15}   options: {}", "", options.join(", ")));
        }
        entries.push(json!({
            "name": name,
            "title": rules.name,
            "about": rules.about,
            "players": rules.turns.len(),
            "width": rules.board.width,
            "height": rules.board.height,
            "options": rules.options.into_iter().map(|(name, value)| (name, value.into())).collect::<Map<_, _>>(),
            "tokens": source.token_count(),
        }));
    }
    if shared.json { print(Value::from(entries)) } else { print(lines.join("\n")) }
}
