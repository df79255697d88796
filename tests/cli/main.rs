//! The real binary, as people and scripts run it.

mod bad_input;
mod locales;
mod output;
mod round;
mod support;
mod sweep;
