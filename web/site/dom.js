// Elements, keys and pointers.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * What Rust has precomputed for this page.
 * @returns {unknown}
 */
export function pageData() {
  return JSON.parse(byId("data").textContent ?? "");
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(name: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (name, attributes = {}, ...children) => filled(document.createElement(name), attributes, children);

/** @type {(name: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (name, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/**
 * The names whose condition holds.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions).filter((name) => conditions[name]).join(" ");
}

/**
 * @param {string} text
 * @param {"" | "good" | "bad" | "hint"} tone
 */
export function say(text, tone = "", id = "status") {
  byId(id).textContent = text;
  byId(id).dataset.tone = tone;
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(id: string, isEnabled: boolean) => void} */
export const enable = (id, isEnabled) => void byId(id).toggleAttribute("disabled", !isEnabled);

/** @param {Record<string, () => void>} actions By the ids of their buttons. */
export function onButtons(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
}

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Keys work anywhere but in a form, so a click on a button does not lose them. Ctrl+Z is the key "undo".
 * @param {(down: number, across: number, hasShift: boolean) => void} onArrow
 * @param {Record<string, () => void>} actions By lower-case key.
 */
export function onKeys(onArrow, actions) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const letter = event.key.toLowerCase();
    const key = event.ctrlKey || event.metaKey || event.altKey ? (letter === "z" ? "undo" : "") : letter;
    const isOnBoard = byId("board").contains(target);
    if (target.closest("input, select") || (!isOnBoard && [" ", "enter"].includes(key))) return;
    // Until the player takes up the keys, Up and Down scroll the page.
    if (key && event.key in ARROWS && (target !== document.body || ARROWS[event.key][0] === 0)) {
      if (!isOnBoard) byId("board").focus();
      onArrow(...ARROWS[event.key], event.shiftKey);
    } else if (Object.hasOwn(actions, key)) actions[key]();
    else return;
    if (document.activeElement === document.body) byId("board").focus({ preventScroll: true });
    byId("board").classList.add("keyed");
    event.preventDefault();
  });
  byId("board").addEventListener("pointerdown", () => byId("board").classList.remove("keyed"));
}

/**
 * A drag's handlers get the pointer in the units of an SVG board.
 * @typedef {{move?: (point: DOMPoint) => void, end?: (point: DOMPoint) => void}} Drag
 * @param {(point: DOMPoint, event: PointerEvent) => Drag | void} start
 */
export function onDrag(start) {
  const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
  /** @param {PointerEvent} event */
  const point = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());
  /** @type {Drag | void} */
  let drag;
  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    board.setPointerCapture(event.pointerId);
    drag = start(point(event), event);
  });
  board.addEventListener("pointermove", (event) => event.isPrimary && drag?.move?.(point(event)));
  board.addEventListener("lostpointercapture", (event) => {
    if (!event.isPrimary) return;
    drag?.end?.(point(event));
    drag = undefined;
  });
}
