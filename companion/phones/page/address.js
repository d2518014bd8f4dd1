// The code stays in the page's address, so that it goes along to another browser.

const LONGEST_CODE = 32;

export function asCode(typed) {
  const lettersAndDigits = typed.toUpperCase().replace(/%[0-9A-F]{2}|[^A-Z0-9]/g, "");
  return lettersAndDigits.slice(0, LONGEST_CODE);
}

// It may have been typed after a "#", or straight after the "/".
export function codeInAddress() {
  return asCode(location.hash) || asCode(location.pathname);
}

export function showInAddress(code) {
  history.replaceState(history.state, "", code ? `/#${code}` : "/");
}
