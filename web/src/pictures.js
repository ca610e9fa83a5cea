// Encodes the studio's pictures, and hands them to the user. It is fetched only when one is saved.
import { GIFEncoder, applyPalette, quantize } from "gifenc";
import { download } from "./page.js";

/** @typedef {{image: ImageData, hundredths: number}} Frame */

/** @param {Frame[]} frames */
async function gif(frames) {
  const encoder = GIFEncoder();
  const [{ image: first }] = frames;
  for (const { image, hundredths } of frames.filter(({ image }) => image.width === first.width && image.height === first.height)) {
    const palette = quantize(image.data, 256);
    encoder.writeFrame(applyPalette(image.data, palette), image.width, image.height, { palette, delay: hundredths * 10 });
    // The game draws on in between.
    await new Promise((resolve) => setTimeout(resolve));
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}

/** @param {ImageData} image */
function png(image) {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.convertToBlob();
}

/**
 * @param {string} name
 * @param {Frame[]} frames
 */
export async function savePictures(name, frames) {
  download(name, await (name.endsWith(".gif") ? gif(frames) : png(frames[0].image)));
}
