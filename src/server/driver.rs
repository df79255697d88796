//! Plays the bots of a room or a class, and keeps the turn timers.

use std::sync::Arc;
use std::time::Duration;

use super::App;
use super::hosted::Hosted;
use super::live::{Live, Sender};
use super::workers::Workers;
use super::world::now;
use crate::bots::Bots;
use crate::service::Answer;
use crate::service::room::{Chosen, Command, Done, Due};

/// The pause after a move that could not be stored.
const RETRY: Duration = Duration::from_secs(1);

/// Lays pairs for the bots, and for people whose time is up. It runs as long as that exists.
pub async fn drive<T: Hosted>(live: Arc<Live<T>>, app: Arc<App>)
where
    Chosen: Command<T, Reply = Done>,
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
        let laid = match choose(&app.workers, due, Due::choose).await {
            Ok(chosen) => live.run(&app, Sender::Server, chosen).await,
            Err(refusal) => Err(refusal),
        };
        if laid.is_err() {
            tokio::time::sleep(RETRY).await;
        }
    }
}

/// A bot that fails would fail again, so its game goes on with a random pair.
async fn choose(workers: &Workers, due: Due, think: fn(Due, &Bots) -> Answer<Chosen>) -> Answer<Chosen> {
    let (rules, fallback) = (*due.game.rules(), due.clone().at_random());
    match workers.for_play(rules, due.searches(), move |bots| think(due, bots)).await {
        Ok(chosen) => Ok(chosen),
        Err(refusal) => {
            tracing::error!(code = ?refusal.code, ?rules, "a bot failed, and lays a random pair instead");
            workers.for_play(rules, false, |bots| fallback.choose(bots)).await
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

        let chosen = choose(&Workers::new().unwrap(), room.due(0).unwrap(), |_, _| panic!("a fault")).await;
        chosen.unwrap().run(&mut room, None, &crate::testing::Staged::new()).unwrap();
        assert_eq!(room.sitting().unwrap().game().rounds().len(), 1);
    }
}
