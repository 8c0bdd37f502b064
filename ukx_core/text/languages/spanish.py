"""Spanish."""

from ukx_core.system.downloads import Download
from ukx_core.text.languages import universal
from ukx_core.text.rule_types import Language, Spelling, word_set

SPANISH = Language(
    code="es",
    name="Spanish",
    tagger=Download("es_core_news_md", 37, "GPL-3.0"),
    stop_words=word_set("""
        a al algo algún alguna algunas algunos ante así aunque cada como con contra cual cuando de
        del desde donde durante e el él ella ellas ellos en entre es esa esas ese eso esos esta
        estas este esto estos etc fue ha han hasta hay la las le les lo los más me mi misma mismo
        mucha muchas mucho muchos muy ni no nos nuestra nuestro o otra otras otro otros para pero
        por porque que qué quien se según si sin sobre son su sus tal también tanto te toda todas
        todo todos tras tu u un una unas unos varias varios y ya yo
    """),
    stemmer=universal.snowball("spanish"),
    spelling=Spelling(
        endings=(("s", ""), ("es", ""), ("ces", "z"), ("ones", "ón"), ("eses", "és")),
        invariant=".*(sis|ss|ís|és)|virus|lunes|martes|viernes",
        inclusive_ending=universal.A_OR_O,
    ),
    grammar=universal.grammar(
        universal.ADJECTIVE_LAST,
        links="de del",
        articles="la los las",
        titles="sr. sra. dr. dra. don doña señor señora",
        calendar="""lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril
            mayo junio julio agosto septiembre octubre noviembre diciembre ayer hoy""",
        speech_verbs="dijo dice afirmó aseguró explicó añadió señaló según",
    ),
    cues=universal.cues(
        section_labels="resumen, introducción, métodos?, resultados, conclusi(ón|ones), objetivos?,"
        " palabras clave",
        abstract="resumen",
        references="referencias( bibliográficas)?, bibliografía",
        greetings="hola, estimad[oa]s?, querid[oa]s?, buenos días",
        sign_offs="(un )?saludos?, atentamente, gracias",
    ),
)
