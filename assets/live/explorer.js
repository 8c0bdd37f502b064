// The one-file explorer: every combination of the sliders' stops was ranked in Python.
function showParts(root, template, frame, look, data) {
  const place = frame.order.indexOf(look.selected);
  if (place < 0) {
    const reason = look.selected < 0 ? "Click a phrase to see why it ranks where it does." : "It is not ranked at these settings.";
    root.innerHTML = `<p class="muted">${reason}</p>`;
    return;
  }
  root.innerHTML = template;
  const standing = `${spelledRank(frame, place)} of ${frame.order.length}`;
  root.querySelector(".why").innerHTML = `<b>${look.phrases[look.selected]}</b> ranks ${standing}`;
  root.querySelectorAll(".part").forEach((cell, number) => {
    const value = data.arrays[frame.parts[number]][look.selected], bar = cell.parentElement.querySelector(".bar");
    cell.textContent = value;
    bar.style.width = `${Math.round((100 * Math.abs(value)) / frame.scales[number])}%`;
    bar.classList.toggle("negative", value < 0);
  });
  root.querySelector(".total b").textContent = frame.totals[look.selected];
}

function explore(data) {
  const view = (name) => document.getElementById(name);
  const look = { ...data.layout, top: data.top, selected: -1, before: data.frames[0] };
  const template = view("parts-template").innerHTML;
  // One step an axis. Step 0 leaves the slider as it was exported, which another slider may move.
  let steps = data.axes.map(() => 0);
  const frameAt = (at) => data.frames[at.reduce((number, step, axis) => number * data.axes[axis].size + step, 0)];

  const sliders = data.axes.map(({ spec }, axis) => {
    const root = view("sliders").appendChild(Object.assign(document.createElement("div"), { className: "slider live" }));
    const onMove = (value) => {
      steps[axis] = slider.steps.get(value);
      draw();
    };
    const slider = new Slider(root, spec, { onMove, onRelease() {} });
    root.appendChild(Object.assign(document.createElement("p"), { className: "note", textContent: spec.help }));
    return slider;
  });

  function draw() {
    const frame = frameAt(steps);
    const panels = Object.entries(frame.panels).map(([name, html]) => showPanel(view(name), html, frame, look));
    showTogether([showHeatmap(view("heatmap"), look.heatmaps.heatmap, frame, look), ...panels]);
    showParts(view("parts"), template, frame, look, data);
    sliders.forEach((slider, axis) => {
      const along = Array.from({ length: data.axes[axis].size }, (_, step) => frameAt(steps.with(axis, step)));
      slider.steps = new Map(along.map((each, step) => [each.values[slider.spec.name], step]).reverse());
      slider.stops = [...slider.steps.keys()].sort((a, b) => a - b);
      slider.show(frame.values[slider.spec.name]);
      slider.mark(slider.stops.map((stop) => along[slider.steps.get(stop)]), data.top);
    });
  }

  const pick = ({ target }) => {
    const phrase = data.layout.texts.indexOf(target.closest("[data-pick]")?.dataset.pick);
    if (phrase < 0) return;
    const hadFocus = target.matches("tr:focus");
    look.selected = phrase === look.selected ? -1 : phrase;
    draw();
    if (hadFocus) [...view("ranking").querySelectorAll("tbody tr")].find((row) => row.dataset.pick === data.layout.texts[phrase]).focus();
    else if (look.selected >= 0) view("parts").scrollIntoView({ block: "nearest" });
  };
  document.body.onclick = pick;
  document.body.addEventListener("keydown", (event) => event.key === "Enter" && pick(event));
  view("reset").onclick = () => {
    sliders.forEach((slider) => slider.stopSweep());
    steps = steps.map(() => 0);
    draw();
  };
  view("reset").hidden = !sliders.length;
  draw();
}

unpack(document.getElementById("data").textContent).then(explore);
