//! `dss_game._native`: converts between Python and the `dss` library, and holds no rule of its own.

mod agent;
mod analysis;
mod convert;
mod environment;
mod game;
mod job;
mod policy;
mod rules;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::analysis::{arena, balance, review, solve, sweep};
    #[pymodule_export]
    use crate::environment::{Stepper, observation};
    #[pymodule_export]
    use crate::game::{Game, Record, View};
    #[pymodule_export]
    use crate::policy::{Bots, exploitability};
    #[pymodule_export]
    use crate::rules::Rules;
}
