//! What every request shares.

use std::sync::Arc;
use std::time::Duration;

use super::context::Context;
use super::limits::Limits;
use super::registry::{Codes, Registry};
use crate::service::class::Class;
use crate::service::room::Room;

pub struct App {
    pub context: Arc<Context>,
    pub limits: Limits,
    pub rooms: Arc<Registry<Room>>,
    pub classes: Arc<Registry<Class>>,
}

impl App {
    pub fn new(context: Context) -> Self {
        let (context, codes) = (Arc::new(context), Arc::<Codes>::default());
        Self {
            limits: Limits::new(&context.config),
            rooms: Registry::new(context.clone(), codes.clone()),
            classes: Registry::new(context.clone(), codes),
            context,
        }
    }

    /// Lets go of whatever has grown old. Never returns.
    pub async fn tidy(&self) {
        loop {
            self.rooms.delete_expired().await;
            self.classes.delete_expired().await;
            self.context.store.finish_erasing().await;
            self.limits.tidy();
            tokio::time::sleep(Duration::from_secs(60)).await;
        }
    }
}
