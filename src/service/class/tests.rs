use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use rand::RngExt;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

use super::*;
use crate::Bots;
use crate::chance::stream;
use crate::service::Code;
use crate::service::room::{Answer, Lay, WhichRound, WorkOut};
use crate::testing::Staged;
use crate::text::Lang;

const TEACHER: usize = 0;

/// The kind, the owner and the day.
type PartKey = (Reverse<String>, u32, u32);

/// A class with every token that it has issued. A pupil's place among them is also their id.
struct Lesson {
    class: Class,
    world: Staged,
    holders: Vec<TokenHash>,
    past: Vec<PastGame>,
    /// The head and the parts, as a database would hold them.
    stored: (String, BTreeMap<PartKey, String>),
}

impl Lesson {
    fn new(pupils: usize) -> Self {
        let world = Staged::new();
        let (class, opened) = Class::open(ClassOptions::default(), &world).unwrap();
        let stored = (json::write(&class), BTreeMap::new());
        let mut lesson =
            Self { class, world, holders: vec![TokenHash::of(&opened.token)], past: Vec::new(), stored };
        for _ in 0..pupils {
            lesson.enrol().unwrap();
        }
        lesson
    }

    fn run<C: Command<Class>>(&mut self, asker: usize, command: C) -> Result<C::Reply, Code> {
        let mut class = self.class.clone();
        let reply = command
            .run(&mut class, Some(&self.holders[asker]), &self.world)
            .map_err(|refusal| refusal.code)?;
        let Changes { head, parts, removed, ended } = class.take_changes(Some(&self.class));
        self.stored.0 = head.unwrap_or(self.stored.0.clone());
        self.stored
            .1
            .extend(parts.into_iter().map(|part| ((Reverse(part.kind), part.owner, part.day), part.json)));
        self.stored.1.retain(|(kind, owner, _), _| kind.0 == "table" || !removed.contains(owner));
        self.past.extend(ended);
        self.class = class;
        Ok(reply)
    }

    fn ask<C: Command<Class> + DeserializeOwned>(&mut self, asker: usize, body: Value) -> Result<(), Code> {
        self.run(asker, from_value::<C>(body).unwrap()).map(drop)
    }

    fn enrol(&mut self) -> Result<(), Code> {
        let enrolled = self.run(TEACHER, Enrol { name: format!("Pupil {}.", self.holders.len()) })?;
        self.holders.push(TokenHash::of(&enrolled.token));
        Ok(())
    }

    fn start(&mut self, table_size: usize, seating: &str) -> Result<(), Code> {
        self.ask::<StartGames>(TEACHER, json!({ "table_size": table_size, "seating": seating }))
    }

    fn view(&self, who: usize) -> Value {
        json!(self.class.view("BCDFGH", Some(&self.holders[who]), &self.world).ok())
    }

    fn table(&self, who: usize) -> Option<usize> {
        Some(split_table_code(self.view(who)["room"].as_str()?)?.1)
    }

    fn lay(&mut self, who: usize) {
        let Some(number) = self.table(who) else { return };
        let view = json!(self.class.room(number).unwrap().view(Some(&self.holders[who]), 0));
        let hand = view["hand"].as_array().unwrap();
        if hand.len() >= 2 {
            let cards = [&hand[0], &hand[1 + who % (hand.len() - 1)]];
            let command: Lay =
                from_value(json!({ "game": view["game"], "round": view["round"], "cards": cards })).unwrap();
            let _ = self.run(who, AtTable { number, command });
        }
        while let Some(due) = self.class.due(self.world.now()) {
            let bots = Bots::new(due.game.rules(), 0).unwrap();
            self.run(TEACHER, due.into_job().run(&bots, &crate::quietly).unwrap()).unwrap();
        }
    }

    fn play_rounds(&mut self, rounds: usize) {
        for (_, who) in itertools::iproduct!(0..rounds, 1..self.holders.len()) {
            self.lay(who);
        }
    }

    fn answer(&mut self, who: usize, round: usize, points: u32) -> bool {
        let (table, which) = (self.table(who).unwrap(), WhichRound { game: 1, round });
        let command =
            Answer { sum: WorkOut { game: 1, round, points: Some(points), facts: None }, earlier: None };
        self.run(who, CountAnswer { table, which, command }).unwrap().right
    }

    fn results(&self) -> Value {
        json!(self.class.results(Some(&self.holders[TEACHER])).unwrap())
    }

    /// All that anyone could be shown.
    fn everything(&self) -> String {
        let past =
            self.past.iter().map(|game| self.class.record_of(game, None, Lang::En).unwrap()).collect_vec();
        json!([self.stored.0, self.stored.1.values().collect_vec(), past, self.past]).to_string()
    }

