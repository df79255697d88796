//! The full-screen game: owns the terminal, and gives it back however the game ends.

use std::io::{self, BufWriter, Stderr};
use std::mem::ManuallyDrop;

use ratatui::crossterm::event::KeyCode;
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::prelude::*;

use super::choosing::Choosing;
use super::keys::{RawMode, next_key, on_signal};
use super::reveal::Reveal;
use super::{TerminalGame, draw};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::language::say;

/// It draws on standard error, which leaves standard output to the result.
struct Screen {
    /// Never dropped: ratatui would then panic if the terminal is gone, and `leave_screen` does its work.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stderr>>>>,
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

pub fn play(playing: &mut TerminalGame) -> Outcome {
    on_signal(|| ())?;
    // A panic's message would vanish with the alternate screen.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave_screen();
        drop(RawMode);
        report_panic(panic);
    }));
    let mut screen = Screen {
        terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(BufWriter::new(io::stderr())))?),
        _raw: RawMode::enter()?,
    };
    execute!(io::stderr(), terminal::EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
    match screen.games(playing) {
        Ok(()) | Err(Stop::Quit) => Ok(()),
        Err(Stop::Failed(failure)) => Err(failure),
    }
}

impl Screen {
    fn games(&mut self, playing: &mut TerminalGame) -> Result<(), Stop> {
        loop {
            self.rounds(playing)?;
            match self.key(playing, |frame| draw::ending(frame, playing))? {
                KeyCode::Enter => return Ok(()),
                KeyCode::Char('a') => playing.play_again()?,
                KeyCode::Char('l') => self.reveal(playing)?,
                KeyCode::Char('v') => {
                    self.terminal.draw(|frame| draw::waiting(frame, playing))?;
                    self.read(playing, &draw::plain_lines(&playing.review()?))?;
                }
                _ => {}
            }
        }
    }

    fn rounds(&mut self, playing: &mut TerminalGame) -> Result<(), Stop> {
        while !playing.game().is_finished() {
            let chosen = playing
                .humans()
                .into_iter()
                .map(|seat| self.choose(playing, seat))
                .collect::<Result<Vec<_>, _>>()?;
            self.terminal.draw(|frame| draw::waiting(frame, playing))?;
            playing.play_round(&chosen)?;
            self.reveal(playing)?;
        }
        Ok(())
    }

    fn choose(&mut self, playing: &TerminalGame, seat: usize) -> Result<crate::Pair, Stop> {
        let mut choosing = Choosing::new(playing, seat);
        loop {
            match self.key(playing, |frame| choosing.draw(frame))? {
                KeyCode::Char('h') => {
                    choosing.notes = vec![say!("thinking")];
                    self.terminal.draw(|frame| choosing.draw(frame))?;
                    choosing.show_hint(&playing.hint(seat)?);
                }
                KeyCode::Char('l') if !playing.game().rounds().is_empty() => self.reveal(playing)?,
                key => {
                    if let Some(pair) = choosing.press(key) {
                        return Ok(pair);
                    }
                }
            }
        }
    }

    fn reveal(&mut self, playing: &TerminalGame) -> Result<(), Stop> {
        let reveal = Reveal::of_last_round(playing);
        let mut slide = 0;
        while slide < reveal.slides() {
            slide = match self.key(playing, |frame| reveal.draw(frame, slide))? {
                KeyCode::Enter | KeyCode::Char(' ') | KeyCode::Right => slide + 1,
                KeyCode::Left | KeyCode::Backspace => slide.saturating_sub(1),
                KeyCode::Char('s') => (slide + 1).max(reveal.slides() - 1),
                _ => slide,
            };
        }
        Ok(())
    }

    /// Draws, and waits for a key other than those that work everywhere.
    fn key(&mut self, playing: &TerminalGame, draw: impl Fn(&mut Frame)) -> Result<KeyCode, Stop> {
        loop {
            self.terminal.draw(&draw)?;
            match next_key()?.ok_or(Stop::Quit)? {
                KeyCode::Null => {}
                KeyCode::Char('q') => return Err(Stop::Quit),
                KeyCode::Char('r' | '?') => self.read(playing, &draw::rule_lines(playing))?,
                key => return Ok(key),
            }
        }
    }

    /// Shows a long text until the reader leaves it.
    fn read(&mut self, playing: &TerminalGame, lines: &[Line]) -> Result<(), Stop> {
        let (page, mut top) = (usize::from(draw::READING_HEIGHT), 0);
        loop {
            self.terminal.draw(|frame| draw::reading(frame, playing, &lines[top..]))?;
            let wanted = match next_key()?.ok_or(Stop::Quit)? {
                KeyCode::Null => top,
                KeyCode::Down => top + 1,
                KeyCode::Up => top.saturating_sub(1),
                KeyCode::PageDown | KeyCode::Char(' ') => top + page,
                KeyCode::PageUp => top.saturating_sub(page),
                _ => return Ok(()),
            };
            top = wanted.min(lines.len().saturating_sub(page));
        }
    }
}
