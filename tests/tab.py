"""A browser tab without a browser: it numbers actions, and has the server carry them out."""

import json

from ukx_core.text.phrase_lists import join_entries
from ukx_core.ui.actions import files, navigation, registry, texts
from ukx_core.ui.hosting.memory import Claim
from ukx_core.ui.hosting.visitors import Visitor
from ukx_core.ui.state.app_state import MAIN
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.uploads import ReceivedFile


class Tab:
    def __init__(self, link=None, visitor=None, page="Explore"):
        self.session, self.count = Session(visitor or Visitor(is_owner=True)), 0
        self.do(navigation.arrive(page, link or {}, "link"))

    @property
    def state(self):
        return self.session.state

    def attempt(self, *messages):
        """Return the errors that the actions met."""
        numbered = list(enumerate(json.loads(json.dumps(messages)), self.count + 1))
        self.count += len(messages)
        registry.take(self.session, numbered)
        errors = [each.text for each in self.session.toasts if each.is_error]
        self.session.toasts.clear()
        return errors

    def do(self, *messages):
        assert self.attempt(*messages) == []

    def change(self, change, *arguments):
        self.do(navigation.redraw())
        self.session.change("a step of the test", change, *arguments)

    def reload(self, link, *unsent):
        """As after a restart, nothing is left but what the tab has saved."""
        saved, page = self.session.save(), self.session.page
        self.session = Session(self.session.visitor, page=page)
        self.session.restore(saved)
        self.do(*unsent, navigation.arrive(page, link, "reload"))

    def paste(self, text):
        self.do(texts.paste("", "", text, "all"))

    def type_gold(self, typed):
        self.do(navigation.redraw(), texts.type_gold(join_entries(self.state.marks.gold), typed))

    def type_list(self, name, typed, place=MAIN):
        before = texts.spelled_list(self.state, place, name)
        self.do(navigation.redraw(), texts.type_list(place, name, before, typed))

    def upload(self, box, name, content, adds=False):
        self.session.received["key"] = ReceivedFile(name, content.encode(), Claim())
        self.do(files.choose_files(box, adds, [["key", name, len(content)]]))
        return files.box_of(self.session, box)
