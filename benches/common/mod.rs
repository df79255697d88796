//! Times the real program as a whole process.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub struct Run {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

/// The median of several runs of `dss` with these arguments, in a scratch folder.
pub fn measure(runs: usize, arguments: &str) -> Run {
    median((0..runs).map(|_| run(arguments)).collect())
}

pub fn median(mut runs: Vec<Run>) -> Run {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

fn run(arguments: &str) -> Run {
    run_program(env!("CARGO_BIN_EXE_dss"), arguments)
}

/// One run of some build of `dss`.
pub fn run_program(program: &str, arguments: &str) -> Run {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(env!("CARGO_TARGET_TMPDIR")).stdout(Stdio::piped());
    let start = Instant::now();
    let mut child = command.spawn().unwrap();
    let mut output = String::new();
    child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    let used = child.wait4().unwrap();
    assert!(used.status.success(), "dss {arguments}");
    Run { seconds: start.elapsed().as_secs_f64(), megabytes: used.rusage.maxrss as f64 / 1e6, output }
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.output).unwrap()
    }
}

/// Writes a rules file into the scratch folder.
pub fn write_rules(name: &str, keys: &str) {
    std::fs::write(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), keys).unwrap();
}
