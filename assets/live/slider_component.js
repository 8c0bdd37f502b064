// A slider in the app. The stops component shows its moves; only its release goes to the server.
const LONGEST_WAIT = 30_000;

class AppSlider extends Slider {
  constructor(root, data) {
    super(root, data.spec, {
      onMove: (value) => hub.preview?.(this, value),
      onRelease: (value) => this.release(value),
    });
    Object.assign(this, { board: data.board, sent: 0, answered: 0 });
  }

  get isAhead() {
    return this.isHeld || this.answered < this.sent;
  }

  // `move` is the last release that the server had taken. Until it has ours, the hand is right.
  tell(value, move) {
    this.answered = Math.max(this.answered, move);
    if (this.answered >= this.sent) this.inForce = value;
    if (this.isAhead) return;
    if (this.value !== undefined && this.value !== value) {
      this.root.animate([{ background: "#e8821e55", offset: 0 }], 1500); // Something else has moved it.
    }
    this.show(value);
  }

  release(value) {
    if (value !== this.inForce) {
      const move = (this.sent = hub.sent = Math.max(hub.sent + 1, Date.now()));
      this.inForce = value;
      this.send("moved", { value, move });
      setTimeout(() => {
        this.answered = Math.max(this.answered, move);
        hub.settle?.();
      }, LONGEST_WAIT);
    }
    hub.settle?.();
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".slider");
  const slider = (root.slider ??= new AppSlider(root, data));
  slider.send = setTriggerValue;
  root.classList.toggle("live", Boolean(data.board));
  slider.tell(data.value, data.move);
  hub.sliders.add(slider);
  hub.mark?.();
}
