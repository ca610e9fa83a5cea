// The user's patterns, kept in the browser. Each has a key of its own, so that two tabs cannot lose each other's.

/** The 1 is the format's version. */
const DRAFT = "curtainfire.1.draft:";
const LAST = "curtainfire.1.last-draft";

/** Drafts also live here, so that the editor works where storage is full or forbidden. @type {Map<string, string>} */
const unsaved = new Map();

/** @returns {Map<string, string>} Each draft's text, by path. */
export function allDrafts() {
  /** @type {[string, string][]} */
  let stored = [];
  try {
    stored = Object.entries(localStorage).filter(([key]) => key.startsWith(DRAFT));
  } catch {
    // Storage is forbidden, which `saveDraft` reports.
  }
  return new Map([...stored.map(([key, text]) => /** @type {const} */ ([key.slice(DRAFT.length), text])), ...unsaved]);
}

/**
 * @param {string} path
 * @param {string | null} text Null forgets it.
 * @returns {boolean} Whether it will survive a reload.
 */
export function saveDraft(path, text) {
  unsaved.delete(path);
  try {
    if (text === null) localStorage.removeItem(DRAFT + path);
    else localStorage.setItem(DRAFT + path, text);
    localStorage.setItem(LAST, path);
    return true;
  } catch {
    if (text !== null) unsaved.set(path, text);
    return text === null;
  }
}

/** @returns {string | null} */
export function lastPath() {
  try {
    return localStorage.getItem(LAST);
  } catch {
    return null;
  }
}

/**
 * `path`, numbered if need be so that saving `text` there overwrites nothing.
 * @param {string} path
 * @param {string} text
 */
export function freePath(path, text) {
  const drafts = allDrafts();
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? path : path.replace(/(\.[^./]*)?$/, `-${number}$1`);
    if ((drafts.get(candidate) ?? text) === text) return candidate;
  }
}
