//! A study of one game, or a comparison of several.

mod players;
mod playtests;

use crate::piece_file::PieceFile;
use crate::settings::{invalid, minutes};
use crate::text::wrapped;
use crate::{Access, GameArgs, GameName, Look, Misuse, PositionArgs, Report, Request, Seed, cluster, stem};
use anyhow::{Result, bail, ensure};
use boardwright_report::board::Setup;
use boardwright_study::{Answer, Budget, Effort, Settings, Subject};
use boardwright_work::{Context, FolderKind, Inputs};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use players::{earlier, find_room, guest};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;

/// More than this would take too long to be what was meant, and would not fit on a page.
const MAX_STUDIES: usize = 32;

const EXAMPLES: &str = "Examples:
  boardwright study kono -o report
  boardwright study breakthrough --vary size=6,7,8 --effort quick
  boardwright study my-game.bw my-other-game.bw -o comparison
  boardwright study my-game.bw --minutes 10       (run it again to go on)
  boardwright study chess --player uci:cmd=stockfish,nodes=2000

Ctrl-C stops early and writes a partial study, in DIR/partial if DIR holds an earlier one.";

/// Find out whether a game is fair, deep and decisive
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = EXAMPLES)]
pub struct StudyRequest {
    /// Bundled games' names, or paths of rules files or .sbg files; several are compared
    #[arg(required = true, value_name = "GAME", value_hint = clap::ValueHint::FilePath)]
    pub games: Vec<GameName>,
    /// The folder for index.html, study.json, the rules and the player [default: GAME-study]
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub output: Option<PathBuf>,
    /// How much to do for each game: on two cores, up to ten seconds, a minute and a half or ten minutes
    #[arg(long, default_value_t, value_parser = effort())]
    pub effort: Effort,
    /// Think for this long in all, in place of an effort, going on from any study of the same rules in the folder
    #[arg(long, value_name = "M")]
    pub minutes: Option<f64>,
    /// The top level of play: a model's file, an outside engine or any other player
    #[arg(long, value_name = "PLAYER")]
    pub player: Option<String>,
    /// Set people's games beside the computer's: files saved from a shared page, or any other records
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = clap::ValueHint::FilePath)]
    pub playtests: Vec<PathBuf>,
    /// Compare values of an option; with several options, every combination
    #[arg(long, value_name = "NAME=A,B")]
    pub vary: Vec<String>,
    /// Change one of the games' options
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Use the slow reference walker and not compiled code
    #[arg(long)]
    pub walker: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub position: PositionArgs,
    #[command(flatten)]
    #[serde(flatten)]
    pub look: Look,
    /// Draw a set that `pieces` wrote: its folder, or its pieces.json
    #[arg(long, value_name = "PATH", conflicts_with_all = ["figures", "stones"])]
    pub pieces: Option<PathBuf>,
    #[arg(from_global)]
    pub seed: Seed,
    /// Which files and programs the player may name.
    #[arg(skip)]
    #[serde(skip)]
    pub access: Access,
}

pub fn effort() -> impl TypedValueParser<Value = Effort> {
    PossibleValuesParser::new(Effort::ALL.map(Effort::name)).try_map(|name| name.parse::<Effort>())
}

#[derive(Clone, Debug, Serialize)]
pub struct StudyReport {
    /// What `study.json` holds.
    #[serde(flatten)]
    pub data: boardwright_study::Report,
    /// Where `index.html` was written, if the request named a folder.
    #[serde(skip)]
    pub page: Option<PathBuf>,
}

impl Request for StudyRequest {
    type Report = StudyReport;

    fn work(&self, context: &Context) -> Result<StudyReport> {
        let (time, seed) = (minutes(self.minutes)?, self.seed.0);
        let (mut subjects, inputs) = self.subjects(context)?;
        playtests::read(&self.playtests, &mut subjects, context)?;
        let boards = Vec::from_iter(subjects.iter().map(|subject| Setup::of(&subject.start)));
        let pieces = self.pieces.as_ref().map(|path| PieceFile::read(path, &boards)).transpose()?;
        let inputs = inputs.files(&self.playtests).files(pieces.iter().map(|pieces| &pieces.path));
        let output = self.output.as_ref().map(|folder| inputs.output_folder(folder, FolderKind::Study)).transpose()?;
        find_room(&mut subjects, output.as_ref());
        if let Some(folder) = self.output.as_ref().filter(|_| time.is_some()) {
            subjects.iter_mut().for_each(|subject| subject.earlier = earlier(folder, subject, context));
        }
        // On a cluster, the games are studied side by side.
        let time = time.map(|time| if context.has_cluster() { time } else { time / subjects.len() as u32 });
        let settings = Settings { budget: time.map_or(self.effort.budget(), Budget::of_time), seed, time };
        let mut data = boardwright_study::run(&subjects, settings, context);
        for (study, subject) in data.studies.iter_mut().zip(&subjects) {
            if let Some(set) = self.look.chosen(subject.start.game().rules(), seed, context) {
                set.dress(&mut study.setup);
            }
            pieces.iter().for_each(|pieces| pieces.dress(&mut study.setup));
        }
        context.check_overflow()?;
        let page = output.map(|folder| data.save(&folder)).transpose()?;
        if let Some(forfeit) = data.studies.iter().find_map(|study| study.forfeit.as_ref()) {
            bail!(
                "the player `{}` could not go on, so the study is partial: {forfeit}",
                self.player.as_deref().unwrap_or_default()
            );
        }
        Ok(StudyReport { page, data })
    }
}

