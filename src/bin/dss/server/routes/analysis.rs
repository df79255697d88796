//! The rules engine for the pages, which hold no copy of the rules. Nothing here changes anything.

use axum::Json;
use axum::extract::State;

use dss::internal::{
    self, Commentary, Outcome, PUZZLES, Passage, Puzzle, describe, ending, example, explain, names, numbered,
    review_with, try_pair,
};
use dss::text::Value as Words;
use dss::{Game, Lang, Pair, Record, Review, Round, Rules, message};
use serde::Deserialize;
use serde_json::{Value, json};

use super::body::Body;
use super::extract::{Language, Place};
use super::{Reply, Shared};
use crate::server::App;
use crate::server::error::{Answer, refusal};

/// A review of this many rounds takes a few seconds.
const MAX_REVIEW_ROUNDS: usize = 150;

fn in_words(passages: &[Passage], lang: Lang) -> Value {
    let lines = |passage: &Passage| passage.lines.iter().map(|line| line.text(lang)).collect::<Value>();
    passages
        .iter()
        .map(|passage| json!({ "title": passage.title.text(lang), "lines": lines(passage) }))
        .collect()
}

fn explained(rules: &Rules, round: &Round, names: &[Words], lang: Lang) -> Value {
    let mut json = json!(round);
    json["passages"] = in_words(&explain(rules, round, names), lang);
    json
}

fn standing(game: &Game) -> Value {
    let rounds: Value =
        game.rounds().iter().map(|round| json!({ "table": round.table, "points": round.points })).collect();
    json!({ "rules": game.rules(), "hands": game.hands(), "scores": game.scores(), "rounds": rounds, "finished": game.is_finished(), "winners": game.winners() })
}

#[derive(Deserialize)]
pub struct Question {
    rules: Value,
    #[serde(default)]
    table: Vec<Pair>,
    #[serde(default)]
    names: Vec<String>,
}

/// Checks rules, and gives them back spelled out, in words and with an example.
pub async fn rules(Language(lang): Language, Body(question): Body<Question>) -> Reply {
    let rules = Rules::from_json(&question.rules)?;
    rules.check_playable()?;
    let example = explained(&rules, &example(&rules), &numbered(3), lang);
    let preset = rules.preset_name();
    Ok(Json(
        json!({ "rules": rules, "preset": preset, "passages": in_words(&describe(&rules), lang), "example": example }),
    ))
}

#[derive(Deserialize)]
pub struct RulesFile {
    text: String,
}

/// The rules that a file's text states.
pub async fn rules_file(Body(file): Body<RulesFile>) -> Reply {
    Ok(Json(json!(Rules::from_toml(file.text)?)))
}

pub async fn round(Language(lang): Language, Body(question): Body<Question>) -> Reply {
    let rules = Rules::from_json(&question.rules)?;
    let round = rules.score(&question.table)?;
    let mut names = numbered(round.table.len());
    names.iter_mut().zip(&question.names).for_each(|(name, given)| *name = given.into());
    Ok(Json(explained(&rules, &round, &names, lang)))
}

/// Where a record's moves lead.
pub async fn replay(Body(record): Body<Value>) -> Reply {
    Ok(Json(standing(Record::from_json(record.to_string())?.game())))
}

async fn reviewed(app: &App, record: &Value) -> Answer<(Record, Review, Commentary)> {
    let record = Record::from_json(record.to_string())?;
    if record.game().rounds().len() > MAX_REVIEW_ROUNDS {
        return Err(refusal!(TooCostly, "review-too-long", limit = MAX_REVIEW_ROUNDS));
    }
    let rules = *record.game().rules();
    app.thinking
        .for_analysis(rules, |bots| {
            let review = review_with(bots, record.game(), &dss::quietly)?;
            let commentary = Commentary::new(bots, record.game(), &review);
            Ok((record, review, commentary))
        })
        .await
}

pub async fn review(State(app): Shared, Body(record): Body<Value>) -> Reply {
    Ok(Json(json!(reviewed(&app, &record).await?.1)))
}

pub async fn review_in_words(
    State(app): Shared,
    Language(lang): Language,
    Body(record): Body<Value>,
) -> Reply {
    let (record, review, commentary) = reviewed(&app, &record).await?;
    let mut json = json!(review);
    for (index, round) in review.rounds.iter().enumerate() {
        for (seat, rated) in round.seats.iter().enumerate() {
            // A child would read the notation's 47 as forty-seven.
            let better = Words::list(rated.better.iter().take(1).flat_map(|pair| pair.cards()));
            json["rounds"][index]["seats"][seat]["verdict"] =
                commentary.remarks[index][seat].verdict.sentence(better).text(lang).into();
        }
    }
    json["ending"] = ending(record.game(), &names(&record)).text(lang).into();
    Ok(Json(json))
}

pub async fn puzzle(State(app): Shared, Place((seed, number)): Place<(u64, usize)>) -> Reply {
    Ok(Json(
        match app
            .thinking
            .for_analysis(Rules::default(), move |bots| Ok(internal::puzzle(bots, seed, number)?))
            .await?
        {
            Puzzle::Score(round) => json!({ "kind": "score", "count": PUZZLES, "table": round.table }),
            Puzzle::Win(game) => json!({ "kind": "win", "count": PUZZLES, "standing": standing(&game) }),
        },
    ))
}

#[derive(Deserialize)]
pub struct Attempt {
    #[serde(default)]
    points: Vec<u32>,
    cards: Option<Pair>,
}

pub async fn answer(
    State(app): Shared,
    Language(lang): Language,
    Place((seed, number)): Place<(u64, usize)>,
    Body(attempt): Body<Attempt>,
) -> Reply {
    let rules = Rules::default();
    let judged = app.thinking.for_analysis(rules, move |bots| match internal::puzzle(bots, seed, number)? {
        Puzzle::Score(round) => {
            let right = round.points.iter().map(|&points| u32::from(points)).eq(attempt.points);
            Ok(json!({ "right": right, "rounds": [explained(&rules, &round, &numbered(round.table.len()), lang)] }))
        }
        Puzzle::Win(game) => {
            let trial = try_pair(&game, attempt.cards.ok_or_else(|| refusal!(BadRequest, "pair-size", found = 0))?)?;
            let names = [message!("puzzle-blue").into(), message!("puzzle-red").into()];
            let rounds: Value = trial.game.rounds()[game.rounds().len()..].iter().map(|round| explained(&rules, round, &names, lang)).collect();
            Ok(json!({ "right": trial.outcome == Outcome::Win, "guarantee": if trial.outcome == Outcome::Loss { 0.0 } else { 0.5 }, "reply": trial.game.rounds()[game.rounds().len()].table[1], "rounds": rounds, "standing": standing(&trial.game) }))
        }
    });
    judged.await.map(Json)
}
