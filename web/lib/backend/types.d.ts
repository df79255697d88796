// Generated from src/service/ by `npm run types`. Do not edit.

type AddToList = { names: Array<string> };

type Advice = {
  table: number;
  pupils: Array<number>;
  /**
   * Their shaky facts of it, as the numbers divided. Those that most of them share come first.
   */
  numbers: Array<number>;
};

type Assumption = "scored_in_deal" | "no_tie_break_holder";

type Attempt = { points?: Array<number>; cards?: Pair };

type AttemptQuestion = { puzzle: PuzzleQuestion; attempt: Attempt };

type Attendance = { pupil?: number; absent: boolean };

type Balance = {
  /**
   * The part of games with more than one winner.
   */
  ties: Figure;
  /**
   * The part of cards laid that The Same leaves worth nothing.
   */
  cancelled: Figure;
  /**
   * The part of cards laid that are cancelled or divided.
   */
  cancelled_or_divided: Figure;
  /**
   * The part of a player's rounds without points.
   */
  blank_rounds: Figure;
  /**
   * The part of rounds in which a card is divided. Splitting does not count.
   */
  rounds_with_division: Figure;
  /**
   * The part of games won alone by a seat that was behind on points at halfway.
   */
  comebacks: Figure;
  /**
   * The part of games that no play in the last two rounds could change. `None` for a race, and for an odd deck
   * with more than three players.
   */
  settled_early: Figure | null;
  /**
   * A game's mean length.
   */
  rounds: Figure;
  /**
   * The best pairing's share against random opponents.
   */
  best_pairing: Figure;
  /**
   * `expert`'s share against random opponents. [`balance`] gives it only where it is exact and quick.
   */
  expert: Figure | null;
};

type BalanceQuestion = { rules: GivenRules; players: number; sharpness: Sharpness };

type Bot = "random" | "greedy" | "expert" | "habit";

type CardDivision = {
  seat: number;
  card: number;
  /**
   * What is divided.
   */
  number: number;
  /**
   * The divisor.
   */
  by: number;
};

type Challenge =
  | { kind: "divide"; count: number }
  | { kind: "divide-card"; card: number }
  | { kind: "match"; card: number }
  | { kind: "protect"; card: number }
  | { kind: "unharmed" }
  | { kind: "round"; points: number }
  | { kind: "lead"; points: number };

type ClaimPlace = { token: string };

type ClassOpened = {
  /**
   * Its code. The front end fills it in, since only it knows which are free.
   */
  class: string;
  token: string;
};

type Code =
  | "bad_request"
  | "illegal_move"
  | "too_costly"
  | "unauthorized"
  | "forbidden"
  | "not_found"
  | "method_not_allowed"
  | "conflict"
  | "too_large"
  | "too_many"
  | "storage_failed"
  | "internal_error";

type DayTally = {
  games: number;
  /**
   * Totals attempted, and those right at the first try.
   */
  answers: number;
  right: number;
  /**
   * Facts that were asked directly.
   */
  asked: number;
  missed: number;
  /**
   * Rounds whose steps were shown before a total was given.
   */
  skipped: number;
};

type Division = "smallest" | "coprime" | "none";

type Door = { open: boolean };

type Ending = { game_id: string; record: RecordFile; state: GameState };

type Entrance = { open: boolean; name: string | null; list: Array<ListedName> | null };

type Evidence = {
  name: string | null;
  /**
   * The table that most pupils need comes first.
   */
  advice: Array<Advice>;
  groups: Array<string>;
  pupils: Array<PupilEvidence>;
  /**
   * All that the class has missed, most often first.
   */
  facts: Array<FactCount>;
};

type Explained = {
  /**
   * The whole story, to read.
   */
  passages: Array<ToldPassage>;
  /**
   * The same, to watch.
   */
  beats: Array<ToldBeat>;
  /**
   * The pairs laid.
   */
  table: Array<Pair>;
  /**
   * What happened to them, in order.
   */
  steps: Array<Step>;
  /**
   * What each card is worth at the end; 0 if it was discarded.
   */
  worth: Array<[number, number]>;
  /**
   * What each seat scores.
   */
  points: Array<number>;
};

type Fact = {
  /**
   * What is divided.
   */
  number: number;
  /**
   * The divisor.
   */
  by: number;
};

type FactCell = { number: number; by: number; asked: number; missed: number; mastery: Mastery };

type FactCount = {
  /**
   * First tries that needed it, and those that missed it.
   */
  asked: number;
  missed: number;
  /**
   * What is divided.
   */
  number: number;
  /**
   * The divisor.
   */
  by: number;
};

