"""German."""

from ukx_core.system.downloads import Download
from ukx_core.text.languages import universal
from ukx_core.text.rule_types import Language, Spelling, word_set

# Only after these is -er an ending: a Spieler is no Spiel.
_ADJECTIVES = "isch lich ig al iv är bar ell end los".split()

GERMAN = Language(
    code="de",
    name="German",
    tagger=Download("de_core_news_sm", 14, "MIT"),
    stop_words=word_set("""
        aber alle allen als am an andere anderen auch auf aus bei beim bis bzw. da das dass dem den
        denn der des die dies diese diesem diesen dieser dieses doch du durch ein eine einem einen
        einer eines einige er es etwa für gegen haben hat ich ihr ihre ihren ihrer im in ist jede
        jeder kann kein keine können man mehr mehrere mit nach nicht noch nur ob oder ohne schon
        sehr sein seine seinen seiner sich sie sind so solche sowie über um und uns unter viele
        vielen vom von vor war was weil wenn werden wie wir wird wurde z.b. zu zum zur zwischen
    """),
    stemmer=universal.snowball("german"),
    spelling=Spelling(
        endings=(
            ("n", ""), ("en", ""), ("e", ""), ("s", ""), ("es", ""), ("em", ""), ("nnen", "n"),
            *((f"{ending}er", ending) for ending in _ADJECTIVES),
        ),
        invariant=".*(ss|nis|mus|tion|ein|in|us|ie)|essen|leben|daten|wagen|boden|system|problem",
        inclusive_ending=r"(?:[:*_/]-?|\((?=in(?:nen)?\)))[iI]n(?:nen|\b)(?:(?<=\(\w+)\))?",
    ),
    grammar=universal.grammar(
        ("A{0,2}(?:N|N?M{1,4})", universal.ADJECTIVE_FIRST[1]),
        titles="herr herrn frau dr. prof.",
        calendar="""montag dienstag mittwoch donnerstag freitag samstag sonntag januar februar märz
            april mai juni juli august september oktober november dezember""",
        speech_verbs="sagte sagt erklärte erklärt betonte laut",
    ),
    cues=universal.cues(
        section_labels="zusammenfassung, einleitung, methoden?, ergebnisse, fazit, schlagwörter",
        abstract="zusammenfassung",
        references="literatur(verzeichnis)?, quellen, einzelnachweise",
        greetings="hallo, liebe[rs]?, sehr geehrte[r]?, guten tag",
        sign_offs="(mit )?(freundlichen?|viele|beste|liebe) grü(ß|ss)en?, danke",
    ),
    has_compounds=True,
)  # fmt: skip
