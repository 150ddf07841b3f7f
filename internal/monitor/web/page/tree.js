// The tree as an outline. Only the rows in sight exist, so its size does not matter.
import { $, duration, element, number, press, setText } from "./dom.js";

const rowHeight = 22, indent = 13, spareRows = 8;
// A tree of more nodes starts folded, but for its running branch.
const smallTree = 150;
// Long names often differ only at the end, so one that its row cannot hold keeps a tail.
const longName = 30, tailLength = 12;
// A result stays bright this many seconds; conditions are reset within the tick that asks them.
const recent = 0.6;
const glyphs = { RUNNING: "▶", SUCCESS: "✓", FAILURE: "✕" };

// nodes is indexed by UID. Each has its depth, and end, the UID after its last descendant.
let nodes = [], listed = [], rows = new Map(), states = {};
let running = new Set(), runningKey = "", matches = null, selected = 0, following = true, detailKey, lastTip;
// culprit is the node that aborted the goal.
let culprit = 0, deepest = 1;
export let version;

export const nameOf = uid => nodes[uid]?.name ?? "";
export const inSight = () => [selected, culprit, ...rows.keys()];

export function load(tree) {
  nodes = [{ depth: -1 }, ...tree.nodes];
  for (let uid = 1; uid < nodes.length; uid++) {
    const node = nodes[uid];
    Object.assign(node, { uid, end: uid + 1, depth: nodes[node.parent].depth + 1 });
    node.folded = tree.nodes.length > smallTree && node.depth > 0;
  }
  for (let uid = nodes.length - 1; uid > 1; uid--) {
    const parent = nodes[nodes[uid].parent];
    parent.end = Math.max(parent.end, nodes[uid].end);
  }
  deepest = nodes.reduce((most, node) => Math.max(most, node.depth), 1);
  setText($("tree-title"), $("tree-title").title = tree.title || "Node");
  [version, selected, culprit, states, running, runningKey, detailKey] = [tree.version, 0, 0, {}, new Set(), "", undefined];
  rows.clear();
  $("rows").replaceChildren();
  search();
}

export function show(frame) {
  states = frame.rows;
  if (frame.running.join() !== runningKey || frame.culprit !== culprit) {
    [running, runningKey, culprit] = [new Set(frame.running), frame.running.join(), frame.culprit];
    list();
    if (following && !matches) reveal(tip());
  }
  draw();
}

const isLeaf = node => node.end === node.uid + 1;
const leadsOn = node => running.has(node.uid) || node.uid < culprit && culprit < node.end;
const isOpen = node => matches ? matches.paths.has(node.uid) : !node.folded || following && leadsOn(node);

// tip stays with a leaf while that runs, so that one which comes and goes does not shake the view.
function tip() {
  if (culprit) return culprit;
  const leaves = [...running].filter(uid => nodes[uid] && isLeaf(nodes[uid]));
  if (!leaves.includes(lastTip)) lastTip = leaves[0] ?? [...running].at(-1);
  return lastTip;
}

function list() {
  listed = [];
  for (let uid = 1; uid < nodes.length;) {
    const node = nodes[uid], wanted = !matches || matches.own.has(uid) || matches.paths.has(uid);
    if (wanted) listed.push(uid);
    uid = wanted && isOpen(node) ? uid + 1 : node.end;
  }
  $("rows").style.height = `${listed.length * rowHeight}px`;
  setText($("tree-empty"), nodes.length < 2 ? "The tree appears with the first goal." : listed.length ? "" : "No node matches.");
}

function search() {
  const text = $("search").value.trim().toLowerCase();
  matches = text ? { own: new Set(), paths: new Set() } : null;
  for (const node of matches ? nodes.slice(1) : []) {
    node.words ??= [node.name, node.id, ...(node.ports ?? []).map(port => port.join("="))].join("\n").toLowerCase();
    if (!node.words.includes(text)) continue;
    matches.own.add(node.uid);
    for (let uid = node.parent; uid && !matches.paths.has(uid); uid = nodes[uid].parent) matches.paths.add(uid);
  }
  const total = (nodes.length - 1).toLocaleString("en");
  setText($("count"), matches ? `${matches.own.size.toLocaleString("en")} of ${total}` : nodes.length > 1 ? `${total} nodes` : "");
  list();
  if (selected) reveal(selected);
  draw();
}

function reveal(uid) {
  const view = $("tree"), top = listed.indexOf(uid) * rowHeight;
  if (top >= 0 && (top < view.scrollTop || top + rowHeight > view.scrollTop + view.clientHeight)) {
    view.scrollTop = Math.round((top - view.clientHeight * 0.7) / rowHeight) * rowHeight;
  }
}

function draw() {
  const view = $("tree"), first = Math.max(0, Math.floor(view.scrollTop / rowHeight) - spareRows);
  const wanted = listed.slice(first, first + Math.ceil(view.clientHeight / rowHeight) + 2 * spareRows);
  for (const [uid, row] of rows) {
    if (wanted.includes(uid)) continue;
    row.remove();
    rows.delete(uid);
  }
  wanted.forEach((uid, i) => {
    if (!rows.has(uid)) rows.set(uid, $("rows").appendChild(makeRow(nodes[uid])));
    rows.get(uid).style.top = `${(first + i) * rowHeight}px`;
    fillRow(rows.get(uid), nodes[uid], states[uid]);
  });
  drawDetail();
}

