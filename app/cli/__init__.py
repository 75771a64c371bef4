"""The `tsne-playground` command."""

import os
from pathlib import Path

import click

from .embed import embed


@click.group(invoke_without_command=True)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to serve on. 0.0.0.0 lets in everyone on your network.",
)
@click.option("--port", default=8050, show_default=True, type=click.IntRange(1, 65535))
@click.option(
    "--allow-host",
    metavar="NAME",
    multiple=True,
    help="Another name that the server answers to, such as a proxy's. Repeat it for more. "
    "localhost, IP addresses and this computer's own name always work.",
)
@click.option(
    "--prefix",
    metavar="/PATH",
    default="/",
    help="The path under which a proxy shows the site, whether or not the proxy strips it.",
)
@click.option(
    "--memory",
    metavar="GB",
    type=click.FloatRange(0.1, 10**6),
    help="The memory to stay within. Runs queue for it.  [default: half of what there is]",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--fashion-mnist",
    type=click.Path(exists=True, file_okay=False),
    help="A folder that holds Fashion-MNIST's four standard files.",
)
@click.option(
    "--lessons",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Add your own lessons to the course: a folder of lessons, or one lesson's folder.",
)
@click.version_option(package_name="tsne-playground")
@click.pass_context
def main(
    context: click.Context,
    host: str,
    port: int,
    allow_host: tuple[str, ...],
    prefix: str,
    memory: float | None,
    no_browser: bool,
    fashion_mnist: str | None,
    lessons: Path | None,
) -> None:
    """See, feel and understand t-SNE. With no command, serve the playground."""
    if fashion_mnist:
        os.environ["TSNE_PLAYGROUND_FASHION_MNIST"] = fashion_mnist
    if context.invoked_subcommand is None:
        from ..server.serve import serve  # Dash is slow to import, and `embed` does not need it

        serve(host, port, not no_browser, lessons, allow_host, memory, prefix)


main.add_command(embed)
