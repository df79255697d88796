//! Rules: checked, spelled out and in words.

use serde::{Deserialize, Serialize};

use super::Question;
use super::rounds::{Explained, ToldPassage};
use crate::game::{Bot, Round, Rules};
use crate::service::Result;
use crate::service::limits::check_affordable;
use crate::teach::{example, rounds_enough, worksheet};
use crate::text::Lang;
use crate::words::{describe, numbered};

/// A preset's name, or the keys of a rules file. It is read late, so that a refusal is in the asker's language.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string | Partial<Rules>"))]
pub struct GivenRules(serde_json::Value);

impl GivenRules {
    pub(in crate::service) fn read(&self) -> Result<Rules> {
        Ok(Rules::from_json(&self.0)?)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RulesQuestion {
    rules: GivenRules,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleCard {
    rules: Rules,
    preset: Option<&'static str>,
    /// The format of a record with these rules.
    record_format: u64,
    /// The text of their rules file.
    file: String,
    passages: Vec<ToldPassage>,
    example: Explained,
    /// Those that may play these rules in a room.
    bots: Vec<Bot>,
}

impl Question for RulesQuestion {
    type Reply = RuleCard;

    fn answer(self, lang: Lang) -> Result<RuleCard> {
        let rules = self.rules.read()?;
        rules.check_playable()?;
        let example = example(&rules);
        Ok(RuleCard {
            rules,
            preset: rules.preset_name(),
            record_format: rules.record_format(),
            file: rules.to_toml(lang),
            passages: ToldPassage::all(&describe(&rules), lang),
            example: Explained::new(&rules, &example, &numbered(example.table.len()), lang),
            bots: Bot::ALL.iter().copied().filter(|&bot| check_affordable(bot, &rules).is_ok()).collect(),
        })
    }
}

/// Asks for the rules that a file's text states.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RulesFileQuestion {
    text: String,
}

impl Question for RulesFileQuestion {
    type Reply = Rules;

    fn answer(self, _: Lang) -> Result<Rules> {
        Ok(Rules::from_toml(self.text)?)
    }
}

/// Asks how many rounds a score sheet needs rows for.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetQuestion {
    rules: GivenRules,
    players: usize,
}

impl Question for SheetQuestion {
    type Reply = usize;

    fn answer(self, _: Lang) -> Result<usize> {
        Ok(rounds_enough(&self.rules.read()?, self.players)?)
    }
}

/// Asks for tables to score on paper, with their answers.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorksheetQuestion {
    rules: GivenRules,
    seed: u32,
}

impl Question for WorksheetQuestion {
    type Reply = Vec<Round>;

    fn answer(self, _: Lang) -> Result<Vec<Round>> {
        let rules = self.rules.read()?;
        rules.check_playable()?;
        Ok(worksheet(rules, self.seed.into()))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_score_sheet_has_rows_for_a_long_game() {
        let rows = |rules: &str, players: usize| {
            let question: SheetQuestion = from_value(json!({ "rules": rules, "players": players })).unwrap();
            question.answer(Lang::En).unwrap()
        };
        assert_eq!(rows("standard", 6), 4);
        assert!(rows("race", 2) < 26 && (52..=78).contains(&rows("original", 6)));
    }
}
