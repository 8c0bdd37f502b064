"""Recognise a cell that stands for no text: a respondent's "No comment", an export's "NULL"."""

import re

from ukx_core.text.rule_types import one_of

_LONGEST = 60
_MARKER = re.compile(r"\[[\w ./-]+\]|<[\w ./-]+>|#[A-Z/0]+[?!]?|\\N|\W*")
_WORDS = re.compile(
    one_of(r"""
        n ?[acr], nan, nat, null, nil, none, undefined, unknown, missing, blank, empty, deleted,
        removed, redacted, skip(ped)?, tb[ad], x+, no, nope, nah, idk, dunno, unsure, no idea,
        not (sure|really|applicable|available|provided|specified|stated|given|answered),
        (i )?(don ?t|do not) know, (i )?(d )?prefer not to (say|answer), does not apply,
        (i have )?no (other |further |additional |more )?(comments?|opinion|feedback|suggestions?),
        no (answer|response|abstract|text|data|description)( available| provided| given)?,
        (nothing|none)( else| more| further| much| really)?( to (add|say|report))?,
        (nothing|none) (in particular|comes to mind|(that )?i can think of), (see|same as|as) above,
        rien( à (ajouter|dire|signaler))?, r ?a ?s, aucune?( commentaire| remarque| idée)?, non,
        (pas de|sans) commentaires?, sans objet, néant, je ne sais pas,
        nein, nichts, keine?( angaben?| ahnung| anmerkungen?| kommentare?)?, k ?a, weiß nicht,
        entfällt, nada, ningun[oa], (sin|sem) (comentarios?|comentários?), no aplica, no sé, ns nc,
        não( sei| se aplica)?, nenhuma?, niente, nulla, nessun[oa]?( commento)?, non (lo )?so,
        nee, niets, niks, geen( commentaar| opmerkingen| idee| mening)?, n ?v ?t, weet niet,
        nie( wiem| dotyczy)?, nic, brak( uwag| komentarza| zdania)?,
        暂?无(意见|建议)?, 没有(意见|建议)?了?, 不知道, 不适用, 空
    """)
    + "(?: at (?:this time|the moment)| so far| for now| right now| thanks| thank you)?"
)


def is_non_answer(text: str) -> bool:
    bare = text.strip()
    if len(bare) > _LONGEST:
        return False
    words = " ".join(re.findall(r"[^\W_]+", bare.lower()))
    return bool(_MARKER.fullmatch(bare) or _WORDS.fullmatch(words))
