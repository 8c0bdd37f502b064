"""What the Errors view has worked out for the systems on show, so that a click only draws."""

from dataclasses import dataclass

from ukx_core.api.comparison import Comparison
from ukx_core.corpus.local import Corpus
from ukx_core.encoding.models import Models
from ukx_core.error_analysis.analysis import ErrorAnalysis
from ukx_core.error_analysis.note_store import Change, NoteKey
from ukx_core.error_analysis.rankings import ShownRanking, ranking_of
from ukx_core.errors import InputError
from ukx_core.evaluation import score_tables
from ukx_core.evaluation.run import Annotation, Run, are_comparable
from ukx_core.ui.hosting import memory
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.results import PageWork
from ukx_core.ui.state.session import Session

FIRST_SYSTEM, SECOND_SYSTEM, NO_SYSTEM = "errors-of", "errors-against", -1
_PHRASES_A_DOCUMENT = 60


@dataclass(frozen=True)
class ChosenSystems:
    """The systems that the visitor has picked, by their places among Batch's runs."""

    runs: list[Run]
    names: list[str]
    first: int
    second: int
    offered_second: list[int]

    @classmethod
    def of(cls, session: Session) -> "ChosenSystems":
        runs, picks = session.visitor.work(BatchWork).runs, session.state.picks
        if not runs:
            raise InputError("Batch has no results any more. Run the dataset again.")
        places = range(len(runs))
        first = next((place for place in places if place == picks.get(FIRST_SYSTEM)), 0)
        others = [place for place in places if place != first]
        fitting = [place for place in others if are_comparable(runs[first], runs[place])]
        offered = list(dict.fromkeys([*fitting, NO_SYSTEM, *others]))
        second = next((place for place in offered if place == picks.get(SECOND_SYSTEM)), offered[0])
        return cls(runs, score_tables.system_names(runs), first, second, offered)


class ErrorWork(PageWork):
    def __init__(self, account: memory.Account) -> None:
        super().__init__(account)
        self._open: Comparison | None = None
        self._corpora: dict[Run, Corpus] = {}
        self._ranked: tuple[int, list[ShownRanking]] | None = None
        self.unsaved: list[tuple[NoteKey, Change]] = []
        """The changes of notes that the store has not taken, and in `problem` the reason."""
        self.problem = ""
        self.annotated: set[NoteKey] = set()
        """The examples whose notes count in the visitor's account already."""

    def opened(self, session: Session) -> Comparison:
        chosen, last = ChosenSystems.of(session), self._open
        places = [place for place in (chosen.first, chosen.second) if place != NO_SYSTEM]
        runs, names = [chosen.runs[at] for at in places], [chosen.names[at] for at in places]
        if last and (last.analysis.runs, last.analysis.names) == (runs, names):
            return last
        self._open = last = self._ranked = None  # Their room is needed for the next one.
        self._corpora = {}
        opened = Comparison(ErrorAnalysis(runs, names))
        self.account.hold(opened, memory.of_phrases(_PHRASES_A_DOCUMENT * runs[0].data.size))
        self._open = opened
        return opened

    def rankings(self, session: Session, position: int) -> list[ShownRanking]:
        """Rank a document as each system does. Only the latest document's rankings are kept."""
        analysis, batch = self.opened(session).analysis, session.visitor.work(BatchWork)

        def corpus_of(run: Run) -> Corpus:
            if encoded := batch.encoded_corpus(run):
                return encoded
            if run not in self._corpora:
                self._corpora[run] = Corpus(analysis.dataset.documents, Models.choose(**run.models))
            return self._corpora[run]

        if (latest := self._ranked) is None or latest[0] != position:
            runs, document = analysis.runs, analysis.dataset.documents[position]
            runnable = [run.settings for run in runs if run.settings and not run.settings.problem]
            with self.account.reserved(memory.of_longest([document], runnable)):
                rankings = [ranking_of(run, corpus_of(run), position) for run in runs]
            self._ranked = latest = position, rankings
        return latest[1]

    def with_unsaved(self, key: NoteKey, saved: Annotation) -> Annotation:
        for changed, change in self.unsaved:
            saved = change(saved) if changed == key else saved
        return saved
