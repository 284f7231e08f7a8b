/** The files of a drop, with those in its folders. */

const NO_QUESTIONS = /^(image|audio|video)\/|pdf$/;

/**
 * Call it before the drop's handler first waits, as the browser then forgets what was dropped.
 * @param {DataTransfer} dropped
 * @returns {Promise<File[]>} each named by its path
 */
export async function filesOf(dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...dropped.files];
  return (await Promise.all(entries.map(filesIn))).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((...ways) => /** @type {FileSystemFileEntry} */ (entry).file(...ways));
    return NO_QUESTIONS.test(file.type) ? [] : [new File([file], entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((...ways) => reader.readEntries(...ways));
    if (!some.length) return files;
    files.push(...(await Promise.all(some.map(filesIn))).flat());
  }
}
