//! The game in plain text, a pair a line: for pipes and screen readers.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, Sender};

use crate::text::Value;
use crate::words::steps::explain_in_full;
use crate::words::{describe, ending, names};
use crate::{Game, Pair, message};
use itertools::Itertools;

use super::{TerminalGame, keys};
use crate::cli::failure::{Outcome, note};
use crate::cli::language::{lang, say};
use crate::cli::layout::{self, HEADING, wrapped};
use crate::cli::output::print;

/// Longer lines are cut here, and refused like any other that is no pair.
const MAX_LINE: u64 = 4096;

/// Standard input on a thread of its own, so that Ctrl-C can end the wait for a line.
struct Keyboard {
    wanted: Sender<()>,
    lines: Receiver<Option<String>>,
}

impl Keyboard {
    fn new() -> Outcome<Self> {
        let ((wanted, requests), (answers, lines)) = (mpsc::channel(), mpsc::channel());
        let interrupt = answers.clone();
        keys::on_signal(move || drop(interrupt.send(None)))?;
        std::thread::spawn(move || requests.iter().try_for_each(|()| answers.send(read_line())));
        Ok(Self { wanted, lines })
    }

    /// `None` when the input ends.
    fn line(&self) -> Option<String> {
        self.wanted.send(()).ok()?;
        self.lines.recv().ok()?
    }
}

fn read_line() -> Option<String> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
    if length as u64 == MAX_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    (length > 0).then(|| String::from_utf8_lossy(&line).into_owned())
}

/// Plays until the game or the input ends. It talks on standard error if the result needs standard output.
pub fn play(playing: &mut TerminalGame, on_stdout: bool) -> Outcome {
    let tell = |text: String| {
        if on_stdout {
            return print(&text);
        }
        text.lines().for_each(note);
        Ok(())
    };
    let keyboard = Keyboard::new()?;
    // People who share a keyboard type unseen. All lines are then read that way, so that one reader has the keys.
    let secret = playing.humans().len() > 1 && io::stdin().is_terminal();
    let read = || if secret { keys::unseen_line() } else { Ok(keyboard.line()) };
    tell(wrapped(&say!("lines-welcome"), ""))?;
    playing.warning().iter().for_each(note);
    loop {
        rounds(playing, read, tell)?;
        tell(format!("\n{}", result(playing)))?;
        // A script's input ends with its game.
        let may_go_on = playing.game().is_finished() && io::stdin().is_terminal();
        if !may_go_on || !wants_rematch(playing, read, tell)? {
            return Ok(());
        }
        playing.play_again()?;
    }
}

/// Plays until the game is over or a player leaves.
fn rounds(
    playing: &mut TerminalGame,
    read: impl Fn() -> Outcome<Option<String>>,
    tell: impl Fn(String) -> Outcome,
) -> Outcome {
    while !playing.game().is_finished() {
        tell(format!("\n{}", hands(playing)))?;
        let mut chosen = Vec::new();
        for seat in playing.humans() {
            let Some(pair) = ask(playing, seat, &read, &tell)? else { return Ok(()) };
            chosen.push(pair);
        }
        playing.play_round(&chosen)?;
        tell(format!("\n{}", last_round(playing.game(), &names(playing.record()))))?;
    }
    Ok(())
}

fn wants_rematch(
    playing: &TerminalGame,
    read: impl Fn() -> Outcome<Option<String>>,
    tell: impl Fn(String) -> Outcome,
) -> Outcome<bool> {
    loop {
        tell(wrapped(&say!("lines-ending"), ""))?;
        match command(&read()?.unwrap_or_default()).as_str() {
            "a" | "again" | "再来" => return Ok(true),
            "v" | "review" | "复盘" => tell(playing.review()? + "\n")?,
            _ => return Ok(false),
        }
    }
}

fn command(line: &str) -> String {
    crate::text::plain(line).trim().to_lowercase()
}

/// Asks until it gets a legal pair, or `None` if the player leaves.
fn ask(
    playing: &TerminalGame,
    seat: usize,
    read: impl Fn() -> Outcome<Option<String>>,
    tell: impl Fn(String) -> Outcome,
) -> Outcome<Option<Pair>> {
    let (view, rules) = (playing.game().view(seat), playing.game().rules());
    loop {
        tell(say!("lines-prompt", name = playing.name(seat), hand = view.hand().cards().join(" ")) + "\n")?;
        let Some(line) = read()? else { return Ok(None) };
        match command(&line).as_str() {
            "" => {}
            "q" | "quit" | "exit" | "退出" => return Ok(None),
            "r" | "rules" | "?" | "help" | "规则" => tell(layout::passages(&describe(rules)))?,
            "h" | "hint" | "提示" => tell(wrapped(
                &playing.hint(seat)?.sentences().iter().map(|line| line.text(lang())).join(" "),
                "",
            ))?,
            text => match rules.parse_pair(text).and_then(|pair| view.check(pair).map(|()| pair)) {
                Ok(pair) => return Ok(Some(pair)),
                Err(cause) => tell(say!("lines-again", cause = cause.into_message()) + "\n")?,
            },
        }
    }
}

fn heading(round: usize) -> String {
    format!("{HEADING}== {} =={HEADING:#}\n", say!("round-number", round = round))
}

fn hands(playing: &TerminalGame) -> String {
    let game = playing.game();
    let line = |seat: usize| {
        say!(
            "lines-holds",
            name = playing.name(seat),
            score = game.scores()[seat],
            hand = game.hands()[seat].cards().join(" ")
        )
    };
    heading(game.rounds().len() + 1)
        + &(0..game.players()).map(line).chain(playing.holders()).join("\n")
        + "\n"
}

fn result(playing: &TerminalGame) -> String {
    let ending = ending(playing.game(), &names(playing.record())).text(lang());
    [ending].into_iter().chain(playing.afterword()).map(|sentence| wrapped(&sentence, "")).collect()
}

fn last_round(game: &Game, names: &[Value]) -> String {
    let round = game.rounds().last().expect("a round was played");
    let totals = names
        .iter()
        .zip(game.scores())
        .map(|(name, &score)| message!("name-score", name = name.clone(), score = score));
    format!(
        "{}\n{}",
        layout::passages(&explain_in_full(game.rules(), round, names)),
        wrapped(&say!("totals", totals = Value::list(totals)), "")
    )
}

/// The whole game so far, explained.
pub fn transcript(playing: &TerminalGame) -> String {
    let record = playing.record();
    let names = names(record);
    let mut replay = Game::new(*record.game().rules(), names.len()).expect("the game's own rules");
    let rounds = record.game().rounds().iter().map(|round| {
        replay.play(&round.table).expect("the game's own moves");
        format!("{}{}\n", heading(replay.rounds().len()), last_round(&replay, &names))
    });
    rounds.collect::<String>() + &result(playing)
}