impl StudyRequest {
    /// The same study, saved in `GAME-study` if it names no folder. Otherwise such a request writes no file.
    pub fn saved(self) -> StudyRequest {
        let usual = self.games.first().map(|game| format!("{}-study", stem(game.as_str())).into());
        StudyRequest { output: self.output.or(usual), ..self }
    }

    /// Every game with every combination of the varied options, and their files. All are loaded before any is studied.
    fn subjects(&self, context: &Context) -> Result<(Vec<Subject>, Inputs)> {
        let (mut subjects, mut inputs, combinations) = (Vec::new(), Inputs::default(), self.combinations()?);
        for game in &self.games {
            let (given, short) = (game.as_str(), stem(game.as_str()));
            let is_ambiguous = self.games.iter().any(|other| other.as_str() != given && stem(other.as_str()) == short);
            for options in &combinations {
                let set = [&self.set[..], options].concat();
                let game = GameArgs { set, walker: self.walker, ..game.clone().into() };
                let rulebook = game.rulebook()?;
                let checked = rulebook.check()?;
                checked.warnings.iter().for_each(|warning| context.note(warning));
                let line = self.position.line(&game.compile(&rulebook, checked.rules, context)?)?;
                let varied: String = options.iter().map(|option| format!(" {option}")).collect();
                inputs = inputs.rules(&rulebook.source);
                let name = format!("{}{varied}", if is_ambiguous { given } else { &short });
                let guest = self
                    .player
                    .as_ref()
                    .map(|text| guest(text, &rulebook, line.position.game(), &self.access))
                    .transpose()?;
                inputs = inputs.files(guest.iter().flat_map(|guest| guest.player.files()));
                subjects.push(Subject {
                    cluster: cluster::about(context, Some((&rulebook, &line)))?.cluster(),
                    rules: Some(rulebook.source.standalone(&rulebook.settings())?),
                    guest,
                    ..Subject::new(
                        name,
                        line.position,
                        checked.warnings.into_iter().map(|warning| warning.message).collect(),
                    )
                });
            }
        }
        Ok((subjects, inputs))
    }

    /// Each is a `NAME=VALUE` for every varied option.
    fn combinations(&self) -> Result<Vec<Vec<String>>> {
        ensure!(!self.games.is_empty(), Misuse("name a game to study".into()));
        let varied = self.vary.iter().map(|text| variation(text)).collect::<Result<Vec<_>>>()?;
        let studies = varied.iter().map(|(_, values)| values.len()).fold(self.games.len(), usize::saturating_mul);
        ensure!(studies <= MAX_STUDIES, "that makes {studies} studies, and one run can compare at most {MAX_STUDIES}");
        let mut combinations = vec![Vec::new()];
        for (index, (option, values)) in varied.iter().enumerate() {
            let is_new = varied[..index].iter().all(|(earlier, _)| earlier != option);
            ensure!(is_new, "`{option}` is varied twice; give all its values in one --vary");
            let extended = combinations.iter().flat_map(|chosen| {
                values.iter().map(move |value| [&chosen[..], &[format!("{option}={value}")]].concat())
            });
            combinations = extended.collect();
        }
        Ok(combinations)
    }
}

/// The option and the values in `NAME=A,B`.
fn variation(text: &str) -> Result<(&str, Vec<&str>)> {
    const ADVICE: &str = "write a name, `=` and values with commas between them, as in `size=6,7,8`";
    let (option, values) = text.split_once('=').unwrap_or_default();
    // A value such as `leap(1,2)` has commas of its own.
    let mut depth = 0;
    let is_separator = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    };
    let values: Vec<&str> = values.split(is_separator).map(str::trim).collect();
    if values.contains(&"") { Err(invalid("--vary", text, ADVICE)) } else { Ok((option, values)) }
}

impl Report for StudyReport {
    fn json(&self) -> String {
        self.data.to_json().trim_end().to_owned()
    }

    fn status(&self) -> Result<()> {
        let place = self.page.as_ref().map(|page| format!(" in {}", page.display())).unwrap_or_default();
        ensure!(self.data.complete, "interrupted, so the study{place} is partial");
        Ok(())
    }
}

impl fmt::Display for StudyReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let indented = |text: &str| wrapped(&Vec::from_iter(text.split(' ').map(String::from))).replace('\n', "\n  ");
        for study in &self.data.studies {
            writeln!(f, "{}", study.game)?;
            for Answer { question, answer, sentence } in &study.summary {
                writeln!(f, "{question} {answer}.\n  {}", indented(sentence))?;
            }
            let is_told = |finding: &&String| study.summary.iter().any(|answer| answer.sentence == **finding);
            study
                .findings
                .iter()
                .filter(|finding| !is_told(finding))
                .try_for_each(|finding| writeln!(f, "- {}", indented(finding)))?;
            writeln!(f)?;
        }
        if let Some(comparison) = &self.data.comparison {
            writeln!(f, "Side by side")?;
            comparison.findings.iter().try_for_each(|finding| writeln!(f, "- {}", indented(finding)))?;
            writeln!(f)?;
        }
        self.page.iter().try_for_each(|page| write!(f, "The study is in {}", page.display()))
    }
}
