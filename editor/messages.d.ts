// The messages between the page and the library. `src/editor/` answers them, the same in the command and in WebAssembly.
//
// A message and its reply each travel as one frame: the length of a JSON text as four bytes, little end first, then
// that text, then the attachment, which may be empty. The JSON of a message names it in `do`. A reply that is
// `{ "error": Refusal }` says why it could not be done.
//
// The page holds the spec's text and sends it with each message. The library reads the game's other files, and never writes.

export interface Messages {
  /** What there is to choose from. Titles are in this language where a game has them so. */
  catalog: { ask: { language: string }; reply: Catalog };
  /** A copy of a starter or a built-in game, in this language if it has it, and with its table's rows as entries. */
  start: { ask: { game: string; language: string }; reply: Unpacked };
  /** Makes the changes in order. Comments, order and all else stay as they are. */
  edit: { ask: { text: string; changes: Change[] }; reply: { text: string } };
  /** Checks the game and draws its board, which is attached as SVG. The other sheets wait for `sheets`. */
  draw: { ask: { text: string }; reply: Drawing };
  /** Draws every sheet. Its findings are all that `check` gives. */
  sheets: { ask: { text: string }; reply: { findings: Finding[]; sheets: { name: string; pages: number }[] } };
  /** Attaches one page of a sheet as SVG. Pages count from 0. */
  page: { ask: { text: string; sheet: string; page: number }; reply: object };
  /** A race's odds, with their sheet attached as SVG; or a maze's routes. */
  odds: { ask: { text: string; players?: number }; reply: Odds };
  /** Proposes a text that takes about so many minutes. */
  tune: { ask: { text: string; minutes: number; players: number }; reply: Tuning };
  /** Plays a race from its start. The same seed and answers give the same game, so nothing is kept between messages. */
  play: { ask: { text: string; players: number; seed: number; answers: number[] }; reply: Play };
  /** Finds pictures by words, in a group, or both. It gives at most `count`, from the place `from` on. */
  pictures: {
    ask: { words: string; group?: string; language: string; from: number; count: number };
    reply: { total: number; found: { from: string; name: string; svg: string }[] };
  };
  /** Attaches a picture, upright and small enough for a screen. `type` is its media type. */
  picture: { ask: { text: string; from: string }; reply: { type: string; width: number; height: number } };
  /** Reads rows that were copied from a spreadsheet, as a table file is read. `columns` has a key or null for each. */
  rows: { ask: { pasted: string }; reply: { columns: (string | null)[]; header: string[] | null; rows: string[][] } };
  /** Attaches a sheet as PDF. `kit` is the whole game, and `name` is a file name made from the title. */
  pdf: { ask: { text: string; sheet: string }; reply: { name: string } };
  /** Attaches the game as a zip: one folder with `game.toml`, the files that it uses, and those in `also`. */
  pack: { ask: { text: string; also: string[] }; reply: { name: string } };
  /** Reads the attached zip. */
  unpack: { ask: object; reply: Unpacked };
  /** Joins two texts that both come from `base`. `text` is null if their changes collide. */
  merge: { ask: { base: string; ours: string; theirs: string }; reply: { text: string | null } };
}

export interface Refusal {
  /** A word that the page has a sentence for. */
  kind: "has-errors" | "not-toml" | "in-table" | "taken" | "not-a-game" | "bad-file" | "limit" | "other";
  /** The details, in English. */
  message: string;
}

export interface Catalog {
  /** Starters come first. Each game has a picture at `thumbnails/NAME.jpg`, and each theme at `thumbnails/theme-NAME.jpg`. */
  games: { name: string; title: string; kind: "race" | "maze"; is_starter: boolean }[];
  themes: string[];
  papers: string[];
  languages: { tag: string; name: string }[];
  /** For `pictures`: `own`, the groups of emoji such as `animals-and-nature`, and `flags`. */
  picture_groups: string[];
}

/** A spec, and the game's other files, which are attached one after the other. */
export interface Unpacked {
  text: string;
  files: { name: string; size: number }[];
}

export type Value = string | number | boolean | Value[] | { [key: string]: Value };

/**
 * A path names a place as `edit_spec` does, such as `deck[0].card[2].text`. Setting a text that is given by language
 * changes only the one in the spec's language.
 */
