// What the server sends. docs/api.md describes the fields.

type Pair = [number, number];

interface Rules {
  cards: number[];
  division: "smallest" | "coprime" | "none";
  protect_partner: boolean;
  forfeit: boolean;
  target: number | null;
}

interface Passage {
  title: string;
  lines: string[];
}

interface Step {
  step: string;
  seat?: number;
  card?: number;
  from?: number;
  by?: number;
  to?: number;
}

interface Played {
  table: Pair[];
  points: number[];
}

/** A round with its steps and their sentences. */
interface Explained extends Played {
  steps: Step[];
  worth: Pair[];
  passages: Passage[];
}

interface RuleCard {
  rules: Rules;
  preset: string | null;
  passages: Passage[];
  example: Explained;
}

interface Standing {
  rules: Rules;
  hands: number[][];
  scores: number[];
  rounds: Played[];
  finished: boolean;
  winners: number[];
}

interface SeatView {
  name: string;
  bot: string | null;
  wins: number;
  ready: boolean;
}

interface Settings {
  rules: Rules;
  timer: number | null;
  hints: boolean;
}

interface View extends Standing, Settings {
  seats: SeatView[];
  lobby: boolean;
  game: number;
  round: number;
  game_id: string | null;
  milliseconds_left: number | null;
  host?: boolean;
  seat?: number | null;
  laid?: Pair | null;
  may_hint?: boolean;
}

interface Presence {
  away: number[];
  host_away: boolean;
}

interface GameRecord {
  format: number;
  rules: Rules;
  players: { name: string; seat: string }[];
  rounds: Pair[][];
}

interface ReviewMove {
  cards: Pair;
  points: number;
  before: number;
  loss: number;
  luck: number;
  after: number;
  better: Pair[];
  verdict: string;
}

interface Review {
  rules: Rules;
  method: string;
  ending: string;
  rounds: { round: number; method: string; seats: ReviewMove[] }[];
}

/** What this browser holds for one room. `shared` has a token for each seat, when one device is passed around. */
interface Identity {
  token: string;
  shared?: string[];
}

type Child = Node | string | number | null | undefined | false | Child[];
