//! The sentences in locales/ and the code that uses them must agree.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

fn files(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { files(&path) } else { Vec::from_iter(fs::read_to_string(path)) })
        .collect()
}

fn gaps(sentence: &str) -> BTreeSet<&str> {
    sentence.split('{').skip(1).map(|rest| rest.split(['}', '|']).next().unwrap()).collect()
}

#[test]
fn every_sentence_is_in_both_languages_and_in_use() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries: BTreeMap<String, BTreeMap<String, String>> =
        toml::from_str(&files(&root.join("locales")).concat()).unwrap();
    let code = ["src", "web", "python/src"].map(|folder| files(&root.join(folder)).concat()).concat();
    for (key, entry) in &entries {
        assert_eq!(gaps(&entry["en"]), gaps(&entry["zh"]), "{key}");
        // Pages build some keys from a prefix, as in `bot-${name}`.
        let built = key.match_indices('-').any(|(end, _)| code.contains(&format!("`{}-${{", &key[..end])));
        assert!(built || code.contains(&format!("\"{key}\"")), "{key} is never used");
    }
    for call in ["message!(", "refuse!(", "say!(", " t(", "(t(", "[t(", "{t("] {
        for key in
            code.split(call).skip(1).filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next())
        {
            assert!(entries.contains_key(key), "{key} is in no locale file");
        }
    }
}
