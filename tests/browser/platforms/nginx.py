"""The system's nginx with the configuration in deploy/, on loopback."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.programs import connect_once_up, installed
from tests.servers import free_port

DEPLOY = Path(__file__).parents[3] / "deploy"


@contextmanager
def nginx(folder, copies):
    """Yields its http and https ports. Only the addresses differ from what is shipped."""
    program, (plain, secure) = installed("nginx"), (free_port(), free_port())
    shutil.copytree(DEPLOY, folder)
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    making = [installed("openssl"), *certificate.split(), "-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run(making, cwd=folder, check=True, capture_output=True)

    line = (DEPLOY / "copies.conf").read_text()
    lines = [line.replace("playground:8050", f"127.0.0.1:{copy.port}") for copy in copies]
    (folder / "copies.conf").write_text("".join(lines))
    (folder / "listen.conf").write_text(
        (DEPLOY / "listen.conf").read_text().replace("8080", f"127.0.0.1:{plain}")
        + f"listen 127.0.0.1:{secure} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;"
    )
    log = folder / "nginx.log"
    with log.open("w") as errors:
        command = [program, "-p", folder, "-c", folder / "nginx.conf"]
        process = subprocess.Popen(command, stderr=errors)
    try:
        connect_once_up(process, plain, log).close()
        yield plain, secure
    finally:
        process.terminate()
        process.wait(20)
