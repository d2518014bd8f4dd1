// An open form has a step of its own in the browser's history, so that Back closes only the form.

let isSteppingBack = false;

function isOnFormsStep() {
  return history.state === "form";
}

export function followForm(isOpen) {
  if (isSteppingBack || isOpen === isOnFormsStep()) return;
  if (isOpen) {
    history.pushState("form", "");
  } else {
    isSteppingBack = true;
    history.back();
  }
}

export function onBack(closeForm, draw) {
  addEventListener("popstate", () => {
    if (!isSteppingBack) closeForm();
    isSteppingBack = false;
    draw();
  });
}
