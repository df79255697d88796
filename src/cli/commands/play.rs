//! `dss play`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crate::words::default_name;
use crate::{Player, Record, Rules, Seat, refuse};
use clap::{Args, ValueEnum};

use crate::cli::failure::{Outcome, note};
use crate::cli::files;
use crate::cli::flags::{RulesFlag, SeedFlag};
use crate::cli::language::{lang, say};
use crate::cli::output::Output;
use crate::cli::terminal::{TerminalGame, lines, screen};
use crate::reading::read_record;

/// From this many players up, the preset `split` makes the better game.
const BIG_TABLE: usize = 4;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct Command {
    #[arg(value_name = "SEAT", default_values = ["human", "expert"], help = say!("help-play-seats"))]
    seats: Vec<String>,
    #[arg(long, help = say!("help-name"))]
    name: Vec<String>,
    #[arg(long, value_name = "FILE", help = say!("help-save"))]
    save: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seats", "name", "rules"], help = say!("help-resume"))]
    resume: Option<PathBuf>,
    #[arg(long, help = say!("help-plain"))]
    plain: bool,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    output: Output<Format>,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let record =
            self.resume.as_deref().map_or_else(|| self.new_record(), |path| Ok(read_record(path)?))?;
        // A resumed game goes on in its own file, unless that is read-only.
        let save = self.save.clone().or_else(|| {
            self.resume.clone().filter(|path| path.is_file() && files::check_writable(path).is_ok())
        });
        self.output.check()?;
        let mut playing = TerminalGame::new(record, self.seed.get()?, save)?;

        let result_is_on_stdout = self.output.format() == Format::Text && self.output.file().is_none();
        let has_screen = io::stdin().is_terminal()
            && io::stderr().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let people = playing.humans().len();
        let full_screen =
            people > 0 && !self.plain && has_screen && (io::stdout().is_terminal() || !result_is_on_stdout);
        let talks = people > 0 && !full_screen;
        if full_screen {
            screen::play(&mut playing)?;
        } else if talks {
            lines::play(&mut playing, result_is_on_stdout)?;
        } else {
            while !playing.game().is_finished() {
                playing.play_round(&[])?;
            }
        }

        match self.output.format() {
            Format::Json => self.output.write(&playing.record().to_json())?,
            Format::Text if talks && result_is_on_stdout => {}
            Format::Text => self.output.write(&lines::transcript(&playing))?,
        }
        if people > 0 && playing.game().players() >= BIG_TABLE && *playing.game().rules() == Rules::default()
        {
            note(say!("play-split-offer"));
        }
        playing.parting_words().iter().for_each(note);
        Ok(())
    }

    fn new_record(&self) -> Outcome<Record> {
        let rules = self.rules.load()?;
        let seats = self.seats.iter().map(|seat| rules.parse_seat(seat)).collect::<Result<Vec<_>, _>>()?;
        let people = seats.iter().filter(|&seat| *seat == Seat::Human).count();
        if self.name.len() > people {
            refuse!("names-count", names = self.name.len(), people = people);
        }
        self.name.iter().try_for_each(|name| Player::check_name(name))?;
        let mut names = self.name.iter();
        let players = seats.iter().enumerate().map(|(place, seat)| {
            let given = (*seat == Seat::Human).then(|| names.next().cloned()).flatten();
            Player::new(&given.unwrap_or_else(|| default_name(&seats, place).text(lang())), seat.clone())
        });
        Ok(Record::new(rules, players.collect::<Result<_, _>>()?)?)
    }
}
