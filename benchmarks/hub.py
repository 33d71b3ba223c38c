"""The documented JupyterHub, made fit for a benchmark: on loopback, with no system accounts."""

import os
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tools.ports import free_ports, wait_for_port

CONFIGURATION = Path(__file__).resolve().parents[1] / "docs" / "jupyterhub_config.py"
PROXY = "configurable-http-proxy"
ROLES = {"ipykernel_launcher": "kernel", "jupyterhub-singleuser": "server", PROXY: "proxy"}


@dataclass(frozen=True)
class Hub:
    address: str
    password: str
    process: psutil.Process

    def processes(self) -> dict[str, list[psutil.Process]]:
        found: dict[str, list[psutil.Process]] = {role: [] for role in ROLES.values()}
        found["hub"] = [self.process]
        for child in self.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                for word in child.cmdline():
                    if role := ROLES.get(Path(word).name):
                        found[role].append(child)
        return found


def find_proxy(scratch: Path) -> str:
    if installed := shutil.which(PROXY):
        return installed
    if not shutil.which("npm"):
        sys.exit(f"Install {PROXY} from conda-forge, or install npm so that it can be fetched.")
    subprocess.run(["npm", "install", "--silent", "--prefix", scratch, f"{PROXY}@5"], check=True)
    return str(scratch / "node_modules" / ".bin" / PROXY)


@contextmanager
def running_hub(scratch: Path) -> Iterator[Hub]:
    password, ports = secrets.token_hex(), free_ports(3)
    address, inner_address, proxy_address = (f"http://127.0.0.1:{port}" for port in ports)
    changes = {
        "JupyterHub.authenticator_class": "dummy",
        "DummyAuthenticator.password": password,
        "JupyterHub.spawner_class": "simple",
        "SimpleLocalProcessSpawner.home_dir_template": str(scratch / "{username}"),
        "JupyterHub.bind_url": address,
        "JupyterHub.hub_bind_url": inner_address,
        "JupyterHub.ssl_cert": "",
        "JupyterHub.ssl_key": "",
        "ConfigurableHTTPProxy.api_url": proxy_address,
        "ConfigurableHTTPProxy.command": [find_proxy(scratch)],
    }
    lines = [f"load_subconfig({CONFIGURATION.name!r}, {str(CONFIGURATION.parent)!r})"]
    lines += [f"c.{name} = {value!r}" for name, value in changes.items()]
    if os.geteuid() == 0:
        lines.append("c.Spawner.args.append('--allow-root')")
    (scratch / "benchmark_config.py").write_text("\n".join(lines), encoding="utf-8")

    log = scratch / "hub.log"
    with log.open("wb") as file:
        command = [sys.executable, "-m", "jupyterhub", "-f", "benchmark_config.py"]
        server = subprocess.Popen(command, cwd=scratch, stdout=file, stderr=file)
    hub = Hub(address, password, psutil.Process(server.pid))
    try:
        for port in ports:
            wait_for_port(port, server)
        yield hub
    except Exception:
        print(log.read_text(encoding="utf-8")[-4000:], file=sys.stderr)
        raise
    finally:
        # Their files are about to be deleted, so nobody needs a gentle stop.
        with suppress(psutil.NoSuchProcess):
            hub.process.suspend()  # or it would start another proxy
            for process in [*hub.process.children(recursive=True), hub.process]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()
