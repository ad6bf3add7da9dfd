// Small helpers for the page's elements. Text only ever goes in as text.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} id @param {string} text @param {boolean} [isAlarm] */
export function say(id, text, isAlarm = false) {
  element(id).textContent = text;
  element(id).classList.toggle("alarm", isAlarm);
}

/** @param {string} label @param {() => void} action @param {string} [value] what `press` knows it by */
export function button(label, action, value = label) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: action, value });
}

/** Marks one button of a group as pressed. @param {string} id @param {string} value */
export function press(id, value) {
  element(id).querySelectorAll("button").forEach((one) => one.setAttribute("aria-pressed", String(one.value === value)));
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  say("notice", text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => say("notice", ""), 2500 + 50 * text.length);
}

/** @param {unknown} error */
export const describe = (error) => (error instanceof Error ? error.message : String(error));

/** @param {number} count @param {string} plural */
export const counted = (count, plural) => `${count} ${count === 1 ? plural.replace(/(?<=sh)es$|s$/, "") : plural}`;
