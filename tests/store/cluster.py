"""A private PostgreSQL server that listens only on a Unix socket in its own folder."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

INITDB = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=shutil.which("initdb"))
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
MEMORY = "/dev/shm"
AVAILABLE = bool(INITDB and find_spec("psycopg") and os.name == "posix")


class Cluster:
    def __init__(self, folder):
        self.folder, self.numbers = folder, itertools.count(1)
        self.user = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root

    def run(self, program, *arguments):
        command = [Path(INITDB).with_name(program), "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def start(self):
        options = f"-k {self.folder} -p 5432 -c listen_addresses= -c fsync=off"
        self.run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        """As in a crash."""
        self.run("pg_ctl", "stop", "-w", "-m", "immediate")

    def url(self, name):
        return f"postgresql://pbem@/{name}?host={self.folder}&port=5432"

    def database(self, options=""):
        """The address of a new, empty one."""
        return self.url(self._create("DATABASE", options))

    def schema(self):
        """The address of a new, empty one, which is much quicker to make than a database."""
        return f"{self.url('postgres')}&options=-csearch_path%3D{self._create('SCHEMA')}"

    def _create(self, kind, options=""):
        import psycopg

        name = f"d{next(self.numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE {kind} {name} {options}")
        return name

    @contextmanager
    def pooler(self):
        """The address of a new database behind PgBouncer in transaction mode."""
        url, settings = self.database(), self.folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host={self.folder} port=5432 user=pbem\n[pgbouncer]\n"
            f"unix_socket_dir = {self.folder}\nlisten_port = 6432\nauth_type = any\n"
            "pool_mode = transaction\n"
        )
        command = [PGBOUNCER, settings]
        with subprocess.Popen(command, user=self.user, stderr=subprocess.PIPE, text=True) as pooler:
            try:
                assert any("process up" in line for line in pooler.stderr)
                yield url.replace("port=5432", "port=6432")
            finally:
                pooler.kill()


@contextmanager
def cluster():
    """It lives in memory if there is room: deleting its thousands of files from a disk is slow."""
    roomy = os.path.isdir(MEMORY) and shutil.disk_usage(MEMORY).free > 2**30
    with tempfile.TemporaryDirectory(dir=MEMORY if roomy else None) as name:
        server = Cluster(Path(name))
        if server.user:
            shutil.chown(name, server.user)
        server.run("initdb", "-U", "pbem", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        server.start()
        try:
            yield server
        finally:
            server.stop()
