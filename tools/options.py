"""What the tools' command lines share."""

from pathlib import Path

import click

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"

data_option = click.option(
    "--data",
    envvar="WELCOME_DATA",
    required=True,
    show_envvar=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder with handwriting/ and photos/ (see docs/developers/reader.md).",
)