export type Change =
  | { set: string; value: Value }
  | { append: string; value: Value }
  | { remove: string }
  /**
   * Makes one square show or do this, and changes no other: it is taken out of a list or a range where need be. Null
   * removes a key. An entry that is left with nothing is removed. A new effect drops the keys that do not go with it,
   * and the old one's `rule` and `caption`. An effect for the start or the goal is refused as `taken`, also in `swap`.
   */
  | { square: string; keys: { [key: string]: Value | null } }
  /** Gives the first square's effect, name, picture and words to the second, which gives its own in return. */
  | { swap: [string, string] }
  /**
   * Sets the length of the track. If a square that is in use no longer fits, all such squares move closer together, in
   * their order, and jumps and branches follow. On a track that grows by over a quarter, they move apart. A range that runs to the end is cut off or carried on.
   */
  | { resize: number }
  /**
   * Adds rows as entries. `into` is `squares`, where they fill the free squares from `first` on and lengthen the track
   * if need be, or the path of a deck. With `replace`, the texts and answers or the cards that were there go.
   */
  | { rows: string[][]; columns: (string | null)[]; into: string; first?: string; replace: boolean }
  /** Writes the rows of the table at this path, `track` or a deck's, into the spec in its place. */
  | { take_rows: string }
  /** Renames a deck, also where squares and `[play]` name it. Null removes it, and those keys with it. Another deck's name is `taken`. */
  | { deck: number; name: string | null }
  /** Sets a track's `layout` or a maze's `grid`, and removes the keys that do not go with it. Branches make any but `winding` `taken`. */
  | { layout: string };

export interface Finding {
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string;
  file: string;
  line: number;
  /** Where it is in the spec's text, counted in UTF-16 units as JavaScript does. It is null in another file. */
  range: [number, number] | null;
  /** Such as `track.squares`, in the spelling of `Drawing.spec`. */
  key: string | null;
  /** The squares that it is about, and their key, such as `text`, if it is about one. */
  squares: string[];
  square_key: string | null;
}

export interface Drawing {
  /**
   * The spec as plain data, or null if it is not TOML. Keys have their usual spelling, a lone `[deck]` is a list of
   * one, and a text that is given by language is the one in the spec's language.
   */
  spec: { [key: string]: Value } | null;
  findings: Finding[];
  /** It is null if no board can be drawn. Many a game with errors still has one. */
  board: Board | null;
}

export interface Board {
  title: string;
  kind: "race" | "maze";
  /** The theme that is shown, if it is a built-in one. */
  theme: string | null;
  /** The page in millimetres, as the SVG's view box: x, y, width, height. */
  view: [number, number, number, number];
  /** The theme's named colours that suit a square, as CSS. */
  colors: { [name: string]: string };
  /** The fewest and the most. */
  players: [number, number];
  /** A maze lists only the squares where a piece starts or ends. */
  squares: Square[];
}

export interface Square {
  id: string;
  role: "start" | "goal" | "plain";
  center: [number, number];
  outline: [number, number][];
  /** What the spec gives this one square, by the keys of `[[square]]`: one text, not the list that it stands in. */
  keys: { [key: string]: Value };
  /** Those of its keys that come from a table, whose file is named in `table`. */
  table_keys: string[];
  table: string | null;
  /** Where its `go` or `move` leads. */
  jump: string | null;
  /** What happens to a piece that lands here, in the game's language and about this square alone. */
  rule: string | null;
  /** The line of the spec that says most about it. */
  line: number | null;
}

export interface Odds {
  /** What `analyze` prints, in English. */
  words: string;
  /** What `analyze --json` gives. */
  figures: {
    players?: number;
    minutes?: number | null;
    win?: number[];
    draw?: number;
    landings?: { [square: string]: number };
    difficulty?: { level: string; steps: number } | null;
  };
}

export interface Tuning {
  text: string;
  reached: boolean;
  /** Mean minutes. */
  before: number | null;
  after: number | null;
  /**
   * Each has `words` in English. Its `kind` is the key that changes, and `from` and `to` are that key's old and new
   * value, such as `2d6`, `bounce` or `-3`. The last three kinds have a `square`, or several as in `7, 9`.
   */
  changes: {
    kind: "squares" | "laps" | "dice" | "finish" | "go" | "move" | "miss";
    words: string;
    square?: string;
    from: string;
    to: string;
  }[];
}

export interface Play {
  seats: { name: string; color: string; square: string; lap: number; counters: number | null; is_held: boolean }[];
  /** Whose turn it is. */
  seat: number;
  /** The next number in `answers` says which option is taken. A throw has one option, and the library makes it. */
  waits_for:
    | { kind: "throw" }
    | { kind: "fork"; options: { branch: string | null; square: string }[] }
    /** Option 0 is a right answer, and 1 a wrong one. */
    | { kind: "answer"; question: string; answer: string }
    | { kind: "end"; winners: number[] };
  /** What the last of the answers set off, in order. */
  events: PlayEvent[];
}

export type PlayEvent = { seat: number } &
  /** `faces` is what each die shows, or the one face or card. */
  (
    | { kind: "threw"; faces: string[] }
    /** `path` has each square that the piece passes, and last the one that it reaches. */
    | { kind: "walked" | "jumped"; path: string[] }
    | { kind: "rule"; square: string; rule: string }
    | { kind: "drew"; deck: string; text: string; rule: string | null }
    | { kind: "gained" | "paid"; count: number }
    | { kind: "displaced"; square: string }
    | { kind: "stayed" | "sat-out" | "freed" | "again" | "lap" }
  );
