//! Writes users' files, replacing them only with complete ones.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::message;
use crate::text::Value;
use tempfile::NamedTempFile;

use crate::cli::failure::{Failure, Outcome};

/// Finds out before a long job whether its result can be written.
pub fn check_writable(path: &Path) -> Outcome {
    draft(path).map(drop).map_err(|cause| cannot_write(path, &cause))
}

pub fn replace(path: &Path, content: &[u8]) -> Outcome {
    let write = || match draft(path)? {
        Some((mut draft, target)) => {
            draft.write_all(content)?;
            draft.as_file().sync_data()?;
            draft.persist(target).map(drop).map_err(|failed| failed.error)
        }
        None => fs::write(path, content),
    };
    write().map_err(|cause| cannot_write(path, &cause))
}

/// The folder that belongs to a file, as `report-charts` does to `report.md`, if it can be written to. It is not made
/// yet, since a job that is stopped should leave nothing behind.
pub fn folder_beside(file: &Path, suffix: &str) -> Outcome<PathBuf> {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{suffix}"));
    let folder = file.with_file_name(name);
    if folder.is_dir() {
        draft(&folder.join("draft")).map_err(|cause| cannot_write(&folder, &cause))?;
    } else if folder.symlink_metadata().is_ok() {
        return Err(cannot_write(&folder, &ErrorKind::NotADirectory.into()));
    }
    Ok(folder)
}

pub fn make_folder(folder: &Path) -> Outcome {
    fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, &cause))
}

/// A temporary file beside the file that `path` leads to, and that file's own path.
/// `None` for a device or a pipe, which is written to and never replaced.
fn draft(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let mut builder = tempfile::Builder::new();
    let existing = fs::metadata(path).ok();
    let target = match &existing {
        Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return Ok(None),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        Some(_) => fs::canonicalize(path)?,
        None => std::path::absolute(path)?,
    };
    // A temporary file is private by default, but a result is an ordinary file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft = builder
        .prefix(".dss-")
        .tempfile_in(target.parent().unwrap_or(&target))
        .map_err(|error| error.kind())?;
    if let Some(old) = existing {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some((draft, target)))
}

fn cannot_write(path: &Path, cause: &io::Error) -> Failure {
    let why = if cause.kind() == ErrorKind::NotFound {
        message!("no-such-folder").into()
    } else {
        Value::from(cause.to_string())
    };
    let message = message!("cannot-write", path = path.display().to_string(), cause = why);
    match cause.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        ErrorKind::NotFound
        | ErrorKind::AlreadyExists
        | ErrorKind::IsADirectory
        | ErrorKind::NotADirectory
        | ErrorKind::PermissionDenied => Failure::BadInput(message),
        _ => Failure::Other(message),
    }
}
