/** Starts Pyodide in the worker, from the packs that packs.py makes. */

/**
 * @typedef {Record<string, {path: string, size: number}>} Packs
 * @typedef {{value?: any, error?: string, sample?: import("./columns.js").Sample}} Outcome
 *
 * @typedef {object} BroughtFile
 * @property {string} name
 * @property {Uint8Array<ArrayBuffer>} [bytes]
 * @property {BroughtFile[]} [members] in place of `bytes`, if it is a folder. Each is named by its path in it
 * @property {import("./columns.js").Reading} [reading]
 */

const ROOT = new URL("../..", import.meta.url);
const AT_START = ["wasm", "mjs", "library", "numpy", "retrodice", "disks"];
const STARTING_SHARE = 0.15; // of the bar, for what follows the download
const UNZIP = `
  import io, site, zipfile
  lambda zipped: zipfile.ZipFile(io.BytesIO(zipped.to_bytes())).extractall(site.getsitepackages()[0])
`;

/**
 * @param {Packs} packs
 * @param {string} module which of retrodice.hosts.site.browser
 * @param {(share: number) => void} progress
 */
export async function startPython(packs, module, progress) {
  const total = AT_START.reduce((sum, name) => sum + packs[name].size, 0);
  let received = 0;
  const count = (/** @type {number} */ bytes) =>
    progress(((received += bytes) / total) * (1 - STARTING_SHARE));
  const [wasm, glue, library, ...zips] = await Promise.all(
    AT_START.map((name) => download(packs[name].path, count)),
  );
  const pyodide = await loadPyodide(wasm, glue, library);
  const unzip = pyodide.runPython(UNZIP);
  for (const zip of zips) unzip(zip);
  progress(1 - STARTING_SHARE / 2);
  for (const folder of ["/files", "/store"]) pyodide.FS.mkdir(folder);
  const { start } = pyodide.pyimport("retrodice.hosts.site.browser.start");
  const caller = start(module, JSON.stringify(packs), (/** @type {string} */ name) =>
    downloadNow(packs[name].path),
  );

  return {
    files: pyodide.FS,

    /**
     * @param {string} method
     * @param {unknown[]} values
     * @returns {Outcome}
     */
    call(method, ...values) {
      const proxy = caller(method, JSON.stringify(values));
      const outcome = proxy.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
      proxy.destroy();
      return outcome;
    },

    /**
     * @param {string} name
     * @param {(share: number) => void} report
     */
    async unpack(name, report) {
      let done = 0;
      const { path, size } = packs[name];
      unzip(await download(path, (bytes) => report((done += bytes) / size)));
    },
  };
}

/**
 * @param {ArrayBuffer} wasm
 * @param {ArrayBuffer} glue
 * @param {ArrayBuffer} library
 * @returns {Promise<any>}
 */
async function loadPyodide(wasm, glue, library) {
  const indexURL = new URL(".", import.meta.url).href;
  const addressOf = (/** @type {ArrayBuffer} */ content, type = "") =>
    URL.createObjectURL(new Blob([content], { type }));
  // Pyodide has no setting for where this one is.
  const { fetch } = self;
  self.fetch = (address) =>
    fetch(String(address).endsWith(".wasm") ? addressOf(wasm, "application/wasm") : address);
  const loader = await import(`${indexURL}pyodide.js`);
  const runtime = await import(addressOf(glue, "text/javascript"));
  return loader.loadPyodide({
    indexURL,
    stdLibURL: addressOf(library),
    createPyodideModule: runtime.default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
  });
}

/**
 * A pack, inflated as it comes.
 * @param {string} path
 * @param {(bytes: number) => void} count
 */
async function download(path, count) {
  const { ok, body } = await fetch(new URL(path, ROOT));
  if (!ok || !body) throw new Error(`${path} is missing from the site`);
  const counter = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  const inflated = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(inflated).arrayBuffer();
}

/**
 * For Python's `import`, which cannot wait. Undefined if it fails.
 * @param {string} path
 */
function downloadNow(path) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(path, ROOT), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}
