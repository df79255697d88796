//! How many cards each kind of work takes on. Work grows about thirtyfold with every two cards.

/// The smallest deck that leaves a choice.
pub const MIN_DECK: usize = 4;

/// The largest deck.
pub const MAX_DECK: usize = 12;

/// The largest hand with which two players are solved, in one deal or in a race. It takes seconds.
pub const MAX_SOLVED_HAND: usize = 10;

/// Time and memory grow with the number of leads that can arise, so a hand of that size is solved only if it adds up
/// to no more than the cards 11 to 20 do.
pub const MAX_SOLVED_SUM: i32 = 155;

/// The largest hand with which two players are solved so quickly that nobody notices the wait.
pub const MAX_QUICK_HAND: usize = 8;

/// The largest hand with which three players are solved.
pub const MAX_TRIO_HAND: usize = 8;

/// The largest deck with which a policy is graded. With ten cards there would be 357 million histories to ask about.
pub const MAX_GRADED_DECK: usize = 8;

/// The largest deck with which experts play for a page or a report. With more, each game of two needs an exact solve
/// of its own, which takes seconds and hundreds of megabytes.
pub const MAX_EXPERT_DECK: usize = 10;

/// The largest hand with which `balance` solves two players, for `expert`'s share. It takes about a second.
pub const MAX_MEASURED_HAND: usize = 9;

/// The largest deck whose plans are rated in every order. Twelve cards have 7 million.
pub const MAX_ORDERED_DECK: usize = 10;
