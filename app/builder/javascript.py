"""The WebAssembly libraries of package-lock.json, and the networks."""

import re

from app.builder.folders import NODE_MODULES, Files, Folder, replaced
from scanner.vision.ink.networks import MODELS

_MEMORY_PAGES = 8192  # 512 MB


def javascript_folders() -> list[Folder]:
    zxing = {
        "full/index.js": "zxing-wasm/dist/es/full/index.js",
        "share.js": "zxing-wasm/dist/es/share.js",
        "zxing.wasm": "zxing-wasm/dist/full/zxing_full.wasm",
    }
    highs = {"highs.js": "highs/build/highs.mjs", "highs.wasm": "highs/build/highs.wasm"}
    return [
        Folder("zxing", "python", {name: _read(source) for name, source in zxing.items()}),
        Folder("opencv", "reader", _opencv()),
        Folder("onnxruntime", "reader", _onnx_runtime()),
        Folder(
            "networks", "reader", {file.name: file.read_bytes() for file in sorted(MODELS.glob("*.onnx"))}
        ),
        Folder("highs", "solver", {name: _read(source) for name, source in highs.items()}),
    ]


def _read(path: str) -> bytes:
    return (NODE_MODULES / path).read_bytes()


def _onnx_runtime() -> Files:
    """It asks for a shared memory that can grow to 4 GB, which iPhones refuse."""
    script = _read("onnxruntime-web/dist/ort.wasm.bundle.min.mjs").decode()
    return {
        "ort.js": replaced(script, "maximum:65536,shared", f"maximum:{_MEMORY_PAGES},shared").encode(),
        "ort.wasm": _read("onnxruntime-web/dist/ort-wasm-simd-threaded.wasm"),
    }


def _opencv() -> Files:
    """As a module and a .wasm. It comes as one script, with the binary in a string that stays in memory."""
    script = _read("@techstark/opencv-js/dist/opencv.js").decode()
    start, end = script.index("var cv=(()=>{"), script.rindex(';if(typeof exports==="object"')
    literal = re.search(r"binaryDecode\('(\0asm[^'\\]*+(?:\\.[^'\\]*+)*+)'\)", script, re.DOTALL)
    assert literal
    binary = re.sub(r"\\(.)", lambda escape: {"n": "\n", "r": "\r"}.get(escape[1], escape[1]), literal[1])
    module = replaced(script[start:end], literal[0], "undefined") + ";\nexport default cv;\n"
    return {"opencv.js": module.encode(), "opencv.wasm": binary.encode("latin-1")}
