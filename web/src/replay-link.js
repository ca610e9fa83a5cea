// A replay's link: `#replay=1.DATA.r`, where DATA is its file in URL-safe Base64. The end shows that nothing was cut off.
import { LONGEST_DATA, LinkError, fromBase64, toBase64 } from "./link.js";

const PREFIX = "#replay=";

/** @param {string} fragment */
export function isReplayLink(fragment) {
  return fragment.startsWith(PREFIX);
}

/**
 * @param {Uint8Array} replay
 * @returns {string | undefined} The fragment, with its `#`, if it fits.
 */
export function encodeReplayLink(replay) {
  const data = toBase64(replay);
  return data.length > LONGEST_DATA ? undefined : `${PREFIX}1.${data}.r`;
}

/** @param {string} fragment */
export function decodeReplayLink(fragment) {
  const [version, data, end] = fragment.slice(PREFIX.length).split(".");
  if (Number(version) > 1) throw new LinkError("The link was made by a newer version of the game.");
  if (data?.length > LONGEST_DATA) throw new LinkError("The replay in the link is larger than a link may hold.");
  if (version !== "1" || end !== "r" || !/^[\w-]+$/.test(data) || data.length % 4 === 1) {
    throw new LinkError("The link is damaged. It may have been cut short when it was copied.");
  }
  return fromBase64(data);
}
