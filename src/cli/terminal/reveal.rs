//! The screens that show a round step by step.

use crate::words::names;
use crate::words::steps::{Stage, explain};
use crate::{Round, Step};
use ratatui::prelude::*;
use ratatui::widgets::BorderType;

use super::TerminalGame;
use super::draw::{self, CARD_HEIGHT, CARD_WIDTH, WIDTH, rows};
use crate::cli::language::{lang, say};

/// Lines of text under the cards. A longer step takes several slides.
const LINES: usize = 9;

/// What fits on the screen at once.
struct Slide {
    stage: Stage,
    title: String,
    lines: Vec<String>,
}

pub struct Reveal<'a> {
    playing: &'a TerminalGame,
    round: &'a Round,
    slides: Vec<Slide>,
}

impl<'a> Reveal<'a> {
    pub fn of_last_round(playing: &'a TerminalGame) -> Self {
        let round = playing.game().rounds().last().expect("a round was played");
        let turned =
            Slide { stage: Stage::FaceUp, title: say!("round-table"), lines: vec![say!("reveal-turned")] };
        let mut slides = vec![turned];
        for (stage, passage) in explain(playing.game().rules(), round, &names(playing.record())).stages() {
            let lines: Vec<_> =
                passage.lines.iter().flat_map(|line| draw::wrap(&line.text(lang()))).collect();
            for lines in lines.chunks(LINES) {
                slides.push(Slide { stage, title: passage.title.text(lang()), lines: lines.to_vec() });
            }
        }
        Self { playing, round, slides }
    }

    pub fn slides(&self) -> usize {
        self.slides.len()
    }

    pub fn draw(&self, frame: &mut Frame, slide: usize) {
        let Slide { stage, title, lines } = &self.slides[slide];
        let game = self.playing.game();
        draw::frame_with(frame, self.playing, game.rounds().len(), &say!("keys-reveal"));
        let (area, width) = (rows(frame, 2, 10), WIDTH / game.players() as u16);
        for seat in 0..game.players() {
            let column = Rect::new(area.x + width * seat as u16, 2, width, 10);
            self.draw_seat(frame, seat, column, *stage);
        }
        let title =
            Line::from(vec![title.clone().bold().cyan(), format!("  {}/{}", slide + 1, self.slides()).dim()]);
        frame.render_widget(title, rows(frame, 12, 1));
        frame.render_widget(Text::from_iter(lines.iter().map(String::as_str)), rows(frame, 13, LINES as u16));
    }

    fn draw_seat(&self, frame: &mut Frame, seat: usize, column: Rect, stage: Stage) {
        let whole = frame.area();
        let row = |x, y, width| Rect::new(x, y, width, 1).intersection(whole);
        let name = Line::raw(self.playing.name(seat)).bold();
        let fits = name.width() < usize::from(column.width);
        frame.render_widget(if fits { name.centered() } else { name }, row(column.x, 2, column.width - 1));

        for (side, card) in self.round.table[seat].cards().into_iter().enumerate() {
            let x = column.x + (column.width - 2 * CARD_WIDTH) / 2 + CARD_WIDTH * side as u16;
            let worth = self.round.worth[seat][side];
            let is_s = self.round.steps.contains(&Step::Smallest { seat, card });
            let copies = self.round.copies(card);
            let change = if worth == card { String::new() } else { format!("→{worth}") };
            let (style, border, below) = match stage {
                _ if stage >= Stage::Same && worth == 0 => {
                    (Style::new().dim().crossed_out(), BorderType::LightDoubleDashed, "✕".to_owned())
                }
                _ if stage >= Stage::Same && copies > 1 && worth != card => {
                    (Style::new().cyan(), BorderType::LightDoubleDashed, format!("÷{copies}{change}"))
                }
                _ if stage < Stage::Division => (Style::new(), BorderType::Rounded, String::new()),
                _ if is_s => (Style::new().yellow(), BorderType::Double, format!("S{change}")),
                _ if worth != card => {
                    (Style::new().magenta(), BorderType::Thick, format!("÷{}{change}", card / worth))
                }
                _ => (Style::new(), BorderType::Rounded, String::new()),
            };
            draw::card(frame, (x, 3).into(), &card.to_string(), style, border);
            frame.render_widget(
                Line::styled(below, style.not_crossed_out()).centered(),
                row(x, 3 + CARD_HEIGHT, CARD_WIDTH),
            );
        }

        let (total, points) = (self.playing.game().scores()[seat], u16::from(self.round.points[seat]));
        let score = match stage {
            Stage::Score => Line::raw(format!("{}+{points} = {total}", total - points)).bold().green(),
            _ => Line::raw((total - points).to_string()).dim(),
        };
        frame.render_widget(score.centered(), row(column.x, 10, column.width - 1));
    }
}
