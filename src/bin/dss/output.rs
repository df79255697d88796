//! Where a command's result goes, and in what format.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::failure::{Outcome, note};
use crate::files;
use crate::language::say;

/// The formats of most commands.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// The first of the formats `F` is the default.
#[derive(Args)]
pub struct Output<F: ValueEnum + Copy + Send + Sync + 'static = Format> {
    #[arg(long, ignore_case = true, help = say!("help-format", format = name(F::value_variants()[0])))]
    format: Option<F>,
    #[arg(short, long, value_name = "FILE", help = say!("help-output"))]
    output: Option<PathBuf>,
}

fn name(format: impl ValueEnum) -> String {
    format.to_possible_value().expect("no format is hidden").get_name().to_owned()
}

impl<F: ValueEnum + Copy + Send + Sync> Output<F> {
    pub fn format(&self) -> F {
        self.format.unwrap_or(F::value_variants()[0])
    }

    pub fn file(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|path| path.as_os_str() != "-")
    }

    /// Finds out before a long job whether its result can be written.
    pub fn check(&self) -> Outcome {
        self.file().map_or(Ok(()), |path| files::check_writable(path))
    }

    /// Writes the result. Only a terminal that wants colour gets any.
    pub fn write(&self, result: &str) -> Outcome {
        let Some(path) = self.file() else { return print(result) };
        let named = path.extension().and_then(|ending| F::from_str(ending.to_str()?, true).ok()).map(name);
        if let Some(format) = named.filter(|named| self.format.is_none() && *named != name(self.format())) {
            note(say!("format-not-given", format = format));
        }
        if result.contains('\x1b') {
            return files::replace(path, anstream::adapter::strip_str(result).to_string().as_bytes());
        }
        files::replace(path, result.as_bytes())
    }
}

pub fn print(text: &str) -> Outcome {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}
