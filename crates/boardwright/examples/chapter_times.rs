//! Times the chapters of a normal study of each game named, from one's announcement to whatever is announced next.

use boardwright_engine::Game;
use boardwright_rules::Source;
use boardwright_study::{Effort, Monitor, Settings, Subject};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

const CHAPTERS: [&str; 5] = [
    "learning what wins",
    "learning tactics",
    "drawing the game tree",
    "putting the rules in words",
    "drawing the pieces",
];

#[derive(Default)]
struct Stopwatch {
    stop: AtomicBool,
    announcements: Mutex<Vec<(String, Instant)>>,
}

impl Monitor for Stopwatch {
    fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    fn progress(&self, _: usize, activity: &str, _: f64) {
        self.announcements.lock().unwrap().push((activity.to_owned(), Instant::now()));
    }
}

fn main() -> anyhow::Result<()> {
    println!("| game | {} | whole study |", CHAPTERS.join(" | "));
    for name in std::env::args().skip(1) {
        let start = Game::new(Source::open(&name)?.check(&[])?.rules)?.start();
        let subject = Subject { name: name.clone(), start, warnings: Vec::new() };
        let (stopwatch, began) = (Stopwatch::default(), Instant::now());
        boardwright_study::run(&[subject], Settings { budget: Effort::Normal.budget(), seed: 1 }, &stopwatch);
        stopwatch.progress(0, "done", 1.0);
        let announcements = stopwatch.announcements.into_inner()?;
        let seconds = CHAPTERS.map(|chapter| {
            let spans = announcements.windows(2).filter(|pair| pair[0].0 == chapter);
            format!("{:.1}", spans.map(|pair| pair[1].1 - pair[0].1).sum::<std::time::Duration>().as_secs_f64())
        });
        println!("| {name} | {} | {:.0} |", seconds.join(" | "), began.elapsed().as_secs_f64());
    }
    Ok(())
}
