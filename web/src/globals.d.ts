/** The length of curtainfire.wasm, filled in by bundle.js. */
declare const PROGRAM_BYTES: number;
/** For the service worker, likewise: every file of the site, and a hash of them. */
declare const SITE_FILES: string[];
declare const SITE_VERSION: string;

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

declare module "gifenc" {
  type Palette = number[][];
  export function quantize(rgba: Uint8ClampedArray, colours: number): Palette;
  export function applyPalette(rgba: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: { palette: Palette; delay: number }): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