function makeRow(node) {
  const guides = element("span", "guides");
  // A deep tree has narrower steps, so that each level still shows.
  guides.style.width = `min(${node.depth * indent}px, var(--room) * ${node.depth / deepest})`;
  guides.style.backgroundSize = `${100 / Math.max(node.depth, 1)}%`;
  const letters = [...node.name], tail = letters.length > longName ? letters.splice(-tailLength).join("") : "";
  const label = element("span", "label", element("span", "", letters.join("")), element("span", "", tail));
  label.title = node.id === node.name ? node.name : `${node.name} (${node.id})`;
  const title = element("div", "node", guides, element("span", "twisty"), element("span", "light"), label, element("span", "type"));
  const row = element("div", isLeaf(node) ? "row leaf" : "row", title, element("span"), element("span"), element("span", "failures"));
  row.dataset.uid = node.uid;
  row.setAttribute("role", "treeitem");
  row.setAttribute("aria-level", node.depth + 1);
  return row;
}

function fillRow(row, node, state) {
  const [title, runs, time, failures] = row.children, [, , light, , type] = title.children;
  const status = running.has(node.uid) ? "RUNNING" : state?.last ?? "IDLE";
  row.dataset.status = light.title = status;
  row.classList.toggle("past", status !== "RUNNING" && state?.status === "IDLE" && state.ago > recent && node.uid !== culprit);
  row.classList.toggle("routine", status === "FAILURE" && Boolean(state.routine));
  row.classList.toggle("match", matches?.own.has(node.uid) ?? false);
  row.setAttribute("aria-selected", node.uid === selected);
  const notes = node.id === node.name ? [] : [node.id];
  if (!isLeaf(node)) {
    row.setAttribute("aria-expanded", isOpen(node));
    if (!isOpen(node)) notes.push(`+${node.end - node.uid - 1}`);
  }
  setText(light, glyphs[status] ?? "");
  setText(type, notes.join(" "));
  setText(runs, state?.runs ? number.format(state.runs) : "");
  setText(time, state?.seconds >= 0.05 ? duration(state.seconds) : "");
  setText(failures, state?.failures ? number.format(state.failures) : "");
  failures.classList.toggle("explained", Boolean(state?.reason));
}

// drawDetail shows the selected node or, with none, the culprit or the running branch.
function drawDetail() {
  const uid = selected || culprit, node = nodes[uid], reason = states[uid]?.reason, key = uid ? `${uid} ${reason}` : `/${runningKey}`;
  if (key === detailKey) return;
  detailKey = key;
  $("detail").classList.toggle("node-detail", uid > 0);
  if (uid && following) reveal(uid); // the taller detail may have covered it
  if (uid) {
    $("detail").replaceChildren(
      element("div", "", element("b", "", node.name), ` ${node.id}, ${node.file}:${node.line}`),
      element("div", "reason", reason ? `Last failure: ${reason}` : ""),
      ...(node.ports ?? []).flatMap(([name, value]) => [element("code", "", `${name}="${value}"`), " "]));
    return;
  }
  const leaf = nodes[tip()], branch = [];
  for (let above = leaf?.parent; above; above = nodes[above].parent) {
    if (nodes[above].name !== nodes[above].id) branch.unshift(`${nodes[above].name} › `);
  }
  $("detail").replaceChildren(...(leaf ? ["Running: ", ...branch.slice(-8), element("b", "", leaf.name)] : ["Nothing is running. Select a node to see its ports."]));
}

function follow(on) {
  following = on;
  press($("follow"), on);
  list();
  if (on) reveal(tip());
  draw();
}

export function deselect() {
  selected = 0;
  draw();
}

export function select(uid) {
  if (!nodes[uid]) return;
  selected = uid;
  for (let above = nodes[uid].parent; above; above = nodes[above].parent) nodes[above].folded = false;
  takeOver();
  reveal(uid);
}

// takeOver stops following, and leaves what that had opened open.
function takeOver() {
  if (following) for (const node of nodes) node.folded &&= !leadsOn(node);
  follow(false);
}

function setFolded(node, folded) {
  takeOver();
  node.folded = folded;
  follow(false);
}

function foldAll(folded) {
  for (const node of nodes) node.folded = folded && node.depth > 0;
  follow(following);
}

$("rows").onclick = event => {
  const node = nodes[event.target.closest(".row")?.dataset.uid];
  if (!node) return;
  if (event.target.matches(".twisty") && !isLeaf(node)) return setFolded(node, isOpen(node));
  if (node.uid === selected) deselect();
  else select(node.uid);
};
$("tree").onkeydown = event => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], fold = { ArrowLeft: true, ArrowRight: false }[event.key];
  if (step) select(listed[Math.max(0, listed.indexOf(selected) + step)]);
  else if (fold !== undefined && selected) setFolded(nodes[selected], fold);
  else return;
  event.preventDefault();
};
$("tree").onscroll = draw;
for (const type of ["wheel", "touchmove"]) $("tree").addEventListener(type, () => following && takeOver(), { passive: true });
$("search").oninput = () => {
  $("tree").scrollTop = 0;
  search();
};
$("follow").onclick = () => {
  if (following) return takeOver();
  selected = 0;
  follow(true);
};
$("fold").onclick = () => foldAll(true);
$("unfold").onclick = () => foldAll(false);
