// The floor, the robot and what it sees, its path and its goal.
import { $, setText } from "./dom.js";

const canvas = $("map"), pen = canvas.getContext("2d");
const unknownGrey = 205, clickSlack = 5;
let frame, colours = {}, picked = () => {}, hint = () => "";
let image, floor, version; // the map as it came, and in the theme's colours
// The view is a centre in metres and a scale in pixels per metre; it fits the map until moved.
let view = { x: 0, y: 0, scale: 30 }, fitting = true;

// onPick takes what a click on the map does, and a hint that says so.
export const onPick = (handler, describe) => { [picked, hint] = [handler, describe]; };

export function show(next) {
  frame = next;
  if (frame.map && frame.map.version !== version) {
    version = frame.map.version;
    const loading = new Image();
    loading.onload = () => { image = loading; recolour(); };
    loading.onerror = () => { version = undefined; };
    loading.src = `map?at=${frame.at}&fresh=${Date.now()}`;
  }
  setText($("map-note"), note());
  draw();
}

function note() {
  if (!frame.map) return frame.replay ? "This recording has no map; explain --map adds one" : "Waiting for the topic map";
  return [frame.lost ? legend() : "", frame.scene ? hint(frame) : ""].filter(Boolean).join(". ");
}

function legend() {
  const places = frame.guess?.candidates?.length;
  return [
    frame.wrong ? "Red is the localizer's wrong pose" : "Red is the last known pose",
    places && `violet, ${places === 1 ? "the place that fits" : `the ${places} places that fit`} the scans`,
    frame.guess && "dashes, the fence",
    frame.scene && "the orange ring, the truth",
  ].filter(Boolean).join("; ");
}

export function recolour() {
  const style = getComputedStyle(document.documentElement);
  for (const name of ["accent", "good", "warning", "bad", "violet", "muted", "panel", "ground", "floor", "wall"]) colours[name] = style.getPropertyValue("--" + name).trim();
  if (!image) return;
  // Browsers refuse a larger canvas.
  const shrink = Math.min(1, 4096 / Math.max(image.width, image.height));
  floor = Object.assign(document.createElement("canvas"), { width: Math.ceil(image.width * shrink), height: Math.ceil(image.height * shrink) });
  const painter = floor.getContext("2d");
  painter.drawImage(image, 0, 0, floor.width, floor.height);
  const pixels = painter.getImageData(0, 0, floor.width, floor.height), cells = new Uint32Array(pixels.data.buffer);
  const channels = colour => [1, 3, 5].map(i => parseInt(colour.slice(i, i + 2), 16));
  const [wall, free] = [channels(colours.wall), channels(colours.floor)];
  const palette = new Uint32Array(new Uint8ClampedArray(Array.from({ length: 256 }, (_, grey) =>
    [...wall.map((dark, i) => dark + (free[i] - dark) * grey / 254), grey === unknownGrey ? 0 : 255]).flat()).buffer);
  for (let i = 0; i < cells.length; i++) cells[i] = palette[pixels.data[4 * i]];
  painter.putImageData(pixels, 0, 0);
  draw();
}

function fit() {
  let points = [...frame.goal, ...frame.path, ...frame.trail, frame.pose ?? [0, 0]], margin = 2;
  if (frame.map) {
    const [x, y, yaw] = frame.map.origin, [width, height] = frame.map.size, cos = Math.cos(yaw), sin = Math.sin(yaw);
    points = [[0, 0], [width, 0], [0, height], [width, height]].map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos]);
    margin = 0.2;
  }
  const [[left, right], [bottom, top]] = [0, 1].map(axis => [Math.min, Math.max].map(extreme => extreme(...points.map(point => point[axis]))));
  const scale = Math.min(canvas.clientWidth / (right - left + 2 * margin), canvas.clientHeight / (top - bottom + 2 * margin));
  view = { x: (left + right) / 2, y: (bottom + top) / 2, scale };
}

const toScreen = ([x, y]) => [canvas.clientWidth / 2 + (x - view.x) * view.scale, canvas.clientHeight / 2 - (y - view.y) * view.scale];
const toWorld = (x, y) => [view.x + (x - canvas.clientWidth / 2) / view.scale, view.y - (y - canvas.clientHeight / 2) / view.scale];

// at draws in pixels, with the origin at a pose and +x along its heading.
function at(pose, paint) {
  pen.save();
  pen.translate(...toScreen(pose));
  pen.rotate(-(pose[2] ?? 0));
  paint();
  pen.restore();
}

function stroke(points, colour, width) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round", lineCap: "round" });
  pen.setLineDash([]);
  pen.stroke();
}

function disc(radius, fill, edge, dashes = []) {
  pen.beginPath();
  pen.arc(0, 0, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineWidth: 2 });
  pen.setLineDash(dashes);
  pen.fill();
  pen.stroke();
}

