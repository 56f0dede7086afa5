// Keeps a visitor's input from going astray while Streamlit redraws the page.
const WIDGET = /st-key-\S+-[0-9a-f]{6}-(?=\d+\b)/; // a widget's class, short of its serial number

// The second click of a double click is no press, except on a button that is meant to be repeated.
function ignoreSecondClick(event) {
  const isRepeatable = event.target.closest("[class*=st-key-repeat-]");
  if (event.detail > 1 && event.target.closest(STREAMLIT.button) && !isRepeatable) event.stopPropagation();
}

// A widget whose value the server has tidied or refused is replaced. The new one takes the focus.
function keepFocus(removed) {
  let field, widget;
  const remember = ({ type, target }) => {
    field = type === "focusin" && target.matches("input") ? target : undefined;
    widget = field?.closest("[class*=st-key-]")?.className.match(WIDGET)?.[0];
  };
  const watching = new MutationObserver(() => {
    if (!widget || field.isConnected || document.activeElement !== document.body) return;
    document.querySelector(`[class*="${widget}"] input`)?.focus();
  });
  for (const type of ["focusin", "pointerdown"]) window.addEventListener(type, remember, { capture: true, signal: removed });
  watching.observe(document.body, { childList: true, subtree: true });
  removed.onabort = () => watching.disconnect();
}

class View {
  constructor(root, removed) {
    window.addEventListener("click", ignoreSecondClick, { capture: true, signal: removed });
    keepFocus(removed);
  }

  update() {}
}
