//! All the SQL. One thread owns the connection, and writes that arrive together share a transaction.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use dss::{message, refuse};
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, TransactionBehavior, params};
use rusqlite_migration::{M, Migrations};
use tokio::sync::oneshot;

use super::error::{Answer, refusal};
use super::room::Room;
use crate::failure::{Failure, Outcome, note};
use crate::language::say;

/// "DSS1", so that another program's database is never taken for ours.
const APPLICATION_ID: i32 = 0x4453_5331;

/// A fast disk would otherwise commit each move alone, which costs more processor time than all the rest.
const COMMIT_INTERVAL: Duration = Duration::from_millis(4);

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
    pub changed: u64,
}

type Write = Box<dyn Fn(&Connection) -> rusqlite::Result<()> + Send>;

enum Job {
    /// Told whether it was committed.
    Write(Write, oneshot::Sender<bool>),
    Read(Box<dyn FnOnce(&Connection) + Send>),
    Close(oneshot::Sender<()>),
}

pub struct Store {
    jobs: mpsc::Sender<Job>,
    /// Keeps a second server off the same file.
    _lock: File,
}

impl Store {
    /// Opens or creates the database, and returns its rooms.
    pub fn open(path: &Path) -> Outcome<(Self, Vec<StoredRoom>)> {
        let shown = path.display().to_string();
        let unusable = |cause: &dyn std::fmt::Display| {
            Failure::BadInput(message!("db-unusable", path = &shown, cause = cause.to_string()))
        };
        if path.exists() {
            // Read-only, so that a file that is refused stays as it was.
            let identify = || {
                let query = "SELECT (SELECT * FROM pragma_user_version), (SELECT * FROM pragma_application_id), count(*) FROM sqlite_schema";
                Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?.query_row(
                    query,
                    [],
                    |row| <(i32, i32, i32)>::try_from(row),
                )
            };
            match identify().map_err(|cause| unusable(&cause))? {
                (version, ..) if version > MIGRATIONS.len() as i32 => {
                    refuse!("db-newer", path = &shown, version = version, known = MIGRATIONS.len())
                }
                (_, APPLICATION_ID, _) | (0, 0, 0) => {}
                _ => refuse!("db-foreign", path = &shown),
            }
        }
        let mut lock_path = path.as_os_str().to_owned();
        lock_path.push("-lock");
        let lock = File::create(lock_path).map_err(|cause| unusable(&cause))?;
        if matches!(lock.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(Failure::Other(message!("db-in-use", path = &shown)));
        }

        let mut connection = connect(path).map_err(|cause| unusable(&cause))?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(|cause| unusable(&cause))?;
        let rooms = rooms(&connection).map_err(|cause| unusable(&cause))?;
        let (jobs, queue) = mpsc::channel();
        std::thread::spawn(move || work(connection, &queue));
        Ok((Self { jobs, _lock: lock }, rooms))
    }

    /// Returns once the room, and its game if that is over, are on the disk.
    pub async fn save(&self, code: &str, room: &Room, now: u64) -> Answer<()> {
        let (code, state, now) =
            (code.to_owned(), serde_json::to_string(room).expect("a room has only text keys"), now as i64);
        let finished = room.sitting.as_ref().filter(|sitting| sitting.is_over());
        let finished = finished.map(|sitting| (sitting.id.clone(), sitting.number, sitting.record.to_json()));
        self.write(Box::new(move |connection| {
            let upsert = "INSERT INTO rooms VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET state = ?2, changed = ?3";
            connection.prepare_cached(upsert)?.execute(params![code, state, now])?;
            if let Some((id, number, record)) = &finished {
                let upsert = "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET id = ?1, record = ?4";
                connection.prepare_cached(upsert)?.execute(params![id, code, number, record, now])?;
            }
            Ok(())
        }))
        .await
    }

    /// The room's finished games stay.
    pub async fn delete(&self, code: &str) -> Answer<()> {
        let code = code.to_owned();
        self.write(Box::new(move |connection| {
            connection.execute("DELETE FROM rooms WHERE code = ?", [&code]).map(drop)
        }))
        .await
    }

    pub async fn game_by_id(&self, id: &str) -> Answer<String> {
        self.record("SELECT record FROM games WHERE id = ?", [id.to_owned()]).await
    }

    pub async fn game_in_room(&self, code: &str, number: u32) -> Answer<String> {
        self.record("SELECT record FROM games WHERE room = ? AND number = ?", (code.to_owned(), number)).await
    }

    /// Folds the log into the database, so that the one file is a complete backup.
    pub async fn close(&self) {
        let (reply, closed) = oneshot::channel();
        let _ = self.jobs.send(Job::Close(reply));
        let _ = closed.await;
    }

    async fn record(&self, query: &'static str, values: impl Params + Send + 'static) -> Answer<String> {
        let (reply, answer) = oneshot::channel();
        let read = move |connection: &Connection| {
            drop(reply.send(connection.query_row(query, values, |row| row.get(0)).optional()))
        };
        let _ = self.jobs.send(Job::Read(Box::new(read)));
        match answer.await {
            Ok(Ok(record)) => record.ok_or_else(|| refusal!(NotFound, "no-such-game")),
            _ => Err(refusal!(StorageFailed, "storage-failed")),
        }
    }

    async fn write(&self, write: Write) -> Answer<()> {
        let (reply, committed) = oneshot::channel();
        let _ = self.jobs.send(Job::Write(write, reply));
        if committed.await == Ok(true) { Ok(()) } else { Err(refusal!(StorageFailed, "storage-failed")) }
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(1))?;
    // `fullfsync` is for macOS, where a plain sync stops at the drive's cache.
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;")?;
    Ok(connection)
}

fn rooms(connection: &Connection) -> rusqlite::Result<Vec<StoredRoom>> {
    let mut rooms = Vec::new();
    for row in connection
        .prepare("SELECT code, state, changed FROM rooms")?
        .query_map([], |row| <(String, String, i64)>::try_from(row))?
    {
        let (code, state, changed) = row?;
        match serde_json::from_str(&state) {
            Ok(room) => rooms.push(StoredRoom { code, room, changed: changed as u64 }),
            // One damaged room must not keep the others shut.
            Err(cause) => note(say!("db-room-damaged", room = code, cause = cause.to_string())),
        }
    }
    Ok(rooms)
}

fn work(mut connection: Connection, queue: &mpsc::Receiver<Job>) {
    while let Ok(first) = queue.recv() {
        let mut writes = Vec::new();
        for job in [first].into_iter().chain(queue.try_iter()) {
            match job {
                Job::Write(write, reply) => writes.push((write, reply)),
                Job::Read(read) => read(&connection),
                Job::Close(reply) => {
                    drop(connection);
                    return drop(reply);
                }
            }
        }
        if writes.is_empty() {
            continue;
        }
        let began = Instant::now();
        let committed =
            connection.transaction_with_behavior(TransactionBehavior::Immediate).and_then(|transaction| {
                writes.iter().try_for_each(|(write, _)| write(&transaction))?;
                transaction.commit()
            });
        if let Err(cause) = &committed {
            note(say!("db-write-failed", cause = cause.to_string()));
        }
        for (_, reply) in writes {
            let _ = reply.send(committed.is_ok());
        }
        std::thread::sleep(COMMIT_INTERVAL.saturating_sub(began.elapsed()));
    }
}
