// The strip of modes, the list of events and, for a recording, the player.
import { $, duration, element, offer, setText } from "./dom.js";
import * as tree from "./tree.js";

let shown = {}, items = [];
let extent, position = -1, playing = false, askedAt = 0;

// wanted is the time of the recording to show next.
export function wanted() {
  const now = performance.now();
  if (playing) {
    position = Math.min(position + Math.min(now - askedAt, 1000) / 1000 * $("rate").value, extent.to);
    play(position < extent.to);
  }
  askedAt = now;
  return position;
}

function play(on) {
  playing = on;
  setText($("play"), on ? "Pause" : "Play");
}

export function show(frame) {
  if (frame.replay && !extent) position = frame.replay.from;
  extent = frame.replay;
  drawSpans(frame.spans, extent ?? { from: frame.from, to: frame.from + Math.max(frame.elapsed ?? 0, frame.active ? 30 : 0.001) }, extent?.to ?? frame.at);
  if (frame.lines !== shown.lines) drawLines(frame.lines);
  if (frame.stories !== shown.stories) {
    $("stories").replaceChildren(...frame.stories.map(facts =>
      element("dl", "", ...facts.flatMap(fact => [element("dt", "", fact.label), element("dd", "", fact.text)]))));
  }
  shown = frame;
  if (extent) {
    Object.assign($("seek"), { min: extent.from, max: extent.to, value: position });
    frame.lines.forEach((line, i) => items[i].classList.toggle("future", line.at > frame.at + 1e-6));
  }
}

function drawSpans(spans, { from, to }, end) {
  const percent = time => Math.min(Math.max((time - from) / (to - from), 0), 1) * 100;
  const bands = $("spans");
  let count = 0;
  spans.forEach((span, i) => {
    const left = percent(span.from), right = percent(spans[i + 1]?.from ?? end);
    if (!(right > left)) return;
    const band = bands.children[count++] ?? bands.appendChild(element("div"));
    band.dataset.mode = band.title = span.mode;
    Object.assign(band.style, { left: `${left}%`, width: `${right - left}%` });
  });
  while (bands.children.length > count) bands.lastChild.remove();
}

// A recording reads from its start; a live view has the newest on top.
function drawLines(lines) {
  items = lines.map(line => {
    const item = element("li", "", element("time", "", duration(line.elapsed)), element("span", "", line.text));
    item.dataset.tone = line.tone;
    item.onclick = () => {
      if (extent) position = line.at;
      if (line.uid) tree.select(line.uid);
    };
    return item;
  });
  $("lines").replaceChildren(...(extent ? items : [...items].reverse()));
}

offer($("rate"), [0.25, 1, 4, 16], rate => `${rate}×`);
$("rate").value = 4;
$("seek").oninput = () => { position = Number($("seek").value); };
$("play").onclick = () => {
  if (position >= extent.to) position = extent.from;
  play(!playing);
};
