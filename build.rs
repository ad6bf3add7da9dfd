//! Cargo does not see the folders that `include_dir` embeds.

fn main() {
    println!("cargo::rerun-if-changed=puzzles");
    println!("cargo::rerun-if-changed=web/page");
}
