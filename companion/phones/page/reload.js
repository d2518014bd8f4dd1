// Bad Wi-Fi may lose one of the page's files, and a browser does not ask for it again by itself.

const RELOAD_MS = 2000;

function reloadIfFileIsLost(event) {
  if (event.target instanceof Element) setTimeout(() => location.reload(), RELOAD_MS);
}

addEventListener("error", reloadIfFileIsLost, { capture: true });
