"""English."""

from collections.abc import Callable

from ukx_core.system.downloads import Download
from ukx_core.text.rule_types import Cues, Grammar, Language, Spelling, one_of, word_set


def _porter() -> Callable[[str], str]:
    from nltk import PorterStemmer

    stem: Callable[[str], str] = PorterStemmer().stem
    # Its rules all look for letters at the end, and it is slow to find that out.
    return lambda word: stem(word) if word[-1:].isalpha() else word


# Function words only: longer lists hold nouns such as "system" and "interest".
_STOP_WORDS = word_set("""
    a about above across after again against al all along also although am among an and another any
    are around as at be because been before being below between both but by can cannot could did do
    does doing during e.g e.g. each either et etc etc. every few for from further had has have
    having he her here hers herself him himself his how however i i.e i.e. if in into is it its
    itself just many may me might more most much must my myself neither no nor not of off on once
    only onto or other others our ours ourselves out over own per same several shall she should
    since so some such than that the their theirs them themselves then there therefore these they
    this those through thus to too toward towards under until up upon us very via was we were what
    when where whether which while who whom whose why will with within without would yet you your
    yours yourself 's 'll 're 've 'd 'm n't
""")

_IRREGULAR = """
    mice:mouse lice:louse geese:goose teeth:tooth feet:foot oxen:ox men:man people:person
    leaves:leaf lives:life halves:half shelves:shelf calves:calf axes:axis theses:thesis
    diagnoses:diagnosis criteria:criterion phenomena:phenomenon automata:automaton
    mitochondria:mitochondrion ganglia:ganglion taxa:taxon bacteria:bacterium curricula:curriculum
    spectra:spectrum strata:stratum maxima:maximum minima:minimum optima:optimum quanta:quantum
    equilibria:equilibrium symposia:symposium memoranda:memorandum millennia:millennium ova:ovum
    referenda:referendum consortia:consortium corpora:corpus genera:genus schemata:schema
    fungi:fungus cacti:cactus nuclei:nucleus stimuli:stimulus radii:radius alumni:alumnus loci:locus
    foci:focus syllabi:syllabus bacilli:bacillus bronchi:bronchus alveoli:alveolus octopi:octopus
    quizzes:quiz
"""

_SPELLING = Spelling(
    endings=(
        ("s", ""), ("ies", "y"), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"),
        ("shes", "sh"), ("oes", "o"), ("ves", "f"), ("ves", "fe"), ("ses", "sis"), ("ices", "ex"),
        ("ices", "ix"), ("ae", "a"), ("eaux", "eau"), ("men", "man"), ("children", "child"),
    ),
    irregular=dict(pair.split(":") for pair in _IRREGULAR.split()),
    invariant=one_of("""
        .*ss, .*sis, news, series, species, means, goods, customs, odds, mars, ramen, omen, amen,
        (phys|econom|polit|eth|mechan|opt|electron|genet|linguist|athlet|dynam)ics
    """),
    respellings=(
        (r"(?<=\w{3})([iy])s(?=(e|ed|er|ing|ation|ational)$)", r"\1z"),
        (r"(?<=\w{2}[bdgilmnpv])our|(?<=[ohu][dlmn])our", "or"),
        (r"(?<=\w{2}[bt])re$", "er"),
        (r"(?<=\w{3}[ae]l)l(?=(ed|er|ing|or)$)", ""),
        (r"(?<=\w{3}og)ue$|(?<=gram)me$|(?<=judg)e(?=ment)|(?<=^ag)e(?=ing$)", ""),
        (r"(?<=(def|off|lic)en)c(?=e$)", "s"),
        (r"(?<=[hkpnc])a(?=e[dmsc])|^o(?=e[sd])|(?<=^f|rrh)o(?=e[ta])|(?<=alumin)i(?=um)", ""),
        ("sulph", "sulf"),
        ("^grey", "gray"),
    ),
    clitics=r"'s\b",
)  # fmt: skip