type Facts = Array<Array<number>>;

type FactsNow = { facts: Facts; grid: Array<Array<FactCell>>; questions: Array<PracticeQuestion> };

type FactsQuestion = {
  facts: Facts;
  answers: Array<[Said, number]>;
  today: number;
  /**
   * To practise. None means all.
   */
  tables: Array<number>;
  /**
   * Whether what is due from other tables joins the first one's.
   */
  review: boolean;
  seed: number;
};

type Figure = {
  /**
   * The number itself.
   */
  value: number;
  /**
   * Half its 95% interval: 0 if it is exact, and never 0 otherwise.
   */
  margin: number;
};

type FreePlace = { pupil: number };

type GameState = {
  rules: Rules;
  hands: Array<Hand>;
  scores: Array<number>;
  rounds: Array<Played>;
  finished: boolean;
  winners: Array<number>;
  tie_break_holders: Array<number>;
  /**
   * If it was won on the tie-break: the round, from 1, back to which that had to count.
   */
  tie_break_round: number | null;
  spare_cards: Array<number>;
  /**
   * Whether a review would be given, and so may be offered.
   */
  reviewable: boolean;
};

type GivenRules = string | Partial<Rules>;

type GoodPlay = {
  /**
   * The part of games with more than one winner.
   */
  ties: Figure;
  /**
   * The part of cards laid that The Same leaves worth nothing.
   */
  cancelled: Figure;
  /**
   * The part of rounds in which a card is divided. Splitting does not count.
   */
  rounds_with_division: Figure;
  /**
   * The part of a player's rounds without points.
   */
  blank_rounds: Figure;
  /**
   * The part of games won alone by a seat that was behind on points at halfway.
   */
  comebacks: Figure;
  /**
   * The share of one random seat among experts.
   */
  newcomer: Figure;
  /**
   * How many openings are really played: one over the sum of the squares of their chances.
   */
  openings: Figure;
  /**
   * `Exact` if the figures were computed from perfect play, `Sampled` if its games were sampled, and `Search` if
   * the sampled play is not known to be perfect.
   */
  method: Method;
  /**
   * The most that one seat can add to its share by playing otherwise, where that has been checked.
   */
  exploitability: number | null;
};

type Group = { name: string; cards: Array<number> };

type Hand = Array<number>;

type Join = { name: string; token: string };

type JoinClass = { name: string; token: string };

type JourneyGame = {
  stop: string;
  /**
   * The child's.
   */
  name: string;
  tables: Array<Array<Pair>>;
};

type JourneyMove = {
  game: JourneyGame;
  cards: Pair;
  /**
   * The same for the whole game.
   */
  seed: number;
};

type JourneyState = {
  record: RecordFile;
  state: GameState;
  /**
   * Those of the last round.
   */
  divisions: Array<CardDivision>;
  meets_challenge: boolean;
};

type JourneyStop = {
  /**
   * Its opponent's. Children's progress is stored under it, so it never changes.
   */
  name: string;
  /**
   * The times table that is practised here. Its deck is played, unless the rules have one of their own.
   */
  table: number;
  rules: Rules;
  /**
   * An opponent without one is `expert`.
   */
  quirk: Quirk | null;
  /**
   * Opponents of earlier stops who sit at the table too, with the quirks that they had there.
   */
  friends: Array<string>;
  challenge: Challenge;
};

type JourneySum = { game: JourneyGame; points: number };

type Judged = {
  right: boolean;
  /**
   * The step that a wrong total missed.
   */
  sentences: Array<string>;
};

type KeptSeat = { seat: number | null };

type KeptSeatQuestion = { token: string };

type Lay = {
  game: number;
  round: number;
  /**
   * Read only when it is used, so that bad cards are an illegal move and not a bad request.
   */
  cards: Pair;
};

type ListedName = { name: string; in_use: boolean };

type ListedPupil = {
  id: number;
  name: string;
  table: number | null;
  group: number | null;
  /**
   * Whether anyone holds the place, whether they have been there today, and whether they are marked absent.
   */
  joined: boolean;
  seen: boolean;
  absent: boolean;
  away: boolean;
  /**
   * Whether their table is waiting for their pair.
   */
  thinking: boolean;
  stand_in: boolean;
};

type Marked = {
  right: boolean;
  /**
   * The puzzle's round, and then any that follow it to the end of the game.
   */
  rounds: Array<Explained>;
  /**
   * What those show, where a pair was tried.
   */
  sentence: string | null;
};

type Mastery = "unmet" | "shaky" | "known";

type Method = "exact" | "sampled" | "search";

type MovePupil = { pupil: number; table: number };

