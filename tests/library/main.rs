//! The library through its public interface: right answers, and properties over random rules.

mod game;
mod notation;
mod rules_file;
mod support;
mod sweep;
