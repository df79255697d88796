//! Opens the database: checks that it is ours and free, brings it up to date, and reads its rooms.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Row};
use rusqlite_migration::{M, Migrations};

use crate::message;
use crate::service::room::Room;
use crate::text::Message;

/// "DSS1", so that another program's database is never taken for ours.
const APPLICATION_ID: i32 = 0x4453_5331;

/// Add to the end, and never change one that was released. Each version has a fixture in tests/fixtures/.
const MIGRATIONS: &[M] = &[M::up(
    "PRAGMA application_id = 0x44535331;
     CREATE TABLE rooms (code TEXT PRIMARY KEY, state TEXT NOT NULL, changed INTEGER NOT NULL) STRICT;
     CREATE TABLE games (
         id TEXT PRIMARY KEY,
         room TEXT REFERENCES rooms ON DELETE SET NULL,
         number INTEGER NOT NULL,
         record TEXT NOT NULL,
         finished INTEGER NOT NULL,
         UNIQUE (room, number)
     ) STRICT;",
)];

pub struct StoredRoom {
    pub code: String,
    pub room: Room,
    /// When a person last changed it, in milliseconds since 1970.
    pub changed: u64,
}

pub struct Database {
    pub(super) connection: Connection,
    pub(super) rooms: Vec<StoredRoom>,
    /// Keeps a second server off the same file.
    pub(super) lock: File,
}

pub enum OpenFailure {
    /// The file is not one that this server can use.
    Unfit(Message),
    /// Another server has it.
    InUse(Message),
}

fn unusable(path: &Path, cause: impl Display) -> OpenFailure {
    OpenFailure::Unfit(message!("db-unusable", path = path.display().to_string(), cause = cause.to_string()))
}

impl Database {
    /// Opens or creates it.
    pub fn open(path: &Path) -> Result<Self, OpenFailure> {
        if path.exists() {
            check_ours(path)?;
        }
        // This creates a missing file, so that a link to it leads somewhere, but changes none that is there.
        let mut connection = Connection::open(path).map_err(|cause| unusable(path, cause))?;
        let lock = lock(path)?;
        configure(&connection).map_err(|cause| unusable(path, cause))?;
        Migrations::from_slice(MIGRATIONS)
            .to_latest(&mut connection)
            .map_err(|cause| unusable(path, cause))?;
        try_writing(&connection).map_err(|cause| unusable(path, cause))?;
        let rooms = rooms(&connection).map_err(|cause| unusable(path, cause))?;
        Ok(Self { connection, rooms, lock })
    }
}

/// Only reads, so that a file that is refused stays as it was.
fn check_ours(path: &Path) -> Result<(), OpenFailure> {
    let query = "SELECT (SELECT * FROM pragma_user_version), (SELECT * FROM pragma_application_id), count(*)
                 FROM sqlite_schema";
    let identify = || {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.query_row(query, [], |row| <(i32, i32, i32)>::try_from(row))
    };
    let (version, application, tables) = identify().map_err(|cause| unusable(path, cause))?;
    let (path, known) = (path.display().to_string(), MIGRATIONS.len());
    if version > known as i32 {
        return Err(OpenFailure::Unfit(message!("db-newer", path = path, version = version, known = known)));
    }
    let is_blank = (version, application, tables) == (0, 0, 0);
    if application != APPLICATION_ID && !is_blank {
        return Err(OpenFailure::Unfit(message!("db-foreign", path = path)));
    }
    Ok(())
}

/// The lock lies beside the file itself, by whichever link a server reaches it.
fn lock(path: &Path) -> Result<File, OpenFailure> {
    let mut beside = path.canonicalize().map_err(|cause| unusable(path, cause))?.into_os_string();
    beside.push("-lock");
    let lock = File::create(beside).map_err(|cause| unusable(path, cause))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(OpenFailure::InUse(message!("db-in-use", path = path.display().to_string())))
        }
        _ => Ok(lock),
    }
}

fn configure(connection: &Connection) -> rusqlite::Result<()> {
    connection.busy_timeout(Duration::from_secs(1))?;
    // `fullfsync` is for macOS, where a plain sync stops at the drive's cache.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;",
    )
}

/// A real write that changes nothing.
pub(super) fn try_writing(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "application_id", APPLICATION_ID)
}

fn rooms(connection: &Connection) -> rusqlite::Result<Vec<StoredRoom>> {
    let mut query = connection.prepare("SELECT rowid, code, state, changed FROM rooms")?;
    let mut rows = query.query([])?;
    let mut rooms = Vec::new();
    while let Some(row) = rows.next()? {
        // One damaged room must not keep the others shut. The cause could quote a name, so it is not logged.
        match stored_room(row) {
            Some(room) => rooms.push(room),
            None => tracing::error!(rowid = row.get::<_, i64>("rowid")?, "a room is damaged, and stays shut"),
        }
    }
    Ok(rooms)
}

fn stored_room(row: &Row) -> Option<StoredRoom> {
    let state: String = row.get("state").ok()?;
    let changed: i64 = row.get("changed").ok()?;
    Some(StoredRoom {
        code: row.get("code").ok()?,
        room: serde_json::from_str(&state).ok()?,
        changed: changed as u64,
    })
}