type NewLink = { pupil: number };

type Opened = {
  /**
   * Its code. The front end fills it in, since only it knows which are free.
   */
  room: string;
  token: string;
  seat: number | null;
};

type OwnView = { host: boolean; seat: number | null; hand: Hand | null; laid: Pair | null; may_hint: boolean };

type Page = {
  /**
   * Its script in web/pages/, and its sentences `page-NAME` and `about-NAME` if it has a tile.
   */
  name: string;
  /**
   * Below the site's root. A part in braces stands for a code or an id.
   */
  path: string;
  /**
   * The sign on its tile, if the front page has one for it.
   */
  tile: string | null;
};

type Pair = [number, number];

type Played = { table: Array<Pair>; points: Array<number> };

type PodiumPlace = {
  /**
   * From 1. Pupils who stand level share one.
   */
  place: number;
  names: Array<string>;
  wins: number;
  points: number;
};

type PositionQuestion = {
  rules: GivenRules;
  hands: Array<Array<number>>;
  scores: Array<number>;
  after: Array<Array<Pair>>;
};

type PracticeQuestion = { number: number; by: number; cards: Array<number> };

type Practise = {
  /**
   * Drawn by the page, so that an answer that is sent again counts once.
   */
  id: number;
  answer: Said;
};

type Presence = { type: "presence"; away: Array<number>; host_away: boolean };

type PupilDetail = {
  grid: Array<Array<FactCell>>;
  /**
   * Each with its date, the latest first.
   */
  days: Array<[string, DayTally]>;
};

type PupilEvidence = {
  id: number;
  name: string;
  group: number | null;
  skipped: number;
  days: number;
  /**
   * By divisor, from 2 to 9.
   */
  tables: Array<TableEvidence>;
  /**
   * On the grid or not, most often missed first.
   */
  shaky: Array<FactCell>;
  /**
   * Finished games, and those won or shared.
   */
  games: number;
  wins: number;
  /**
   * Scored in those games.
   */
  points: number;
  /**
   * Totals attempted, and those right at the first try.
   */
  answers: number;
  right: number;
};

type PupilToken = { token: string };

type PupilView = {
  type: "view";
  name: string;
  /**
   * Whether they have said today that the place is theirs.
   */
  arrived: boolean;
  /**
   * How often the class has been seated.
   */
  game: number;
  /**
   * Their table's code, while their token works there.
   */
  room: string | null;
  table: number | null;
  /**
   * Whether a bot is playing for them.
   */
  stand_in: boolean;
  /**
   * The first puzzle that they have not tried.
   */
  puzzle_seed: string;
  puzzle_number: number;
  rules: Rules;
  timer: number | null;
  hints: boolean;
  work_it_out: boolean;
  /**
   * Whether its tables are all over, and left from an earlier day.
   */
  tables_are_old: boolean;
  /**
   * The minutes that are left of everyone's practice, rounded up.
   */
  practice_minutes: number;
};

type PuzzleQuestion = {
  rules: GivenRules;
  /**
   * As a link has it. JavaScript's numbers could not hold it.
   */
  seed: string;
  /**
   * From 1.
   */
  number: number;
};

type QrDrawing = {
  /**
   * Squares along one side.
   */
  size: number;
  /**
   * The dark squares, as an SVG path.
   */
  path: string;
};

type QrQuestion = { url: string };

type Quirk =
  | { kind: "highest" }
  | { kind: "lowest" }
  | { kind: "opens-highest" }
  | { kind: "ends" }
  | { kind: "middle" }
  | { kind: "seesaw" }
  | { kind: "moody" }
  | { kind: "top" }
  | { kind: "bottom" }
  | { kind: "copies" }
  | { kind: "hides"; card: number; behind: number }
  | { kind: "saves"; one: number; other: number }
  | { kind: "routine"; pairs: Array<Pair> };

type RatedPair = {
  /**
   * The pair.
   */
  cards: Pair;
  /**
   * How often good play lays it, or the best reply to random play does.
   */
  probability: number;
  /**
   * What it earns against the other seats' play. For two against perfect play, if exact or near a
   * deal's end, the least that it earns against any optimal mix.
   */
  share: number;
  /**
   * The position's value less `share`. If exact, it is 0 just when some optimal mix plays the pair.
   */
  loss: number;
  /**
   * What it earns if the opponent knows it beforehand. Only if exact and against perfect play.
   */
  guarantee?: number;
};

type RecordFile = {
  format: number;
  rules: Rules;
  players: Array<RecordedPlayer>;
  rounds: Array<Array<Pair>>;
  /**
   * Only for people who read the file: loading works it out again, like `winners`.
   */
  scores?: Array<number>;
  winners?: Array<number>;
};

