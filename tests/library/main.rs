//! The library through its public interface: right answers, and properties over random rules.

mod bots;
mod fuzz;
mod game;
mod mutate;
mod notation;
mod record;
mod review;
mod rules_file;
mod solve;
mod solved;
mod support;
mod sweep;
