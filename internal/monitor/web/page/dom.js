// Everything that comes from a tree or a message reaches the page through these, as text.

export const $ = id => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// setText leaves unchanged text alone, so that a selection in it survives.
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);

export const number = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export function duration(seconds) {
  if (seconds == null) return "–";
  if (seconds < 999.95) return `${seconds.toFixed(1)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

// offer fills a select, unless it has those choices already.
export function offer(select, values, label = String) {
  if ([...select.options].map(option => option.value).join() !== values.join()) {
    select.replaceChildren(...values.map(value => new Option(label(value), value)));
  }
}

let toastTimer;
export function toast(text) {
  Object.assign($("toast"), { textContent: text[0].toUpperCase() + text.slice(1), hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { $("toast").hidden = true; }, 3500);
}
