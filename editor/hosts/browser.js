// The static site's host: the library runs in workers, and games are kept in the browser.

import { Lane } from "./browser/lane.js";
import { loadProgram } from "./browser/program.js";
import { Games } from "./browser/games.js";

/** @import { Host } from "../host.d.ts" */

const SECOND = 1000;

/** @returns {Promise<Host>} */
export async function connect() {
  // If this fails, the first job tries again, and says why.
  loadProgram().catch(() => {});
  const lanes = {
    quick: new Lane({ longest: 10 * SECOND, replaces: false }),
    odds: new Lane({ longest: 60 * SECOND, replaces: true, idle: 120 * SECOND }),
    slow: new Lane({ longest: 60 * SECOND, replaces: true, idle: 120 * SECOND }),
  };
  const games = await Games.connect();

  /** @type {(isConnected: boolean) => void} */
  let tellConnected = () => {};
  // Most work needs no network, so the host is lost only from a failed fetch until the network is back.
  let isLost = false;
  addEventListener("online", () => {
    if (isLost) tellConnected(true);
    isLost = false;
  });

  return {
    kind: "site",
    send: (frame, lane) =>
      lanes[lane].send(frame, games.files).catch((error) => {
        if (error.kind === "offline" && !navigator.onLine && !isLost) {
          isLost = true;
          tellConnected(false);
        }
        throw error;
      }),
    load: () => games.load(),
    save: (text, base) => games.save(text, base),
    addFile: (name, bytes, exactly) => games.addFile(name, bytes, exactly),
    watch(changed, connected) {
      games.onChange = changed;
      tellConnected = connected;
    },
    shelf: {
      list: () => games.list(),
      open: (id) => games.open(id),
      remove: (id) => games.remove(id),
      describe: (about) => games.describe(about),
    },
  };
}