    fn restored(&self) -> Class {
        let mut class: Class = serde_json::from_str(&self.stored.0).unwrap();
        for ((Reverse(kind), owner, day), json) in self.stored.1.clone() {
            class.restore(Part { kind, owner, day, json }).unwrap();
        }
        class
    }

    fn next_day(&self) {
        self.world.now.set(self.world.now() + 24 * 3600 * 1000);
    }

    fn practise(&mut self, who: usize, [number, by, said]: [u8; 3]) {
        let fact = json!({ "number": number, "by": by, "said": said });
        let answer = json!({ "id": self.world.random() as u32, "answer": fact });
        for _ in 0..2 {
            self.ask::<Practise>(who, answer.clone()).unwrap();
        }
    }
}

#[test]
fn everyone_is_seated_evenly_and_only_a_lone_pupil_gets_a_bot() {
    for (pupils, size) in itertools::iproduct!((1..=14).chain([41, MAX_PUPILS]), 2..=6) {
        let mut lesson = Lesson::new(pupils);
        lesson.start(size, "shuffle").unwrap();
        let counts = (1..=pupils).map(|who| lesson.table(who).unwrap()).counts();
        let (least, most) = counts.values().minmax().into_option().unwrap();
        assert!(counts.len() == pupils.div_ceil(size) && *most <= size && most - least <= 1);
        for (number, count) in counts {
            assert_eq!(lesson.class.table(number).unwrap().players.len(), count.max(2));
        }
    }
    assert_eq!(Lesson::new(MAX_PUPILS).enrol(), Err(Code::Conflict));
}

#[test]
fn seating_by_standing_puts_the_winners_together() {
    let mut lesson = Lesson::new(8);
    lesson.start(4, "shuffle").unwrap();
    assert_eq!(lesson.start(4, "shuffle"), Err(Code::Conflict));
    lesson.play_rounds(4);
    lesson.start(2, "standing").unwrap();
    let by_table =
        lesson.class.pupils.iter().sorted_by_key(|pupil| (pupil.table, std::cmp::Reverse(pupil.standing())));
    assert!(by_table.map(|pupil| pupil.standing()).tuple_windows().all(|(one, next)| one >= next));
}

#[test]
fn the_podium_is_of_the_latest_days_games() {
    let mut lesson = Lesson::new(2);
    let play = |lesson: &mut Lesson| {
        lesson.start(2, "keep").unwrap();
        lesson.play_rounds(4);
        // The phones take a while to show the end.
        lesson.world.now.set(lesson.world.now() + 600_000);
        lesson.view(TEACHER)["podium"][0]["points"].as_u64().unwrap()
    };
    let one_game = play(&mut lesson);
    assert_eq!(play(&mut lesson), 2 * one_game);
    lesson.next_day();
    assert_eq!(play(&mut lesson), one_game);
    lesson.next_day();
    lesson.ask::<StartTable>(TEACHER, json!({ "table": 1 })).unwrap();
    lesson.play_rounds(4);
    assert_eq!(play(&mut lesson), 2 * one_game, "a rematch can be a day's first game too");
    assert_eq!(lesson.results()["pupils"][0]["games"], 5);
}

#[test]
fn only_a_first_answer_counts_and_the_projector_gives_none_away() {
    let mut lesson = Lesson::new(2);
    lesson.start(2, "shuffle").unwrap();
    for (who, cards) in [(1, [4, 8]), (2, [2, 7])] {
        let command = Lay { game: 1, round: 1, cards: json!(cards) };
        lesson.run(who, AtTable { number: 1, command }).unwrap();
    }
    let scores = |lesson: &Lesson| {
        [0, 1].map(|seat| lesson.view(TEACHER)["tables"][0]["seats"][seat]["score"].clone())
    };
    lesson.world.now.set(20_000);
    assert_eq!([lesson.answer(1, 1, 10), lesson.answer(1, 1, 6)], [false, true]);
    assert_eq!(scores(&lesson), [0, 0]);
    assert!(lesson.answer(2, 1, 8));
    assert_eq!(scores(&lesson), [6, 8]);

    lesson.ask::<StopTables>(TEACHER, json!({})).unwrap();
    let results = lesson.results();
    let figures =
        |pupil: usize| ["games", "answers", "right"].map(|name| results["pupils"][pupil][name].clone());
    assert_eq!([figures(0), figures(1)], [[0, 1, 0], [0, 1, 1]]);
    assert_eq!(results["facts"], json!([{ "number": 8, "by": 2, "asked": 1, "missed": 1 }]));
}

