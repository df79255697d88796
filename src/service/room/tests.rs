use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, from_value, json};

use super::*;
use crate::Bots;
use crate::chance::{Rng, stream};
use crate::service::{Absence, Code};
use crate::testing::Staged;

/// A room with every token that it has ever issued, the host's first.
struct Scene {
    room: Room,
    world: Staged,
    tokens: Vec<String>,
}

impl Scene {
    fn new(options: Value, guests: usize) -> Self {
        let world = Staged::new();
        let options = RoomOptions { name: Some("Host".into()), ..from_value(options).unwrap() };
        let (room, opened) = Room::open(options, &world).unwrap();
        let mut scene = Self { room, world, tokens: vec![opened.token] };
        for _ in 0..guests {
            scene.sit().unwrap();
        }
        scene
    }

    fn ask<C: Command>(&mut self, asker: usize, command: C) -> Result<C::Reply, Code> {
        let mut room = self.room.clone();
        let reply =
            command.run(&mut room, Some(&self.holder(asker)), &self.world).map_err(|refusal| refusal.code)?;
        self.room = room;
        Ok(reply)
    }

    fn holder(&self, who: usize) -> TokenHash {
        TokenHash::of(&self.tokens[who])
    }

    fn sit(&mut self) -> Result<(), Code> {
        let seated = self.ask(0, Sit { name: Some(format!("P{}", self.tokens.len())), bot: None })?;
        self.tokens.extend(seated.token);
        Ok(())
    }

    fn change(&mut self, asker: usize, seat: usize, to: Value) -> Result<(), Code> {
        let changed = self.ask(asker, ChangeSeat { seat, to: from_value(to).unwrap() })?;
        self.tokens.extend(changed.token);
        Ok(())
    }

    fn come_back(&mut self, who: usize) -> Result<(), Code> {
        let new_token = format!("{} again", self.tokens[who]);
        self.ask(who, Return { token: self.tokens[who].clone(), new_token: new_token.clone() })?;
        self.tokens.push(new_token);
        Ok(())
    }

    fn lay(&mut self, who: usize, cards: [u8; 2]) -> Result<Done, Code> {
        let (game, round) = self.room.sitting().map_or((0, 0), |sitting| (sitting.number, sitting.round()));
        self.ask(who, Lay { game, round, cards: json!(cards) })
    }

    fn leave_for(&self, who: usize, absence: Absence) {
        self.world.absences.borrow_mut().insert(self.holder(who), absence);
    }

    fn play_what_is_due(&mut self) {
        if let Some(due) = self.room.due(self.world.now()) {
            let bots = Bots::new(due.game.rules(), 0).unwrap();
            self.ask(0, due.into_job().run(&bots, &crate::quietly).unwrap()).unwrap();
        }
    }

    fn wait_for_timer(&mut self) {
        self.world.now.set(self.room.deadline().unwrap());
        self.play_what_is_due();
    }

    fn view(&self, who: usize) -> Value {
        json!(self.room.view(Some(&self.holder(who)), self.world.now()))
    }
}

#[test]
fn a_player_whom_a_bot_replaced_comes_back_unless_the_host_removed_them() {
    let mut scene = Scene::new(json!({}), 2);
    scene.ask(0, Start).unwrap();
    scene.change(0, 1, json!({ "bot": "greedy" })).unwrap();
    scene.ask(0, Leave { seat: 2 }).unwrap();
    scene.play_what_is_due();
    assert_eq!(
        [scene.come_back(1), scene.come_back(1), scene.come_back(2)],
        [Ok(()), Ok(()), Err(Code::Conflict)]
    );
    assert_eq!(scene.lay(1, [2, 3]).unwrap_err(), Code::Unauthorized);
    assert_eq!((&scene.view(3)["seat"], &scene.view(3)["laid"]), (&json!(1), &Value::Null));
}

