// Where the page gets the library and keeps a game. `hosts/local.js` talks to the command, and `hosts/browser.js` to
// workers and the browser's own storage. Each exports `connect(): Promise<Host>`; `host.json` beside the page has the `kind`.

export interface Host {
  /** `edit` and `preview` are the commands, and `site` is the static site. */
  kind: "edit" | "preview" | "site";
  /**
   * Sends a frame to the library, and gives the reply's frame. A slow job does not hold up the quick ones, and a new
   * one in the same lane stops it.
   */
  send(frame: Uint8Array, lane: "quick" | "odds" | "slow"): Promise<Uint8Array>;
  /** The game that is open. Its text is null if there is none yet. */
  load(): Promise<Stored>;
  /** Saves `text` only if the stored one is still `base`. Otherwise it gives the stored one. */
  save(text: string, base: string | null): Promise<{ is_saved: true } | { is_saved: false; text: string | null }>;
  /**
   * Adds a file, and gives its name in the game. No file is replaced: where another has that name, this one gets a
   * new one, or with `exactly` it fails.
   */
  addFile(name: string, bytes: Uint8Array, exactly: boolean): Promise<string>;
  /** Calls back when something else changes the spec or a file that it uses, and when the host is lost or found again. */
  watch(changed: (stored: Stored) => void, connected: (is_connected: boolean) => void): void;
  /** Only `preview` has it. It shows the game in this theme, or with null in its own. */
  tryTheme?(theme: string | null): Promise<void>;
  /** Only the site has it, since it keeps many games. */
  shelf?: Shelf;
}

export interface Stored {
  /** The same for one game each time that it is opened. */
  id: string;
  /** Its spec's path, for the user to read. The site has none. */
  place: string | null;
  text: string | null;
  /** The theme that `tryTheme` has put in place of the game's own. */
  theme: string | null;
  /** Files that came in a zip, and belong in the next one whether or not the game uses them. */
  kept: string[];
}

export interface Shelf {
  /** The newest first. */
  list(): Promise<{ id: string; title: string | null; changed: number; thumbnail: Blob | null }[]>;
  /** Opens a game, or with null a new and empty one. A reload comes back to it. */
  open(id: string | null): Promise<void>;
  remove(id: string): Promise<void>;
  /** Notes these about the open game. */
  describe(about: { title?: string; thumbnail?: Blob | null; kept?: string[] }): Promise<void>;
}

/** A host rejects with an `Error` that has one of these as its `kind`, and the details in English as its `message`. */
export type Failure =
  "offline" | "no-token" | "other-game" | "not-saved" | "bad-file" | "too-large" | "too-slow" | "crashed" | "replaced";
