// Gives jobs to one worker in turn, and stops it when a job takes too long or is no longer wanted.

import { failure } from "./failure.js";
import { loadProgram } from "./program.js";

/** @import { Program } from "./program.js" */
/** @import { Files, Job, Report } from "./worker.js" */

/** @typedef {{ frame: Uint8Array, files: Files, resolve(reply: Uint8Array): void, reject(error: unknown): void }} Order */

/**
 * In milliseconds: how long a job that was replaced may go on. Most end sooner, and then the worker is kept, with the
 * fonts and pictures that it has read.
 */
const GRACE = 300;

export class Lane {
  /** @type {Order[]} */
  #waiting = [];
  /** @type {Order | null} */
  #running = null;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Files | null} The files that the worker has. */
  #files = null;
  #timer = 0;
  /** The time that the running job has left, as of `#since`. */
  #left = 0;
  /** @type {number | null} It is null while the clock stands, for a fetch. */
  #since = null;
  #rules;

  /**
   * @param {{ longest: number, replaces: boolean, idle?: number }} rules `longest` is a job's time in milliseconds, and
   *   after `idle` with no job the worker's memory is given back.
   */
  constructor(rules) {
    this.#rules = rules;
  }

  /**
   * @param {Uint8Array} frame
   * @param {Files} files
   * @returns {Promise<Uint8Array>}
   */
  send(frame, files) {
    if (this.#rules.replaces) this.#replace();
    return new Promise((resolve, reject) => {
      this.#waiting.push({ frame, files, resolve, reject });
      void this.#next();
    });
  }

  #replace() {
    const error = failure("replaced", "a newer job took this one's place");
    for (const order of [this.#running, ...this.#waiting.splice(0)]) order?.reject(error);
    const wasTicking = this.#since !== null;
    if (wasTicking) this.#stopClock();
    this.#left = Math.min(this.#left, GRACE);
    if (wasTicking) this.#startClock();
  }

  async #next() {
    let program;
    try {
      program = await loadProgram();
    } catch (error) {
      for (const order of this.#waiting.splice(0)) order.reject(error);
      return;
    }
    const order = this.#running ? null : this.#waiting.shift();
    if (!order) return;
    this.#running = order;
    this.#left = this.#rules.longest;
    this.#startClock();
    const { module, folder, fetched } = program;
    const files = order.files === this.#files ? undefined : order.files;
    try {
      this.#worker ??= this.#hire(program);
      this.#worker.postMessage(/** @satisfies {Job} */ ({ module, folder, fetched, files, frame: order.frame }));
      this.#files = order.files;
    } catch (error) {
      this.#abandon(failure("crashed", `no worker can take the job: ${error}`));
    }
  }

  /** @param {Program} program */
  #hire(program) {
    const worker = new Worker(program.script, { type: "module" });
    worker.onmessage = (/** @type {MessageEvent<Report>} */ { data: report }) => {
      if (worker !== this.#worker) return;
      if (report.is === "fetching") {
        this.#stopClock();
      } else if (report.is === "fetched") {
        program.fetched.set(report.name, report.blob);
        this.#startClock();
      } else {
        if (report.is === "done") this.#running?.resolve(report.reply);
        else this.#running?.reject(failure(report.kind, report.message));
        this.#finish();
      }
    };
    worker.onerror = ({ message }) => {
      if (worker === this.#worker) this.#abandon(failure("crashed", message ?? "the worker cannot start"));
    };
    return worker;
  }

  #startClock() {
    clearTimeout(this.#timer);
    this.#since = performance.now();
    const message = `it was stopped after ${this.#rules.longest / 1000} seconds`;
    this.#timer = setTimeout(() => this.#abandon(failure("too-slow", message)), this.#left);
  }

  #stopClock() {
    clearTimeout(this.#timer);
    if (this.#since !== null) this.#left -= performance.now() - this.#since;
    this.#since = null;
  }

  /** @param {Error} error */
  #abandon(error) {
    this.#dismiss();
    this.#running?.reject(error);
    this.#finish();
  }

  #dismiss() {
    this.#worker?.terminate();
    this.#worker = this.#files = null;
  }

  #finish() {
    this.#stopClock();
    this.#running = null;
    if (this.#rules.idle) this.#timer = setTimeout(() => this.#dismiss(), this.#rules.idle);
    void this.#next();
  }
}
