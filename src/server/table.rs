//! What a room's code names: a room of its own, or one table of a class.

use std::sync::Arc;

use super::App;
use super::live::{Live, Sender};
use super::queries::StoredGame;
use crate::service::Answer;
use crate::service::class::{AtTable, Class, TableCommand, split_table_code};
use crate::service::room::Room;
use crate::text::Lang;

pub enum Table {
    Own(Arc<Live<Room>>),
    InClass { class: Arc<Live<Class>>, number: usize },
}

impl Table {
    pub fn find(app: &App, code: &str) -> Option<Self> {
        let Some((class, number)) = split_table_code(code) else { return app.rooms.get(code).map(Self::Own) };
        let class = app.classes.get(class).filter(|class| class.state().room(number).is_some())?;
        Some(Self::InClass { class, number })
    }

    pub fn room(&self) -> Arc<Room> {
        match self {
            Self::Own(live) => live.state(),
            Self::InClass { class, number } => class.state().room(*number).expect("tables stay").clone(),
        }
    }

    pub async fn run<C>(&self, app: &Arc<App>, sender: Sender, command: C) -> Answer<C::Reply>
    where
        C: TableCommand<Reply: Send> + Send + 'static,
    {
        match self {
            Self::Own(live) => live.run(app, sender, command).await,
            Self::InClass { class, number } => {
                class.run(app, sender, AtTable { number: *number, command }).await
            }
        }
    }

    /// One of its games that is over.
    pub async fn stored_game(&self, app: &App, game: u32, lang: Lang) -> Answer<StoredGame> {
        match self {
            Self::Own(live) => app.store.game_in_room(&live.code, game).await,
            Self::InClass { class, number } => {
                let past = app.store.game_at_table(&class.code, *number, game).await?;
                Ok(StoredGame { record: class.state().record_of(&past, lang)?, id: past.id })
            }
        }
    }
}
