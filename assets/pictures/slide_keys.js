// The keys of a presentation. A clicker sends Page Up and Page Down.
/** @type {Record<string, number>} */
const TURNS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

/**
 * Left and right turn the slide even while a slider has the focus, as it does after a drag.
 * @param {object} slides
 * @param {(step: number) => void} slides.turn
 * @param {() => void} slides.leave
 * @param {() => HTMLInputElement | null | undefined} slides.slider It finds the slide's slider.
 * @param {AbortSignal} signal
 */
export function handleSlideKeys({ turn, leave, slider }, signal) {
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in TURNS) {
      event.preventDefault();
      turn(TURNS[event.key]);
    } else if (event.key === "Escape") {
      leave();
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      slider()?.stepUp(event.key === "ArrowUp" ? 1 : -1);
      slider()?.dispatchEvent(new Event("input"));
    }
  }, { capture: true, signal });
}
