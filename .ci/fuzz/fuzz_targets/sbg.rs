#![no_main]

mod play;

libfuzzer_sys::fuzz_target!(|text: &str| play::read_and_play("fuzz.sbg", text));
