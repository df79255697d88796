//! `dss play` in a pseudo-terminal of 80×24.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::DSS;

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    parser: Arc<Mutex<vt100::Parser>>,
    modes: String,
    folder: tempfile::TempDir,
}

impl Terminal {
    fn run(line: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..Default::default() }).unwrap();
        let (folder, modes) = (tempfile::tempdir().unwrap(), format!("{:?}", pty.master.get_termios()));
        std::fs::write(
            folder.path().join("twelve.toml"),
            "cards = [1,2,3,4,5,6,8,9,10,12,16,20]\ndivision = 'coprime'",
        )
        .unwrap();
        let mut command = CommandBuilder::new(DSS);
        command.args(line.split(' '));
        command.cwd(folder.path());
        command.env("TERM", "xterm");
        command.env("LC_ALL", "en_US.UTF-8");
        let child = pty.slave.spawn_command(command).unwrap();
        let parser =
            Arc::new(Mutex::new(vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0)));
        let (mut output, screen) = (pty.master.try_clone_reader().unwrap(), parser.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                screen.lock().unwrap().process(&bytes[..length]);
            }
        });
        Self { child, keyboard: pty.master.take_writer().unwrap(), master: pty.master, parser, modes, folder }
    }

    fn wait_until(&self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> String {
        let start = Instant::now();
        loop {
            let screen = self.parser.lock().unwrap().screen().clone();
            if holds(&screen) {
                return screen.contents();
            }
            assert!(start.elapsed() < Duration::from_secs(30), "no {what:?} in\n{}", screen.contents());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Types, then waits for some text and returns the screen.
    fn press(&mut self, keys: &str, text: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.wait_until(text, |screen| screen.contents().contains(text))
    }

    fn assert_ends_restored(&mut self) {
        assert!(self.child.wait().unwrap().success());
        self.wait_until("ordinary screen", |screen| !screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes);
    }

    fn saved(&self) -> dss::Record {
        dss::Record::from_json(std::fs::read(self.folder.path().join("game.json")).unwrap()).unwrap()
    }
}

#[test]
fn a_whole_game_by_digits_and_arrows() {
    let mut terminal = Terminal::run("play human 46572839 --save game.json");
    terminal.press("", "q: quit");
    terminal.press("r", "The highest total wins");
    terminal.press("xh", "Try 5 and 7.");
    terminal.press("\x1b[C \x1b[D \r", "turned up");
    terminal.press("\r\r", "6 ÷ 2 = 3");
    terminal.press("s\r2", "You do not hold the 2");
    terminal.press("38\rs\r745\rs\r\rs\r", "Player 1 wins with 37 points!");
    terminal.press("\r", "dss review");
    terminal.assert_ends_restored();
    assert_eq!(terminal.saved().game().scores(), [37, 36]);
}

#[test]
fn the_last_screen_offers_the_review_and_a_rematch_that_spares_the_saved_game() {
    for (flags, game, [review, back, again]) in [
        ("", "24\rs\r38\rs\r59\rs\r\rs\r", ["v", "x", "a"]),
        (" --plain", "24\n38\n59\n67\n", ["review\n", "", "again\n"]),
    ] {
        let mut terminal = Terminal::run(&format!("play human 29384567 --save game.json{flags}"));
        terminal.press("", "hoose two");
        terminal.press(game, "review");
        terminal.press(review, "Choice");
        terminal.press(back, "again");
        terminal.press(again, "hoose two");
        terminal.press("57\r", if flags.is_empty() { "turned up" } else { "two of 2 3 4 6" });
        terminal.press("q\r", "game-2.json");
        assert!(terminal.saved().game().is_finished());
    }
}

#[test]
fn two_ties_in_a_row_bring_the_offer_of_plus() {
    let mut terminal = Terminal::run("play human 29384567 --plain");
    terminal.press("", "hoose two");
    assert!(!terminal.press("29\n38\n45\n67\n", "Type again").contains("plus"));
    terminal.press("again\n29\n38\n45\n67\n", "Try --rules plus");
    terminal.child.kill().unwrap();
}

#[test]
fn closing_the_terminal_ends_the_game() {
    let pty = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..Default::default() }).unwrap();
    let mut command = CommandBuilder::from_argv([DSS, "play"].map(Into::into).into());
    command.env("TERM", "xterm");
    let mut child = pty.slave.spawn_command(command).unwrap();
    pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
    drop(pty);
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if start.elapsed() > Duration::from_secs(20) {
            child.kill().unwrap();
            panic!("it outlived its terminal");
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn six_players_with_twelve_cards_fit_the_screen() {
    let mut terminal = Terminal::run(
        "play human random random random random random --rules twelve.toml --lang zh --save game.json",
    );
    let screen = terminal.press("", "q：退出");
    assert!(screen.contains("随机6") && screen.contains("│ 20 │"), "{screen}");
    terminal.press("1012\rs", "随机6：");
    terminal.press("q", "--resume");
    assert_eq!(terminal.saved().game().rounds()[0].table[0].cards(), [10, 12]);
}

#[test]
fn people_at_one_keyboard_do_not_see_each_others_choice() {
    let screens = ["29", "47"].map(|keys| {
        let mut terminal = Terminal::run("play human human");
        terminal.press("", "q: quit");
        terminal.press(keys, "[░░] [░░]");
        let chosen =
            terminal.parser.lock().unwrap().screen().rows_formatted(0, 80).take(18).collect::<Vec<_>>();
        terminal.press("\r", "Player 2, choose");
        terminal.press("q", "not finished");
        chosen
    });
    assert_eq!(screens[0], screens[1]);
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal_and_lose_nothing() {
    for (flags, keys, signal) in [("", "29\r", None), ("", "29\r", Some("-TERM")), (" --plain", "29\n", None)]
    {
        let mut terminal = Terminal::run(&format!("play --save game.json{flags}"));
        terminal.press("", "hoose two");
        terminal.press(keys, if flags.is_empty() { "turned up" } else { "two of 3 4" });
        match signal {
            Some(signal) => assert!(
                std::process::Command::new("kill")
                    .args([signal, &terminal.child.process_id().unwrap().to_string()])
                    .status()
                    .unwrap()
                    .success()
            ),
            None => terminal.keyboard.write_all(b"\x03").unwrap(),
        }
        terminal.assert_ends_restored();
        assert_eq!(terminal.saved().game().rounds().len(), 1);
    }
}

#[test]
fn a_long_job_shows_a_bar() {
    let mut terminal = Terminal::run("sweep --samples 1e11");
    assert!(terminal.press("", "0%").contains('░'));
    terminal.child.kill().unwrap();
}
