//! The log belongs to the process, so this test has one to itself.

use std::sync::mpsc;

use netcode::{LogLevel, Schema};

#[test]
fn the_log_goes_to_a_function_until_it_is_cleared() {
    let (sender, lines) = mpsc::channel();
    netcode::set_log_level(LogLevel::Error);
    netcode::set_log_function(move |level, line| {
        sender.send((level, line.to_owned())).unwrap();
        netcode::clear_log_function(); // which must not wait for this call to return
    });
    let error = Schema::new("{name: 100%s}").unwrap_err();
    let (level, line) = lines.try_recv().unwrap();
    assert!(level == LogLevel::Error && line.contains(&error.to_string()), "{line}");
    assert_eq!(lines.try_recv(), Err(mpsc::TryRecvError::Disconnected));
}
