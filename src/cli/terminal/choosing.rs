//! The screen on which one person picks two cards.

use crate::Pair;
use crate::teach::Hint;
use itertools::Itertools;
use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use ratatui::widgets::BorderType;

use super::TerminalGame;
use super::draw::{self, CARD_HEIGHT, CARD_WIDTH, rows};
use crate::cli::language::{lang, say};

pub struct Choosing<'a> {
    playing: &'a TerminalGame,
    seat: usize,
    hand: Vec<u8>,
    picked: Vec<u8>,
    /// Absent until an arrow is pressed.
    cursor: Option<usize>,
    /// The last key if it was a digit, with what was picked before it: it may begin a card like 10.
    digit: Option<(u8, Vec<u8>)>,
    /// Whether others share the screen. The picks then stay face down unless `peeking`.
    shared: bool,
    peeking: bool,
    pub notes: Vec<String>,
}

impl<'a> Choosing<'a> {
    pub fn new(playing: &'a TerminalGame, seat: usize) -> Self {
        let hand: Vec<u8> = playing.game().hands()[seat].cards().collect();
        let shared = playing.humans().len() > 1;
        let notes = shared.then(|| say!("choose-secretly")).into_iter().chain(playing.warning()).collect();
        Self {
            playing,
            seat,
            hand,
            picked: Vec::new(),
            cursor: None,
            digit: None,
            shared,
            peeking: false,
            notes,
        }
    }

    fn hidden(&self) -> bool {
        self.shared && !self.peeking
    }

    pub fn show_hint(&mut self, hint: &Hint) {
        self.notes = hint.sentences().iter().map(|line| line.text(lang())).collect();
    }

    /// The pair, once it is confirmed.
    pub fn press(&mut self, key: KeyCode) -> Option<Pair> {
        let (digit, size) = (self.digit.take(), self.hand.len());
        self.notes.clear();
        match key {
            KeyCode::Char(typed @ '0'..='9') => self.type_digit(digit, typed as u8 - b'0'),
            KeyCode::Left => {
                self.cursor = Some(self.cursor.map_or(size - 1, |place| (place + size - 1) % size))
            }
            KeyCode::Right => self.cursor = Some(self.cursor.map_or(0, |place| (place + 1) % size)),
            KeyCode::Backspace | KeyCode::Delete => drop(self.picked.pop()),
            KeyCode::Esc => self.picked.clear(),
            KeyCode::Char('v') => self.peeking = !self.peeking,
            KeyCode::Enter if self.picked.len() == 2 || size == 2 => {
                let cards = if size == 2 { &self.hand } else { &self.picked };
                return Pair::new(cards[0], cards[1]).ok();
            }
            KeyCode::Enter | KeyCode::Char(' ') | KeyCode::Up | KeyCode::Down => match self.cursor {
                Some(place) => self.toggle(self.hand[place]),
                None if key == KeyCode::Enter => self.notes.push(say!("choose-two")),
                None => {}
            },
            _ => {}
        }
        None
    }

    fn type_digit(&mut self, earlier: Option<(u8, Vec<u8>)>, digit: u8) {
        let card = match earlier {
            Some((tens, picked)) if tens > 0 && self.hand.contains(&(10 * tens + digit)) => {
                self.picked = picked;
                10 * tens + digit
            }
            _ => {
                self.digit = Some((digit, self.picked.clone()));
                digit
            }
        };
        if self.hand.contains(&card) {
            self.toggle(card);
        } else if !self.hand.iter().any(|&held| held > 9 && held / 10 == card) {
            self.notes.push(say!("choose-held", card = card));
        }
    }

    /// A third card takes the place of the first.
    fn toggle(&mut self, card: u8) {
        match self.picked.iter().position(|&picked| picked == card) {
            Some(place) => drop(self.picked.remove(place)),
            None => self.picked = self.picked.last().copied().into_iter().chain([card]).collect(),
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let round = self.playing.game().rounds().len() + 1;
        draw::frame_with(frame, self.playing, round, &say!("keys-choosing"));
        draw::seats(frame, self.playing, &[self.seat]);
        let name = self.playing.name(self.seat);
        let prompt = match self.picked[..] {
            _ if self.hand.len() == 2 => say!("choose-last", name = name),
            [_, _] => say!("choose-confirm", name = name),
            _ => say!("choose-prompt", name = name),
        };
        let backs = if self.hidden() {
            (0..2).map(|place| if place < self.picked.len() { " [░░]" } else { " [  ]" }).join("")
        } else {
            String::new()
        };
        frame.render_widget(Line::from(vec![prompt.bold(), backs.cyan()]), rows(frame, 10, 1));

        let area = rows(frame, 11, CARD_HEIGHT + 2);
        let step = if self.hand.len() > 10 { CARD_WIDTH } else { CARD_WIDTH + 1 };
        for (place, card) in self.hand.iter().enumerate() {
            let x = area.x + step * place as u16;
            if self.picked.contains(card) && !self.hidden() {
                draw::card(
                    frame,
                    (x, 11).into(),
                    &card.to_string(),
                    Style::new().yellow(),
                    BorderType::Thick,
                );
            } else {
                draw::card(frame, (x, 12).into(), &card.to_string(), Style::new(), BorderType::Rounded);
            }
            if self.cursor == Some(place) {
                frame.render_widget("▲▲".cyan(), Rect::new(x + 2, 12 + CARD_HEIGHT, 2, 1).intersection(area));
            }
        }
        frame.render_widget(
            Text::from_iter(self.notes.iter().flat_map(|note| draw::wrap(note))).green(),
            rows(frame, 18, 5),
        );
    }
}
