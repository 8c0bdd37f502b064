// Show a frame: one ranking as `views/precomputed.py` packs it. Nothing here computes a score.
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

async function unpack(packed) {
  const text = atob(packed), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// Each phrase's place in `order`, or -1.
function placesIn(order, count) {
  const places = new Int32Array(count).fill(-1);
  order.forEach((phrase, place) => (places[phrase] = place));
  return places;
}

const tieAt = (frame, place) => frame.ties.find(([first, last]) => first <= place + 1 && place + 1 <= last);
const sharedPlace = (frame, place) => (tieAt(frame, place)?.[0] ?? place + 1) - 1;
const spelledRank = (frame, place) => `${tieAt(frame, place) ? "=" : ""}${sharedPlace(frame, place) + 1}`;

// The views are generators that measure, change and animate. Taking each step for all of them
// together costs one layout of the page, where one view after another would cost several.
function showTogether(views) {
  while (views.length) views = views.filter((view) => !view.next().done);
}

// `look` holds the phrases as `texts` and as HTML in `phrases`, `top`, the index `selected`, and the frame from `before` the slider moved.
function* showPanel(root, html, frame, look) {
  const rows = () => [...root.querySelectorAll("table.ranking tbody tr")];
  const tops = new Map(rows().map((row) => [row.dataset.pick, row.getBoundingClientRect().top]));
  yield;
  root.innerHTML = html;
  if (!rows().length) return;
  root.querySelector("table.ranking th.move").textContent = "Move";
  rows().forEach((row) => {
    // A crossed row may be left out, so a row's place in the table need not be its rank.
    const place = frame.order.indexOf(look.texts.indexOf(row.dataset.pick));
    row.classList.toggle("selected", frame.order[place] === look.selected);
    if (spelledRank(frame, place)[0] === "=") return;
    row.querySelector(".move").innerHTML = movement(place, sharedPlace(look.before, look.before.order.indexOf(frame.order[place])));
  });
  if (CALM.matches) return;
  yield;
  const shifts = rows().map((row) => tops.get(row.dataset.pick) - row.getBoundingClientRect().top);
  rows().forEach((row, place) => {
    const start = Number.isNaN(shifts[place]) ? { opacity: 0.3 } : { transform: `translateY(${shifts[place]}px)` };
    if (!(Math.abs(shifts[place]) < 1)) row.animate([{ ...start, offset: 0 }], { duration: 140, easing: "ease-out" });
  });
}

function movement(place, before) {
  if (before < 0) return '<span class="up">new</span>';
  if (before === place) return '<span class="muted">–</span>';
  const [kind, arrow] = place < before ? ["up", "▲"] : ["down", "▼"];
  return `<span class="${kind}">${arrow} ${Math.abs(before - place)}</span>`;
}

// Only the blocks in view are shaded at once, so a long text follows the hand as a short one does.
function* showHeatmap(root, layout, frame, look) {
  const box = root.querySelector(".text"), blocks = [...root.querySelectorAll(".block")];
  if (blocks.length !== layout.blocks.length) return;
  const places = placesIn(frame.order, look.phrases.length), shaded = new Set();
  const due = () => {
    const view = box.getBoundingClientRect();
    return blocks.filter((block) => {
      const { top, bottom } = block.getBoundingClientRect();
      return !shaded.has(block) && bottom > view.top - 50 && top < view.bottom + 50;
    });
  };
  const shade = (block) => {
    shaded.add(block);
    shadeBlock(block, layout, layout.blocks[blocks.indexOf(block)], frame, places, look);
  };
  const inView = due();
  yield;
  inView.forEach(shade);
  box.removeEventListener("scroll", box.shadeInView);
  box.addEventListener("scroll", (box.shadeInView = () => due().forEach(shade)));
}

// A heatmap that is about to show another ranking must not go on shading itself from the last frame.
function forgetFrames(root) {
  const box = root.querySelector(".text");
  box?.removeEventListener("scroll", box.shadeInView);
  for (const block of root.querySelectorAll(".block")) delete block.shown;
}

// Of two phrases that overlap, the better one shows, and the selected one before all.
function shadeBlock(block, layout, { pieces, occurrences }, frame, places, look) {
  const priority = ([phrase]) => (phrase === look.selected ? -1 : places[phrase]);
  const ranked = occurrences.filter((each) => places[each[0]] >= 0 && (!layout.onlyTop || priority(each) < look.top));
  const isTaken = new Uint8Array(pieces.length);
  const shown = ranked
    .sort((a, b) => priority(a) - priority(b))
    .filter(([, start, end]) => !isTaken.subarray(start, end).includes(1) && isTaken.fill(1, start, end))
    .sort((a, b) => a[1] - b[1]);
  // Most stops change only the shades, and then the text need not be laid out again.
  if (block.shown !== String(shown)) {
    const html = [...pieces];
    for (const [phrase, start, end] of shown) {
      html[start] = `<span class="phrase" data-pick="${look.phrases[phrase]}">${html[start]}`;
      html[end - 1] += "</span>";
    }
    Object.assign(block, { innerHTML: html.join(""), shown: String(shown) });
  }
  block.querySelectorAll(".phrase").forEach((span, number) => {
    const [phrase] = shown[number], place = places[phrase];
    const heat = (frame.heat[place] / 100).toFixed(2), rank = spelledRank(frame, place);
    const score = frame.totals ? ` · score ${Number(frame.totals[phrase].toPrecision(3))}` : "";
    span.style.setProperty("--heat", heat);
    span.classList.toggle("selected", phrase === look.selected);
    span.dataset.tip = `Rank ${rank}${score} · normalised ${heat}`;
    if (place < look.top) Object.assign(span.dataset, { rank: place + 1, badge: rank });
    else for (const name of ["data-rank", "data-badge"]) span.removeAttribute(name);
  });
}
