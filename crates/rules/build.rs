fn main() {
    // The bundled games are embedded by a macro, which Cargo cannot see through.
    println!("cargo::rerun-if-changed=games");
}
