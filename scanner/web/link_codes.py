"""A link as a QR code, for a terminal or a page."""

from templates.layouts.codes.qr import qr_grid

_QUIET_MODULES = 2


def qr_modules(text: str) -> list[list[bool]]:
    """Rows of modules, True for dark, with a light border."""
    grid, margin = qr_grid(text.encode()), [False] * _QUIET_MODULES
    border = [[False] * (len(grid) + 2 * _QUIET_MODULES)] * _QUIET_MODULES
    return [*border, *([*margin, *row, *margin] for row in grid), *border]


def qr_for_terminal(text: str, *, colour: bool, blocks: bool) -> str:
    """Black on white where there is colour; else light modules are the ink, as on a dark terminal."""
    rows = qr_modules(text)
    if blocks:
        rows.append([False] * len(rows))
        lines = [
            "".join("█▄▀ "[upper + 2 * lower] for upper, lower in zip(*pair, strict=True))
            for pair in zip(rows[0::2], rows[1::2], strict=False)
        ]
        return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if colour else line for line in lines)
    light, dark = ("\x1b[107m  \x1b[0m", "\x1b[40m  \x1b[0m") if colour else ("##", "  ")
    return "\n".join("".join(dark if module else light for module in row) for row in rows)


def qr_svg(text: str) -> str:
    rows = qr_modules(text)
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}" '
        f'shape-rendering="crispEdges"><rect width="100%" height="100%" fill="#fff"/>'
        f'<path d="{squares}"/></svg>'
    )
