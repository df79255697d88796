//! What one child knows of the division facts, and when each is to be asked again. docs/journey.md has the schedule.

use itertools::Itertools;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Result, refusal};
use crate::chance::{Rng, stream};
pub use crate::teach::Fact;

/// Days since 1970, where the child is.
pub type Day = u32;

/// The grid's rows, which are the times tables, and its columns.
pub const DIVISORS: std::ops::RangeInclusive<u8> = 2..=9;
const QUOTIENTS: std::ops::RangeInclusive<u8> = 1..=10;

/// The order in which a table's facts are first met.
const EASIEST_FIRST: [u8; 10] = [2, 5, 10, 3, 4, 1, 6, 7, 8, 9];

/// By level: how many days a fact rests after it has got there.
const REST: [Day; 7] = [0, 1, 2, 4, 8, 16, 32];

/// The level from which a fact is known. One that is right when it is first met starts here.
const KNOWN: u8 = 2;

/// The questions in one minute's practice, at most.
const PRACTICE_LENGTH: usize = 12;

/// The facts due for review that come before those not yet met, so that a long pause does not stop all that is new.
const REVIEWS_FIRST: usize = 4;

/// With more, practice of one times table would be mostly of others.
const FROM_OTHER_TABLES: usize = 4;

/// A child's quotient for a fact.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Said {
    pub number: u8,
    pub by: u8,
    pub said: u32,
}

impl Said {
    pub fn fact(self) -> Fact {
        Fact { number: self.number, by: self.by }
    }

    pub fn is_right(self) -> bool {
        u64::from(self.said) * u64::from(self.by) == u64::from(self.number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Mastery {
    Unmet,
    Shaky,
    Known,
}

/// How a child stands with one fact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FactCell {
    pub number: u8,
    pub by: u8,
    pub asked: u32,
    pub missed: u32,
    pub mastery: Mastery,
}

/// A fact to ask. If there are `cards`, the child first picks the one of them that `by` goes into.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PracticeQuestion {
    pub number: u8,
    pub by: u8,
    pub cards: Vec<u8>,
}

/// An [`Entry`] as it is stored, in the order of its fields.
type Row = (u8, u8, u32, u32, u8, Day);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    fact: Fact,
    asked: u32,
    missed: u32,
    /// A place in [`REST`].
    level: u8,
    /// When it got to that level.
    since: Day,
}

impl Entry {
    fn due(&self) -> Day {
        self.since.saturating_add(REST[usize::from(self.level)])
    }

    /// A date in the future comes from a clock that was wrong, and must not hold the fact back.
    fn is_due(&self, today: Day) -> bool {
        self.due() <= today || today < self.since
    }

    fn cell(&self) -> FactCell {
        let Self { fact: Fact { number, by }, asked, missed, level, .. } = *self;
        let mastery = if level >= KNOWN { Mastery::Known } else { Mastery::Shaky };
        FactCell { number, by, asked, missed, mastery }
    }
}

/// One child's record. It has an entry for each fact that was asked, and cards make only 374 facts.
///
/// Reading one checks it, so it may come from anywhere. Every later release must read its JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Vec<Vec<u32>>"))]
#[serde(try_from = "Vec<Row>", into = "Vec<Row>")]
pub struct Facts(Vec<Entry>);

fn is_on_cards(Fact { number, by }: Fact) -> bool {
    by >= 2 && (by..=99).contains(&number) && number % by == 0
}

impl From<Facts> for Vec<Row> {
    fn from(facts: Facts) -> Self {
        let row =
            |Entry { fact, asked, missed, level, since }| (fact.number, fact.by, asked, missed, level, since);
        facts.0.into_iter().map(row).collect()
    }
}

impl TryFrom<Vec<Row>> for Facts {
    type Error = String;

    fn try_from(rows: Vec<Row>) -> Result<Self, String> {
        let mut facts = Self::default();
        for (number, by, asked, missed, level, since) in rows {
            let fact = Fact { number, by };
            let is_possible = is_on_cards(fact) && asked >= missed.max(1) && usize::from(level) < REST.len();
            match facts.place_of(fact) {
                Err(place) if is_possible => {
                    facts.0.insert(place, Entry { fact, asked, missed, level, since })
                }
                _ => return Err(format!("the entry for {number} ÷ {by} is impossible")),
            }
        }
        Ok(facts)
    }
}

impl Facts {
    fn place_of(&self, fact: Fact) -> Result<usize, usize> {
        self.0.binary_search_by_key(&fact, |entry| entry.fact)
    }

    fn entry(&self, fact: Fact) -> Option<&Entry> {
        self.place_of(fact).ok().map(|place| &self.0[place])
    }