_GRAMMAR = Grammar(
    classes={
        "NN": "N", "NNS": "N", "NNP": "M", "NNPS": "M", "JJ": "A", "JJR": "C", "JJS": "C",
        "VBN": "P", "VBD": "P", "VBG": "G", "RB": "R", "VB": "V", "VBP": "V", "VBZ": "V", "MD": "V",
        "CD": "D", "DT": "T", "PRP$": "T", "POS": "T", "IN": "I", "TO": "I",
    },
    phrase="(?:R?A|[NM]){0,40}[NM]",
    plural_tags=word_set("NNS NNPS"),
    participle_tags=word_set("VBN"),
    modifying_adverb=".*ly",
    links=word_set("of"),
    name_links=word_set("and for & on"),
    topic_marks=word_set("about for of on"),
    conjunctions=word_set("and or"),
    infinitive_marks=word_set("to"),
    possessives=word_set("'s '"),
    fillers=word_set("""
        anybody anyone anything everybody everyone everything nobody no-one none nothing somebody
        someone something one ones less least fewer enough else vs vs. cf. ie eg
        aforesaid foregoing forthwith hereafter hereby herein hereinafter hereof hereto hereunder
        herewith notwithstanding pursuant said thereafter thereby therefrom therein thereof thereon
        thereto thereunder whereas whereby wherein whereof whatsoever
        afaik ah asap bc btw cuz dm fwiw fyi gonna gotta haha hahaha hey hi hm hmm idk ikr im imho
        imo ive kinda lmao lmk lol ngl nope oh ok okay omg please pls plz rn rofl rt smh sorta tbh
        tho thx thanks u ugh uh um ur wanna wow wtf ya yeah yep yes dont cant didnt doesnt isnt wont
    """),
    titles=word_set("""
        mr mrs ms miss mx dr prof professor sir dame rev sen rep gov gen lt col sgt capt president
        senator governor mayor judge minister secretary chancellor chairman ceo director officer
    """),
    place_qualifiers=word_set("""
        new north south east west northern southern eastern western central latin middle greater
    """),
    calendar=word_set("""
        monday tuesday wednesday thursday friday saturday sunday january february march april june
        july august september october november december jan feb apr jun jul aug sep sept oct nov dec
        today tonight tomorrow yesterday a.m. p.m. mon tue thu fri
    """),
    units=word_set("""
        mg mcg μg ng g kg lb oz gram kilogram pound ounce ton tonne ml l dl cl cc litre liter gallon
        pint cup tbsp tsp tablespoon teaspoon mmol μmol mol nmol iu mmhg bpm kpa mpa psi nm μm mm cm
        m km ft inch foot yard mile metre meter kilometre kilometer acre hectare mph kph rpm ms s
        sec min h hr second minute hour day week month year am pm hz khz mhz ghz v kv mv w kw mw gw
        kwh mah ev kev mev gev k c f db kb mb gb tb mbps gbps fps px kcal cal ppm percent pct cent
        dollar euro dlr mln bn degree million billion trillion thousand hundred
    """),
    eponyms=word_set("""
        disease syndrome disorder palsy lymphoma sarcoma law theorem lemma rule principle paradox
        equation conjecture inequality constant algorithm method test razor dilemma comet day
    """),
    empty_adjectives=word_set("""
        additional aforementioned appropriate certain considerable corresponding described
        different entire existing following former given important interesting latter next novel
        numerous obtained overall particular possible presented previous proposed recent related
        respective resulting similar so-called substantial suitable typical useful usual various
        whole best better good new last
    """),
    light_nouns=word_set("""
        thing stuff way kind sort lot bit couple dozen number amount part rest type example
        instance case fact matter point reason term order addition respect regard behalf
        time moment minute hour day night morning afternoon evening week weekend month year decade
        end beginning place side half quarter percent cent million billion thousand hundred
        person guy paper article thesis chapter study result finding conclusion aim purpose
        approach role use variety range series
    """),
    speech_verbs=word_set("said say says told tells added adds explained explains according"),
)  # fmt: skip

