//! The real binary, as people and scripts run it.

mod analysis;
mod bad_input;
mod balance;
mod layout;
mod locales;
mod manual;
mod output;
mod play;
mod report;
mod round;
mod support;
mod sweep;
#[cfg(unix)]
mod terminal;