    /// Notes one answer. It refuses a division that leaves a remainder, or whose number is on no card.
    pub fn record(&mut self, fact: Fact, right: bool, today: Day) -> Result<()> {
        if !is_on_cards(fact) {
            return Err(refusal!(BadRequest, "not-a-fact", number = fact.number, by = fact.by));
        }
        let place = self.place_of(fact).unwrap_or_else(|place| {
            self.0.insert(place, Entry { fact, asked: 0, missed: 0, level: KNOWN, since: today });
            place
        });
        let entry = &mut self.0[place];
        entry.asked = entry.asked.saturating_add(1);
        if !right {
            (entry.missed, entry.level, entry.since) = (entry.missed.saturating_add(1), 0, today);
        } else if entry.is_due(today) {
            (entry.level, entry.since) = ((entry.level + 1).min(REST.len() as u8 - 1), today);
        }
        Ok(())
    }

    pub fn cell(&self, fact: Fact) -> FactCell {
        let unmet =
            FactCell { number: fact.number, by: fact.by, asked: 0, missed: 0, mastery: Mastery::Unmet };
        self.entry(fact).map_or(unmet, Entry::cell)
    }

    /// Every fact that was asked, on the grid or not, ascending.
    pub fn asked(&self) -> impl Iterator<Item = FactCell> {
        self.0.iter().map(Entry::cell)
    }

    /// A row for each of [`DIVISORS`], with a cell for each of [`QUOTIENTS`].
    pub fn grid(&self) -> Vec<Vec<FactCell>> {
        let row = |by| QUOTIENTS.map(|quotient| self.cell(Fact { number: by * quotient, by })).collect();
        DIVISORS.map(row).collect()
    }

    /// A minute's questions from these times tables, or from all if none is named. `seed` shuffles equals.
    pub fn practice(&self, tables: &[u8], today: Day, seed: u64) -> Result<Vec<PracticeQuestion>> {
        if let Some(&table) = tables.iter().find(|table| !DIVISORS.contains(table)) {
            return Err(refusal!(BadRequest, "no-such-times-table", table = table));
        }
        let is_chosen = |by: u8| tables.is_empty() || tables.contains(&by);
        Ok(self.questions(&DIVISORS.filter(|&by| is_chosen(by)).collect_vec(), &is_chosen, today, seed))
    }

    /// As [`Self::practice`], where a few facts of other tables that are due come back too.
    pub fn practice_with_review(&self, table: u8, today: Day, seed: u64) -> Vec<PracticeQuestion> {
        self.questions(&[table], &|_| true, today, seed)
    }

    /// From these tables' rows of the grid, and from any other fact that is due and whose divisor `comes_back`.
    fn questions(
        &self,
        tables: &[u8],
        comes_back: &dyn Fn(u8) -> bool,
        today: Day,
        seed: u64,
    ) -> Vec<PracticeQuestion> {
        let rows =
            tables.iter().flat_map(|&by| EASIEST_FIRST.map(|quotient| Fact { number: by * quotient, by }));
        let facts = rows.collect_vec();
        let mut rng = stream(seed, &[]);
        let unmet = facts.iter().copied().filter(|&fact| self.entry(fact).is_none());
        let is_wanted =
            |entry: &&Entry| facts.contains(&entry.fact) || comes_back(entry.fact.by) && entry.is_due(today);
        let mut met: Vec<_> = self.0.iter().filter(is_wanted).collect();
        met.sort_by_cached_key(|entry| (entry.level >= KNOWN, entry.due(), entry.asked, rng.random::<u32>()));
        let mut others = 0;
        met.retain(|entry| {
            let is_other = !tables.contains(&entry.fact.by);
            others += usize::from(is_other);
            !is_other || others <= FROM_OTHER_TABLES
        });
        let (due, resting): (Vec<&Entry>, Vec<_>) = met.into_iter().partition(|entry| entry.is_due(today));
        let shaky = due.iter().filter(|entry| entry.level < KNOWN).count();
        let (sooner, later) = due.split_at(due.len().min(shaky + REVIEWS_FIRST));
        let fact = |entry: &&Entry| entry.fact;
        let in_order = sooner.iter().map(fact).chain(unmet).chain(later.iter().chain(&resting).map(fact));
        let mut chosen = in_order.take(PRACTICE_LENGTH).collect_vec();
        // Neighbours change places, so that the answers do not simply count up.
        for two in chosen.chunks_mut(2) {
            if rng.random() {
                two.reverse();
            }
        }
        let question = |(place, fact): (usize, Fact)| {
            let is_picked = place % 3 == 1 && fact.number > fact.by;
            let cards = if is_picked { among_others(fact, &mut rng) } else { Vec::new() };
            PracticeQuestion { number: fact.number, by: fact.by, cards }
        };
        chosen.into_iter().enumerate().map(question).collect()
    }
}