#[test]
fn a_seat_that_was_handed_to_a_new_token_is_lost_to_the_old_one() {
    let mut scene = Scene::new(json!({}), 1);
    scene.change(0, 1, json!({ "bot": "greedy" })).unwrap();
    scene.change(0, 1, json!({ "bot": null })).unwrap();
    assert_eq!(scene.come_back(1), Err(Code::Conflict));
}

#[test]
fn a_known_player_stands_in_for_a_host_who_is_gone_until_the_host_is_back() {
    let mut scene = Scene::new(json!({}), 1);
    scene.leave_for(0, Absence::Away);
    scene.sit().unwrap();
    assert_eq!(scene.ask(1, TakeOver).unwrap_err(), Code::Conflict);
    scene.leave_for(0, Absence::Gone);
    assert_eq!(scene.ask(2, TakeOver).unwrap_err(), Code::Forbidden);
    scene.ask(1, TakeOver).unwrap();
    scene.ask(1, Leave { seat: 2 }).unwrap();
    // The host has lost their token, and gets the seat under a new one.
    scene.change(1, 0, json!({ "bot": null })).unwrap();
    assert_eq!((&scene.view(3)["seat"], &scene.view(1)["seat"]), (&json!(0), &json!(1)));

    scene.ask(0, HostReturns).unwrap();
    assert_eq!([0, 1].map(|who| scene.view(who)["host"] == true), [true, false]);
}

#[test]
fn each_child_at_a_shared_device_gets_a_whole_turn() {
    let mut scene = Scene::new(json!({ "timer": 15 }), 2);
    scene.ask(0, ShareDevice { tokens: scene.tokens.clone() }).unwrap();
    scene.ask(0, Start).unwrap();
    scene.world.now.set(15_000);
    scene.lay(0, [2, 3]).unwrap();
    assert_eq!(scene.view(0)["milliseconds_left"], 15_000);
    scene.wait_for_timer();
    assert_eq!(scene.room.thinking().map(|(seat, _)| seat).collect_vec(), [2]);
    assert_eq!(scene.view(0)["milliseconds_left"], 15_000);
}

#[test]
fn no_reveal_eats_into_a_turn_not_even_into_the_next_games_first() {
    let rules = json!({ "cards": [4, 6, 8, 12, 16, 18], "division": "coprime", "target": 1 });
    let mut scene = Scene::new(json!({ "timer": 15, "rules": rules }), 2);
    scene.ask(0, Start).unwrap();
    for (who, cards) in [[4, 6], [8, 12], [16, 18]].into_iter().enumerate() {
        scene.lay(who, cards).unwrap();
    }
    scene.ask(0, Start).unwrap();
    assert!(scene.view(0)["milliseconds_left"].as_u64().unwrap() > 15_000 + 18_000);
}

fn random_command(scene: &mut Scene, rng: &mut Rng) {
    // The latest tokens are the likeliest to work.
    let count = scene.tokens.len();
    let who = if rng.random_bool(0.3) { 0 } else { count - 1 - rng.random_range(0..count.min(5)) };
    let seat = rng.random_range(0..7);
    let bot = *[Some("random"), Some("greedy"), None].choose(rng).unwrap();
    let game = scene.room.sitting().map_or(0, |sitting| sitting.number);
    match rng.random_range(0..40) {
        0 | 1 => _ = scene.sit(),
        2 => _ = scene.ask(who, Sit { name: None, bot: Some(Some("greedy".into())) }),
        3 => _ = scene.change(who, seat, json!({ "bot": bot })),
        4 => _ = scene.change(who, seat, json!({ "name": "Mei" })),
        5 | 6 => _ = scene.ask(who, Leave { seat }),
        7 | 8 => _ = scene.come_back(who),
        9 => _ = scene.ask(who, Start),
        10 if rng.random_bool(0.2) => _ = scene.ask(who, Stop { game }),
        11 => _ = scene.ask(who, TakeOver),
        12 => _ = scene.ask(who, HostReturns),
        13 => _ = scene.ask(who, ShareDevice { tokens: vec![scene.tokens[count - 1].clone()] }),
        14 => scene.leave_for(who, *[Absence::Present, Absence::Away, Absence::Gone].choose(rng).unwrap()),
        15 => {
            let rules = json!({ "cards": [2, 3, 4, 6], "target": rng.random_bool(0.5).then_some(12) });
            let options = json!({ "timer": rng.random_bool(0.7).then_some(5), "rules": rules });
            _ = scene.ask(who, from_value::<RoomOptions>(options).unwrap());
        }
        16..=24 => {
            scene.world.now.set(scene.world.now() + 6000);
            scene.play_what_is_due();
        }
        _ => _ = scene.lay(who, [[2, 3], [4, 6], [2, 6], [3, 4], [9, 9]][rng.random_range(0..5)]),
    }
}

