// The demo's controls.
import { $, offer, press, setText, toast } from "./dom.js";
import * as map from "./map.js";

const speeds = [0.5, 1, 2, 4, 8, 16];
const hints = { goal: "Click the map to set a goal", carry: "Click where to put the robot down", obstacle: "Click the map to drop an obstacle" };
let frame, tool = "goal";

async function steer(command) {
  try {
    const response = await fetch("steer", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(command) });
    if (!response.ok) toast(await response.text());
  } catch {
    toast("the demo is not running");
  }
}

export function show(next) {
  frame = next;
  const scene = frame.scene;
  if (!scene) return;
  setText($("localization"), scene.localized ? "Cut localization" : "Restore localization");
  $("localization").classList.toggle("danger", scene.localized);
  setText($("pause"), frame.mode === "paused" ? "Resume" : "Pause");
  $("cancel").disabled = !frame.active;
  $("clear").disabled = !scene.obstacles;
  offer($("planner"), scene.planners ? [...new Set([...scene.planners, scene.planner])] : [""], id => id || "fixed");
  $("planner").disabled = !scene.planners;
  $("planner").title = scene.planners ? "" : "This tree has no PlannerSelector";
  offer($("speed"), [...new Set([...speeds, scene.speed])].sort((a, b) => a - b), speed => `${speed}×`);
  for (const name of ["planner", "speed"]) {
    if (document.activeElement !== $(name)) $(name).value = scene[name];
  }
}

map.onPick((x, y) => {
  if (!frame?.scene) return;
  const [fromX, fromY] = frame.scene.truth;
  steer({ do: tool, pose: [x, y, Math.atan2(y - fromY, x - fromX)] });
}, ({ active }) => tool === "goal" && active ? "" : hints[tool]);

const tools = Object.keys(hints);
for (const name of tools) {
  $("tool-" + name).onclick = () => {
    tool = name;
    for (const other of tools) press($("tool-" + other), other === tool);
  };
}
$("clear").onclick = () => steer({ do: "clear_obstacles" });
$("localization").onclick = () => steer({ do: frame.scene.localized ? "lose_localization" : "restore_localization" });
$("pause").onclick = () => steer({ do: frame.mode === "paused" ? "resume" : "pause" });
$("again").onclick = () => steer({ do: "play_again" });
$("cancel").onclick = () => steer({ do: "cancel" });
$("planner").onchange = () => steer({ do: "planner", planner: $("planner").value });
$("speed").onchange = () => steer({ do: "speed", speed: Number($("speed").value) });
