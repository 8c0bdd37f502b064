// A slider in the app. The stops script shows its moves; only its release goes to the server.
class AppSlider extends Slider {
  constructor(root, data) {
    super(root, data.spec, {
      onMove: (value) => {
        this.hasMoved = true;
        hub.preview?.(this, value);
      },
      onRelease: (value) => this.release(value),
    });
    Object.assign(this, { sent: 0, data });
  }

  get isAhead() {
    return this.isHeld || this.data.taken < this.sent;
  }

  // Until the server has taken our release, the hand is right, and the stops stay as they are.
  tell(data) {
    Object.assign(this, { data, board: data.board });
    if (data.taken >= this.sent) this.inForce = data.value;
    if (this.isAhead) return;
    if (JSON.stringify(data.spec) !== JSON.stringify(this.spec)) this.use(data.spec);
    if (this.value !== undefined && this.value !== data.value) {
      this.root.animate([{ background: "#e8821e55", offset: 0 }], 1500); // Something else has moved it.
    }
    this.show(data.value);
  }

  release(value) {
    // While other actions are on their way, the value in force may be about to change.
    if (value !== this.inForce || (this.hasMoved && window.ukx.isWaiting())) {
      this.sent = window.ukx.send([...this.data.message, value]);
    }
    this.inForce = value;
    this.hasMoved = false;
    this.tell(this.data);
    hub.settle?.();
  }
}

function sliderIn(root) {
  let slider;
  return (data) => {
    root.className = `ukx slider${data.board ? " live" : ""}`;
    slider ??= new AppSlider(root, data);
    slider.tell(data);
    hub.sliders.add(slider);
  };
}