type RecordedPlayer = { name: string; seat: string };

type Refused = { error: Code; message: string };

type Remove = { pupil: number };

type Rename = { pupil: number; name: string };

type Return = {
  /**
   * The one that had the seat. It stays withdrawn, unless it is the host's.
   */
  token: string;
  new_token: string;
};

type Review = {
  /**
   * The rules played.
   */
  rules: Rules;
  /**
   * Exact if every round is.
   */
  method: Method;
  /**
   * The seed, if any round was searched.
   */
  seed?: number;
  /**
   * Each seat's total.
   */
  scores: Array<number>;
  /**
   * The winning seats; none if the game is unfinished.
   */
  winners: Array<number>;
  /**
   * The revealed rounds.
   */
  rounds: Array<ReviewRound>;
};

type ReviewMove = {
  /**
   * The pair laid.
   */
  cards: Pair;
  /**
   * What it scored.
   */
  points: number;
  /**
   * The seat's share before the round, with best play.
   */
  before: number;
  /**
   * What the choice gave up. It is 0 for a pair that is as good as any other.
   */
  loss: number;
  /**
   * What the other seats' actual pairs added or took away.
   */
  luck: number;
  /**
   * The seat's share after the round.
   */
  after: number;
  /**
   * Up to three pairs that give up nothing; none if this one does not either.
   */
  better: Array<Pair>;
};

type ReviewRound = {
  /**
   * Its number, from 1.
   */
  round: number;
  /**
   * Exact, or estimated by a search.
   */
  method: Method;
  /**
   * Each seat's move.
   */
  seats: Array<ReviewMove>;
};

type RoomOptions = {
  /**
   * The host's, if the host plays. Only for a new room.
   */
  name?: string;
  rules?: GivenRules;
  timer?: number | null;
  hints?: boolean;
  work_it_out?: boolean;
};

type RoomView = {
  type: "view";
  /**
   * Its number, if it is a table of a class.
   */
  table?: number;
  seats: Array<SeatView>;
  /**
   * Whether the seats have yet to play together under these rules, or their game was stopped.
   */
  lobby: boolean;
  game: number;
  round: number;
  finished: boolean;
  scores: Array<number>;
  hands: Array<Hand>;
  rounds: Array<Played>;
  winners: Array<number>;
  tie_break_holders?: Array<number>;
  game_id: string | null;
  milliseconds_left: number | null;
  rules: Rules;
  timer: number | null;
  hints: boolean;
  work_it_out: boolean;
};

type Round = {
  /**
   * The pairs laid.
   */
  table: Array<Pair>;
  /**
   * What happened to them, in order.
   */
  steps: Array<Step>;
  /**
   * What each card is worth at the end; 0 if it was discarded.
   */
  worth: Array<[number, number]>;
  /**
   * What each seat scores.
   */
  points: Array<number>;
};

type RoundQuestion = {
  rules: GivenRules;
  table: Array<Pair>;
  /**
   * Seats beyond these are numbered.
   */
  names: Array<string>;
};

type RuleCard = {
  rules: Rules;
  preset: string | null;
  /**
   * The format of a record with these rules.
   */
  record_format: number;
  /**
   * The text of their rules file.
   */
  file: string;
  passages: Array<ToldPassage>;
  example: Explained;
  /**
   * Those that may play these rules in a room.
   */
  bots: Array<Bot>;
};

type Rules = {
  cards: Hand;
  /**
   * Left out where it can be, since release 1.0 refuses keys that it does not know.
   */
  same?: Same;
  division: Division;
  protect_partner: boolean;
  forfeit: boolean;
  target: number | null;
  /**
   * Left out where it can be, like `same`.
   */
  tie_break?: TieBreak;
};

type RulesFileQuestion = { text: string };

type RulesQuestion = { rules: GivenRules };

type Said = { number: number; by: number; said: number };

type Same = "discard" | "split";

type SeatChanged = {
  seat: number;
  /**
   * For a person, unless the host takes their own seat back.
   */
  token: string | null;
};

type SeatView = { name: string; bot: Bot | null; wins: number; ready: boolean };

type Seated = {
  seat: number;
  /**
   * Only for a person.
   */
  token?: string;
};

type Seating = "shuffle" | "standing" | "keep";

type SetGroups = {
  groups: Array<Group>;
  /**
   * For each group, its pupils.
   */
  members: Array<Array<number>>;
};

type SetPuzzle =
  { kind: "score"; count: number; table: Array<Pair> } | { kind: "win"; count: number; state: GameState };