_CUES = Cues(
    section_labels=one_of(r"""
        abstract, summary, introduction, background, context, importance, motivation, objectives?,
        aims?, purpose, (study )?design, setting, participants, patients, subjects, interventions?,
        measurements, (main )?outcomes?( measures?)?, materials, methods?, methodology, approach,
        results?, findings, discussion, limitations, interpretation, implications, significance,
        relevance, conclusions?, funding, trial registration, originality, value, related work,
        future work, key ?words, index terms, general terms, categories, subject descriptors,
        acknowledge?ments?, (table of )?contents, overview, notes?, examples?, description,
        definitions, installation, usage, getting started, features, contributing, licen[cs]e, see
        also, name, synopsis, options, requirements, responsibilities, qualifications, ingredients,
        instructions, directions, pros, cons, verdict, edit, update, tl;dr, agenda, attendees,
        action items, advertisement, proof, source, paper type, research (limitations|questions?),
        (practical|social|research|managerial|theoretical|policy|clinical) implications,
        implications for (\w+ ){0,3}(practice|research|policy|management|rehabilitation)
    """),
    abstract="abstract",
    references=one_of("references, bibliography, works cited, literature cited"),
    appendix="appendi(?:x|ces)",
    cross_references=one_of(r"""
        fig(ure)?s?, tables?, eq(uation|n)?s?, sec(tion|t)?s?, appendix, clause, paragraph, pages?,
        pp?, vol, refs?, theorem, lemma, corollary, definition, algorithm, step
    """),
    institutions=one_of(r"""
        universit\w+, institut\w*, department, dept, faculty, school, college, laborator\w+, labs?,
        division, cent(re|er), hospital, academy, research, inc, corporation
    """),
    bylines=one_of("""
        by, written by, posted by, reporting by, editing by, photo(graph)?( by)?, authors?,
        author information, affiliations?, corresponding author, correspondence( to)?, e-?mail
    """),
    rights=one_of("""
        all rights reserved, published by elsevier, this article is protected by copyright,
        this material may not be published, this is an open access article,
        copyright of [^.]{1,150} is the property of, this abstract may be abridged,
        no warranty is given about the accuracy, users (may print|should refer to the original)
    """),
    stamps=one_of(r"""
        database record, all rights reserved, abstract (from|by) (the )?(author|publisher),
        (author|publisher|publication|journal)('s|s')? abstract, abstract (truncated|shortened),
        (abstract )?copyright (applies|of|by), as provided by (the )?(author|publisher),
        contains \d+ (references|tables?|figures?|notes),
        (?<=[(\[])(?-i:Authors?(/[A-Z]+)?)(?=[)\]])
    """),
    mail_headers=one_of(r"""
        from, to, cc, bcc, sent, date, (in-)?reply-to, importance, attachments?, message-id,
        received, return-path, mime-version, (content|x)-[\w-]+
    """),
    subject="subject",
    greetings=one_of("""
        hi, hello, hey, dear, greetings, good (morning|afternoon|evening), to whom it may concern
    """),
    audiences=one_of(r"""
        (my )?fellow[ -]\w+, ladies and gentlemen, distinguished guests, members of congress,
        (mr\.?|madam) (speaker|chair\w*|chief justice|(vice )?president)
    """),
    sign_offs=one_of("""
        (with )?((kind|best|warm)(est)? )?regards, (best|warm) wishes, all the best, best, cheers,
        (yours )?(sincerely|faithfully|truly)( yours)?, (many )?thanks( again| in advance)?,
        thank you, respectfully, warmly, take care
    """),
    small_print=one_of(r"""
        sent from my \w+, get outlook for, confidentiality notice,
        (this|the information (contained )?in this) (e-?mail|message|communication)
        [^.]{0,600}(confidential|privileged|intended (solely|only)),
        if you (are not the (intended|named)|(have )?received this \S+ in error),
        (click here )?to unsubscribe, you (are receiving|received) this (e-?mail|message),
        please consider the environment before,
        i hope (this (e-?mail|message) finds you|you('re| are) (doing )?well)
    """),
    notices=one_of("""
        message was deleted, deleted this message, (image|video|audio|sticker|gif|document) omitted,
        file attached, missed (voice|video) call, are end-to-end encrypted
    """),
    speech=one_of("i, we, you, yes, yeah, okay, thanks"),
)

ENGLISH = Language(
    code="en",
    name="English",
    tagger=Download("en_core_web_sm", 13, "MIT"),
    stop_words=_STOP_WORDS,
    stemmer=_porter,
    spelling=_SPELLING,
    grammar=_GRAMMAR,
    cues=_CUES,
)
