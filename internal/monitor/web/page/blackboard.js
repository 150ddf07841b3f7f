import { $, element, setText } from "./dom.js";

let values = [], tree, cells = new Map();

export function show(frame) {
  if (frame.values === values) return;
  if (frame.tree !== tree) changed.clear();
  ({ values, tree } = frame);
  draw();
}

// The keys that a tree has changed say more than its settings, and come first.
const changed = new Set();

function draw() {
  const filter = $("filter").value.trim().toLowerCase();
  for (const value of values) {
    if (cells.has(value.key) && cells.get(value.key)[1].textContent !== value.text) changed.add(value.key);
  }
  const wanted = values.filter(value => value.key.toLowerCase().includes(filter));
  wanted.sort((a, b) => changed.has(b.key) - changed.has(a.key));
  if (wanted.map(value => value.key).join() !== [...cells.keys()].join()) {
    cells = new Map(wanted.map(value => [value.key, [element("dt", "", value.key), element("dd")]]));
    $("values").replaceChildren(...[...cells.values()].flat());
  }
  for (const value of wanted) {
    const [key, text] = cells.get(value.key);
    key.title = value.type;
    setText(text, value.text);
  }
}

$("filter").oninput = draw;
