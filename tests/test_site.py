"""`ukx site` writes only the texts that it was given, and harms no other file."""

import json
import re

import pytest

from helpers import packed_in
from ukx_core.views.offline import site

HOSTILE = "</script><img src=x onerror=alert(1)> Solar panels need clean glass. Robots clean it."


@pytest.fixture(autouse=True)
def few_frames(monkeypatch):
    monkeypatch.setattr(site, "_MOST_FRAMES", 0)


def test_a_site_holds_the_given_text_with_its_gold_and_replaces_an_earlier_one(ukx, tmp_path):
    private, folder = tmp_path / "private-folder", tmp_path / "site"
    private.mkdir()
    (private / "old.txt").write_text("A secret plan for wind turbines.")
    folder.mkdir()
    (folder / "CNAME").write_text("mine")
    assert ukx("site", private / "old.txt", "--output", folder).status == 0
    (private / "a.jsonl").write_text(json.dumps({"text": HOSTILE, "keyphrases": ["solar panel"]}))
    assert ukx("site", private / "a.jsonl", "--output", folder).status == 0

    pages = {path: path.read_text() for path in folder.rglob("*.html")}
    assert len(pages) == 5 and (folder / "CNAME").read_text() == "mine"
    for path, page in pages.items():
        assert not re.search("secret plan|private-folder|<img", page)
        for address in re.findall(r'(?:href|src)="([^"#]*)', page):
            if not address.startswith(("https://aclanthology.org/", "data:")):
                assert not address.startswith("/") and (path.parent / address).exists()
    data = packed_in(next(page for path, page in pages.items() if path.name == "joint.html"))
    assert all(frame["f1"] > 0 for frame in data["frames"].values())


def test_bad_input_is_refused_before_any_work(ukx, tmp_path):
    (tmp_path / "many.jsonl").write_text('{"text": "Solar panels."}\n' * (site.MOST_TEXTS + 1))
    (tmp_path / "long.txt").write_text("Solar panels. " * 5000)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "index.html").write_text("mine")
    for arguments, said in (
        ((tmp_path / "many.jsonl", "--output", tmp_path / "a"), "at most 25 texts"),
        ((tmp_path / "long.txt", "--output", tmp_path / "a"), "up to 60,000 characters"),
        (("--output", tmp_path / "mine"), "is not from an earlier site"),
        (("--output", tmp_path / "long.txt"), "cannot be written"),
    ):
        refused = ukx("site", *arguments)
        assert refused.status == 2 and said in refused.err
    assert (tmp_path / "mine" / "index.html").read_text() == "mine"
