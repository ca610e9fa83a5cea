/** The length of curtainfire.wasm, filled in by bundle.js. */
declare const GAME_BYTES: number;

interface GameExports {
  memory: WebAssembly.Memory;
  main(): number;
  resize(width: number, height: number): void;
  focus(hasFocus: boolean): void;
}

// The top-level names of miniquad's gl.js.
declare var importObject: { env: WebAssembly.ModuleImports };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: GameExports;
declare var blocking_event_loop: boolean;
