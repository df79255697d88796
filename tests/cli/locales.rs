//! The sentences in locales/ and the code that uses them must agree.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

type Entries = BTreeMap<String, BTreeMap<String, String>>;

fn paths(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { self::paths(&path) } else { vec![path] }).collect()
}

pub fn files(folders: &[&str]) -> Vec<(PathBuf, String)> {
    let all = folders.iter().flat_map(|folder| paths(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)));
    all.filter_map(|path| Some((path.clone(), fs::read_to_string(path).ok()?))).collect()
}

fn joined(folders: &[&str]) -> String {
    files(folders).into_iter().map(|(_, text)| text).collect()
}

fn entries(text: &str) -> Entries {
    toml::from_str(text).unwrap()
}

fn gaps(sentence: &str) -> BTreeSet<&str> {
    sentence.split('{').skip(1).map(|rest| rest.split(['}', '|']).next().unwrap()).collect()
}

/// What follows, up to the bracket that closes the call.
fn rest_of_call(code: &str) -> &str {
    let mut depth = 1;
    let closes = |sign| {
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        depth == 0
    };
    &code[..code.find(closes).unwrap()]
}

const FOR_PAGES: &str = concat!(
    include_str!("../../locales/game.toml"),
    include_str!("../../locales/pages.toml"),
    include_str!("../../locales/journey.toml"),
    include_str!("../../locales/class.toml"),
);

/// Each call that `pattern` finds has a key among `entries`, and names every gap of that sentence.
fn assert_calls_fit(code: &str, pattern: &str, entries: &Entries) {
    let calls: Vec<_> = Regex::new(pattern).unwrap().captures_iter(code).collect();
    assert!(calls.len() > 100);
    for call in calls {
        let key = &call[1];
        let entry =
            entries.get(key).unwrap_or_else(|| panic!("{key} is in no locale file that it can reach"));
        let values = rest_of_call(&code[call.get(0).unwrap().end()..]);
        for gap in gaps(&entry["en"]) {
            assert!(values.contains(gap), "{key} is given no {gap}");
        }
    }
}

#[test]
fn every_sentence_is_in_both_languages_and_in_use() {
    let code = joined(&["src", "web", "python/src", "offline/src"]) + include_str!("../../offline/page.js");
    let for_pages = entries(FOR_PAGES);
    for (key, entry) in &entries(&joined(&["locales"])) {
        assert_eq!(gaps(&entry["en"]), gaps(&entry["zh"]), "{key}");
        // Pages build some keys from a prefix, as in `bot-${name}`.
        let built = key.match_indices('-').any(|(end, _)| code.contains(&format!("`{}-${{", &key[..end])));
        let built = built && for_pages.contains_key(key);
        assert!(built || code.contains(&format!("\"{key}\"")), "{key} is never used");
    }
}

#[test]
fn every_sentence_that_is_used_exists_and_gets_its_values() {
    let in_rust = r#"\b(?:message|refuse|refusal|say)!\(\s*(?:\w+,\s*)?"([^"]+)""#;
    assert_calls_fit(&joined(&["src", "python/src"]), in_rust, &entries(&joined(&["locales"])));
    assert_calls_fit(&joined(&["web"]), r#"\bt\(\s*"([^"]+)""#, &entries(FOR_PAGES));
}

#[test]
fn a_sentence_on_the_journey_has_about_a_dozen_words_at_most() {
    let journey = entries(include_str!("../../locales/journey.toml"));
    let mut lessons = entries(include_str!("../../locales/pages.toml"));
    lessons.retain(|key, _| {
        ["learn-", "task-", "passed-", "missed-"].iter().any(|start| key.starts_with(start))
    });
    for (key, entry) in journey.iter().chain(&lessons) {
        let words = entry["en"].split(['.', '!', '?']).map(|sentence| sentence.split_whitespace().count());
        assert!(words.max() <= Some(13), "{key}");
    }
}
