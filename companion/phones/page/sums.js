// Does the pad's sums as the device's basics/sums.py does. A test holds the two together.

export const SIGNS = ["−", "+", "×"];
const MOST_KEYS = 40;

// Returns the sum after one more key, or else the name of the words that refuse it.
// A second sign replaces the first, and a digit replaces a lone 0.
export function typed(keys, key) {
  const kept = SIGNS.includes(key) ? keys.replace(/\D$/, "") : keys.replace(/(^|\D)0$/, "$1");
  if (key === "×" && !kept) return { refusal: "needsNumber" };
  if (/\d{8}$/.test(kept + key)) return { refusal: "numberIsFull" };
  if (kept.length >= MOST_KEYS) return { refusal: "sumIsFull" };
  return { keys: kept + key };
}

// Returns the result as it is written, or "" until there is a number. × comes first, as on paper.
export function total(keys) {
  const terms = keys.match(/−?\d+(×\d+)*/g);
  if (!terms) return "";
  let result = BigInt(0);
  for (const term of terms) {
    const factors = term.replace("−", "-").split("×").map(BigInt);
    result += factors.reduce((product, factor) => product * factor);
  }
  return String(result).replace("-", "−");
}

export function spaced(keys) {
  return keys.replace(/(\d)(\D)/g, "$1 $2 ").trim();
}
