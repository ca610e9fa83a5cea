// The page's elements, and the covers that stand in for the game: the loading bar and plain messages.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export const canvas = element("glcanvas", HTMLCanvasElement);
const loading = element("loading", HTMLElement);
const message = element("message", HTMLElement);
const cancel = element("message-cancel", HTMLButtonElement);
let hasFailed = false;

/** @param {number | null} share From 0 to 1, or null to put the bar away. */
export function showProgress(share) {
  loading.hidden = share === null;
  element("progress", HTMLProgressElement).value = share ?? 1;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} label
 * @param {() => void} action
 */
function show(title, text, label, action) {
  if (hasFailed) return;
  element("message-title", HTMLElement).textContent = title;
  element("message-text", HTMLElement).textContent = text;
  const button = element("message-action", HTMLButtonElement);
  button.textContent = label;
  button.onclick = action;
  [message.hidden, cancel.hidden] = [false, true];
}

function hideMessage() {
  message.hidden = true;
  canvas.focus();
}

/**
 * For something that the game goes on from.
 * @param {string} title
 * @param {string} text
 */
export function showNotice(title, text) {
  show(title, text, "Go on to the game", hideMessage);
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} label That of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function ask(title, text, label) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agrees) => () => (hideMessage(), resolve(agrees));
    show(title, text, label, answer(true));
    Object.assign(cancel, { hidden: hasFailed, onclick: answer(false) });
  });
}

/**
 * For something that ends the game. The first is kept, as the rest follow from it.
 * @param {string} title
 * @param {string} text
 * @param {boolean} [mayPass] Whether the same address is worth trying again.
 */
export function showFailure(title, text, mayPass = true) {
  if (mayPass) show(title, text, "Reload", () => location.reload());
  else show(title, text, "Go to the game", () => location.assign(location.pathname));
  hasFailed = true;
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
