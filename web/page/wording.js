// Helpers for the sentences that the page shows.

/**
 * Gives a message a capital and a full stop. The back end's messages have neither.
 * @param {string} message
 */
export function asSentence(message) {
  const capitalised = message.charAt(0).toUpperCase() + message.slice(1);
  const lacksStop = /[^.?!]$/.test(capitalised);
  return lacksStop ? `${capitalised}.` : capitalised;
}

/**
 * A number with its noun, such as "2 pushes" or "1 push".
 * @param {number | bigint} count
 * @param {string} plural a noun that ends in "s"
 */
export function quantity(count, plural) {
  if (Number(count) !== 1) {
    return `${count} ${plural}`;
  }
  const ending = plural.endsWith("shes") ? "es" : "s";
  return `${count} ${plural.slice(0, -ending.length)}`;
}
