// Shapes that only the pages have. What the program sends is in backend/types.d.ts.

/** A room as this page sees it. Someone who only watches gets none of the own fields. */
type SeenRoom = RoomView & Partial<OwnView>;

type Settings = Pick<RoomView, "rules" | "timer" | "hints">;

/** What this browser holds for one room. `shared` has a token for each seat, when one device is passed around. */
interface Identity {
  token: string;
  shared?: string[];
}

type Child = Node | string | number | null | undefined | false | Child[];
