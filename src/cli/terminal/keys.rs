//! Reads keys, and stops waiting for one at a signal or when the terminal is gone.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::terminal;

use crate::cli::failure::{Failure, Outcome};

/// Set by a signal from outside. In raw mode, Ctrl-C itself comes as a key.
static TERMINATED: AtomicBool = AtomicBool::new(false);

/// Raw mode, for as long as this lives.
pub struct RawMode;

impl RawMode {
    pub fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode().map(|()| Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

/// Makes a signal end the wait for a key, and then does `also`.
pub fn on_signal(also: impl Fn() + Send + 'static) -> Outcome {
    let handler = move || {
        TERMINATED.store(true, Ordering::Relaxed);
        also();
    };
    ctrlc::set_handler(handler).map_err(Failure::other)
}

/// On a thread of its own, because crossterm never returns from reading a terminal that was closed.
fn next_event() -> io::Result<Option<Event>> {
    let (sender, read) = mpsc::channel();
    std::thread::spawn(move || sender.send(event::read()));
    while !TERMINATED.load(Ordering::Relaxed) && io::stdin().is_terminal() {
        if let Ok(event) = read.recv_timeout(Duration::from_millis(100)) {
            return event.map(Some);
        }
    }
    Ok(None)
}

/// The next key, or `KeyCode::Null` when the screen only needs drawing again. `None` means leave.
pub fn next_key() -> io::Result<Option<KeyCode>> {
    let Some(event) = next_event()? else { return Ok(None) };
    let Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. }) = event else {
        return Ok(Some(KeyCode::Null));
    };
    Ok(match code {
        KeyCode::Char('c' | 'd') if modifiers == KeyModifiers::CONTROL => None,
        KeyCode::Char('j') if modifiers == KeyModifiers::CONTROL => Some(KeyCode::Enter),
        KeyCode::Char(typed) => {
            let plain = crate::text::plain(&typed.to_string()).chars().next().unwrap_or(typed);
            Some(KeyCode::Char(plain.to_ascii_lowercase()))
        }
        code => Some(code),
    })
}

/// Reads a line without showing it. `None` means leave.
pub fn unseen_line() -> Outcome<Option<String>> {
    let (_raw, mut line) = (RawMode::enter()?, String::new());
    loop {
        match next_key()? {
            None => return Ok(None),
            Some(KeyCode::Enter) => return Ok(Some(line)),
            Some(KeyCode::Backspace) => drop(line.pop()),
            Some(KeyCode::Char(typed)) => line.push(typed),
            Some(_) => {}
        }
    }
}
