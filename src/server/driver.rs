//! Plays the bots of a room or a class, and keeps the turn timers.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;

use super::hosted::Hosted;
use super::live::{Live, Sender};
use super::workers::Workers;
use super::world::now;
use crate::service::room::{Chosen, Command, Due};
use crate::service::{Job, Result};

/// The pause after a move that could not be stored.
const RETRY: Duration = Duration::from_secs(1);

/// Lays pairs for the bots, and for people whose time is up. It runs as long as that exists.
pub async fn drive<T: Hosted>(live: Arc<Live<T>>)
where
    Chosen: Command<T>,
{
    let mut changes = live.subscribe();
    loop {
        changes.mark_unchanged();
        let state = live.state();
        let Some(due) = state.due(now()) else {
            let time_left = state.deadline().map_or(u64::MAX, |deadline| deadline.saturating_sub(now()));
            let _ = tokio::time::timeout(Duration::from_millis(time_left), changes.changed()).await;
            continue;
        };
        let chosen = tokio::select! {
            chosen = choose(&live.context.workers, &live.code, &due, due.clone().into_job()) => chosen,
            () = until_unwanted(&live, &due, &mut changes), if due.searches() => continue,
        };
        let laid = match chosen {
            Ok(chosen) => live.run(Sender::Server, chosen).await,
            Err(refusal) => Err(refusal),
        };
        if laid.is_err() {
            tokio::time::sleep(RETRY).await;
        }
    }
}

/// Returns once nobody waits for the bots' long thought: the game was stopped, say, or their seats changed hands.
async fn until_unwanted<T: Hosted>(live: &Live<T>, due: &Due, changes: &mut watch::Receiver<()>) {
    while changes.changed().await.is_ok() && live.state().awaits(due) {}
}

/// A bot that fails would fail again, so its game goes on with a random pair.
async fn choose(workers: &Workers, code: &str, due: &Due, thinking: Job<Chosen>) -> Result<Chosen> {
    match workers.play(code, due, thinking).await {
        Ok(chosen) => Ok(chosen),
        Err(refusal) => {
            let rules = due.game.rules();
            tracing::error!(code = ?refusal.code, ?rules, "a bot failed, and lays a random pair instead");
            let at_random = due.clone().at_random();
            workers.play(code, &at_random, at_random.clone().into_job()).await
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;
    use crate::service::room::Room;

    #[tokio::test]
    async fn a_bot_that_panics_lays_a_random_pair() {
        let players = [0; 2].map(|_| json!({ "name": "Bot", "seat": "expert" }));
        let chairs = [0; 2]
            .map(|_| json!({ "name": "Bot", "occupant": { "bot": "expert" }, "wins": 0, "hosts": false }));
        let record = json!({ "format": 1, "rules": {}, "players": players, "rounds": [] });
        let sitting = json!({
            "number": 1,
            "id": "",
            "seed": 0,
            "record": record,
            "face_down": [null, null],
            "reseated": false
        });
        let room = json!({ "host": "", "rules": {}, "hints": false, "chairs": chairs, "sitting": sitting });
        let mut room: Room = from_value(room).unwrap();

        let faulty = Job::new(crate::Rules::default(), |_, _| panic!("a fault"));
        let chosen = choose(&Workers::new().unwrap(), "", &room.due(0).unwrap(), faulty).await;
        chosen.unwrap().run(&mut room, None, &crate::testing::Staged::new()).unwrap();
        assert_eq!(room.sitting().unwrap().game().rounds().len(), 1);
    }
}
