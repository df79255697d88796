//! The manual's sample output is what the program prints.

use crate::support::{dss_in, stdout};

#[test]
fn each_sample_shows_lines_that_its_command_prints() {
    let folder = tempfile::tempdir().unwrap();
    for page in [include_str!("../../docs/commands.md"), include_str!("../../docs/formats.md")] {
        let samples: Vec<&str> = page.split("```console\n").skip(1).collect();
        assert!(!samples.is_empty());
        for sample in samples {
            let mut printed = String::new();
            for line in sample.lines().take_while(|&line| line != "```") {
                match line.strip_prefix("$ dss ") {
                    Some(arguments) => printed = stdout(&mut dss_in(&folder, arguments)),
                    None if line == "…" => {}
                    None => {
                        assert!(printed.lines().any(|real| real == line), "{line:?} is not in:\n{printed}")
                    }
                }
            }
        }
    }
}
