// What the user's layout has on each key. Chromium can say; in other browsers it is learnt as keys are pressed.

/** @type {Record<string, string>} */
const SIGNS = { "-": "Minus", "=": "Equal", "[": "BracketLeft", "]": "BracketRight", ";": "Semicolon", "'": "Quote", "`": "Backquote", "\\": "Backslash", ",": "Comma", ".": "Period", "/": "Slash" };

/** By `KeyboardEvent.code`. @type {Map<string, string>} */
const caps = new Map();

export function learnKeyCaps() {
  /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator).keyboard?.getLayoutMap().then(
    (layout) => layout.forEach((cap, code) => caps.set(code, cap)),
    // It is refused in a frame.
    () => {},
  );
  window.addEventListener("keydown", ({ code, key, shiftKey, altKey }) => key?.length === 1 && !shiftKey && !altKey && caps.set(code, key), true);
}

/**
 * @param {number} usCap The code point of what a US keyboard has there.
 * @returns {number} 0 if it is not known.
 */
export function keyCap(usCap) {
  const cap = String.fromCodePoint(usCap);
  return caps.get(SIGNS[cap] ?? `Key${cap.toUpperCase()}`)?.codePointAt(0) ?? 0;
}
