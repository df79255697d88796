//! The queries of a running server. One thread owns the connection, and writes that arrive together
//! share a transaction.

use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use rusqlite::{Connection, OptionalExtension, Params, TransactionBehavior, params};
use tokio::sync::oneshot;

use super::database::{Database, StoredRoom, try_writing};
use super::world::now;
use crate::service::room::Room;
use crate::service::{Answer, refusal};

/// A fast disk would otherwise commit each move alone, which costs more processor time than all the rest.
const COMMIT_INTERVAL: Duration = Duration::from_millis(4);

type Write = Box<dyn Fn(&Connection) -> rusqlite::Result<()> + Send>;

enum Job {
    /// Told whether it was committed.
    Write(Write, oneshot::Sender<bool>),
    Read(Box<dyn FnOnce(&Connection) + Send>),
    Close(oneshot::Sender<Closed>),
}

/// How the database was left.
#[derive(PartialEq)]
pub enum Closed {
    /// The one file holds everything.
    Whole,
    /// Another program is reading it, so the latest changes are still in the log beside it.
    WithLog,
}

/// A game that is over.
pub struct StoredGame {
    pub id: String,
    /// Its record file.
    pub record: String,
}

pub struct Store {
    jobs: mpsc::Sender<Job>,
    /// Whether the last commit failed.
    failing: Arc<AtomicBool>,
    _lock: File,
}

impl Store {
    pub fn start(Database { connection, rooms, lock }: Database) -> (Self, Vec<StoredRoom>) {
        let (jobs, queue) = mpsc::channel();
        let store = Self { jobs, failing: Arc::default(), _lock: lock };
        let failing = store.failing.clone();
        std::thread::spawn(move || work(connection, &queue, &failing));
        (store, rooms)
    }

    /// Returns once the room, and its game if that is over, are on the disk.
    pub async fn save(&self, code: &str, room: &Room, changed: u64) -> Answer<()> {
        const ROOM: &str =
            "INSERT INTO rooms VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET state = ?2, changed = ?3";
        const GAME: &str = "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5)
                            ON CONFLICT DO UPDATE SET id = ?1, record = ?4";
        let code = code.to_owned();
        let state = serde_json::to_string(room).expect("a room has only text keys");
        let ended = room.sitting().filter(|sitting| sitting.is_over());
        let ended = ended.map(|sitting| (sitting.id.clone(), sitting.number, sitting.record.to_json()));
        let write = move |connection: &Connection| {
            connection.prepare_cached(ROOM)?.execute(params![code, state, changed as i64])?;
            if let Some((id, number, record)) = &ended {
                connection.prepare_cached(GAME)?.execute(params![id, code, number, record, now() as i64])?;
            }
            Ok(())
        };
        self.write(Box::new(write)).await
    }

    /// The room's finished games stay.
    pub async fn delete(&self, code: &str) -> Answer<()> {
        let code = code.to_owned();
        let write =
            move |connection: &Connection| connection.execute("DELETE FROM rooms WHERE code = ?", [&code]);
        self.write(Box::new(move |connection| write(connection).map(drop))).await
    }

    pub async fn game_by_id(&self, id: &str) -> Answer<StoredGame> {
        self.game("SELECT id, record FROM games WHERE id = ?", [id.to_owned()]).await
    }

    pub async fn game_in_room(&self, code: &str, number: u32) -> Answer<StoredGame> {
        self.game("SELECT id, record FROM games WHERE room = ? AND number = ?", (code.to_owned(), number))
            .await
    }

    /// Fails while nothing can be stored. After a failure it tries for itself, since the players may have left.
    pub async fn check_health(&self) -> Answer<()> {
        if self.failing.load(Ordering::Relaxed) { self.write(Box::new(try_writing)).await } else { Ok(()) }
    }

    /// Folds the log into the database, so that the one file is a complete backup.
    pub async fn close(&self) -> Closed {
        let (reply, closed) = oneshot::channel();
        let _ = self.jobs.send(Job::Close(reply));
        closed.await.unwrap_or(Closed::WithLog)
    }

    async fn game(&self, query: &'static str, values: impl Params + Send + 'static) -> Answer<StoredGame> {
        let (reply, answer) = oneshot::channel();
        let read = move |connection: &Connection| {
            let found = connection
                .query_row(query, values, |row| Ok(StoredGame { id: row.get(0)?, record: row.get(1)? }));
            let _ = reply
                .send(found.optional().inspect_err(|cause| tracing::error!(%cause, "reading a game failed")));
        };
        let _ = self.jobs.send(Job::Read(Box::new(read)));
        match answer.await {
            Ok(Ok(game)) => game.ok_or_else(|| refusal!(NotFound, "no-such-game")),
            _ => Err(refusal!(StorageFailed, "storage-failed")),
        }
    }

    async fn write(&self, write: Write) -> Answer<()> {
        let (reply, committed) = oneshot::channel();
        let _ = self.jobs.send(Job::Write(write, reply));
        if committed.await == Ok(true) { Ok(()) } else { Err(refusal!(StorageFailed, "storage-failed")) }
    }
}

fn work(mut connection: Connection, queue: &mpsc::Receiver<Job>, failing: &AtomicBool) {
    while let Ok(first) = queue.recv() {
        let (mut writes, mut replies) = (Vec::new(), Vec::new());
        for job in [first].into_iter().chain(queue.try_iter()) {
            match job {
                Job::Write(write, reply) => {
                    writes.push(write);
                    replies.push(reply);
                }
                Job::Read(read) => read(&connection),
                Job::Close(reply) => return drop(reply.send(close(connection))),
            }
        }
        if writes.is_empty() {
            continue;
        }
        let began = Instant::now();
        let committed = commit(&mut connection, &writes);
        // Only the changes are logged, since every room tries again each second.
        match (&committed, failing.swap(committed.is_err(), Ordering::Relaxed)) {
            (Err(cause), false) => {
                tracing::error!(%cause, "storing fails, and players are told to try again")
            }
            (Ok(()), true) => tracing::info!("storing works again"),
            _ => {}
        }
        for reply in replies {
            let _ = reply.send(committed.is_ok());
        }
        std::thread::sleep(COMMIT_INTERVAL.saturating_sub(began.elapsed()));
    }
}

fn commit(connection: &mut Connection, writes: &[Write]) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    writes.iter().try_for_each(|write| write(&transaction))?;
    transaction.commit()
}

/// SQLite folds the log in by itself only if nothing else has the file open.
fn close(connection: Connection) -> Closed {
    let all_folded =
        |row: &rusqlite::Row| Ok(row.get::<_, i64>("log")? == row.get::<_, i64>("checkpointed")?);
    match connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], all_folded) {
        Ok(true) => Closed::Whole,
        _ => Closed::WithLog,
    }
}
