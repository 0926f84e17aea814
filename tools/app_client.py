"""An httpx client whose requests go to the app in a browser's tab, as the page's own do."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import Any

import httpx

Evaluate = Callable[[str, Any], Any]
"""Calls an async JavaScript function in the tab."""

_ASK = """async ([method, path, headers, content]) => {
  const { folders } = JSON.parse(document.getElementById("release").textContent);
  const { platform } = await import(new URL(`${folders.page}scanner/web/static/lib/platform.js`, location));
  while (!platform.isApp) await new Promise((resolve) => setTimeout(resolve, 20));
  const body = content ? new Blob([Uint8Array.fromBase64(content)]) : undefined;
  const answer = await platform.fetch(path, { method, headers, body });
  return [answer.status, [...answer.headers], new Uint8Array(await answer.arrayBuffer()).toBase64()];
}"""


def app_client(evaluate: Evaluate) -> httpx.Client:
    def ask(request: httpx.Request) -> httpx.Response:
        asked = [
            request.method,
            request.url.raw_path.decode(),
            dict(request.headers),
            b64encode(request.read()).decode(),
        ]
        status, headers, content = evaluate(_ASK, asked)
        return httpx.Response(status, headers=headers, content=b64decode(content))

    return httpx.Client(base_url="http://app.invalid", transport=httpx.MockTransport(ask))
