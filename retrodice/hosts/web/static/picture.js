/** Draws the messages that picture.py makes. The canvas has the machine's own pixels. */

const HEADER = 8;
const COMPRESSED = 1;

export class Picture {
  #groups = new Uint32Array();
  #colours = new Uint32Array();
  #image = new ImageData(1, 1);

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /**
   * Wait for one message before giving the next.
   * @param {ArrayBuffer} message
   */
  async draw(message) {
    const [kind, indexSize] = new Uint8Array(message);
    const [, width, height, colours] = new Uint16Array(message, 0, HEADER / 2);
    const sent = new Uint8Array(message, HEADER);
    const body = kind === COMPRESSED ? await inflate(sent) : sent;
    if (colours) this.#recolour(body.subarray(0, colours * 3));
    const rowBytes = width * indexSize;
    const changed = this.#patch(body.subarray(colours * 3), Math.ceil((rowBytes * height) / 8));
    const top = colours ? 0 : Math.floor(changed.first / rowBytes);
    const bottom = colours ? height : Math.min(Math.ceil(changed.end / rowBytes), height);
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    const { buffer } = this.#groups;
    const indices = indexSize === 1 ? new Uint8Array(buffer) : new Uint16Array(buffer);
    const pixels = new Uint32Array(this.#image.data.buffer);
    const palette = this.#colours;
    for (let at = top * width; at < bottom * width; at++) pixels[at] = palette[indices[at]];
    this.canvas.getContext("2d")?.putImageData(this.#image, 0, 0, 0, top, width, bottom - top);
  }

  /** @param {Uint8Array} rgb */
  #recolour(rgb) {
    this.#colours = Uint32Array.from(
      { length: rgb.length / 3 },
      (_, n) => 0xff000000 | (rgb[3 * n + 2] << 16) | (rgb[3 * n + 1] << 8) | rgb[3 * n],
    );
  }

  /**
   * @param {Uint8Array} body a bit for each group of eight bytes, then the groups that changed
   * @param {number} count
   * @returns {{first: number, end: number}} the bytes between which they lie
   */
  #patch(body, count) {
    if (this.#groups.length !== 2 * count) this.#groups = new Uint32Array(2 * count);
    const changed = new Uint32Array(body.slice(Math.ceil(count / 8)).buffer);
    let [first, group] = [0, 0];
    for (let next = 0; next < changed.length && group < count; group++) {
      if (body[group >> 3] & (0x80 >> (group & 7))) {
        if (!next) first = group;
        this.#groups[2 * group] = changed[next++];
        this.#groups[2 * group + 1] = changed[next++];
      }
    }
    return { first: 8 * first, end: 8 * group };
  }
}

/** @param {Uint8Array<ArrayBuffer>} packed */
async function inflate(packed) {
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