function dots(points, colour, size) {
  pen.fillStyle = colour;
  for (const [x, y] of points.map(toScreen)) pen.fillRect(x - size / 2, y - size / 2, size, size);
}

// The fence moves with the robot, so each place where that may be has one.
function drawGuess({ believed, candidates, fenceCentre: [ahead, left], fenceRadius }) {
  for (const pose of candidates?.length ? candidates : [believed]) at(pose, () => {
    pen.translate(ahead * view.scale, -left * view.scale);
    disc(Math.max(0, fenceRadius) * view.scale, colours.violet + "14", colours.violet, [5, 5]);
  });
  for (const pose of candidates ?? []) robot(pose, colours.violet);
}

const robotRadius = () => Math.max(9, 0.22 * view.scale);

function robot(pose, colour) {
  const radius = robotRadius();
  at(pose, () => {
    disc(radius * 1.8, colour + "26", "transparent");
    disc(radius, colour, colour);
    stroke([[0.55, 0], [-0.4, 0.42], [-0.18, 0], [-0.4, -0.42], [0.55, 0]].map(corner => corner.map(part => part * radius)), colours.panel, 1);
    pen.fillStyle = colours.panel;
    pen.fill();
  });
}

function draw() {
  if (!frame || !canvas.clientWidth) return;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(side => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  if (fitting) fit();
  if (floor && frame.map) {
    const [across, up] = frame.map.size.map(metres => metres * view.scale);
    pen.imageSmoothingEnabled = across < 3 * floor.width;
    at(frame.map.origin, () => pen.drawImage(floor, 0, -up, across, up));
  }
  pen.fillStyle = colours.warning;
  for (const [x0, y0, x1, y1] of frame.scene?.obstacles ?? []) pen.fillRect(...toScreen([x0, y1]), (x1 - x0) * view.scale, (y1 - y0) * view.scale);
  dots(frame.trail, colours.muted, 1.5); // a line would join the places that it was carried between
  stroke(frame.path.map(toScreen), frame.lost ? colours.accent + "66" : colours.accent, 2.5);
  frame.goal.forEach((pose, i) => at(pose, () => {
    if (i === frame.goal.length - 1) disc(10, colours.good + "26", colours.good);
    disc(3, colours.good, colours.good);
  }));
  dots(frame.scan, frame.lost ? colours.bad : colours.good, 3.5);
  if (frame.guess) drawGuess(frame.guess);
  if (frame.pose) robot(frame.pose, frame.lost ? colours.bad : colours.accent);
  if (frame.scene && (frame.lost || frame.scene.misplaced)) at(frame.scene.truth, () => disc(robotRadius() + 4, "transparent", colours.warning));
  drawScale();
}

function drawScale() {
  const power = 10 ** Math.floor(Math.log10(90 / view.scale));
  const metres = [5, 2, 1].map(factor => factor * power).find(length => length * view.scale <= 90) ?? power;
  const y = canvas.clientHeight - 8, end = 12 + metres * view.scale;
  stroke([[12, y - 4], [12, y], [end, y], [end, y - 4]], colours.muted, 1);
  Object.assign(pen, { fillStyle: colours.muted, font: "11px system-ui, sans-serif" });
  pen.fillText(`${Number(metres.toPrecision(1))} m`, end + 6, y + 1);
}

function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const before = toWorld(x, y);
  view.scale = Math.min(Math.max(view.scale * factor, 0.05), 2000);
  const after = toWorld(x, y);
  move(before[0] - after[0], before[1] - after[1]);
}

function move(dx, dy) {
  [view.x, view.y, fitting] = [view.x + dx, view.y + dy, false];
  draw();
}

let grip;
canvas.onpointerdown = event => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  grip = { x: event.offsetX, y: event.offsetY, dragging: false };
};
canvas.onpointermove = event => {
  if (!grip || !event.isPrimary) return;
  const dx = event.offsetX - grip.x, dy = event.offsetY - grip.y;
  if (!grip.dragging && Math.hypot(dx, dy) < clickSlack) return;
  grip = { x: event.offsetX, y: event.offsetY, dragging: true };
  move(-dx / view.scale, dy / view.scale);
};
canvas.onpointerup = event => {
  if (grip && !grip.dragging) picked(...toWorld(event.offsetX, event.offsetY));
  grip = undefined;
};
canvas.onpointercancel = () => { grip = undefined; };
canvas.addEventListener("wheel", event => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 500), event.offsetX, event.offsetY);
}, { passive: false });
$("zoom-in").onclick = () => zoom(1.5);
$("zoom-out").onclick = () => zoom(1 / 1.5);
$("fit").onclick = () => {
  fitting = true;
  draw();
};
new ResizeObserver(draw).observe(canvas);
