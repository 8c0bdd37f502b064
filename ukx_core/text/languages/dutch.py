"""Dutch."""

from ukx_core.system.downloads import Download
from ukx_core.text.languages import universal
from ukx_core.text.rule_types import Language, Spelling, word_set

DUTCH = Language(
    code="nl",
    name="Dutch",
    tagger=Download("nl_core_news_md", 37, "CC BY-SA 4.0"),
    stop_words=word_set("""
        aan al alle als andere bij dan dat de deze die dit door dus een elke en enkele er geen haar
        had hebben heeft het hij hoe hun ik in is je kan kunnen maar meer men met na naar niet nog
        of om onder ons onze ook op over te tegen tot tussen u uit van veel voor waar was wat we
        wel werd wie wij worden wordt zal ze zich zij zijn zo zonder zou
    """),
    stemmer=universal.snowball("dutch"),
    spelling=Spelling(
        endings=(
            ("s", ""), ("en", ""), ("e", ""), ("n", ""), ("ën", ""), ("heden", "heid"),
            ("ven", "f"), ("zen", "s"), ("ve", "f"),
            *((f"{c}{c}en", c) for c in "gklmnpst"),
            *((f"{v}{c}{end}", v + v + c) for v in "aeou" for c in "klmnrt" for end in ("en", "e")),
        ),
        invariant=".*(ss|us|is|ie|ee|ein|ijn|oon|een|aan)",
        clitics=r"'s\b",
    ),
    grammar=universal.grammar(
        ("A{0,2}(?:N|N?M{1,4})", universal.ADJECTIVE_FIRST[1]),
        titles="dhr. mevr. dr. meneer mevrouw",
        calendar="""maandag dinsdag woensdag donderdag vrijdag zaterdag zondag januari februari
            maart april mei juni juli augustus september oktober november december""",
        speech_verbs="zei zegt aldus vertelt volgens",
    ),
    cues=universal.cues(
        section_labels="samenvatting, inleiding, methoden?, resultaten, conclusies?, trefwoorden",
        references="literatuur(lijst)?, bronnen, referenties",
        greetings="hallo, beste, geachte",
        sign_offs="(met )?(vriendelijke |hartelijke )?groet(en)?, bedankt",
    ),
    has_compounds=True,
)  # fmt: skip
