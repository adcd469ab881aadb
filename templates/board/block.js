// The block of orders: its text, its history for Undo, and its copy in the browser's storage.

const MOST_UNDONE = 100;

export class Block {
  /** @param {string} key names the game, the side and the position */
  constructor(key) {
    this.key = key;
    /** @type {string[]} */
    this.versions = [""];
    try {
      this.versions = JSON.parse(localStorage.getItem(key) ?? '[""]').map(String);
    } catch {
      // Some browsers give a file no storage. The block then lasts only while the page is open.
    }
  }

  get text() {
    return this.versions.at(-1) ?? "";
  }

  get lines() {
    return this.text.trim() ? this.text.trimEnd().split("\n") : [];
  }

  get undoable() {
    return this.versions.length > 1;
  }

  /**
   * @param {string} text
   * @param {boolean} amends it takes the place of the last version, as typing goes on
   */
  write(text, amends = false) {
    this.keep([...this.versions.slice(-MOST_UNDONE, amends ? -1 : undefined), text]);
  }

  undo() {
    if (this.undoable) this.keep(this.versions.slice(0, -1));
  }

  clear() {
    this.keep([""]);
  }

  /** @param {string[]} versions */
  keep(versions) {
    this.versions = versions;
    try {
      if (this.undoable) localStorage.setItem(this.key, JSON.stringify(versions));
      else localStorage.removeItem(this.key);
    } catch {
      // As above.
    }
  }
}
