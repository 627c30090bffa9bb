//! Runs the optimiser, and shows its steps if `--print-after` or `--print-changed` asks.

use super::{Form, guard};
use crate::driver::error::{Error, Result};
use crate::driver::options::Options;
use crate::driver::timing::Stopwatch;
use crate::ir::Module;
use crate::source::SourceMap;
use crate::{llvm, opt};

/// Optimises `module`, and gives the text of the steps that were asked for.
pub fn optimize(
    module: &mut Module,
    sources: &SourceMap,
    options: &Options,
    stopwatch: &mut Stopwatch,
) -> Result<String> {
    let (mut shown, name) = (String::new(), module.source_name.clone());
    let mut show = |step: opt::Step| shown.extend(describe(step, options));
    let observer = options.passes.prints().then_some(&mut show as opt::Observer);
    let mut optimizer = options.for_optimizing();
    let shows_ir = Form::is_llvm_ir(options) || options.dump.is_some();
    if optimizer.pipeline == opt::Pipeline::Required && !shows_ir {
        optimizer.pipeline = opt::Pipeline::Observable;
    }
    let report = guard(&name, sources, || opt::run(module, &optimizer, observer))?;
    let place = String::from_utf8_lossy(&name).into_owned();
    let report = report.map_err(|broken| Error::Internal { place, message: broken.to_string() })?;
    stopwatch.passes = report.times.iter().map(|&(pass, time)| (pass.name(), time)).collect();
    stopwatch.lap("optimise");
    Ok(shown)
}

fn describe(step: opt::Step, options: &Options) -> Option<String> {
    let function = String::from_utf8_lossy(&step.module[step.function].name);
    let is_wanted = options.passes.print_after.contains(&step.pass) || (options.passes.print_changed && step.changed);
    if !is_wanted || options.filter.as_ref().is_some_and(|only| *only != function) {
        return None;
    }
    let text = step.body.map_or("; deleted".into(), |body| llvm::print_function(step.module, step.function, body));
    Some(format!("; *** IR after {} on {function} ***\n{}\n\n", step.pass, text.trim_end()))
}
