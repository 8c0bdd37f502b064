// Show a frame: one ranking as `views/frames.py` packs it. Nothing here computes a score.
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

function spelledRank(frame, place) {
  const tie = frame.ties.find(([first, last]) => first <= place + 1 && place + 1 <= last);
  return tie ? `=${tie[0]}` : String(place + 1);
}

// `look` holds `phrases`, `top`, the index `selected`, and the order `before` the slider moved.
function showPanel(root, html, frame, look) {
  const rows = () => [...root.querySelectorAll("table.ranking tbody tr")];
  const tops = new Map(rows().map((row) => [row.dataset.pick, row.getBoundingClientRect().top]));
  root.innerHTML = html;
  if (!rows().length) return;
  root.querySelector("table.ranking th:last-child").textContent = "Move";
  rows().forEach((row, place) => {
    row.classList.toggle("selected", frame.order[place] === look.selected);
    if (spelledRank(frame, place)[0] === "=") return;
    row.querySelector(".move").innerHTML = movement(place, look.before.indexOf(frame.order[place]));
  });
  if (CALM.matches) return;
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
function showHeatmap(root, layout, frame, look) {
  const box = root.querySelector(".text"), blocks = [...root.querySelectorAll(".block")];
  if (blocks.length !== layout.blocks.length) return;
  const places = placesIn(frame.order, look.phrases.length), shaded = new Set();
  const shadeInView = () => {
    const view = box.getBoundingClientRect();
    const due = blocks.filter((block) => {
      const { top, bottom } = block.getBoundingClientRect();
      return !shaded.has(block) && bottom > view.top - 50 && top < view.bottom + 50;
    });
    for (const block of due) {
      shaded.add(block);
      block.innerHTML = blockHtml(layout, layout.blocks[blocks.indexOf(block)], frame, places, look);
    }
  };
  box.removeEventListener("scroll", box.shadeInView);
  box.addEventListener("scroll", (box.shadeInView = shadeInView));
  shadeInView();
}

// Of two phrases that overlap, the better one shows, and the selected one before all.
function blockHtml(layout, { pieces, occurrences }, frame, places, look) {
  const priority = ([phrase]) => (phrase === look.selected ? -1 : places[phrase]);
  const shown = occurrences.filter((each) => places[each[0]] >= 0 && (!layout.onlyTop || priority(each) < look.top));
  const html = [...pieces], isTaken = new Uint8Array(pieces.length);
  for (const [phrase, start, end] of shown.sort((a, b) => priority(a) - priority(b))) {
    if (isTaken.subarray(start, end).includes(1)) continue;
    isTaken.fill(1, start, end);
    html[start] = openingTag(phrase, places[phrase], frame, look) + html[start];
    html[end - 1] += "</span>";
  }
  return html.join("");
}

function openingTag(phrase, place, frame, look) {
  const heat = (frame.heat[place] / 100).toFixed(2), rank = spelledRank(frame, place);
  const badge = place < look.top ? ` data-rank="${place + 1}" data-badge="${rank}"` : "";
  const score = frame.totals ? ` · score ${Number(frame.totals[phrase].toPrecision(3))}` : "";
  return `<span class="phrase${phrase === look.selected ? " selected" : ""}" style="--heat:${heat}"${badge}
    data-pick="${look.phrases[phrase]}" data-tip="Rank ${rank}${score} · normalised ${heat}">`;
}