type Settings = { rules: Rules; timer: number | null; hints: boolean; work_it_out: boolean };

type Setup = {
  sentences: { [key in string]: string };
  pages: Array<Page>;
  presets: Array<string>;
  bots: Array<Bot>;
  sames: Array<Same>;
  divisions: Array<Division>;
  times_tables: Array<TimesTable>;
  journey: Array<JourneyStop>;
  max_rules_file: number;
  max_record_file: number;
  max_link: number;
  max_class_file: number;
};

type ShareDevice = { tokens: Array<string> };

type Sharpness = "rough" | "fair" | "sharp";

type SheetQuestion = { rules: GivenRules; players: number };

type Sit = { name?: string; bot?: Bot | null };

type SolvedPosition = {
  method: Method;
  value: number;
  moves: Array<RatedPair>;
  hands: Array<Hand>;
  scores: Array<number>;
  assumes: Array<Assumption>;
};

type Stage = "face_down" | "face_up" | "same" | "division" | "score";

type StandIn = { pupil: number };

type StartGames = { table_size: number; seating: Seating };

type StartPractice = { minutes: number };

type StartTable = { table: number };

type Started = { game: number };

type Step =
  | { step: "same"; card: number }
  | { step: "spared"; seat: number; card: number }
  | { step: "smallest"; seat: number; card: number }
  | { step: "common_factor"; prime: number }
  | { step: "protected"; seat: number; card: number; by: number }
  | { step: "divided"; seat: number; card: number; from: number; by: number; to: number }
  | { step: "becomes_one"; seat: number; card: number }
  | { step: "keeps_value"; seat: number; card: number }
  | { step: "forfeit"; seat: number }
  | { step: "split"; seat: number; card: number; by: number; to: number };

type StopTables = { table?: number };

type SumsLeft = {
  divisions: Array<CardDivision>;
  /**
   * False once the total has been given or skipped.
   */
  is_open: boolean;
  /**
   * For the whole round. None if nobody is kept waiting.
   */
  seconds: number | null;
};

type SwapToken = { token: string };

type TableEvidence = {
  table: number;
  /**
   * Answers given, and the wrong ones.
   */
  asked: number;
  missed: number;
  /**
   * Different facts.
   */
  known: number;
  shaky: number;
};

type TableSeat = { name: string; score: number; winner: boolean; holds_tie_break: boolean };

type TableView = {
  number: number;
  room: string;
  running: boolean;
  /**
   * Whether the phones have shown its game's end.
   */
  over: boolean;
  rules: Rules;
  round: number;
  seats: Array<TableSeat>;
};

type TeacherView = {
  type: "view";
  name: string | null;
  open: boolean;
  groups: Array<Group>;
  /**
   * How it was last seated.
   */
  seated: StartGames | null;
  /**
   * Whether that was on an earlier day.
   */
  seated_earlier: boolean;
  game: number;
  pupils: Array<ListedPupil>;
  /**
   * Those that are in use.
   */
  tables: Array<TableView>;
  /**
   * Empty until every table has seen its game's end.
   */
  podium: Array<PodiumPlace>;
  rules: Rules;
  timer: number | null;
  hints: boolean;
  work_it_out: boolean;
  /**
   * Whether its tables are all over, and left from an earlier day.
   */
  tables_are_old: boolean;
  /**
   * The minutes that are left of everyone's practice, rounded up.
   */
  practice_minutes: number;
};

type TieBreak = "none" | "latest";

type TimesTable = {
  number: number;
  /**
   * The deck.
   */
  cards: [number, number, number, number, number, number, number, number];
};

type ToldBeat = { stage: Stage; caption: ToldPassage; step: Step | null; milliseconds: number };

type ToldHint = { cards: Pair; sentences: Array<string> };

type ToldPassage = { title: string; lines: Array<string> };

type ToldPunishment = { played: Played; better: Played; sentences: Array<string> };

type ToldRemark = { verdict: Verdict; sentence: string; punishment: ToldPunishment | null };

type ToldReview = {
  figures: Review;
  /**
   * By round, then by seat.
   */
  remarks: Array<Array<ToldRemark>>;
  /**
   * By seat.
   */
  turning_points: Array<Array<ToldTurningPoint>>;
};

type ToldTurningPoint = { round: number; sentence: string };

type Verdict = "forced" | "lost" | "reprieved" | "good" | "unlucky" | "slip" | "mistake";

type WhichRound = { game: number; round: number };

type WorkOut = { game: number; round: number; points?: number; facts?: Array<Said> };

type WorksheetQuestion = { rules: GivenRules; seed: number };
