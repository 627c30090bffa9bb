//! `-ftime-report`: where the time went.

use std::fmt::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use indexmap::IndexMap;

/// Divides elapsed time among phases, which may take turns. It reads no clock unless a report was asked for.
pub struct Stopwatch {
    latest_lap: Option<Instant>,
    phases: IndexMap<&'static str, Duration>,
    /// The optimiser's passes, each summed over all threads.
    pub passes: Vec<(&'static str, Duration)>,
}

impl Stopwatch {
    pub fn new(is_wanted: bool) -> Self {
        Stopwatch { latest_lap: is_wanted.then(Instant::now), phases: IndexMap::new(), passes: Vec::new() }
    }

    /// Charges the time since the previous lap to `phase`.
    #[inline]
    pub fn lap(&mut self, phase: &'static str) {
        if let Some(start) = &mut self.latest_lap {
            let now = Instant::now();
            *self.phases.entry(phase).or_default() += now - *start;
            *start = now;
        }
    }

    /// The table, which is empty if none was asked for.
    pub fn report(&self, input: &Path) -> String {
        let mut table = String::new();
        if self.latest_lap.is_some() {
            let phases: Vec<_> = self.phases.iter().map(|(&phase, &time)| (phase, time)).collect();
            write_section(&mut table, &format!("Phases of {} (wall time)", input.display()), &phases);
            write_section(&mut table, "Passes (summed over threads)", &self.passes);
        }
        table
    }
}

fn write_section(table: &mut String, heading: &str, rows: &[(&str, Duration)]) {
    if rows.is_empty() {
        return;
    }
    let total: Duration = rows.iter().map(|&(_, time)| time).sum();
    let _ = writeln!(table, "{heading}");
    for &(name, time) in rows.iter().chain([&("total", total)]) {
        let (milliseconds, share) = (time.as_secs_f64() * 1e3, time.as_secs_f64() / total.as_secs_f64().max(1e-9));
        let _ = writeln!(table, "  {name:<24}{milliseconds:>10.2} ms{:>7.1}%", share * 100.0);
    }
}
