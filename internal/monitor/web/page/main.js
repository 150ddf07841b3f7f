// Polls for frames, and hands each to the panels.
import { $, duration, number, setText } from "./dom.js";
import * as map from "./map.js";
import * as tree from "./tree.js";
import * as timeline from "./timeline.js";
import * as blackboard from "./blackboard.js";
import * as steering from "./steering.js";

const pollMs = 100, retryMs = 1000, patienceMs = 5000;
const modeNames = {
  idle: "Idle", navigating: "Navigating", recovering: "Recovering", lost: "Lost, standing still", surviving: "Survival mode",
  paused: "Paused", succeeded: "Arrived", aborted: "Goal aborted", canceled: "Goal canceled", refused: "Goal refused",
  unlocalized: "Idle, not localized",
};
const failures = ["aborted", "refused"];

// The bulky parts of a frame come only when they have changed.
const tags = {}, bulk = {};

async function get(path) {
  const response = await fetch(path, { signal: AbortSignal.timeout(patienceMs) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function refresh() {
  const frame = await get("frame?" + new URLSearchParams({ rows: tree.inSight(), held: Object.values(tags), at: timeline.wanted() }));
  for (const [name, part] of Object.entries(frame.bulk)) {
    if (part.value) [tags[name], bulk[name]] = [part.tag, part.value];
  }
  if (frame.tree !== tree.version) {
    tree.load(await get("tree?at=" + frame.at));
    if (frame.tree !== tree.version) return; // the tree has changed again
  }
  Object.assign(frame, bulk);
  document.body.className = frame.scene ? "simulated" : frame.replay ? "replay" : "";
  document.body.dataset.result = frame.result;
  for (const panel of [{ show }, map, tree, timeline, blackboard, steering]) panel.show(frame);
}

// Between goals the header has the last result, unless the robot could not take another.
function modeOf(frame) {
  if (frame.mode !== "idle" || frame.active) return frame.mode;
  if ((frame.lost || !frame.pose) && !frame.replay && !failures.includes(frame.result)) return "unlocalized";
  return modeNames[frame.result] ? frame.result : "idle";
}

function show(frame) {
  const mode = modeOf(frame), lostToo = frame.lost && failures.includes(mode) ? ", not localized" : "";
  $("mode").dataset.mode = mode;
  setText($("mode"), (modeNames[mode] ?? mode) + lostToo);
  $("cut").hidden = !frame.replay?.cut;
  document.title = `${$("mode").textContent} · btnav`;
  setText($("name"), frame.name);
  setText($("kind"), frame.scene ? "Simulation" : frame.replay ? "Replay" : "Live, read-only");
  setText($("elapsed"), duration(frame.elapsed));
  setText($("remaining"), frame.remaining == null ? "–" : `${frame.remaining.toFixed(1)} m`);
  setText($("age"), frame.pose ? duration(frame.transformAge) : "none");
  setText($("survival"), duration(frame.survivalLeft));
  setText($("belief"), frame.lost ? "Lost" : frame.doubt ? "In doubt" : frame.pose ? "Good" : "None");
  $("belief").title = frame.why;
  for (const gauge of ["belief", "survival"]) $(gauge).classList.toggle("alarm", frame.lost);
  $("age").classList.toggle("alarm", frame.lost && !frame.wrong);
  const retries = frame.retries ?? [];
  setText($("retries"), retries.map(node => number.format(node.left)).join(" · ") || "–");
  $("retries").title = retries.map(node => `${tree.nameOf(node.uid)}: ${node.left}`).join("\n");
}

async function poll() {
  let wait = pollMs;
  try {
    // A tab that nobody sees costs the robot nothing.
    if (!document.hidden) await refresh();
  } catch (error) {
    console.warn(error);
    document.body.classList.add("offline");
    $("mode").dataset.mode = "idle";
    setText($("mode"), "No connection");
    wait = retryMs;
  }
  setTimeout(poll, wait);
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  map.recolour();
}

const system = matchMedia("(prefers-color-scheme: dark)");
system.onchange = () => setTheme(system.matches);
$("theme").onclick = () => setTheme(document.documentElement.dataset.theme !== "dark");
setTheme(system.matches);
poll();
