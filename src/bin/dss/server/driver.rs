//! Plays a room's bots, and keeps its turn timer.

use std::sync::Arc;
use std::time::Duration;

use dss::{Bot, Seat};

use super::error::Answer;
use super::live::Live;
use super::room::Room;
use super::thinking::searches;
use super::{App, now};

/// Lays pairs for the bots, and for people whose time is up. It runs as long as the room exists.
pub async fn drive(live: Arc<Live>, app: Arc<App>) {
    let mut changes = live.subscribe();
    loop {
        let room = changes.borrow_and_update().clone();
        let time_left = room
            .running()
            .and_then(|sitting| sitting.deadline)
            .map(|deadline| deadline.saturating_sub(now()));
        let due = room.thinking().filter_map(|(seat, chair)| {
            Some((seat, chair.bot().or((time_left == Some(0)).then_some(Bot::Random))?))
        });
        let due: Vec<_> = due.collect();
        if due.is_empty() {
            let _ =
                tokio::time::timeout(Duration::from_millis(time_left.unwrap_or(u64::MAX)), changes.changed())
                    .await;
        } else if lay_for(&live, &app, room, due).await.is_err() {
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
}

async fn lay_for(live: &Arc<Live>, app: &Arc<App>, before: Arc<Room>, due: Vec<(usize, Bot)>) -> Answer<()> {
    let sitting = before.running().expect("someone is thinking");
    let (number, round, seed, deadline) = (sitting.number, sitting.round(), sitting.seed, sitting.deadline);
    // The bots get the public game, which has no face-down pair in it.
    let game = sitting.game().clone();
    let searches = due.iter().any(|&(_, bot)| searches(bot));
    let pairs = app.thinking.for_play(*game.rules(), searches, move |bots| {
        due.into_iter()
            .map(|(seat, bot)| Ok((seat, bots.choose(&Seat::Bot(bot), game.view(seat), seed)?)))
            .collect::<Answer<Vec<_>>>()
    });
    let pairs = pairs.await?;
    live.change(app, move |room| {
        for (seat, pair) in pairs {
            // While the bots thought, a person may have laid, got their seat back, or been given more time.
            let same_turn = room.running().is_some_and(|sitting| {
                (sitting.number, sitting.round(), sitting.deadline) == (number, round, deadline)
            });
            if same_turn
                && room.thinking().any(|(thinking, chair)| {
                    thinking == seat && chair.occupant == before.chairs[seat].occupant
                })
            {
                room.lay(seat, number, round, pair, now())?;
            }
        }
        Ok(())
    })
    .await
}
