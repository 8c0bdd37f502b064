"""Press, drag and type with a real hand's timing, by mouse or by touch."""

import time

# A person aims at what they see. If something else has come under the pointer by the time of the
# press, that press is swallowed and counted, since nobody could say what it should have done.
WATCH_PRESSES = """
window.describe = (element) => {
  const target = element.closest?.("[data-mark], [data-pick], button, a, textarea, input");
  return target && (target.ariaLabel ?? target.dataset.pick ?? target.textContent);
};
let last;
addEventListener("pointerdown", (event) => {
  const isDouble = last && event.timeStamp - last.timeStamp < 500
    && Math.hypot(event.x - last.x, event.y - last.y) < 10;
  const isOnNewPage = isDouble && last.path !== location.pathname;
  const isAimed = describe(event.composedPath()[0]) === window.aimed && !isOnNewPage;
  window.isSwallowed = window.aimed !== undefined && !(isAimed || (window.isSecond && isDouble));
  const { timeStamp, x, y } = event;
  if (!window.isSwallowed) last = { timeStamp, x, y, path: location.pathname };
}, true);
for (const type of ["pointerdown", "pointerup", "mousedown", "touchstart", "click"]) {
  addEventListener(type, (event) => {
    if (!window.isSwallowed) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  }, { capture: true, passive: false });
}
addEventListener("popstate", () => (window.wentBackTo = location.pathname), true);
// After a reload, Back can load the page anew, and then there is no popstate.
const isFromHistory = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (isFromHistory) window.wentBackTo = location.pathname;
"""
AIM = """(element, share) => {
  let box = element.getClientRects()[0];
  if (!box) return null;
  if (box.top < 60 || box.bottom > 0.75 * innerHeight || box.right > innerWidth) {
    element.scrollIntoView({ block: "center", inline: "center" });
    box = element.getClientRects()[0];
  }
  Object.assign(window, { aimed: describe(element), isSecond: false, isSwallowed: true });
  const y = box.top + Math.min(box.height / 2, 15);
  return { x: box.left + share * box.width, y, left: box.left, width: box.width, what: aimed };
}"""


class Hand:
    """Its pauses are a person's, and none of them waits for the server."""

    def __init__(self, page, random, *, is_finger):
        self.page, self.random, self.is_finger = page, random, is_finger
        self.presses = self.swallowed = 0
        self._devtools = page.context.new_cdp_session(page)
        page.add_init_script(WATCH_PRESSES)
        page.reload()  # Its listeners must come before the app's.

    def pause(self, longest_ms=300, shortest_ms=0):
        time.sleep(self.random.uniform(shortest_ms, longest_ms) / 1000)

    def press(self, locator, *, twice=False):
        """Press as soon as it shows, and again after a miss. Return what it said at the time."""
        spot = self._go_down_on(locator, 0.5)
        self.pause(120)
        self._up()
        if twice:
            self.page.evaluate("window.isSecond = true")
            self.pause(250, 100)
            self._down(spot["x"], spot["y"])
            self.pause(120)
            self._up()
        self.page.evaluate("window.aimed = undefined; window.isSwallowed = false")
        return spot["what"]

    def drag(self, slider):
        """Drag a slider to another stop, and return the value that it showed on release."""
        held = None
        while held is None:
            spot = self._go_down_on(slider, self.random.random())
            start = slider.get_attribute("aria-valuetext")
            for share in (self.random.random(), self.random.random(), 0.02, 0.98):
                self._move(spot["left"] + share * spot["width"], spot["y"])
                self.pause(60)
                self.page.evaluate("new Promise(requestAnimationFrame)")  # Moves wait for a frame.
                if (shown := slider.get_attribute("aria-valuetext")) != start:
                    held = float(shown)
                    break
            self._up()
        self.page.evaluate("window.aimed = undefined; window.isSwallowed = false")
        return held

    def type_at_the_end(self, box, text):
        self.press(box)
        self.page.keyboard.press("ControlOrMeta+End")
        for letter in text:
            self.page.keyboard.type(letter)
            self.pause(40)

    def _go_down_on(self, locator, share):
        for _ in range(50):
            if spot := locator.first.evaluate(AIM, share):
                self.presses += 1
                self._down(spot["x"], spot["y"])
                if not self.page.evaluate("window.isSwallowed"):
                    return spot
                self.swallowed += 1
                self._up()
            self.pause(300, 100)
        raise AssertionError(f"{locator} cannot be hit")

    def _down(self, x, y):
        if self.is_finger:
            self._touch("touchStart", {"x": x, "y": y})
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down()

    def _move(self, x, y):
        if self.is_finger:
            self._touch("touchMove", {"x": x, "y": y})
        else:
            self.page.mouse.move(x, y)

    def _up(self):
        if self.is_finger:
            self._touch("touchEnd")
        else:
            self.page.mouse.up()

    def _touch(self, kind, *points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
