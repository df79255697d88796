//! What all screens share, and the simple ones. Each fits 80×24 with six players and twelve cards.

use crate::words::{describe, names};
use itertools::Itertools;
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Paragraph, Row, Table};

use super::TerminalGame;
use crate::cli::language::{lang, say};
use crate::cli::layout::line_width;

pub const WIDTH: u16 = 78;
pub const CARD_WIDTH: u16 = 6;
pub const CARD_HEIGHT: u16 = 5;
pub const READING_HEIGHT: u16 = 20;

/// Rows `top` and on, `height` of them, as far as the terminal has room.
pub fn rows(frame: &Frame, top: u16, height: u16) -> Rect {
    let whole = frame.area();
    Rect::new(whole.width.saturating_sub(WIDTH) / 2, top, WIDTH, height).intersection(whole)
}

/// The title above, and the keys below.
pub fn frame_with(frame: &mut Frame, playing: &TerminalGame, round: usize, keys: &str) {
    let rules = playing.game().rules();
    let title = match rules.target() {
        Some(target) => say!("round-of-race", round = round, target = target),
        None => say!("round-of-deal", round = round, rounds = rules.rounds_per_deal()),
    };
    frame.render_widget(
        Line::from(vec![" DSS ".bold().reversed(), "  ".into(), title.bold()]),
        rows(frame, 0, 1),
    );
    frame.render_widget(keys.dim(), rows(frame, frame.area().height.clamp(1, 24) - 1, 1));
}

pub fn card(frame: &mut Frame, place: Position, face: &str, style: Style, border: BorderType) {
    let area = Rect::new(place.x, place.y, CARD_WIDTH, CARD_HEIGHT).intersection(frame.area());
    let lines = vec![Line::default(), Line::raw(face).bold()];
    frame.render_widget(
        Paragraph::new(lines).centered().block(Block::bordered().border_type(border)).style(style),
        area,
    );
}

pub fn wrap(text: &str) -> Vec<String> {
    textwrap::wrap(text, line_width(WIDTH.into())).into_iter().map(String::from).collect()
}

/// Every seat's total and remaining cards. `marked` seats get a pointer.
pub fn seats(frame: &mut Frame, playing: &TerminalGame, marked: &[usize]) {
    let game = playing.game();
    let seat = |seat: usize| {
        let card = |card: u8| {
            if game.hands()[seat].contains(card) { format!("{card:>2}") } else { " ·".to_owned() }
        };
        let name = format!("{} {}", if marked.contains(&seat) { "▶" } else { " " }, playing.name(seat));
        let holds = if game.tie_break_holders().contains(&seat) { "◆ " } else { "" };
        let cells = [
            Line::raw(name),
            Line::raw(format!("{holds}{}", game.scores()[seat])).right_aligned(),
            Line::raw(game.rules().cards().cards().map(card).join(" ")),
        ];
        Row::new(cells).style(if marked.contains(&seat) { Style::new().bold() } else { Style::new() })
    };
    let header = Row::new([
        Line::default(),
        Line::raw(say!("column-total")).right_aligned(),
        Line::raw(format!(" {}", say!("cards-left"))),
    ]);
    let table = Table::new((0..game.players()).map(seat), [26, 6, 36]).header(header.dim()).column_spacing(3);
    frame.render_widget(table, rows(frame, 2, 7));
    if let Some(holder) = playing.holders().first().filter(|_| !game.is_finished()) {
        frame.render_widget(format!("  ◆ {holder}").cyan(), rows(frame, 3 + game.players() as u16, 1));
    }
}

pub fn waiting(frame: &mut Frame, playing: &TerminalGame) {
    frame_with(frame, playing, current_round(playing), "");
    seats(frame, playing, &[]);
    frame.render_widget(say!("thinking"), rows(frame, 10, 1));
}

pub fn ending(frame: &mut Frame, playing: &TerminalGame) {
    let game = playing.game();
    frame_with(frame, playing, game.rounds().len(), &say!("keys-ending"));
    seats(frame, playing, &game.winners());
    let words = wrap(&format!("★ {}", crate::words::ending(game, &names(playing.record())).text(lang())));
    let mut text = Text::from_iter(words.into_iter().map(|line| line.bold().yellow()));
    for sentence in playing.afterword() {
        text.extend([String::new()].into_iter().chain(wrap(&sentence)).map(Line::raw));
    }
    frame.render_widget(text.centered(), rows(frame, 11, 12));
}

pub fn rule_lines(playing: &TerminalGame) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for passage in describe(playing.game().rules()) {
        lines.push(Line::raw(passage.title.text(lang())).bold().cyan());
        lines.extend(passage.lines.iter().flat_map(|line| wrap(&line.text(lang()))).map(Line::raw));
    }
    lines
}

/// What a command prints, as lines that fit the screen.
pub fn plain_lines(text: &str) -> Vec<Line<'static>> {
    let text = anstream::adapter::strip_str(text).to_string();
    let options = line_width(usize::from(WIDTH) + 1).subsequent_indent("    ");
    text.lines()
        .flat_map(|line| textwrap::wrap(line, &options))
        .map(|line| Line::raw(line.into_owned()))
        .collect()
}

pub fn reading(frame: &mut Frame, playing: &TerminalGame, lines: &[Line]) {
    frame_with(frame, playing, current_round(playing), &say!("keys-rules"));
    let area = rows(frame, 2, READING_HEIGHT);
    let area = Rect { width: WIDTH + 1, ..area }.intersection(frame.area());
    frame.render_widget(Text::from_iter(lines.iter().take(READING_HEIGHT.into()).cloned()), area);
}

/// The round being played, or the last.
fn current_round(playing: &TerminalGame) -> usize {
    playing.game().rounds().len() + usize::from(!playing.game().is_finished())
}
