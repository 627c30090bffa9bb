//! The cost of running commands, as the kernel accounts for it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Each contender is run until it has had about this long, within the limits on rounds.
const TIME_EACH: Duration = Duration::from_millis(1500);
const MOST_ROUNDS: usize = 41;
const FEWEST_ROUNDS: usize = 3;

/// A contender that takes longer than this is run only once.
const SLOW: Duration = Duration::from_secs(8);

/// Commands that are run one after another, each as its words.
pub type Script = Vec<Vec<String>>;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub wall: Duration,
    /// User and system time, with that of child processes.
    pub cpu: Duration,
    /// Of the largest process.
    pub peak_mib: f64,
}

/// The median cost of each script, or `None` for one that fails or is absent.
pub fn in_turns(scripts: &[Option<Script>], directory: &Path) -> Vec<Option<Cost>> {
    let mut samples: Vec<Option<Vec<Cost>>> =
        scripts.iter().map(|script| script.as_ref().map(|_| Vec::new())).collect();
    for _ in 0..MOST_ROUNDS {
        for (script, costs) in scripts.iter().zip(&mut samples) {
            if let (Some(script), Some(so_far)) = (script, costs.as_mut().filter(|costs| needs_more(costs))) {
                match run_script(script, directory) {
                    Some(cost) => so_far.push(cost),
                    None => *costs = None,
                }
            }
        }
    }
    samples.into_iter().map(|costs| costs.map(median)).collect()
}

fn needs_more(costs: &[Cost]) -> bool {
    let spent: Duration = costs.iter().map(|cost| cost.wall).sum();
    spent < if costs.len() < FEWEST_ROUNDS { SLOW } else { TIME_EACH }
}

fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by_key(|cost| cost.wall);
    costs[costs.len() / 2]
}

fn run_script(script: &Script, directory: &Path) -> Option<Cost> {
    script.iter().try_fold(Cost::default(), |total, words| {
        let cost = run(Command::new(&words[0]).args(&words[1..]).current_dir(directory))?;
        Some(Cost {
            wall: total.wall + cost.wall,
            cpu: total.cpu + cost.cpu,
            peak_mib: total.peak_mib.max(cost.peak_mib),
        })
    })
}

fn run(command: &mut Command) -> Option<Cost> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let child = command.spawn().ok()?.id() as libc::pid_t;
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and `wait4` writes only through the two pointers. The standard library
    // has no way to ask what one child used.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(child, &mut status, 0, &mut usage), usage)
    };
    let wall = start.elapsed();
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let (cpu, peak_mib) = (duration(usage.ru_utime) + duration(usage.ru_stime), usage.ru_maxrss as f64 / 1024.0);
    (waited == child && status == 0).then_some(Cost { wall, cpu, peak_mib })
}
