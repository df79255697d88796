//! A real server on loopback, with its real database.

mod analysis;
mod limits;
mod playing;
mod seats;
mod storage;
mod support;
