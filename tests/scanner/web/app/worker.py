"""Reaching into the app's worker."""

_RUN = "async (code) => (await import(new URL('python.js', location))).python.runPythonAsync(code)"


def run_python(page, code):
    return page.workers[-1].evaluate(_RUN, code)


def installed(page):
    """Waits until the app has all its files, and has started."""
    page.locator(".app-strip").wait_for(state="attached")
    page.wait_for_function("() => document.querySelector('.app-strip').hidden")
    return page
