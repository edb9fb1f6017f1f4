fn main() {
    let out = format!("{}/walk.rs", std::env::var("OUT_DIR").unwrap());
    let arguments = ["gen", "--lang", "bevy", "--out", &out, "walk.yaml"];
    assert!(
        std::process::Command::new("netcode").args(arguments).status().expect("netcode is not on the PATH").success()
    );
    println!("cargo::rerun-if-changed=walk.yaml");
}
