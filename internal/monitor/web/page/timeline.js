// The strip of modes, the list of events and, for a recording, the player.
import { $, duration, element, offer, setText } from "./dom.js";
import * as tree from "./tree.js";

let shown = {}, items = [];
let extent, position = -1, playing = false, askedAt = 0;
// chosen is a line whose node is selected once the view has reached it.
let chosen, present;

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
  const omitted = (count, which) => count ? `${count.toLocaleString("en")} ${which} events are not listed${extent ? "; the slider leads to them" : ""}` : "";
  setText($(extent ? "above" : "below"), omitted(frame.earlier, "earlier"));
  setText($(extent ? "below" : "above"), omitted(frame.later, "later"));
  if (frame.stories !== shown.stories) {
    $("stories").replaceChildren(...frame.stories.map(facts =>
      element("dl", "", ...facts.flatMap(fact => [element("dt", "", fact.label), element("dd", "", fact.text)]))));
  }
  if (extent) showReplay(frame);
  shown = frame;
}

const isFuture = (line, time) => line.at > time + 1e-6;
const share = (time, { from, to }) => Math.min(Math.max((time - from) / (to - from), 0), 1) * 100;

function showReplay(frame) {
  Object.assign($("seek"), { min: extent.from, max: extent.to, value: position });
  if (frame.marks !== shown.marks) drawMarks(frame.marks);
  $("failure").disabled = !frame.marks.length;
  setText($("failure"), nextFailure(frame) === frame.marks[0] ? "First failure" : "Next failure");
  const arrived = chosen && Math.abs(chosen.at - frame.at) < 1e-3;
  const latest = frame.lines.findLastIndex(line => !isFuture(line, frame.at));
  frame.lines.forEach((line, i) => items[i].classList.toggle("future", i > latest));
  const item = items[arrived ? frame.lines.findIndex(line => line.at === chosen.at && line.text === chosen.text) : latest];
  // The stories above the list stay in sight until the user moves through time.
  if (item && (arrived || frame.at !== shown.at && shown.replay)) {
    present?.classList.remove("present");
    (present = item).classList.add("present");
    $("history").scrollTop = Math.min(Math.max($("history").scrollTop, item.offsetTop + item.offsetHeight - $("history").clientHeight), item.offsetTop);
  }
  if (arrived) {
    selectNode(chosen);
    chosen = undefined;
  }
}

const nextFailure = frame => (frame.at > extent.from && frame.marks.find(mark => isFuture(mark, frame.at))) || frame.marks[0];

// A line of an earlier tree has no node in this one.
const selectNode = line => line.uid && line.tree === tree.version ? tree.select(line.uid) : tree.deselect();

function choose(line) {
  if (!extent) return selectNode(line);
  [chosen, position] = [line, Math.max(line.at, extent.from)];
  play(false);
}

function drawMarks(marks) {
  $("marks").replaceChildren(...marks.map(mark => {
    const flag = element("div");
    flag.style.left = `${share(mark.at, extent)}%`;
    return flag;
  }));
}

function drawSpans(spans, range, end) {
  const bands = $("spans");
  let count = 0;
  spans.forEach((span, i) => {
    const left = share(span.from, range), right = share(spans[i + 1]?.from ?? end, range);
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
    item.onclick = () => choose(line);
    return item;
  });
  $("lines").replaceChildren(...(extent ? items : [...items].reverse()));
}

offer($("rate"), [0.25, 1, 4, 16], rate => `${rate}×`);
$("rate").value = 4;
$("seek").oninput = () => { position = Number($("seek").value); };
$("failure").onclick = () => choose(nextFailure(shown));
$("play").onclick = () => {
  if (position >= extent.to) position = extent.from;
  play(!playing);
};
