"""Build the app. It needs `npm ci` first, as `make app` does."""

import shutil

import click

from app.builder.folders import BUILD, Folder, write_files
from app.builder.javascript import javascript_folders
from app.builder.page import page_folder, root_files
from app.builder.python import python_folders
from app.builder.wheels import unpacked_wheels

PARTS = ("page", "python", "reader", "pdf", "solver", "spreadsheets")
"""In the order in which they are downloaded."""


@click.command(help=__doc__)
def main() -> None:
    out, wheels = BUILD / "app", unpacked_wheels()
    folders: list[Folder] = [page_folder(wheels), *python_folders(wheels), *javascript_folders()]
    folders.sort(key=lambda folder: PARTS.index(folder.part))
    files = root_files(folders)
    for folder in folders:
        files |= {folder.path + name: content for name, content in folder.files.items()}
    shutil.rmtree(out, ignore_errors=True)
    write_files(files, out)
    click.echo(f"The app is in {out}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
