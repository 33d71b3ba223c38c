"""JupyterHub for one class on one Linux machine. docs/classroom.md has the steps."""

import os
import sys

c = get_config()  # noqa: F821 - JupyterHub supplies it

# Learners sign in with their accounts on this machine, over HTTPS.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"learners"}
c.JupyterHub.bind_url = "https://:443"
c.JupyterHub.ssl_cert = "/etc/jupyterhub/fullchain.pem"
c.JupyterHub.ssl_key = "/etc/jupyterhub/privkey.pem"

# This runs as the learner, in their home, at each start. It overwrites nothing of theirs.
# Their server starts even if the copy fails, so that they can clear a full disk.
START = """
logistic-course "$HOME/my-course" --copy-only
export JUPYTER_RUNTIME_DIR="$HOME/.run"  # short, as the path of a socket must be
exec jupyterhub-singleuser "$@"
"""
c.Spawner.cmd = ["sh", "-c", START, "sh"]
c.Spawner.default_url = "/lab/tree/my-course/00_start_here.ipynb"
# Kernels talk through private socket files. A classmate could listen in on a port.
c.Spawner.args = ["--KernelManager.transport=ipc"]
c.Spawner.environment = {
    "PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"],
    # Left alone, numpy starts a thread for every core in every kernel.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    # Give the memory of a finished picture back to the system.
    "MALLOC_MMAP_THRESHOLD_": "1000000",
}
# A whole class signs in within the same minute.
c.Spawner.start_timeout = c.Spawner.http_timeout = 300
