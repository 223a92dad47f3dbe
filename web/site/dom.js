// Elements, keys and pointers.
// A page has all its modules in one scope, so a name at the top of this folder's files is taken for every game.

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

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function html(name, attributes = {}, ...children) {
  return filled(document.createElement(name), attributes, children);
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export function svg(name, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * A `class` attribute, with the names whose condition holds.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions).filter((name) => conditions[name]).join(" ");
}

/**
 * Shows the player a message.
 * @param {string} text
 * @param {"" | "good" | "bad" | "hint" | "supposed"} tone
 */
export function say(text, tone = "", id = "status") {
  const element = byId(id);
  element.textContent = text;
  element.dataset.tone = tone;
}

/**
 * The count, and its noun in the singular or plural.
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  byId(id).toggleAttribute("disabled", !isEnabled);
}

/** @param {Record<string, () => void>} actions By the ids of their buttons. */
export function onButtons(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
}

/** @type {Record<string, {down: number, across: number} | undefined>} */
const ARROWS = {
  ArrowUp: { down: -1, across: 0 },
  ArrowDown: { down: 1, across: 0 },
  ArrowLeft: { down: 0, across: -1 },
  ArrowRight: { down: 0, across: 1 },
};

/**
 * The key in lower case, "undo" for Ctrl+Z, or "redo" for Ctrl+Shift+Z and Ctrl+Y. Other shortcuts are the browser's, and give null.
 * @param {KeyboardEvent} event
 */
function nameOfPressedKey(event) {
  const key = event.key.toLowerCase();
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (!isShortcut) return key;
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : null;
}

/**
 * Keys work anywhere but in a form, so a click on a button does not lose them.
 * @param {(down: number, across: number, hasShift: boolean) => void} onArrow
 * @param {Record<string, () => void>} actions By `nameOfPressedKey`. With Shift, a name in upper case comes first.
 */
export function onKeys(onArrow, actions) {
  const board = byId("board");
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const key = nameOfPressedKey(event);
    if (key === null || target.closest("textarea, select")) return;
    const isOnBoard = board.contains(target);
    const pressesButton = !isOnBoard && (key === " " || key === "enter");
    if (pressesButton) return;

    const arrow = ARROWS[event.key];
    const names = event.shiftKey ? [key.toUpperCase(), key] : [key];
    const action = names.find((name) => Object.hasOwn(actions, name));
    if (arrow) {
      // Until the player takes up the keys, Up and Down scroll the page.
      if (target === document.body && arrow.down !== 0) return;
      if (!isOnBoard) focusBoard();
      onArrow(arrow.down, arrow.across, event.shiftKey);
    } else if (action) {
      actions[action]();
    } else {
      return;
    }
    if (document.activeElement === document.body) focusBoard();
    board.classList.add("keyed");
    event.preventDefault();
  });
  board.addEventListener("pointerdown", () => board.classList.remove("keyed"));
}

export function focusBoard() {
  byId("board").focus({ preventScroll: true });
}

/** @typedef {{move?: (point: DOMPoint) => void, end?: (point: DOMPoint) => void, cancel?: () => void}} Drag */

/**
 * Calls `start` at each press on an SVG board. It and the drag that it returns get points in the board's units.
 * @param {(point: DOMPoint, event: PointerEvent) => Drag | void} start
 */
export function onDrag(start) {
  const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
  /** @type {Drag | void} */
  let drag;

  /** @param {PointerEvent} event */
  function pointOf(event) {
    const screenToBoard = board.getScreenCTM()?.inverse();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(screenToBoard);
  }

  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    board.setPointerCapture(event.pointerId);
    drag = start(pointOf(event), event);
  });
  board.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    drag?.move?.(pointOf(event));
  });
  // The browser has taken the touch for a scroll.
  board.addEventListener("pointercancel", () => {
    drag?.cancel?.();
    drag = undefined;
  });
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  board.addEventListener("lostpointercapture", (event) => {
    if (!event.isPrimary) return;
    drag?.end?.(pointOf(event));
    drag = undefined;
  });
}
