//! Two requests that each take many seconds.

use serde_json::{Value, json};

/// Rules whose expert has a long first move.
pub fn big_deck() -> Value {
    json!({ "rules": { "cards": [1, 2, 3, 4, 6, 8, 12, 24, 47, 48], "same": "split" } })
}

/// A race of 150 rounds for six. Each seed gives other positions, so that none is remembered.
pub fn long_record(seed: u64) -> Value {
    let rules = dss::Rules::from_toml("target = 1000").unwrap();
    let (bots, seat) = (dss::Bots::new(&rules, 0).unwrap(), dss::Seat::Bot(dss::Bot::Random));
    let mut record =
        dss::Record::new(rules, vec![dss::Player::new("Bot", seat.clone()).unwrap(); 6]).unwrap();
    for _ in 0..150 {
        let choose = |place| bots.choose(&seat, record.game().view(place), seed).unwrap();
        let table: Vec<_> = (0..6).map(choose).collect();
        record.play(&table).unwrap();
    }
    json!(record)
}
