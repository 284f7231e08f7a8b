// `node compile.mjs FOLDER ZIP...`: turns the sources in each zip into Pyodide's bytecode.
// FOLDER holds Pyodide and the zips.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [folder, ...zips] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
// Tracebacks keep their lines and lose their columns, which are a tenth of the download.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
for (const name of zips) {
  pyodide.FS.writeFile("in.zip", readFileSync(join(folder, name)));
  pyodide.runPython(`
    import importlib.util, marshal, zipfile
    with zipfile.ZipFile("in.zip") as sources, zipfile.ZipFile("out.zip", "w") as compiled:
        for name in sources.namelist():
            content = sources.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                content = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
                name += "c"
            compiled.writestr(zipfile.ZipInfo(name), content)
  `);
  writeFileSync(join(folder, name), pyodide.FS.readFile("out.zip"));
}
