//! A game's review: as figures, or with the words that a page shows.

use serde::Serialize;

use super::{Played, SlowQuestion};
use crate::analysis::{Commentary, Remark, Review, ReviewMove, TurningPoint, Verdict, review_with};
use crate::bots::Bots;
use crate::game::{Record, Rules};
use crate::progress::Progress;
use crate::service::Result;
use crate::service::limits::check_reviewable;
use crate::text::{Lang, Value, texts};
use crate::words::names;

pub struct ReviewQuestion(pub Record);

impl SlowQuestion for ReviewQuestion {
    type Reply = Review;

    fn rules(&self) -> Result<Rules> {
        check_reviewable(self.0.game()).map(|()| *self.0.game().rules())
    }

    fn answer(&self, bots: &Bots, _: Lang, progress: Progress) -> Result<Review> {
        Ok(review_with(bots, self.0.game(), progress)?)
    }
}

pub struct ToldReviewQuestion(pub Record);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ToldReview {
    figures: Review,
    /// By round, then by seat.
    remarks: Vec<Vec<ToldRemark>>,
    /// By seat.
    turning_points: Vec<Vec<ToldTurningPoint>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ToldRemark {
    verdict: Verdict,
    sentence: String,
    punishment: Option<ToldPunishment>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ToldPunishment {
    played: Played,
    better: Played,
    sentences: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ToldTurningPoint {
    round: usize,
    sentence: String,
}

impl ToldRemark {
    fn new(remark: &Remark, rated: &ReviewMove, seat: usize, names: &[Value], lang: Lang) -> Self {
        // A child would read the notation's 47 as forty-seven.
        let better = Value::list(rated.better.iter().take(1).flat_map(|pair| pair.cards()));
        let punishment = remark.punishment.as_ref().map(|punishment| ToldPunishment {
            played: Played::of(&punishment.played),
            better: Played::of(&punishment.better),
            sentences: texts(&punishment.sentences(seat, names), lang),
        });
        Self { verdict: remark.verdict, sentence: remark.verdict.sentence(better).text(lang), punishment }
    }
}

impl SlowQuestion for ToldReviewQuestion {
    type Reply = ToldReview;

    fn rules(&self) -> Result<Rules> {
        check_reviewable(self.0.game()).map(|()| *self.0.game().rules())
    }

    fn answer(&self, bots: &Bots, lang: Lang, progress: Progress) -> Result<ToldReview> {
        let (game, names) = (self.0.game(), names(&self.0));
        let figures = review_with(bots, game, progress)?;
        let commentary = Commentary::new(bots, game, &figures);
        let remarks = commentary.remarks.iter().zip(&figures.rounds).map(|(remarks, round)| {
            let told = |seat: usize| ToldRemark::new(&remarks[seat], &round.seats[seat], seat, &names, lang);
            (0..game.players()).map(told).collect()
        });
        let told = |point: &TurningPoint| ToldTurningPoint {
            round: point.round,
            sentence: point.sentence.text(lang),
        };
        Ok(ToldReview {
            remarks: remarks.collect(),
            turning_points: commentary
                .turning_points
                .iter()
                .map(|points| points.iter().map(told).collect())
                .collect(),
            figures,
        })
    }
}
