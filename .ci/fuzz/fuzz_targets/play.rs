use boardwright_engine::{Game, Rng};
use boardwright_rules::Source;

/// Reads a file, and if it is a game, checks a few compiled steps against the walker's.
pub fn read_and_play(file_name: &str, text: &str) {
    let Ok(checked) = Source::from_text(file_name, text).check(&[]) else { return };
    // Compiling is far slower than reading, so most inputs stop here.
    if checked.rules.fingerprint % 32 != 0 {
        return;
    }
    let Ok(game) = Game::new(checked.rules.clone()) else { return };
    let mut positions = [game.start(), Game::walked(checked.rules).start()];
    let mut rng = Rng::new(text.len() as u64);
    for _ in 0..6 {
        let [compiled, walked] = positions.each_mut().map(|position| {
            let mut steps = Vec::new();
            let outcome = position.steps(&mut steps);
            steps.sort();
            (position.to_string(), outcome, steps)
        });
        assert_eq!(compiled, walked);
        let Some(&step) = compiled.2.get(rng.below(compiled.2.len())) else { return };
        positions[0].playout(&mut rng, 20);
        positions.iter_mut().for_each(|position| position.play_unchecked(step));
    }
}
