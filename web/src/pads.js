// Every gamepad's state, merged as `Pad` in src/platform/mod.rs has it.

const HALF_WAY = 0.5;

/**
 * Its sticks and buttons in the standard order. A browser that does not know a pad gives them in the driver's.
 * @param {Gamepad} pad
 * @returns {[readonly number[], boolean[]]}
 */
function standardised({ mapping, axes, buttons }) {
  const pressed = buttons.map((button) => button.pressed);
  if (mapping === "standard") return [axes.slice(0, 4), pressed.slice(0, 16)];
  const [face, none] = [pressed.slice(0, 6), false];
  // Linux's driver for Xbox pads, whose triggers and D-pad are axes.
  if (axes.length === 8 && buttons.length === 11) {
    const [leftX, leftY, leftTrigger, rightX, rightY, rightTrigger, across, down] = axes;
    const arrows = [-down, down, -across, across].map((lean) => lean > HALF_WAY);
    return [[leftX, leftY, rightX, rightY], [...face, leftTrigger > HALF_WAY, rightTrigger > HALF_WAY, pressed[6], pressed[7], none, none, ...arrows]];
  }
  // Of any other, only the first stick, the first six buttons and Start are usually where they are expected. A trigger
  // that rests at -1 would hold a second stick over.
  return [axes.slice(0, 2), Object.assign(face, { 9: pressed[9] })];
}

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
    const [axes, pressed] = standardised(each);
    connected++;
    axes.forEach((axis, index) => (sticks[index] += axis));
    pressed.forEach((isDown, index) => (buttons |= Number(isDown) << index));
  }
  sticks.forEach((axis, index) => pad.setFloat32(index * 4, axis, true));
  pad.setUint32(16, buttons, true);
  pad.setUint32(20, connected, true);
}
