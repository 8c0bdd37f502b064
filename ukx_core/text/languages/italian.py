"""Italian."""

from ukx_core.system.downloads import Download
from ukx_core.text.languages import universal
from ukx_core.text.rule_types import Language, Spelling, word_set

ITALIAN = Language(
    code="it",
    name="Italian",
    tagger=Download("it_core_news_md", 37, "CC BY-NC-SA 3.0"),
    stop_words=word_set("""
        a ad agli ai al all' alla alle allo alcune alcuni altra altre altri altro anche che chi ci
        come con cui d' da dal dall' dalla degli dei del dell' della delle dello di dopo e è ecc ed
        fra gli ha hanno i il in l' la le lo loro ma molte molti molto ne negli nei nel nell' nella
        nelle non o ogni per perché più quale quando quella quello questa queste questi questo se
        senza si sono stessa stesso su sua sue sui sul sull' sulla suo suoi tra tutta tutte tutti
        tutto un un' una uno
    """),
    stemmer=universal.snowball("italian"),
    spelling=Spelling(
        endings=(
            ("i", "o"), ("i", "e"), ("i", "io"), ("e", "a"), ("chi", "co"), ("che", "ca"),
            ("ghi", "go"), ("ghe", "ga"),
        ),
        clitics="^(l|un)'",
        inclusive_ending=r"/(?:[aeio]|t?ric[ei]|ess[ae])\b",
    ),
    grammar=universal.grammar(
        universal.ADJECTIVE_LAST,
        links="di d' del dell' della dello dei degli delle",
        titles="sig. dott. prof. signor signora",
        calendar="""lunedì martedì mercoledì giovedì venerdì sabato domenica gennaio febbraio marzo
            aprile maggio giugno luglio agosto settembre ottobre novembre dicembre ieri oggi""",
        speech_verbs="detto dice afferma spiega spiegato aggiunge aggiunto",
    ),
    cues=universal.cues(
        section_labels="riassunto, introduzione, metodi, risultati, conclusion[ei], parole chiave",
        references="bibliografia, riferimenti( bibliografici)?",
        greetings="ciao, gentile, car[oa], buongiorno",
        sign_offs="(cordiali |distinti )?saluti, grazie",
    ),
)  # fmt: skip
