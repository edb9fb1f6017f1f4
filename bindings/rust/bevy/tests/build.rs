//! Turns the tests' schemas into Rust, with the `netcode` tool on the PATH.

use std::process::Command;

fn main() {
    for (name, schema) in [("awkward", "../../../../ctest/awkward.yaml"), ("voyage", "voyage.yaml")] {
        let out = format!("{}/{name}.rs", std::env::var("OUT_DIR").unwrap());
        let status = Command::new("netcode").args(["gen", "--lang", "bevy", "--out", &out, schema]).status();
        assert!(status.expect("netcode is not on the PATH").success());
        println!("cargo::rerun-if-changed={schema}");
    }
    println!("cargo::rerun-if-changed=../../../../cmd/netcode/internal/gen");
}
