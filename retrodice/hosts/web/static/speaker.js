/** Plays the sound messages that feed.py makes. An AudioWorklet would need a secure context. */

const RATE = 48000;
const HEADER = 8;
const LEAD = 0.1; // seconds in hand, against late messages
const LONGEST_LEAD = 0.4;

export class Speaker {
  /** From 0 to 100. */
  volume = 80;
  muted = false;
  /** @type {AudioContext | undefined} */
  #context;
  /** The sample of the context's clock at which the machine's sound began. */
  #origin = -Infinity;

  constructor() {
    // A browser allows sound only from a gesture, and a phone may take it away again.
    for (const gesture of ["pointerup", "keydown"]) {
      addEventListener(gesture, () => this.#wake(), { capture: true });
    }
    addEventListener("click", () => this.#wake()); // after a button has turned the sound on or off
  }

  /** @param {ArrayBuffer} message */
  play(message) {
    const context = this.#context;
    if (context?.state !== "running" || this.muted) return;
    const channels = new Uint8Array(message)[1];
    const place = new DataView(message).getUint32(4, true);
    const samples = new Int16Array(message, HEADER);
    const length = samples.length / channels;
    const buffer = context.createBuffer(channels, length, RATE);
    const gain = (this.volume / 100) ** 2 / 32768;
    for (let channel = 0; channel < channels; channel++) {
      const out = buffer.getChannelData(channel);
      for (let at = 0; at < length; at++) out[at] = samples[channel * length + at] * gain;
    }
    const lead = (this.#origin + place) / RATE - context.currentTime;
    if (lead < 0 || lead > LONGEST_LEAD) {
      this.#origin = Math.round((context.currentTime + LEAD) * RATE) - place;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start((this.#origin + place) / RATE);
  }

  #wake() {
    // An iPhone's silent switch mutes all but "playback", which in turn stops its music.
    const { audioSession } = /** @type {any} */ (navigator);
    if (audioSession) audioSession.type = this.muted ? "auto" : "playback";
    this.#context ??= new AudioContext({ sampleRate: RATE });
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }
}
