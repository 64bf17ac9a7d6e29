// Pans and zooms the star map, by mouse, touch or keys, and picks a world on a click.

const HEXES_ACROSS = 14;
const HEX = 64;
/** A press that moves fewer pixels than this is a click. */
const SLOP = 6;

/** The middle of the view, measured from the ship, and its width, in the map's own units. */
const view = { x: 0, y: 0, width: HEXES_ACROSS * HEX };
/** @type {Map<number, { x: number, y: number }>} */
const pointers = new Map();
let moved = 0;

const frame = () => document.getElementById("starmap");

function show() {
  const svg = frame()?.querySelector("svg");
  const box = frame()?.getBoundingClientRect();
  if (!svg || !box) return;
  const ship = /** @type {SVGElement | null} */ (svg.querySelector(".ship"))?.dataset;
  const x = Number(ship?.x ?? svg.getAttribute("width")) / (ship ? 1 : 2) + view.x;
  const y = Number(ship?.y ?? svg.getAttribute("height")) / (ship ? 1 : 2) + view.y;
  const height = (view.width * box.height) / box.width;
  svg.setAttribute("viewBox", `${x - view.width / 2} ${y - height / 2} ${view.width} ${height}`);
}

/** @type {(right: number, down: number) => void} */
function pan(right, down) {
  const scale = view.width / (frame()?.clientWidth ?? 1);
  view.x += right * scale;
  view.y += down * scale;
  show();
}

/** @param {number} factor */
function zoom(factor) {
  view.width = Math.min(100 * HEX, Math.max(4 * HEX, view.width * factor));
  show();
}

/** @type {(event: Event) => boolean} */
const isOnMap = (event) => frame()?.contains(/** @type {Node} */ (event.target)) ?? false;

document.addEventListener("pointerdown", (event) => {
  if (isOnMap(event)) pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  moved = 0;
});

document.addEventListener("pointermove", (event) => {
  const from = pointers.get(event.pointerId);
  if (!from) return;
  const to = { x: event.clientX, y: event.clientY };
  const other = [...pointers.values()].find((pointer) => pointer !== from);
  pointers.set(event.pointerId, to);
  moved += Math.hypot(to.x - from.x, to.y - from.y);
  if (other) zoom(Math.hypot(from.x - other.x, from.y - other.y) / Math.max(1, Math.hypot(to.x - other.x, to.y - other.y)));
  else pan(from.x - to.x, from.y - to.y);
});

document.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
document.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

document.addEventListener(
  "wheel",
  (event) => {
    if (!isOnMap(event)) return;
    event.preventDefault();
    zoom(event.deltaY > 0 ? 1.12 : 1 / 1.12);
  },
  { passive: false },
);

document.addEventListener("keydown", (event) => {
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => pan(-HEX, 0),
    ArrowRight: () => pan(HEX, 0),
    ArrowUp: () => pan(0, -HEX),
    ArrowDown: () => pan(0, HEX),
    "+": () => zoom(0.75),
    "=": () => zoom(0.75),
    "-": () => zoom(1.33),
  };
  if (!isOnMap(event) || !(event.key in keys) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const step = target.getAttribute("data-zoom");
  if (step === "ship") Object.assign(view, { x: 0, y: 0 });
  if (step) zoom(Number(step) || 1);

  const place = target.closest("[data-place]")?.getAttribute("data-place");
  const field = document.querySelector("#where [name=to]");
  if (place && moved < SLOP && field instanceof HTMLInputElement) {
    field.value = place;
    field.form?.requestSubmit();
  }
});

document.addEventListener("refreshed", show);
addEventListener("resize", show);
show();
