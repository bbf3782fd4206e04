"""Real git repositories for the tests."""

import os
import subprocess

from conftest import write_files

SETTINGS = 'source = "docs/en"\ntranslations = "docs/{lang}"\nsystem = "lexical"\n'
EN = "# Logs\n\nThe server keeps the logs for 7 days.\n\nThe children read a new book in the garden.\n"
ES = "# Registros\n\nEl servidor guarda los registros durante 7 días.\n\nLos niños leen un libro nuevo en el jardín.\n"
DE = "# Protokolle\n\nDer Server speichert die Protokolle 7 Tage lang.\n\nDie Kinder lesen ein neues Buch im Garten.\n"
_WHO = {f"GIT_{who}_{what}": "a@example.org" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


class Site:
    def __init__(self, folder):
        self.folder = folder

    def git(self, *words):
        environment = os.environ | _WHO | {"GIT_CONFIG_GLOBAL": os.devnull}
        done = subprocess.run(["git", *map(str, words)], cwd=self.folder, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode().strip()

    def write(self, files):
        write_files(self.folder, files)

    def commit(self, files=()):
        """Returns the commit's id."""
        self.write(dict(files))
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "Edit")
        return self.git("rev-parse", "HEAD")

    def edit(self, name, old, new):
        text = (self.folder / name).read_bytes().decode()
        assert old in text
        return self.commit({name: text.replace(old, new)})

    def clone(self, folder, *words):
        self.git("clone", *words, self.folder.as_uri(), folder)
        return Site(folder)


def new_site(folder):
    """One page, which is in step in Spanish."""
    folder.mkdir()
    site = Site(folder)
    site.git("init", "--initial-branch=main")
    site.commit({"clte.toml": SETTINGS, "docs/en/a.md": EN, "docs/es/a.md": ES})
    return site
