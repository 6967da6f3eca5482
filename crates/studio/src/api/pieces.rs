//! Families of figures that someone is breeding. Each is kept in a file from when its search ends.

use super::{Answer, Call, look};
use crate::failure::{Fallible, require};
use crate::locked;
use crate::recent::Recent;
use crate::stored::Stored;
use anyhow::Context as _;
use boardwright_art::{Breeder, Figure, Pedigree, PieceSet, Role};
use boardwright_rules::Rules;
use boardwright_work::{Completion, FolderKind, Inputs, create_file};
use rawzip::ZipArchiveWriter;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

const MAX_SEARCHES: usize = 4;

/// The searches that are under way, by the family's file and the rules' fingerprint. One that is lost begins again, and
/// comes to the same figures.
pub type Breeders = Recent<(String, u64), Mutex<Breeder>, MAX_SEARCHES>;

#[derive(Serialize, Deserialize)]
struct Family {
    pedigree: Pedigree,
    /// Its set, as `figures` gives one, so that a list of families need grow none.
    figures: Value,
}

impl Stored for Family {
    const FORMAT: u32 = 1;
}

fn drawing(figure: &Figure) -> Value {
    let [outline, engraving] = figure.path_data();
    json!({ "outline": outline, "engraving": engraving })
}

pub fn figures_of(set: &PieceSet, rules: &Rules) -> Value {
    let drawn = set.pieces.iter().filter(|_| set.settings.is_some());
    drawn.map(|piece| (rules.kinds[piece.role.kind].letter.to_string(), drawing(&piece.figure))).collect()
}

/// `name` is the file that the pedigree came from.
pub fn restore(rules: &Rules, pedigree: &Pedigree, name: &str) -> Fallible<Breeder> {
    let damaged = || format!("{name} is damaged, and must be mended or removed: its genes grow no figures");
    Ok(Breeder::restore(rules, pedigree).with_context(damaged)?)
}

/// What a request does to the family that it names.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Evolve,
    Pick,
    Breed,
}

/// Changes a family, keeps it, and gives what `answer` makes of it.
fn with_family<T>(call: &Call, change: Change, answer: impl FnOnce(&Breeder, &Rules) -> T) -> Fallible<T> {
    let (loaded, seed, studio) = (call.game()?, call.seed()?, call.studio);
    let (rules, name) = (loaded.game.rules(), format!("{}/family-{seed}.json", look::home(&loaded.rulebook.name)));
    let key = (name.clone(), rules.fingerprint);
    // The search's lock stands for the file too.
    let search =
        studio.breeders.get(&key).unwrap_or_else(|| studio.breeders.put(key, Breeder::new(rules, seed).into()));
    let mut search = locked(&search);
    let earlier = studio.folder.load::<Family>(&name)?.map(|family| family.pedigree);
    let mut restored = earlier.as_ref().map(|pedigree| restore(rules, pedigree, &name)).transpose()?;
    let breeder = restored.as_mut().unwrap_or(&mut search);
    let [generation, generations] = breeder.generations();
    if change != Change::Evolve {
        // Favourites are places in the litters of one generation.
        let is_current = call.field::<Option<usize>>("generation")?.is_none_or(|seen| seen == generation);
        require(is_current, "this family has been bred in another tab; pick from it as it is now")?;
        call.field::<Option<Vec<Vec<usize>>>>("favourites")?.inspect(|favourites| breeder.pick(favourites));
    }
    match change {
        Change::Evolve if generation < generations => breeder.advance(),
        Change::Breed => breeder.breed(),
        _ => {}
    }
    if change != Change::Evolve || earlier.is_none() && breeder.generations()[0] >= generations {
        let mut pedigree = breeder.pedigree(rules);
        earlier.into_iter().for_each(|earlier| pedigree.inherit(earlier));
        studio.folder.store(&name, &Family { pedigree, figures: figures_of(&breeder.set(), rules) })?;
    }
    Ok(answer(breeder, rules))
}

fn litters(breeder: &Breeder, rules: &Rules) -> Value {
    let litter = |(role, figures): (&Role, Vec<&Figure>)| {
        let moves_like = role.moves_like(breeder.settings().threshold);
        json!({
            "name": rules.kinds[role.kind].name,
            "letter": rules.kinds[role.kind].letter,
            "relatives": Vec::from_iter(role.closest_first().map(|(relative, weight)| (relative.name, weight))),
            "moves_like": Vec::from_iter(moves_like.map(|(like, weight)| (like.name, weight))),
            "figures": Value::from_iter(figures.into_iter().map(drawing)),
        })
    };
    let ([generation, generations], pieces) = (breeder.generations(), breeder.litters().into_iter().map(litter));
    json!({
        "generation": generation,
        "generations": generations,
        "pieces": Value::from_iter(pieces),
        "favourites": breeder.favourites(),
    })
}

/// A game's families, the one that was changed last first, and the look that is chosen. A damaged one has no figures.
pub fn list(call: &Call) -> Answer {
    let (game, folder): (&str, _) = (call.field("game")?, &call.studio.folder);
    let mut names = folder.entries(&look::home(game));
    names.sort_by_cached_key(|name| std::cmp::Reverse(folder.modified(name)));
    let family = |name: &String| {
        let seed: u64 = name.rsplit_once("/family-")?.1.strip_suffix(".json")?.parse().ok()?;
        let figures = folder.load::<Family>(name).ok().flatten().map(|family| family.figures);
        Some(json!({ "seed": seed, "figures": figures.filter(Value::is_object) }))
    };
    Ok(json!({ "families": Value::from_iter(names.iter().filter_map(family)), "chosen": look::describe(folder, game) }))
}

/// One more generation, unless the search has had them all.
pub fn evolve(call: &Call) -> Answer {
    with_family(call, Change::Evolve, litters)
}

pub fn pick(call: &Call) -> Answer {
    with_family(call, Change::Pick, litters)
}

pub fn breed(call: &Call) -> Answer {
    with_family(call, Change::Breed, litters)
}

pub fn chosen_pedigree(call: &Call) -> Fallible<Pedigree> {
    with_family(call, Change::Pick, Breeder::pedigree)
}

pub fn save(call: &Call) -> Answer {
    let (loaded, set) = (call.game()?, with_family(call, Change::Pick, |breeder, _| breeder.set())?);
    let (name, folder) = call.studio.folder.for_results(&loaded.rulebook.name, "pieces")?;
    let (files, _) = set.files(loaded.game.rules(), call.context);
    Inputs::default()
        .output_folder(&folder, FolderKind::Pieces)?
        .save(&files, Completion::of(!call.context.is_over()))?;
    // An earlier archive may have outlived its folder.
    let (served, plain) = (&call.studio.folder, format!("{name}.zip"));
    let archive = if served.path(&plain)?.exists() { served.unused(&format!("{name}-"), ".zip")? } else { plain };
    pack(&folder, &served.path(&archive)?).with_context(|| format!("cannot write {archive}"))?;
    Ok(json!({ "folder": name, "file": archive }))
}

fn pack(folder: &Path, archive: &Path) -> anyhow::Result<()> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    for file in folder.read_dir()? {
        let file = file?;
        let (mut entry, config) = zip.new_file(file.file_name().to_string_lossy()).start()?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(&std::fs::read(file.path())?)?;
        let (_, written) = writer.finish()?;
        entry.finish(written)?;
    }
    Ok(create_file(archive, &zip.finish()?)?)
}
