//! What a player's description may reach.

use crate::Rulebook;
use anyhow::{Context, Result, bail, ensure};
use boardwright_arena::Description;
use boardwright_engine::Game;
use boardwright_players::Entrant;
use boardwright_rules::Source;
use boardwright_tactics::{BUNDLED, bundled};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// The caller's own players, which a description names as `agent:name=NAME`.
pub trait Agents: std::fmt::Debug + Send + Sync {
    /// `game` is the rulebook's.
    fn entrant(&self, player: &Description, rulebook: &Rulebook, game: &Game) -> Result<Entrant>;
}

#[derive(Clone, Debug, Default)]
pub enum Access {
    /// Any file and any program, for a text that the user typed.
    #[default]
    Full,
    /// The same, and some agents.
    WithAgents(Arc<dyn Agents>),
    /// Only the files under this folder and no program, for a text that came in a request.
    Within(PathBuf),
}

impl Access {
    pub(crate) fn is_full(&self) -> bool {
        !matches!(self, Access::Within(_))
    }

    /// Where to read a file that a description names.
    pub fn file(&self, name: &str) -> Result<PathBuf> {
        let Access::Within(folder) = self else { return Ok(name.into()) };
        let outside = || format!("`{name}` is not a file in the folder being served");
        let goes_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        ensure!(Path::new(name).components().all(goes_down), outside());
        // A symbolic link could still lead out.
        let (folder, path) = (folder.canonicalize()?, folder.join(name).canonicalize().ok());
        path.filter(|path| path.starts_with(folder) && path.is_file()).with_context(outside)
    }

    pub(crate) fn knowledge(&self, name: &str) -> Result<Source> {
        let source = Source::read(&self.file(name)?)?;
        // Without its path, a file cannot name others.
        Ok(if self.is_full() { source } else { Source::from_text(name, source.text()) })
    }

    /// A bundled tactic by name, or else a knowledge file.
    pub fn tactics(&self, name: &str) -> Result<Source> {
        match bundled(name) {
            Some(source) => Ok(source),
            None if self.file(name)?.exists() => self.knowledge(name),
            None => {
                bail!("`{name}` is neither a file nor a bundled tactic ({})", BUNDLED.map(|entry| entry.0).join(", "))
            }
        }
    }

    pub(crate) fn allow_programs(&self) -> Result<()> {
        ensure!(self.is_full(), "outside programs cannot be started from here");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confined_description_reaches_only_its_folder() {
        let outer = tempfile::tempdir().unwrap();
        let served = outer.path().join("served");
        std::fs::create_dir(&served).unwrap();
        let (knowledge, outside) = (Source::bundled_knowledge("general").unwrap(), outer.path().join("out.know"));
        std::fs::write(served.join("in.know"), knowledge.text()).unwrap();
        std::fs::write(&outside, knowledge.text()).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(&outside, served.join("link.know")).unwrap();

        let (rulebook, access) = (Rulebook::open("tic-tac-toe", Vec::new()).unwrap(), Access::Within(served));
        let game = Game::new(rulebook.check().unwrap().rules).unwrap();
        let refusal = |text: &str| {
            let entrant = rulebook.entrant(&text.parse().unwrap(), &game, &access);
            entrant.err().map(|error| format!("{error:#}"))
        };
        assert_eq!(refusal("expert:file=in.know"), None);
        for key in ["expert:file", "tactics:file", "model:file", "mcts:model"] {
            for path in ["../out.know", "link.know", "missing", ".", outside.to_str().unwrap()] {
                assert!(
                    refusal(&format!("{key}={path}")).unwrap().contains("not a file in the folder"),
                    "{key}={path}"
                );
            }
        }
        for text in ["uci:cmd=true", "gtp:cmd=true"] {
            assert!(refusal(text).unwrap().contains("outside programs"));
        }
    }
}
