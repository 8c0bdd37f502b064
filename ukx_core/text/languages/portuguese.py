"""Portuguese."""

from ukx_core.system.downloads import Download
from ukx_core.text.languages import universal
from ukx_core.text.rule_types import Language, Spelling, word_set

PORTUGUESE = Language(
    code="pt",
    name="Portuguese",
    tagger=Download("pt_core_news_md", 37, "CC BY-SA 4.0"),
    stop_words=word_set("""
        a à ainda algum alguma algumas alguns ao aos após as às assim até cada com como contra da
        das de desde desta deste do dos e é ela elas ele eles em entre essa esse esta está estas
        este estes etc eu foi há isso isto já lhe mais mas me mesma mesmo meu minha muita muitas
        muito muitos na não nas nem nesta neste no nos nós nossa nosso num numa o onde os ou outra
        outras outro outros para pela pelas pelo pelos por porque quando que quem se sem seu seus
        só sobre sua suas também toda todas todo todos um uma umas uns várias vários
    """),
    stemmer=universal.snowball("portuguese"),
    spelling=Spelling(
        endings=(
            ("s", ""), ("res", "r"), ("zes", "z"), ("ses", "s"), ("ões", "ão"), ("ães", "ão"),
            ("ais", "al"), ("éis", "el"), ("eis", "el"), ("ns", "m"), ("eses", "ês"),
        ),
        invariant=".*(ss|ís|ês)|vírus|pais",
        inclusive_ending=universal.A_OR_O,
    ),
    grammar=universal.grammar(
        universal.ADJECTIVE_LAST,
        links="de do da dos das",
        titles="sr. sra. dr. dra. senhor senhora dona",
        calendar="""segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo
            janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro
            dezembro ontem hoje amanhã""",
        speech_verbs="disse diz afirmou explicou acrescentou",
    ),
    cues=universal.cues(
        section_labels="resumo, introdução, métodos?, resultados, conclus(ão|ões), palavras.chave",
        abstract="resumo",
        references="referências( bibliográficas)?, bibliografia",
        greetings="olá, car[oa]s?, prezad[oa]s?, bom dia",
        sign_offs="cumprimentos, atenciosamente, obrigad[oa]",
    ),
)  # fmt: skip
