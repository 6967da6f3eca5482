fn main() {
    // The page is embedded by a macro, which Cargo cannot see through.
    println!("cargo::rerun-if-changed=web/app");
}
