//! The full-screen game: owns the terminal, reads keys, and gives the terminal back however it ends.

use std::io::{self, BufWriter, Stderr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::prelude::*;

use super::choosing::Choosing;
use super::reveal::Reveal;
use super::{Sitting, draw};
use crate::failure::{Failure, Outcome};
use crate::language::say;

/// Set by a signal from outside. In raw mode, Ctrl-C itself comes as a key.
static TERMINATED: AtomicBool = AtomicBool::new(false);

/// Raw mode, for as long as this lives.
struct RawMode;

impl RawMode {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode().map(|()| Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

/// It draws on standard error, which leaves standard output to the result.
struct Screen {
    terminal: Terminal<CrosstermBackend<BufWriter<Stderr>>>,
    _raw: RawMode,
}

fn leave_screen() {
    let _ = execute!(io::stderr(), terminal::LeaveAlternateScreen, cursor::Show);
}

impl Drop for Screen {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            leave_screen();
        }
    }
}

/// Why a game stops short.
enum Stop {
    Quit,
    Failed(Failure),
}

impl<T: Into<Failure>> From<T> for Stop {
    fn from(failure: T) -> Self {
        Self::Failed(failure.into())
    }
}

/// The next key, or `KeyCode::Null` when the screen only needs drawing again. `None` means leave.
fn next_key() -> io::Result<Option<KeyCode>> {
    while !event::poll(Duration::from_millis(100))? {
        if TERMINATED.load(Ordering::Relaxed) {
            return Ok(None);
        }
    }
    let Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. }) = event::read()? else {
        return Ok(Some(KeyCode::Null));
    };
    Ok(match code {
        KeyCode::Char('c' | 'd') if modifiers == KeyModifiers::CONTROL => None,
        KeyCode::Char('j') if modifiers == KeyModifiers::CONTROL => Some(KeyCode::Enter),
        KeyCode::Char(typed) => dss::text::plain(&typed.to_string())
            .chars()
            .next()
            .map(|typed| KeyCode::Char(typed.to_ascii_lowercase())),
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

/// Makes a signal end the wait for a key, and then does `also`.
pub fn on_signal(also: impl Fn() + Send + 'static) -> Outcome {
    let handler = move || {
        TERMINATED.store(true, Ordering::Relaxed);
        also();
    };
    ctrlc::set_handler(handler).map_err(Failure::other)
}

pub fn play(sitting: &mut Sitting) -> Outcome {
    on_signal(|| ())?;
    // A panic's message would vanish with the alternate screen.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave_screen();
        drop(RawMode);
        report_panic(panic);
    }));
    let mut screen = Screen {
        terminal: Terminal::new(CrosstermBackend::new(BufWriter::new(io::stderr())))?,
        _raw: RawMode::enter()?,
    };
    execute!(io::stderr(), terminal::EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
    match screen.rounds(sitting) {
        Ok(()) | Err(Stop::Quit) => Ok(()),
        Err(Stop::Failed(failure)) => Err(failure),
    }
}

impl Screen {
    fn rounds(&mut self, sitting: &mut Sitting) -> Result<(), Stop> {
        while !sitting.game().is_finished() {
            let chosen = sitting
                .humans()
                .into_iter()
                .map(|seat| self.choose(sitting, seat))
                .collect::<Result<Vec<_>, _>>()?;
            self.terminal.draw(|frame| draw::waiting(frame, sitting))?;
            sitting.play_round(&chosen)?;
            self.reveal(sitting)?;
        }
        while self.key(sitting, |frame| draw::ending(frame, sitting))? != KeyCode::Enter {}
        Ok(())
    }

    fn choose(&mut self, sitting: &Sitting, seat: usize) -> Result<dss::Pair, Stop> {
        let mut choosing = Choosing::new(sitting, seat);
        loop {
            match self.key(sitting, |frame| choosing.draw(frame))? {
                KeyCode::Char('h') => {
                    choosing.notes = vec![say!("thinking")];
                    self.terminal.draw(|frame| choosing.draw(frame))?;
                    choosing.show_hint(&sitting.hint(seat)?);
                }
                KeyCode::Char('l') if !sitting.game().rounds().is_empty() => self.reveal(sitting)?,
                key => {
                    if let Some(pair) = choosing.press(key) {
                        return Ok(pair);
                    }
                }
            }
        }
    }

    fn reveal(&mut self, sitting: &Sitting) -> Result<(), Stop> {
        let reveal = Reveal::of_last_round(sitting);
        let mut page = 0;
        while page < reveal.pages() {
            page = match self.key(sitting, |frame| reveal.draw(frame, page))? {
                KeyCode::Enter | KeyCode::Char(' ') | KeyCode::Right => page + 1,
                KeyCode::Left | KeyCode::Backspace => page.saturating_sub(1),
                KeyCode::Char('s') => (page + 1).max(reveal.pages() - 1),
                _ => page,
            };
        }
        Ok(())
    }

    /// Draws, and waits for a key other than those that work everywhere.
    fn key(&mut self, sitting: &Sitting, draw: impl Fn(&mut Frame)) -> Result<KeyCode, Stop> {
        let mut rules_scrolled = None::<usize>;
        loop {
            self.terminal.draw(|frame| match &mut rules_scrolled {
                Some(scrolled) => draw::rules(frame, sitting, scrolled),
                None => draw(frame),
            })?;
            rules_scrolled = match (next_key()?.ok_or(Stop::Quit)?, rules_scrolled) {
                (KeyCode::Null, unchanged) => unchanged,
                (KeyCode::Down, Some(scrolled)) => Some(scrolled + 1),
                (KeyCode::Up, Some(scrolled)) => Some(scrolled.saturating_sub(1)),
                (_, Some(_)) => None,
                (KeyCode::Char('q'), None) => return Err(Stop::Quit),
                (KeyCode::Char('r' | '?'), None) => Some(0),
                (key, None) => return Ok(key),
            };
        }
    }
}
