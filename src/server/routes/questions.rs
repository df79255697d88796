//! The routes that ask and change nothing.

use axum::Json;
use axum::extract::State;
use serde::de::DeserializeOwned;

use super::body::Body;
use super::extract::{Language, Visitor};
use super::{Reply, Shared};
use crate::service::pages::Setup;
use crate::service::questions::{
    GivenRecord, HintQuestion, LabQuestion, Question, ReviewQuestion, SlowQuestion, ToldReviewQuestion,
};

type SlowReply<Q> = Reply<<Q as SlowQuestion>::Reply>;

pub async fn setup(Language(lang): Language) -> Json<Setup> {
    Json(Setup::new(lang))
}

/// For a question that is all in the body.
pub async fn ask<Q: Question + DeserializeOwned>(
    Language(lang): Language,
    Body(question): Body<Q>,
) -> Reply<Q::Reply> {
    question.answer(lang).map(Json)
}

pub async fn hint(State(app): Shared, visitor: Visitor) -> SlowReply<HintQuestion> {
    let question = visitor.venue.room().hint_question(visitor.holder.as_ref())?;
    app.workers.answer(question, visitor.lang).await.map(Json)
}

pub async fn review(
    State(app): Shared,
    Language(lang): Language,
    Body(record): Body<GivenRecord>,
) -> SlowReply<ReviewQuestion> {
    app.workers.answer(ReviewQuestion(record.read()?), lang).await.map(Json)
}

pub async fn told_review(
    State(app): Shared,
    Language(lang): Language,
    Body(record): Body<GivenRecord>,
) -> SlowReply<ToldReviewQuestion> {
    app.workers.answer(ToldReviewQuestion(record.read()?), lang).await.map(Json)
}

/// For a slow question that is all in the body.
pub async fn ask_workers<Q>(
    State(app): Shared,
    Language(lang): Language,
    Body(question): Body<Q>,
) -> SlowReply<Q>
where
    Q: SlowQuestion<Reply: Send> + DeserializeOwned + Send + 'static,
{
    app.workers.answer(question, lang).await.map(Json)
}

pub async fn ask_lab<Q>(State(app): Shared, Body(question): Body<Q>) -> Reply<Q::Reply>
where
    Q: LabQuestion<Reply: Send> + DeserializeOwned + Send + 'static,
{
    app.workers.lab.answer(question).await.map(Json)
}
