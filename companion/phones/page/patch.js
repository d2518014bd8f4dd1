// Brings the page up to date with a fresh drawing of it.
// Elements stay in place, so that news from another phone never swallows a tap on this one.

export function patchChildren(shown, fresh) {
  const freshChildren = [...fresh.childNodes];
  while (shown.childNodes.length > freshChildren.length) {
    shown.lastChild.remove();
  }
  for (const [place, freshChild] of freshChildren.entries()) {
    const shownChild = shown.childNodes[place];
    if (shownChild) {
      patchNode(shownChild, freshChild);
    } else {
      shown.append(freshChild);
    }
  }
}

function patchNode(shown, fresh) {
  if (shown.nodeName !== fresh.nodeName) {
    shown.replaceWith(fresh);
  } else if (fresh.nodeType === Node.TEXT_NODE) {
    if (shown.data !== fresh.data) shown.data = fresh.data;
  } else {
    patchAttributes(shown, fresh);
    shown.onclick = fresh.onclick;
    // picture.js fills the figure, once it knows its size.
    if (fresh.localName !== "figure") patchChildren(shown, fresh);
  }
}

function patchAttributes(shown, fresh) {
  const names = new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()]);
  for (const name of names) {
    const value = fresh.getAttribute(name);
    if (shown.getAttribute(name) === value) continue;
    if (name === "style") {
      // The page's security policy forbids setting this one as an attribute.
      shown.style.cssText = fresh.style.cssText;
    } else if (value === null) {
      shown.removeAttribute(name);
    } else {
      shown.setAttribute(name, value);
    }
  }
}
