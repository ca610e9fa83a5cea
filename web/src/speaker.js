// Plays what the game has mixed, a little ahead of time.

/** Seconds of sound that are kept queued. A slow machine is given more, so that its frames leave no gaps. */
const [LEAST_LEAD, MOST_LEAD] = [0.07, 0.3];

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** When what is queued runs out. */
  #end = 0;
  #lead = LEAST_LEAD;
  #isWoken = false;

  /** A browser lets sound start only after a gesture. */
  wake() {
    this.#isWoken = true;
    // Safari calls it "interrupted" after a call, or when the phone has been locked.
    if (this.#context?.state !== "running") this.#context?.resume().catch(() => {});
  }

  /** @param {number} sampleRate */
  wanted(sampleRate) {
    if (this.#isWoken) this.#context ??= new AudioContext({ sampleRate });
    if (this.#context?.state !== "running") return 0;
    const now = this.#context.currentTime;
    if (this.#end < now) {
      if (this.#end > 0) this.#lead = Math.min(this.#lead * 1.25, MOST_LEAD);
      this.#end = Math.ceil((now + 0.01) * sampleRate) / sampleRate;
    }
    this.#lead = Math.max(this.#lead * 0.9998, LEAST_LEAD);
    return Math.max(0, Math.round((now + this.#lead - this.#end) * sampleRate));
  }

  /**
   * @param {Float32Array} samples Left and right in turn.
   * @param {number} sampleRate
   */
  play(samples, sampleRate) {
    if (!this.#context) return;
    const buffer = new AudioBuffer({ length: samples.length / 2, numberOfChannels: 2, sampleRate });
    const sides = [buffer.getChannelData(0), buffer.getChannelData(1)];
    samples.forEach((sample, index) => (sides[index & 1][index >> 1] = sample));
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#end);
    this.#end += buffer.length / sampleRate;
  }
}
