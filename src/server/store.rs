//! The database of a running server. One thread owns the connection, and writes that arrive together
//! share a transaction.

use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::oneshot;

use super::database::try_writing;
use crate::service::{Result, refusal};

/// A fast disk would otherwise commit each move alone, which costs more processor time than all the rest.
const COMMIT_INTERVAL: Duration = Duration::from_millis(4);

pub type Write = Box<dyn Fn(&Connection) -> rusqlite::Result<()> + Send>;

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

pub struct Store {
    jobs: mpsc::Sender<Job>,
    /// Whether the last commit failed.
    failing: Arc<AtomicBool>,
    log_holds_deleted: AtomicBool,
    _lock: File,
}

impl Store {
    pub fn start(connection: Connection, lock: File) -> Self {
        let (jobs, queue) = mpsc::channel();
        // A crash may have come between a deletion and its erasing.
        let store = Self { jobs, failing: Arc::default(), log_holds_deleted: true.into(), _lock: lock };
        let failing = store.failing.clone();
        std::thread::spawn(move || work(connection, &queue, &failing));
        store
    }

    /// After a deletion: the log still holds the pages as they were, until it is emptied.
    pub async fn erase_deleted(&self) {
        self.log_holds_deleted.store(true, Ordering::Relaxed);
        self.finish_erasing().await;
    }

    /// Another program that is reading keeps the log from being emptied, so this is called again and again.
    pub async fn finish_erasing(&self) {
        if self.log_holds_deleted.swap(false, Ordering::Relaxed) && self.read(empty_log).await != Ok(true) {
            self.log_holds_deleted.store(true, Ordering::Relaxed);
        }
    }

    /// Fails while nothing can be stored. After a failure it tries for itself, since the players may have left.
    pub async fn check_health(&self) -> Result<()> {
        if self.failing.load(Ordering::Relaxed) { self.write(Box::new(try_writing)).await } else { Ok(()) }
    }

    /// Folds the log into the database, so that the one file is a complete backup.
    pub async fn close(&self) -> Closed {
        let (reply, closed) = oneshot::channel();
        let _ = self.jobs.send(Job::Close(reply));
        closed.await.unwrap_or(Closed::WithLog)
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let read = move |connection: &Connection| {
            let _ =
                reply.send(query(connection).inspect_err(|cause| tracing::error!(%cause, "reading failed")));
        };
        let _ = self.jobs.send(Job::Read(Box::new(read)));
        answer.await.ok().and_then(Result::ok).ok_or_else(|| refusal!(StorageFailed, "storage-failed"))
    }

    /// Returns once it is on the disk.
    pub async fn write(&self, write: Write) -> Result<()> {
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

/// Returns whether it could.
fn empty_log(connection: &Connection) -> rusqlite::Result<bool> {
    connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| Ok(row.get::<_, i64>("busy")? == 0))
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
