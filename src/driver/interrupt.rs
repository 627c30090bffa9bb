//! Removes temporary directories when a signal, such as that of Ctrl-C, ends the process before it can.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

static DIRECTORIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Has `directory` removed on a signal, if it is still there. A run that makes no directory pays nothing.
pub fn remove_on_signal(directory: &Path) {
    static WATCHER: Once = Once::new();
    DIRECTORIES.lock().unwrap_or_else(PoisonError::into_inner).push(directory.into());
    WATCHER.call_once(|| {
        // Once the signals are caught only the thread can obey them, so it is the one to catch them.
        let (started, wait) = std::sync::mpsc::channel::<()>();
        let _ = std::thread::Builder::new().spawn(move || {
            let signals = Signals::new(fatal_signals());
            drop(started);
            signals.into_iter().for_each(clean_up_and_die);
        });
        let _ = wait.recv();
    });
}

/// Those that end this process. One that the caller has had ignored, as `nohup` does, must stay so.
fn fatal_signals() -> impl Iterator<Item = i32> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let ignored = mask.unwrap_or(u64::MAX);
    [SIGHUP, SIGINT, SIGTERM].into_iter().filter(move |signal| ignored & 1 << (signal - 1) == 0)
}

fn clean_up_and_die(mut signals: Signals) {
    if let Some(signal) = signals.forever().next() {
        let directories = DIRECTORIES.lock().unwrap_or_else(PoisonError::into_inner);
        for directory in directories.iter() {
            let _ = std::fs::remove_dir_all(directory);
        }
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}
