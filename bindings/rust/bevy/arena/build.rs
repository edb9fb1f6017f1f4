//! Turns the schema into Rust, with the `netcode` tool on the PATH.

use std::process::Command;

fn main() {
    let schema = "../../../../examples/arena/arena.yaml";
    let out = format!("{}/arena.rs", std::env::var("OUT_DIR").unwrap());
    let status = Command::new("netcode").args(["gen", "--lang", "bevy", "--out", &out, schema]).status();
    assert!(status.expect("netcode is not on the PATH").success());
    println!("cargo::rerun-if-changed={schema}");
    println!("cargo::rerun-if-changed=../../../../cmd/netcode/internal/gen");
}
