//! Reads users' files, for the command line and the Python package.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::text::{Value, excerpt};
use crate::{Error, Record, Rules, message, refuse};

/// Parses a file, reading only enough of it for `parse` to see that it is over `limit`.
fn read<T>(path: &Path, limit: usize, parse: impl FnOnce(Vec<u8>) -> Result<T, Error>) -> Result<T, Error> {
    let (shown, mut bytes) = (path.display().to_string(), Vec::new());
    if let Err(cause) = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
    {
        refuse!("cannot-read", path = shown, cause = cause.to_string());
    }
    parse(bytes).map_err(|cause| message!("in-file", path = shown, cause = cause.into_message()).into())
}

/// A preset by name, or else a rules file.
pub fn read_rules(name: &Path) -> Result<Rules, Error> {
    let shown = name.display().to_string();
    match Rules::preset(&shown) {
        Ok(rules) => Ok(rules),
        Err(_) if name.exists() => read(name, Rules::MAX_FILE_SIZE, Rules::from_toml),
        Err(_) if Path::new(&format!("{shown}.toml")).is_file() => refuse!("rules-ending", name = shown),
        Err(_) => {
            refuse!("rules-unknown", name = excerpt(&shown), presets = Value::list(Rules::PRESETS.to_vec()))
        }
    }
}

pub fn read_record(path: &Path) -> Result<Record, Error> {
    read(path, Record::MAX_FILE_SIZE, Record::from_json)
}
