// The phone remembers its token, its taps, its hands, and whether it is only watching.

// A browser may refuse to store anything. What it refuses lasts here until the page is reloaded.
const unstored = new Map();

export function recall(name) {
  try {
    return unstored.has(name) ? unstored.get(name) : JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}
