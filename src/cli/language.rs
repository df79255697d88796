//! The language of this run.

use std::sync::LazyLock;

use crate::Lang;

/// Read ahead of the other flags, since the help that describes them is in this language too.
static LANG: LazyLock<Lang> = LazyLock::new(|| {
    let words: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let flag = words.iter().enumerate().rev().find_map(|(place, word)| match word.as_str() {
        "--lang" => words.get(place + 1).cloned(),
        word => word.strip_prefix("--lang=").map(str::to_owned),
    });
    // On Windows and macOS the system's locale ignores `LC_ALL`, by which scripts and tests choose.
    let chosen = flag.or_else(|| std::env::var("LC_ALL").ok().filter(|locale| !locale.is_empty()));
    let wanted: Vec<String> = chosen.map_or_else(|| sys_locale::get_locales().collect(), |tag| vec![tag]);
    wanted.iter().find_map(|tag| Lang::from_tag(tag)).unwrap_or_default()
});

pub fn lang() -> Lang {
    *LANG
}

/// A sentence in the language of this run; takes what [`crate::message!`] takes.
macro_rules! say {
    ($($message:tt)*) => {
        $crate::message!($($message)*).text($crate::cli::language::lang())
    };
}
pub(crate) use say;
