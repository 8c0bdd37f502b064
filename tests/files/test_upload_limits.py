"""Packed files cannot take a visitor past the limit of an upload."""

import gzip
import zlib

import pytest

from ukx_core.errors import InputError
from ukx_core.files.reading import read_uploads
from ukx_core.system import access

LIMIT = 2**20


@pytest.fixture(autouse=True)
def visitor(monkeypatch):
    monkeypatch.setattr(access, "_look_up", lambda: access.Access("never", False, LIMIT))


def packed_pdf(padding, layers):
    stream = b"BT /F 10 Tf 50 400 Td (Tides) Tj ET" + b" " * padding
    for _ in range(layers):
        stream = zlib.compress(stream)
    font = b"<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    header = b"<< /Length %d /Filter [%s] >>" % (len(stream), b"/FlateDecode " * layers)
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /MediaBox [0 0 600 900] /Contents 4 0 R /Resources %s >>" % font,
        b"%s\nstream\n%s\nendstream" % (header, stream),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<< /Root 1 0 R >>\n%%EOF\n"


@pytest.mark.parametrize("layers", [1, 2])
def test_a_pdf_may_expand_only_to_the_limit(layers):
    assert read_uploads({"a.pdf": packed_pdf(1000, layers)})[0].text == "Tides"
    with pytest.raises(InputError, match="expands to more than its limit of 1 MB"):
        read_uploads({"a.pdf": packed_pdf(LIMIT, layers)})


def test_packed_files_count_together():
    packed = gzip.compress(b"Tides rise. " * 60_000)
    assert len(read_uploads({"a.txt.gz": packed})) == 1
    with pytest.raises(InputError, match="more text than the limit of 1 MB"):
        read_uploads({"a.txt.gz": packed, "b.txt.gz": packed})
