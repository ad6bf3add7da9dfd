// Small helpers for the page's elements. Text only ever goes in as text.

/** @param {string} id */
export const element = (id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} id @param {string} text @param {boolean} [isAlarm] */
export function say(id, text, isAlarm = false) {
  // Screen readers speak a status again whenever it is set.
  if (element(id).textContent !== text) element(id).textContent = text;
  element(id).classList.toggle("alarm", isAlarm);
}

/** @param {Record<string, boolean>} elements by id, whether each is shown */
export const show = (elements) =>
  Object.entries(elements).forEach(
    ([id, isShown]) => (element(id).hidden = !isShown),
  );

/** @type {WeakMap<Element, string>} */
const shownData = new WeakMap();

/**
 * Whether an element was last filled from other data. Filling it needlessly would take away the focus, or typing.
 * @param {Element} node @param {unknown} data
 */
export function isStale(node, data) {
  const [old, now] = [shownData.get(node), JSON.stringify(data)];
  shownData.set(node, now);
  return old !== now;
}

/** @param {string} id @param {string} value */
export function fill(id, value) {
  if (isStale(element(id), value)) control(id).value = value;
}

/** @param {string} id @param {unknown} data @param {() => Node[]} make */
export function list(id, data, make) {
  if (isStale(element(id), data)) element(id).replaceChildren(...make());
}

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function made(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** @param {string} label @param {() => void} action @param {string} [value] what `press` knows it by */
export function button(label, action, value = label) {
  return Object.assign(document.createElement("button"), {
    textContent: label,
    onclick: action,
    value,
  });
}

/** Marks one button of a group as pressed. @param {string} id @param {string} value */
export function press(id, value) {
  element(id)
    .querySelectorAll("button")
    .forEach((one) =>
      one.setAttribute("aria-pressed", String(one.value === value)),
    );
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  say("notice", text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => say("notice", ""), 2500 + 50 * text.length);
}

/** The core's words as a sentence. @param {string} text */
export const sentence = (text) =>
  text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");

/** @param {number | bigint} count @param {string} plural */
export const counted = (count, plural) =>
  `${count} ${Number(count) === 1 ? plural.replace(/(?<=sh)es$|s$/, "") : plural}`;
