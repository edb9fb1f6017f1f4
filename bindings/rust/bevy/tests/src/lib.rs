//! Headless Bevy apps that play each other over the simulator, in virtual time. They are one program, since each
//! program that links Bevy takes a while to build.
#![cfg(test)]

mod awkward {
    include!(concat!(env!("OUT_DIR"), "/awkward.rs"));
}
mod voyage {
    include!(concat!(env!("OUT_DIR"), "/voyage.rs"));
}

mod attachment;
mod game;
mod peers;
mod prediction;
mod records;
mod sessions;
