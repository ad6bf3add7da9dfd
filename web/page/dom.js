// Helpers for the page's elements.
//
// Titles and names come from links and files that anyone may have written. So
// text is only ever inserted as text, and never as HTML.
//
// The whole page is redrawn after every change, and many times a second during a
// search. Writing to an element again can take away the focus or what the user is
// typing, so the setters here write only when their data has changed.

/** A notice stays for a fixed time, and longer the more there is to read. */
const NOTICE_BASE_MS = 2500;
const NOTICE_MS_PER_CHARACTER = 50;

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * The same as `element`, but typed as having `value`, `checked` and `disabled`.
 * @param {string} id
 */
export function control(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * For each element, the JSON of the data that `hasDataChanged` last saw for it.
 * @type {WeakMap<Element, string>}
 */
const lastData = new WeakMap();

/**
 * Whether the data differs from that of the previous call for the same element.
 * @param {string} id
 * @param {unknown} data anything that JSON can hold
 */
export function hasDataChanged(id, data) {
  const previous = lastData.get(element(id));
  const current = JSON.stringify(data);
  lastData.set(element(id), current);
  return current !== previous;
}

/**
 * @param {string} id
 * @param {string} text
 * @param {{isError?: boolean}} [options] an error is shown in the alarm colour
 */
export function setText(id, text, { isError = false } = {}) {
  const target = element(id);
  // Screen readers speak a status again whenever it is set.
  if (target.textContent !== text) {
    target.textContent = text;
  }
  target.classList.toggle("alarm", isError);
}

/**
 * @param {string} id
 * @param {boolean} isVisible
 */
export function setVisible(id, isVisible) {
  element(id).hidden = !isVisible;
}

/**
 * Sets the value of a field, unless it was last set to the same.
 * @param {string} id
 * @param {string} value
 */
export function setValue(id, value) {
  if (hasDataChanged(id, value)) {
    control(id).value = value;
  }
}

/**
 * Replaces an element's children, unless they were made from the same data.
 * @param {string} id
 * @param {unknown} data all that the children depend on
 * @param {() => Node[]} createChildren
 */
export function setChildren(id, data, createChildren) {
  if (hasDataChanged(id, data)) {
    element(id).replaceChildren(...createChildren());
  }
}

/**
 * Marks the button with that value as pressed, and the rest of its group as not.
 * @param {string} groupId
 * @param {string} value
 */
export function setPressedButton(groupId, value) {
  for (const button of element(groupId).querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === value));
  }
}

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
export function createElement(tag, ...children) {
  const created = document.createElement(tag);
  created.append(...children);
  return created;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {string} [value] what `setPressedButton` knows it by
 */
export function createButton(label, onClick, value = label) {
  const button = document.createElement("button");
  button.textContent = label;
  button.onclick = onClick;
  button.value = value;
  return button;
}

/** On a narrow screen, the board may be far from the control that changed it. */
export function scrollBoardIntoView() {
  element("stage").scrollIntoView({ block: "nearest" });
}

let noticeTimer = 0;

/**
 * Shows a message at the bottom of the window for a few seconds.
 * @param {string} text
 */
export function showNotice(text) {
  setText("notice", text);
  clearTimeout(noticeTimer);
  const durationMs = NOTICE_BASE_MS + NOTICE_MS_PER_CHARACTER * text.length;
  noticeTimer = setTimeout(() => setText("notice", ""), durationMs);
}
