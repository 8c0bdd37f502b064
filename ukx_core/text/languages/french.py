"""French."""

from ukx_core.system.downloads import Download
from ukx_core.text.languages import universal
from ukx_core.text.rule_types import Language, Spelling, word_set

# After a full stop or a slash, "le", "ne", "se" and "te" alone are words of their own.
_FEMININE = r"(?:e|euse|t?rice|ère|i?ve|(?:[lnst]e(?=[·‧⋅•/.)]s?)|(?<=[·‧⋅•(])[lnst]e))"

FRENCH = Language(
    code="fr",
    name="French",
    tagger=Download("fr_core_news_md", 40, "LGPL-LR"),
    stop_words=word_set("""
        à afin ainsi alors après au aucun aucune aussi autre autres aux avant avec c' ce ceci cela
        celle celles celui ces cet cette ceux chaque chez comme contre d' dans de depuis des dont du
        elle elles en entre et etc eux il ils j' je jusqu' l' la le les leur leurs lors lui m' ma
        mais me même mêmes mes mon n' ne ni non nos notre nous on ont ou où par parmi pas pendant
        plus plusieurs pour qu' que quel quelle quelques qui s' sa sans se selon ses si sont sous
        sur tel telle telles tels tous tout toute toutes très tu un une vos votre vous y
    """),
    stemmer=universal.snowball("french"),
    spelling=Spelling(
        endings=(("s", ""), ("ux", "u"), ("aux", "al"), ("aux", "ail")),
        invariant=".*ss|cours|fonds|temps|paris|mois|fois|pays|sens|fils|mars|poids|corps",
        respellings=(("œ", "oe"),),
        clitics=r"\b[ld]'",
        inclusive_ending=rf"(?:[·‧⋅•/.]{_FEMININE}(?:[·‧⋅•/.]?s)?|\({_FEMININE}s?\)s?)(?!\w)",
    ),
    grammar=universal.grammar(
        universal.ADJECTIVE_LAST,
        links="de d' du des à au aux",
        articles="la l'",
        titles="m. mme mlle mm. dr pr monsieur madame",
        calendar="""lundi mardi mercredi jeudi vendredi samedi dimanche janvier février mars avril
            mai juin juillet août septembre octobre novembre décembre hier demain aujourd'hui""",
        speech_verbs="dit déclare déclaré affirme affirmé explique expliqué ajoute ajouté selon",
    ),
    cues=universal.cues(
        section_labels="résumé, méthodes?, résultats, objectifs?, contexte, mots.clés, sommaire",
        abstract="résumé",
        references="références( bibliographiques)?, bibliographie",
        greetings="bonjour, bonsoir, salut, ch(er|ère)s?",
        sign_offs="(bien )?cordialement, merci( d'avance)?, amitiés",
    ),
)
