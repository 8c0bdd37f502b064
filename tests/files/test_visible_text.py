"""What a page, a Word file, a mail or a video shows is its text, and nothing else is."""

import email.message

import pytest

from files.makers import zipped
from files.test_documents import text_of
from files.test_tables import read
from ukx_core.errors import InputError

STORY = "<h1>Night buses</h1><p>" + "Night buses carry shift workers home. " * 5 + "</p>"
SECTION = "<h2>Heading</h2><p>Kept or dropped.</p>"


@pytest.mark.parametrize(
    ("element", "is_kept"),
    [
        (f'<div class="social-impact">{SECTION}</div>', True),
        (f'<div id="informed_consent">{SECTION}</div>', True),
        (f'<div id="navigation">{SECTION}</div>', True),
        ('<p class="market-share">Kept or dropped.</p>', True),
        ('<h2><span id="Social_life">Kept or dropped.</span></h2>', True),
        (f'<div id="comments">{SECTION}</div>', False),
        (f'<div class="newsletter-teaser">{SECTION}<input></div>', False),
        ('<div class="share-bar">Kept or dropped.</div>', False),
        ('<div class="related-reads"><h2>More</h2><a>Kept or dropped.</a></div>', False),
    ],
)
def test_a_name_alone_drops_no_section_of_an_article(element, is_kept):
    text = text_of("a.html", f"<article>{STORY}{element}</article>".encode())
    assert ("Kept or dropped." in text) == is_kept


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize(
    "ruby",
    [
        "<ruby>東京<rp>(</rp><rt>とうきょう</rt><rp>)</rp></ruby>",
        "<ruby><rb>東<rt>とう<rb>京<rt>きょう</ruby>",
    ],
)
def test_ruby_is_left_out(name, ruby):
    assert text_of(name, f"{ruby}の電車".encode()) == "東京の電車"


def test_a_rule_hides_after_comments_and_at_rules():
    style = "@import 'a'; @media print { .b { display: none } } /* { */ .a { display: none }"
    page = f'<style>{style}</style><p class="a">Hidden<p class="b">Shown'
    assert text_of("a.html", page.encode()) == "Shown"


def test_a_long_page_keeps_every_word():
    text = " ".join(f"café&{number}" for number in range(30_000))
    assert text_of("a.html", f"<p>{text.replace('&', '&amp;')}".encode()) == text


def test_too_many_unclosed_tags_are_refused_with_the_limit():
    with pytest.raises(InputError, match="limit of 5,000 unclosed tags"):
        text_of("a.html", b"<b>a</i>" * 6000)


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction, result=None, inner=""):
    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    shown = "" if result is None else mark("separate") + run(result)
    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return mark("begin") + code + inner + shown + mark("end")


@pytest.mark.parametrize(
    "shown",
    [
        field("DOCPROPERTY Title", "tides"),
        field("IF ", "tides", inner=field("MERGEFIELD Sea", "yes")),
        field('XE "index entry"') + run("tides"),
        field(r'EQ \* jc2 \* "Font:SimSun" \o\ad(\s\up 9(taɪdz),tides)'),
        f'<w:hyperlink><w:fldSimple w:instr="REF a">{run("tides")}</w:fldSimple></w:hyperlink>',
        f'<w:dir w:val="ltr">{run("tides")}</w:dir>',
    ],
    ids=["complex", "nested", "no result", "phonetic guide", "simple", "direction"],
)
def test_a_word_field_gives_its_result(shown):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f"<w:body><w:p>{run('Spring ')}{shown}{run(' rise')}</w:p></w:body>"
    data = zipped({"word/document.xml": f'<w:document xmlns:w="{namespace}">{body}</w:document>'})
    assert text_of("a.docx", data) == "Spring tides rise"


TURNS = "a new heat pump\n\nagreed"


@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (["<v Nora Pell>a new heat</v>", "<v Nora Pell>pump</v>", "<v Ivo>agreed</v>"], TURNS),
        (["nora's iPad (2): a new heat", "nora's iPad (2): pump", "Ivo van Dam: agreed"], TURNS),
        (["NORA: a new", "heat", "pump", "IVO: agreed"], TURNS),
        (["张伟：换热泵", "李娜：好的", "张伟：谢谢"], "换热泵\n\n好的\n\n谢谢"),
        (["The rule is simple: vent it", "at 10:30"], "The rule is simple: vent it at 10:30"),
        (["{\\an8}<font color=red>if a <b and c> d</font>", "x <y"], "if a <b and c> d x <y"),
        ([" \nheat<00:00:01.500><c> pump</c>", "heat pump\n "], "heat pump"),
    ],
    ids=["Teams", "Zoom", "capitals", "Chinese", "colons", "signs", "YouTube"],
)
def test_captions_give_speech_and_no_speakers(cues, text):
    blocks = (
        f"0a1b-2c/{n}-0\n00:00:0{n}.000 --> 00:00:0{n + 1}.000\n{cue}" for n, cue in enumerate(cues)
    )
    assert text_of("a.vtt", "\n\n".join(["WEBVTT", *blocks]).encode()) == text


@pytest.mark.parametrize(
    ("name", "times"),
    [("a.vtt", "WEBVTT\n\n0:0:1.0 --> 0:0:3.50"), ("a.sbv", "0:00:01.000,0:00:03.000")],
)
def test_times_may_be_written_in_other_ways(name, times):
    assert text_of(name, f"{times}\nheat pump\n".encode()) == "heat pump"


def test_a_plain_part_of_spaces_gives_way_to_the_html_part():
    mail = email.message.EmailMessage()
    mail.set_content("\xa0\n \n")
    mail.add_alternative("<p>The lift is fixed.</p>", subtype="html")
    assert text_of("a.eml", mail.as_bytes()) == "The lift is fixed."


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \r\n"])
def test_quoted_printable_lines_are_joined_whatever_ends_them(line_end):
    header = "Content-Transfer-Encoding: quoted-printable\n\n"
    assert (
        text_of("a.eml", f"{header}Mar=C3=A9es mon={line_end}tantes".encode()) == "Marées montantes"
    )


def test_a_saved_page_is_read_as_a_page():
    page = email.message.EmailMessage()
    page["Subject"] = "Tab title"
    page.set_content("<footer>Imprint</footer><p>Marées</p>", subtype="html", cte="base64")
    page.add_related(b"\x89PNG\0\0", maintype="image", subtype="png", cte="binary")
    (document,) = read("a.mht", page.as_bytes())
    assert (document.text, document.notice) == ("Marées", None)