/// The fact's number and three near it that its divisor does not go into, ascending.
fn among_others(Fact { number, by }: Fact, rng: &mut Rng) -> Vec<u8> {
    let near = number.saturating_sub(9).max(by)..=(number + 9).min(99);
    let mut cards = near.filter(|card| card % by != 0).collect_vec();
    cards.sort_by_cached_key(|_| rng.random::<u32>());
    cards.into_iter().take(3).chain([number]).sorted().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const HARD: Fact = Fact { number: 56, by: 7 };

    fn numbers(questions: &[PracticeQuestion]) -> Vec<u8> {
        questions.iter().map(|question| question.number).collect()
    }

    #[test]
    fn a_missed_fact_is_known_again_only_on_a_later_day() {
        let mut facts = Facts::default();
        let mut after = |right, day| {
            facts.record(HARD, right, day).unwrap();
            facts.cell(HARD).mastery
        };
        use Mastery::{Known, Shaky};
        assert_eq!(
            [after(true, 9), after(false, 9), after(true, 9), after(true, 9)],
            [Known, Shaky, Shaky, Shaky]
        );
        assert_eq!([after(true, 10), after(true, 900)], [Known, Known]);
        assert_eq!(facts.grid()[5][7], FactCell { number: 56, by: 7, asked: 6, missed: 1, mastery: Known });
    }

    #[test]
    fn each_right_answer_that_was_due_doubles_the_rest() {
        let mut facts = Facts::default();
        facts.record(HARD, false, 0).unwrap();
        let mut days = Vec::new();
        for day in 0..100 {
            while facts.0[0].is_due(day) {
                facts.record(HARD, true, day).unwrap();
                days.push(day);
            }
        }
        assert_eq!(days, [0, 1, 3, 7, 15, 31, 63, 95]);
    }

    #[test]
    fn practice_asks_what_was_missed_then_what_is_due_then_what_is_new() {
        let mut facts = Facts::default();
        for (number, by, right, day) in
            [(56, 7, false, 9), (14, 7, true, 9), (21, 7, true, 1), (72, 8, false, 9)]
        {
            facts.record(Fact { number, by }, right, day).unwrap();
        }
        let asked = numbers(&facts.practice(&[7], 9, 1).unwrap());
        assert!(
            asked[..2].contains(&56) && asked[..2].contains(&21) && asked[8..].contains(&14),
            "{asked:?}"
        );
        assert_eq!(
            asked.iter().copied().sorted().collect_vec(),
            QUOTIENTS.map(|times| 7 * times).collect_vec()
        );
        assert!(numbers(&facts.practice_with_review(2, 9, 1))[..2].contains(&72));
        assert!(facts.practice(&[10], 9, 1).is_err());
        // A game can ask what the grid has no place for.
        facts.record(Fact { number: 48, by: 12 }, false, 9).unwrap();
        assert!(numbers(&facts.practice(&[], 9, 1).unwrap())[..4].contains(&48));
    }

    #[test]
    fn a_tables_practice_is_mostly_of_that_table() {
        let mut facts = Facts::default();
        for quotient in QUOTIENTS {
            facts.record(Fact { number: 2 * quotient, by: 2 }, false, 1).unwrap();
        }
        let by_divisor = facts.practice_with_review(3, 8, 1).iter().counts_by(|question| question.by);
        assert_eq!((by_divisor[&2], by_divisor[&3]), (4, 8));
    }

    #[test]
    fn only_one_of_the_cards_to_pick_from_is_a_multiple() {
        let sets =
            itertools::iproduct!(DIVISORS, 0..20).map(|(by, seed)| Facts::default().practice(&[by], 0, seed));
        let picks = sets.flat_map(Result::unwrap).filter(|question| !question.cards.is_empty()).collect_vec();
        assert!(picks.len() > 300);
        for PracticeQuestion { number, by, cards } in picks {
            assert_eq!(cards.len(), 4);
            assert_eq!(cards.into_iter().filter(|card| card % by == 0).collect_vec(), [number]);
        }
    }

    #[test]
    fn a_record_is_bounded_and_an_impossible_one_is_refused() {
        let mut facts = Facts::default();
        let all = itertools::iproduct!(0..=255, 0..=255).map(|(number, by)| Fact { number, by });
        assert_eq!(all.filter(|&fact| facts.record(fact, false, 5).is_ok()).count(), 374);
        let read = serde_json::from_str::<Facts>;
        let written = serde_json::to_string(&facts).unwrap();
        assert_eq!(read(&written).unwrap(), facts);
        let twice = "[[8,2,1,0,2,5],[8,2,1,0,2,5]]";
        for bad in ["[[8,0,1,0,2,5]]", "[[9,2,1,0,2,5]]", "[[8,2,1,2,0,5]]", "[[8,2,1,0,7,5]]", twice, "{}"] {
            assert!(serde_json::from_str::<Facts>(bad).is_err(), "{bad}");
        }
    }
}
