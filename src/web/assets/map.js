// Pans and zooms the star map, by mouse, touch or keys, and picks a world on a click.

const HEX = 64;
/** A press that moves fewer pixels than this is a click. */
const SLOP = 6;

/** The middle of the view, measured from the ship in the map's own units, and the pixels to each unit. */
let view = { x: 0, y: 0, scale: 1 };
/** Until it is moved by hand, the view keeps the ship and the route in sight. */
let follows = true;
/** @type {Map<number, { x: number, y: number }>} */
const pointers = new Map();
let moved = 0;

const frame = () => document.getElementById("starmap");

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Near the ship, with as little as can be of the blank beyond the map's edge.
 * @type {(svg: SVGSVGElement, box: DOMRect, ship: { x: number, y: number }) => typeof view} */
function framing(svg, box, ship) {
  const route = /** @type {SVGPolylineElement} */ (svg.querySelector(".route")).getBBox();
  const fit = Math.min(box.width / (route.width + 2 * HEX), box.height / (route.height + 2 * HEX));
  const scale = Math.min(fit, clamp(box.width / (9 * HEX), 1.1, 1.6));
  /** @type {(at: number, start: number, length: number, pixels: number, whole: number) => number} */
  const middle = (at, start, length, pixels, whole) => {
    const half = pixels / scale / 2;
    const onMap = clamp(at, half - 1.5 * HEX, whole - half - 1.5 * HEX);
    return (
      (route.width + route.height > 0 ? clamp(onMap, start + length + HEX - half, start - HEX + half) : onMap) - at
    );
  };
  return {
    x: middle(ship.x, route.x, route.width, box.width, svg.width.baseVal.value),
    y: middle(ship.y, route.y, route.height, box.height, svg.height.baseVal.value),
    scale,
  };
}

function show() {
  const svg = frame()?.querySelector("svg");
  const box = frame()?.getBoundingClientRect();
  if (!svg || !box) return;
  const at = /** @type {SVGElement | null} */ (svg.querySelector(".ship"))?.dataset;
  const ship = { x: Number(at?.x ?? svg.width.baseVal.value / 2), y: Number(at?.y ?? svg.height.baseVal.value / 2) };
  if (follows) view = framing(svg, box, ship);
  const [width, height] = [box.width / view.scale, box.height / view.scale];
  svg.setAttribute("viewBox", `${ship.x + view.x - width / 2} ${ship.y + view.y - height / 2} ${width} ${height}`);
}

/** @type {(right: number, down: number) => void} */
function pan(right, down) {
  follows = false;
  view.x += right / view.scale;
  view.y += down / view.scale;
  show();
}

/** A factor above 1 shows more. The point so many pixels from the middle stays where it is.
 * @type {(factor: number, right?: number, down?: number) => void} */
function zoom(factor, right = 0, down = 0) {
  const before = view.scale;
  view.scale = clamp(before / factor, 0.15, 4);
  pan(right * (view.scale / before - 1), down * (view.scale / before - 1));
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
  if (other)
    zoom(Math.hypot(from.x - other.x, from.y - other.y) / Math.max(1, Math.hypot(to.x - other.x, to.y - other.y)));
  else if (moved >= SLOP) pan(from.x - to.x, from.y - to.y);
});

document.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
document.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

document.addEventListener(
  "wheel",
  (event) => {
    if (!isOnMap(event)) return;
    event.preventDefault();
    const { x, y, width, height } = /** @type {HTMLElement} */ (frame()).getBoundingClientRect();
    zoom(event.deltaY > 0 ? 1.12 : 1 / 1.12, event.clientX - x - width / 2, event.clientY - y - height / 2);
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
  if (step === "ship") {
    follows = true;
    show();
  } else if (step) zoom(Number(step));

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
