// Shapes that only the pages have. What the program sends is in backend/types.d.ts.

/** A room as this page sees it. Someone who only watches gets none of the own fields. */
type SeenRoom = RoomView & Partial<OwnView>;

/** What this browser holds for one room. `shared` has a token for each seat, when one device is passed around. */
interface Identity {
  token: string;
  shared?: string[];
}

type Child = Node | string | number | null | undefined | false | Child[];

/** A request to whoever answers: the server, or this device. */
interface Call {
  method: string;
  path: string;
  body?: unknown;
  token?: string;
  /** Ends the work, for a question of the lab. */
  signal?: AbortSignal;
}

/** What a live link follows: a room or a class, as the holder of one token or a watcher. */
interface Source<View> {
  code: string;
  token?: string;
  /** The path of its socket. */
  events: string;
  fetchView(timeout?: number): Promise<View>;
}

interface Listener<View> {
  onView: (view: View) => void;
  onPresence?: (presence: Presence) => void;
  onOnline?: (online: boolean) => void;
  /** The source or the token is gone, and the link is closed. */
  onRefused: (refusal: unknown) => void;
}
