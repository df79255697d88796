use std::fs;
use std::process::{Command, Stdio};

use crate::support::*;

#[test]
fn a_file_is_replaced_only_by_a_complete_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    fs::write(&path, "kept").unwrap();
    assert_refused(&mut dss_in(&folder, "sweep --players 6 --exact -o out.txt"), "--samples");
    dss_in(&folder, "sweep --samples 1e12 -o out.txt")
        .timeout(std::time::Duration::from_millis(300))
        .assert()
        .failure();
    assert_eq!(fs::read_to_string(&path).unwrap(), "kept");
    dss_in(&folder, "sweep -o out.txt").assert().success().stdout("").stderr("");
    assert_eq!(fs::read_to_string(&path).unwrap(), text("sweep"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn links_and_devices_are_written_through() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("real"), "").unwrap();
    std::os::unix::fs::symlink("real", folder.path().join("link")).unwrap();
    dss_in(&folder, "rules -o link").assert().success();
    assert_eq!(fs::read_to_string(folder.path().join("real")).unwrap(), text("rules"));
    assert_eq!(text("rules -o /dev/stdout"), text("rules"));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = Command::new(DSS)
        .args(["sweep", "--format", "legacy"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn completions_know_the_commands() {
    assert!(text("completions Bash").contains("sweep"));
}

#[test]
fn help_is_wholly_in_the_users_language() {
    for command in ["", "sweep", "play", "serve"] {
        let help = text(&format!("{command} --lang zh --help"));
        let english = ["Usage", "Options", "Arguments", "Commands", "Print", "default", "possible"];
        assert!(help.contains("用法：") && !english.iter().any(|word| help.contains(word)), "{help}");
    }
}

#[test]
fn numbers_are_read_as_people_type_them() {
    let sweep = json("sweep --players ３ --samples 1,000 --top 1 --seed 18446744073709551615");
    assert_eq!((&sweep["players"], &sweep["rows"][0]["games"]), (&3.into(), &1000.into()));
    assert_eq!(sweep["seed"], u64::MAX);
}

#[test]
fn a_files_ending_picks_the_format_unless_a_flag_does() {
    let folder = tempfile::tempdir().unwrap();
    for (line, start) in [
        ("sweep -o a.CSV", "plan,games"),
        ("sweep --format json -o a.csv", "{"),
        ("rules -o a.toml", "# "),
        ("round 28 46 -o a.toml", "On the table"),
    ] {
        dss_in(&folder, line).assert().success().stderr("");
        let file = std::fs::read_to_string(folder.path().join(line.rsplit(' ').next().unwrap())).unwrap();
        assert!(file.starts_with(start), "{line}: {file}");
    }
}

#[test]
fn an_ending_that_promises_another_kind_of_file_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("four.toml"), "cards = [2, 3, 4, 6]").unwrap();
    let report = "report --rules four.toml --players 2 -o";
    for (line, warning) in [
        (format!("{report} report.pdf"), "report.pdf holds html"),
        (format!("{report} report.htm"), ""),
        (format!("{report} report.txt"), "report.txt holds html"),
        ("sweep -o out.DOCX".to_owned(), "out.DOCX holds text"),
        ("sweep -o out.md".to_owned(), "out.md holds text"),
        ("sweep -o out.txt".to_owned(), ""),
        ("rules -o out.csv".to_owned(), "out.csv holds text"),
    ] {
        let said = dss_in(&folder, &line).assert().success().get_output().stderr.clone();
        let said = String::from_utf8(said).unwrap();
        assert!(said.contains(warning) && said.is_empty() == warning.is_empty(), "{line}: {said}");
    }
}
