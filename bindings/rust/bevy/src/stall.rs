//! Keeps connections open while the app runs no frames, as when a system loads a level.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use netcode::{Config, Mode, Session};

const INTERVAL: Duration = Duration::from_millis(250);

/// How long a thread keeps the connections open while the app runs no frames: two minutes by default. After that, the
/// peers of an app that has hung time it out. It is read when a session starts, and zero starts no thread.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaxStall(pub Duration);

impl Default for MaxStall {
    fn default() -> Self {
        Self(Duration::from_secs(120))
    }
}

/// The thread of one session. Dropping it ends the thread, and waits for that.
pub(crate) struct StallGuard {
    has_run_frame: Arc<AtomicBool>,
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl StallGuard {
    /// Returns none if the session has no socket. Only the game can send on its own transport.
    pub fn start(session: &Session, config: &Config<'_>, MaxStall(max_stall): MaxStall) -> Option<Self> {
        let is_offline = matches!(config.mode, Mode::Standalone | Mode::Playback) || config.simulator.is_some();
        if is_offline || (config.host_transport && config.address.is_none()) || max_stall.is_zero() {
            return None;
        }
        let keep_alive = session.keep_alive();
        let has_run_frame = Arc::new(AtomicBool::new(false));
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn({
            let has_run_frame = has_run_frame.clone();
            move || {
                let mut last_frame = Instant::now();
                while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    if has_run_frame.swap(false, Ordering::Relaxed) {
                        last_frame = Instant::now();
                    } else if last_frame.elapsed() < max_stall {
                        _ = keep_alive.send(); // the library logs a failure
                    }
                }
            }
        });
        Some(Self { has_run_frame, stop, thread: Some(thread) })
    }

    pub fn note_frame(&self) {
        self.has_run_frame.store(true, Ordering::Relaxed);
    }
}

impl Drop for StallGuard {
    fn drop(&mut self) {
        _ = self.stop.send(());
        _ = self.thread.take().map(JoinHandle::join);
    }
}
