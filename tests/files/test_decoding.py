import email.message

import pytest
from hypothesis import given
from hypothesis import strategies as st

from files.makers import zipped
from files.test_documents import text_of
from files.test_tables import read
from ukx_core.files.decoding import decode

SENTENCES = [
    ("cp1252", "La sécurité routière dépend de la météo."),
    ("cp1252", "The café’s new roof cost £500 – a “bargain”."),
    ("cp1252", "Die Größe der Übung ändert sich."),
    ("cp1252", "Stir ½ cup of milk into the batter, and leave it to rest for an hour."),
    ("cp1250", "Dostawa była późno, a paczka przyszła otwarta."),
    ("cp1250", "Řeka se v létě často vylévá z břehů."),
    ("iso8859-2", "Pszczoły zbierają pyłek z łąk późnym latem."),
    ("cp1251", "Солнечные панели теряют мощность."),
    ("koi8-r", "Солнечные панели теряют мощность."),
    ("cp1253", "Η ηλιακή ενέργεια είναι καθαρή."),
    ("cp1254", "Güneş enerjisi kışın da değerlidir."),
    ("gbk", "深度学习用于图像识别。"),
    ("big5", "深度學習用於圖像識別。"),
    ("shift_jis", "太陽光発電はきれいです。"),
    ("euc-kr", "태양광 발전은 깨끗합니다."),
    ("utf-16", "Zażółć 中文"),
    ("utf-8-sig", "Zażółć 中文"),
]


@pytest.mark.parametrize(("encoding", "sentence"), SENTENCES)
def test_every_reader_decodes_alike(encoding, sentence):
    files = {
        "a.txt": sentence,
        "a.md": f"*{sentence}*",
        "a.html": f"<p>{sentence}</p>",
        "a.csv": f'id,text\n1,"{sentence}"\n',
        "a.json": f'{{"text": "{sentence}"}}',
        "a.srt": f"1\n00:00:01,000 --> 00:00:02,000\n{sentence}\n",
        "a.ris": f"TY  - JOUR\nTI  - {sentence}\nER  - \n",
        "a.eml": f"To: a@example.org\n\n{sentence}",
    }
    found = {name: text_of(name, content.encode(encoding)) for name, content in files.items()}
    assert found == dict.fromkeys(files, sentence)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf8_is_never_misread(text):
    assert decode("a.txt", text.encode()) == text


@pytest.mark.parametrize(
    "text",
    [
        "tide " * 100_000 + "Zażółć",
        "\x1b[31mThe disk is full\x1b[0m",
        '<meta charset="windows-1251"> café',
        "MZ twins share their genes.",
    ],
    ids=["late accent", "colours", "stale declaration", "a program's signature"],
)
def test_utf8_is_read_whatever_else_it_looks_like(text):
    assert decode("a.txt", text.encode()) == text


@pytest.mark.parametrize(
    ("charset", "word"), [("iso-8859-2", "łąka"), ("iso-8859-15", "cœur"), ("gb2312", "电池")]
)
def test_a_declared_charset_is_believed(charset, word):
    page = f'<meta charset="{charset}"><p>{word}'.encode(charset)
    mail = email.message.EmailMessage()
    mail.set_content(word, charset=charset, cte="8bit")
    assert (text_of("a.html", page), text_of("a.eml", mail.as_bytes())) == (word, word)


@pytest.mark.parametrize("charset", ["us-ascii", "iso-8859-1", "utf-8", "unknown-8bit"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_mail_that_declares_the_wrong_charset_is_read(charset, encoding):
    subject, body = "Réunion à l’école", "La sécurité de l’école dépend de la météo."
    mail = f"Subject: {subject}\nContent-Type: text/plain; charset={charset}\n\n{body}"
    assert text_of("a.eml", mail.encode(encoding)) == f"{subject}\n\n{body}"


@pytest.mark.parametrize("body", ["The boiler is fixed.", "La chaudière est réparée."])
def test_a_mail_that_is_all_utf16_may_say_so(body):
    mail = f"Content-Type: text/plain; charset=utf-16\n\n{body}"
    assert text_of("a.eml", mail.encode("utf-16")) == body


def test_a_file_of_labels_is_decoded_too():
    files = {"a.txt": "Tides", "a.key": "księgowość małych firm".encode("cp1250")}
    assert read("a.zip", zipped(files))[0].gold == (("księgowość małych firm",),)


@pytest.mark.parametrize("sentence", [sentence for _, sentence in SENTENCES[:12]])
def test_a_stray_byte_leaves_the_rest_of_a_utf8_file_alone(sentence):
    clean = f"{sentence}\n" * 3
    assert (
        decode("a.txt", clean.encode() + b"It\x92s\n" + clean.encode()) == f"{clean}It’s\n{clean}"
    )
