// Fetches the game and miniquad's loader.

/**
 * @param {(share: number) => void} onProgress
 * @returns {Promise<WebAssembly.Module>}
 */
export async function downloadGame(onProgress) {
  const response = await fetch("curtainfire.wasm");
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status} for curtainfire.wasm.`);
  let received = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, stream) {
      // Content-Length is no guide, as it counts compressed bytes.
      onProgress((received += chunk.length) / GAME_BYTES);
      stream.enqueue(chunk);
    },
  });
  // Not compileStreaming, which fails on a host that does not know WebAssembly's media type.
  return WebAssembly.compile(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** @returns {Promise<void>} */
export function downloadLoader() {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "gl.js" });
    script.onload = () => resolve();
    script.onerror = () => reject(new Error("gl.js could not be fetched."));
    document.head.append(script);
  });
}