#[test]
fn a_latecomer_takes_a_bots_seat_but_not_a_pupils() {
    let mut lesson = Lesson::new(3);
    lesson.start(2, "shuffle").unwrap();
    lesson.play_rounds(1);
    lesson.enrol().unwrap();
    assert_eq!(lesson.table(4), None);
    assert_eq!(lesson.ask::<MovePupil>(TEACHER, json!({ "pupil": 4, "table": 1 })), Err(Code::Conflict));
    lesson.ask::<MovePupil>(TEACHER, json!({ "pupil": 4, "table": 2 })).unwrap();
    lesson.play_rounds(4);
    let results = lesson.results();
    let games = results["pupils"].as_array().unwrap().iter().map(|pupil| &pupil["games"]).collect_vec();
    assert_eq!(
        (lesson.table(4), games),
        (Some(2), vec![&json!(1), &json!(1), &json!(1), &json!(0)]),
        "a bot began that game"
    );
}

#[test]
fn whatever_is_asked_the_class_stays_whole() {
    let rng = &mut stream(4, &[]);
    for _ in 0..30 {
        let mut lesson = Lesson::new(rng.random_range(1..9));
        let mut gone = Vec::new();
        for step in 0..120 {
            let (pupil, table) = (rng.random_range(1..lesson.holders.len()), rng.random_range(0..5));
            let asker = if rng.random_bool(0.85) { TEACHER } else { pupil };
            let name = lesson.class.pupil(pupil as PupilId).map(|pupil| pupil.name.clone());
            let about = json!({ "pupil": pupil });
            let teachers_command = match rng.random_range(0..21) {
                0 => {
                    let seating = ["shuffle", "standing", "keep"][rng.random_range(0..3)];
                    lesson.ask::<StartGames>(asker, json!({ "table_size": table + 2, "seating": seating }))
                }
                1 => lesson.ask::<StopTables>(asker, json!({ "table": (table > 0).then_some(table) })),
                2 => lesson.ask::<StartTable>(asker, json!({ "table": table })),
                3 | 4 => lesson.ask::<MovePupil>(asker, json!({ "pupil": pupil, "table": table })),
                5 => lesson.ask::<StandIn>(asker, about),
                6 => lesson
                    .ask::<Rename>(asker, json!({ "pupil": pupil, "name": format!("New {step}.") }))
                    .map(|()| gone.extend(name)),
                7 if step % 3 == 0 => lesson.ask::<Remove>(asker, about).map(|()| gone.extend(name)),
                8 => lesson.run(asker, NewLink { pupil: pupil as PupilId }).map(|link| {
                    let old = std::mem::replace(&mut lesson.holders[pupil], TokenHash::of(&link.token));
                    let token = format!("token {step}");
                    lesson.run(pupil, ClaimPlace { token: token.clone() }).unwrap();
                    lesson.holders[pupil] = TokenHash::of(&token);
                    assert!(
                        !lesson.class.knows(&old)
                            && lesson.class.tables.iter().all(|table| !table.room.knows(&old))
                    );
                }),
                14 => lesson.ask::<Attendance>(
                    asker,
                    json!({ "pupil": (table > 0).then_some(pupil), "absent": step % 3 > 0 }),
                ),
                15 => lesson.ask::<FreePlace>(asker, about),
                16 => lesson.ask::<GroupByWeakest>(asker, json!({})),
                other => {
                    match other {
                        9 => drop(lesson.enrol()),
                        10 => drop(lesson.run(pupil, TakeSeatBack {})),
                        17 => lesson.next_day(),
                        18 => drop(lesson.run(pupil, GiveUpPlace {})),
                        19 if !lesson.view(pupil).is_null() => {
                            lesson.practise(pupil, [12, 2 + table as u8 % 3, 0])
                        }
                        _ => lesson.play_rounds(1),
                    }
                    Err(Code::Conflict)
                }
            };
            assert!(asker == TEACHER || teachers_command.is_err());

            for who in 1..lesson.holders.len() {
                let knows = |number: &usize| lesson.class.room(*number).unwrap().knows(&lesson.holders[who]);
                let tables = lesson.class.table_numbers().filter(knows).collect_vec();
                assert_eq!(tables, Vec::from_iter(lesson.table(who)), "a token works at its own table alone");
            }
            let everything = lesson.everything();
            assert!(gone.iter().all(|name: &String| !everything.contains(name)), "{gone:?} {everything}");
        }
        assert_eq!(lesson.restored(), lesson.class);
        assert!(lesson.past.iter().map(|game| (game.table, game.number)).all_unique());
    }
}