fn assert_sound(before: &Room, room: &Room) {
    assert_eq!(&from_value::<Room>(json!(room)).unwrap(), room, "it survives being stored");
    assert!(room.chairs.len() <= 6 && room.chairs.iter().filter_map(Chair::person).all_unique());
    assert!(room.chairs.iter().all(|chair| chair.kept_for.is_none() || chair.bot().is_some()));
    assert_eq!(room.deadline().is_some(), room.running().is_some() && room.timer.is_some());
    if let Some(sitting) = room.running() {
        let players = room.chairs.iter().map(|chair| chair.player().unwrap()).collect_vec();
        assert_eq!(sitting.record.players(), players);
        assert!(room.thinking().count() > 0, "a round that all have laid is revealed");
    }
    if let (Some(before), Some(sitting)) = (before.sitting(), room.sitting()) {
        let goes_on =
            sitting.number == before.number && sitting.game().rounds().starts_with(before.game().rounds());
        assert!(goes_on || (before.is_over() && sitting.number == before.number + 1), "no round is undone");
    }
}

/// Whatever pair a seat has laid, everyone else sees the same.
fn assert_discreet(scene: &Scene) {
    let Some(sitting) = scene.room.running() else { return };
    let Some(seat) = (0..scene.room.chairs.len()).find(|&seat| sitting.has_laid(seat)) else { return };
    let mut stored = json!(scene.room);
    stored["sitting"]["face_down"][seat] = json!([19, 20]);
    let other: Room = from_value(stored).unwrap();
    let others = scene.room.chairs.iter().filter_map(Chair::person).chain([&scene.room.host]);
    for holder in others.filter(|holder| scene.room.seat_of(holder) != Some(seat)).map(Some).chain([None]) {
        assert_eq!(scene.room.view(holder, 0), other.view(holder, 0));
    }
}

#[test]
fn random_commands_never_break_what_must_hold() {
    let (mut finished, mut deputies, mut kept) = (0, 0, 0);
    for seed in 0..40 {
        let rng = &mut stream(seed, &[]);
        let mut scene = Scene::new(json!({ "rules": { "cards": [2, 3, 4, 6] } }), 1);
        for _ in 0..600 {
            let before = scene.room.clone();
            random_command(&mut scene, rng);
            let room = &scene.room;
            assert_sound(&before, room);
            assert_discreet(&scene);
            if let Some(deputy) = room.deputy.as_ref().filter(|_| room.deputy != before.deputy) {
                assert_eq!(before.host_absence(&scene.world), Absence::Gone);
                assert!(!room.chairs[room.seat_of(deputy).unwrap()].stranger);
                deputies += 1;
            }
            let has_finished =
                |room: &Room| room.sitting().is_some_and(|sitting| sitting.game().is_finished());
            finished += usize::from(has_finished(room) && !has_finished(&before));
            kept += usize::from(room.chairs.iter().any(|chair| chair.kept_for.is_some()));
        }
    }
    assert!(finished > 50 && deputies > 3 && kept > 50, "{finished} {deputies} {kept}");
}
