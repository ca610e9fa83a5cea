// Runs the game in the canvas, and mends what miniquad's loader does badly in a page with other content.
/* global importObject */
import { learnKeyCaps } from "./key-caps.js";
import { canvas, showFailure } from "./page.js";

/** The context made here is the one that the loader gets. Its own would have an alpha channel. */
export function hasWebGl() {
  return canvas.getContext("webgl", { alpha: false, antialias: false, powerPreference: "high-performance" }) !== null;
}

export function stopGame() {
  window.blocking_event_loop = true;
}

/**
 * @param {import("./host.js").Host} host
 * @param {WebAssembly.Module} module
 * @returns {Promise<boolean>} Whether it started.
 */
export async function startGame(host, module) {
  const game = await host.instantiate(module, importObject.env);
  window.wasm_exports = game;
  window.wasm_memory = game.memory;
  canvas.addEventListener("webglcontextlost", () => {
    stopGame();
    showFailure("The graphics were lost", "The browser took the game's graphics context away. Your files are kept.");
  });
  if (game.main() !== 0) return false;

  // The loader sees only the window's own resizing, and not the editor opening.
  window.onresize = null;
  const resize = () => {
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    game.resize(canvas.width, canvas.height);
  };
  new ResizeObserver(resize).observe(canvas);
  // On another monitor the canvas has the same size and other pixels, in which the loader gives the pointer.
  let ratio = devicePixelRatio;
  setInterval(() => {
    if (ratio !== devicePixelRatio) resize();
    ratio = devicePixelRatio;
  }, 250);

  // The loader would leave down a button that goes up anywhere else.
  window.addEventListener("mouseup", (event) => event.target !== canvas && canvas.onmouseup?.(event), true);
  learnKeyCaps();

  // A key that goes up while the canvas is not listening would stay down.
  canvas.addEventListener("blur", () => game.focus(false));
  canvas.addEventListener("focus", () => game.focus(true));
  canvas.addEventListener("touchstart", () => canvas.focus());
  window.addEventListener("blur", () => {
    host.isAway = true;
    game.focus(false);
  });
  for (const type of ["focus", "pointerdown", "keydown"]) window.addEventListener(type, () => (host.isAway = false), true);

  for (const type of ["pointerup", "keydown", "gamepadconnected"]) window.addEventListener(type, () => host.speaker.wake(), true);

  // The loader would swallow every paste in the page, and the keys that reload it and leave the canvas.
  document.addEventListener("paste", (event) => event.stopPropagation());
  /** @param {KeyboardEvent} event */
  const leaveToBrowser = (event) => {
    if (event.target === canvas && ["F5", "Tab"].includes(event.key)) event.stopPropagation();
    // The game hears no key-up while Command is held, and has no use for the system's shortcuts.
    if (event.target === canvas && event.type === "keydown" && event.metaKey) event.stopPropagation();
    // F1 is the profiler, wherever the focus is.
    if (event.target !== canvas && event.key === "F1") {
      event.preventDefault();
      canvas.dispatchEvent(new KeyboardEvent(event.type, event));
    }
  };
  for (const type of /** @type {const} */ (["keydown", "keyup"])) window.addEventListener(type, leaveToBrowser, true);
  return true;
}
