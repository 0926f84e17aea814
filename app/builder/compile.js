// Replace each .py under a folder with its bytecode, without docstrings or column numbers, and the same each time.

import { loadPyodide } from "pyodide";

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/sources", /** @type {any} */ (globalThis).process.argv[2]);
python.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for group in Path("/sources").iterdir():
    for file in sorted(group.rglob("*.py")):
        name = str(file.relative_to(group))
        if name == "anyio/__init__.py":  # it reads its own source, to import lazily
            continue
        compile(file, f"{file}c", name, True, 2, PycInvalidationMode.UNCHECKED_HASH)
        file.unlink()
`);