#[test]
fn a_name_on_the_list_is_one_childs_for_the_day() {
    let mut lesson = Lesson::new(0);
    lesson.ask::<AddToList>(TEACHER, json!({ "names": ["Ann", "Bo", "Cy"] })).unwrap();
    let take = |lesson: &mut Lesson, name: &str| {
        let enrolled = lesson.run(TEACHER, Enrol { name: name.to_owned() })?;
        lesson.holders.push(TokenHash::of(&enrolled.token));
        Ok(())
    };
    let taken = ["Ann", "Bo", " ann", "Di"].map(|name| take(&mut lesson, name));
    assert_eq!(taken, [Ok(()), Ok(()), Err(Code::Conflict), Err(Code::Forbidden)]);
    lesson.run(2, GiveUpPlace {}).unwrap();
    take(&mut lesson, "Bo").unwrap();

    lesson.next_day();
    take(&mut lesson, "Ann").unwrap();
    assert_eq!(
        [1, 2, 3, 4].map(|who| lesson.view(who)["name"].clone()),
        [json!(null), json!(null), json!("Bo"), json!("Ann")]
    );
    lesson.ask::<Attendance>(TEACHER, json!({ "absent": true })).unwrap();
    lesson.start(3, "shuffle").unwrap();
    assert_eq!([3, 4].map(|who| lesson.table(who)), [None, Some(1)]);

    // Bo comes late, on the tablet of the day before.
    lesson.run(3, Arrive {}).unwrap();
    assert_eq!(take(&mut lesson, "Bo"), Err(Code::Conflict));
    lesson.ask::<MovePupil>(TEACHER, json!({ "pupil": 2, "table": 1 })).unwrap();
    assert_eq!(lesson.table(3), Some(1));
}

#[test]
fn the_weakest_tables_give_the_advice_the_groups_and_the_practice() {
    let mut lesson = Lesson::new(6);
    assert_eq!(lesson.run(TEACHER, GroupByWeakest {}).err(), Some(Code::Conflict));
    let answers =
        [(1, [56, 7, 9]), (1, [63, 7, 8]), (1, [8, 2, 3]), (2, [56, 7, 6]), (3, [12, 3, 3]), (4, [27, 3, 8])];
    for (who, answer) in answers.into_iter().chain([(5, [56, 7, 8])]) {
        lesson.practise(who, answer);
    }
    let evidence = json!(lesson.class.evidence(Some(&lesson.holders[TEACHER])).unwrap());
    let advice = json!([
        { "table": 3, "pupils": [3, 4], "numbers": [12, 27] },
        { "table": 7, "pupils": [1, 2], "numbers": [56, 63] },
    ]);
    assert_eq!(evidence["advice"], advice);
    assert_eq!(lesson.results()["facts"][0], json!({ "number": 56, "by": 7, "asked": 3, "missed": 2 }));
    let questions = lesson.class.practice(Some(&lesson.holders[2]), &lesson.world).unwrap();
    assert!(
        questions[..2].iter().any(|question| question.number == 56)
            && questions.iter().all(|each| each.by == 7)
    );

    lesson.run(TEACHER, GroupByWeakest {}).unwrap();
    lesson.start(6, "shuffle").unwrap();
    let lowest =
        |who| lesson.class.room(lesson.table(who).unwrap()).unwrap().settings().rules.cards().cards().min();
    assert_eq!([1, 2, 3, 4, 5, 6].map(lowest), [7, 7, 3, 3, 2, 2].map(Some));
    assert_eq!(lesson.class.tables.len(), 3);

    lesson.ask::<Remove>(TEACHER, json!({ "pupil": 1 })).unwrap();
    assert!(!lesson.results()["facts"].to_string().contains("63"), "a removed pupil's misses go too");
}

#[test]
fn a_move_stores_only_its_table_and_an_answer_only_today() {
    let mut lesson = Lesson::new(8);
    for _ in 0..5 {
        lesson.next_day();
        lesson.practise(1, [8, 2, 4]);
    }
    lesson.start(2, "shuffle").unwrap();
    let mut written = |change: &dyn Fn(&mut Lesson)| {
        let before = lesson.class.clone();
        change(&mut lesson);
        let Changes { head, parts, .. } = lesson.class.take_changes(Some(&before));
        head.into_iter().chain(parts.into_iter().map(|part| part.kind)).join(" ")
    };
    assert_eq!(written(&|lesson| lesson.lay(1)), "table");
    assert_eq!(written(&|lesson| lesson.practise(1, [9, 3, 3])), "pupil facts day");
}
