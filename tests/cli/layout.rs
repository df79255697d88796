//! The shape of the source, where no formatter keeps it.

use crate::locales::files;

#[test]
fn no_line_passes_120_columns_and_no_source_file_500_lines() {
    let folders = [
        "src",
        "web",
        "benches",
        "tests",
        "examples",
        "python/src",
        "python/dss_game",
        "python/tests",
        "offline/src",
    ];
    let mut faults = Vec::new();
    for (path, text) in files(&folders) {
        if !["rs", "js", "ts", "css", "py", "pyi"]
            .iter()
            .any(|ending| path.extension() == Some(ending.as_ref()))
        {
            continue;
        }
        if text.lines().count() > 500 && !text.starts_with("// Generated") {
            faults.push(path.display().to_string());
        }
        let long = text.lines().zip(1..).filter(|(line, _)| line.chars().count() > 120);
        faults.extend(long.map(|(_, number)| format!("{}:{number}", path.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Each may use only those after it. The modules that are not named are small, and any may use them.
#[test]
fn imports_run_one_way() {
    let layers = [
        "cli", "server", "service", "report", "analysis", "teach", "bots", "solver", "sweep", "words",
        "game", "text",
    ];
    for (place, layer) in layers.iter().enumerate() {
        for (path, text) in
            files(&[&format!("src/{layer}")]).iter().filter(|(path, _)| !path.ends_with("tests.rs"))
        {
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for above in &layers[..place] {
                assert!(!code.contains(&format!("crate::{above}::")), "{} uses {above}", path.display());
            }
        }
    }
}

#[test]
fn only_the_pages_backend_knows_a_route_or_a_socket() {
    for (path, text) in
        files(&["web"]).iter().filter(|(path, _)| !path.iter().any(|folder| folder == "backend"))
    {
        for sign in ["fetch(", "WebSocket", "\"api/", "`api/", "\"page/", "`page/"] {
            assert!(!text.contains(sign), "{} has {sign}", path.display());
        }
        assert!(
            !(path.parent().unwrap().ends_with("widgets") && text.contains("backend/")),
            "{}",
            path.display()
        );
    }
}
