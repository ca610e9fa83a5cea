// Every gamepad's state, merged as `Pad` in src/platform/mod.rs has it.

/** @param {DataView} pad */
export function readPads(pad) {
  const sticks = [0, 0, 0, 0];
  let [buttons, connected] = [0, 0];
  /** @type {(Gamepad | null)[]} */
  let pads = [];
  try {
    pads = navigator.getGamepads();
  } catch {
    // A page that is insecure, or framed without leave, has none.
  }
  for (const each of pads) {
    if (!each?.connected) continue;
    connected++;
    each.axes.slice(0, 4).forEach((axis, index) => (sticks[index] += axis));
    each.buttons.slice(0, 16).forEach(({ pressed }, index) => (buttons |= Number(pressed) << index));
  }
  sticks.forEach((axis, index) => pad.setFloat32(index * 4, axis, true));
  pad.setUint32(16, buttons, true);
  pad.setUint32(20, connected, true);
}
