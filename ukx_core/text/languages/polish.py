"""Polish."""

import re

from ukx_core.system.downloads import Download
from ukx_core.text.languages import universal
from ukx_core.text.rule_types import Language, Spelling, word_set

# NLTK has no Polish stemmer. These are the case endings of nouns and adjectives.
_ENDING = re.compile(
    r"(?<=\w{3})(i?(ami|ach|ego|emu|owi|om|ów|em|ej|[aąeęoóu])|[iy](ch|mi|m)|i?i|y)$"
)

POLISH = Language(
    code="pl",
    name="Polish",
    tagger=Download("pl_core_news_md", 44, "GPL-3.0"),
    stop_words=word_set("""
        a aby ale bez będzie być był była było były by co czy dla do gdy go i ich inne innych jak
        jako jego jej jest jednak już która które którego której który których lub ma między może na
        nad nie np. o od on ona oni oraz po pod przed przez przy również są się swoich swoje ta tak
        także te tego tej ten też to tych tylko tym u w we wiele wielu wszystkich z za ze że
    """),
    stemmer=lambda: universal.by_token(lambda word: _ENDING.sub("", word)),
    spelling=Spelling(by_stem=True),
    grammar=universal.grammar(
        universal.ADJECTIVE_EITHER_SIDE,
        titles="pan pani dr prof.",
        calendar="""poniedziałek wtorek środę czwartek piątek sobotę niedzielę stycznia lutego marca
            kwietnia maja czerwca lipca sierpnia września października listopada grudnia""",
        speech_verbs="powiedział powiedziała mówi dodał dodała według",
    ),
    cues=universal.cues(
        section_labels="streszczenie, wstęp, metody, wyniki, wnioski, słowa kluczowe",
        references="bibliografia, literatura, przypisy",
        greetings="dzień dobry, cześć, szanown[iya]",
        sign_offs="pozdrawiam, z poważaniem, dziękuję",
    ),
)
