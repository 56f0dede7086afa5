// Gives a new session what this tab has kept, and wakes the server when the connection is back.
// The tab's session storage mirrors `tab.pieces`, which serves alone where storage is refused.
const PREFIX = "treestep/";

function attempt(action) {
  try {
    return action() ?? true;
  } catch {
    return false;
  }
}

function openStorage() {
  const items = (attempt(() => Object.entries(sessionStorage)) || []).filter(([name]) => name.startsWith(PREFIX));
  const { clicks = "[]", address, ...pieces } = Object.fromEntries(items.map(([name, text]) => [name.slice(PREFIX.length), text]));
  const isReturn = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  const isOwnAddress = Object.keys(pieces).length > 0 && (isReturn || location.search === address);
  tab.link = isOwnAddress ? "" : location.search;
  tab.pieces = pieces;
  tab.clicks = tab.link ? [] : JSON.parse(clicks);
  tab.number = tab.clicks.at(-1)?.number ?? 0;
  tab.keep = (name, text) => attempt(() => sessionStorage.setItem(PREFIX + name, text));
  tab.drop = (name) => attempt(() => sessionStorage.removeItem(PREFIX + name));
  tab.keepClicks = () => tab.keep("clicks", JSON.stringify(tab.clicks));
}

class View {
  constructor(root, removed) {
    this.root = root;
    if (!tab.pieces) openStorage();
    const app = document.querySelector(`[${STREAMLIT.connection}]`);
    const watching = new MutationObserver(() => {
      if (app.getAttribute(STREAMLIT.connection) === STREAMLIT.connected) root.trigger("back", true);
    });
    watching.observe(app, { attributeFilter: [STREAMLIT.connection] });
    removed.onabort = () => watching.disconnect();
    // A page that the browser has frozen may be older than what the tab has kept since.
    window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload(), { signal: removed });
  }

  update({ asking }) {
    if (asking && asking !== this.asked) this.root.trigger("answer", { pieces: tab.pieces, link: tab.link });
    this.asked = asking;
  }
}
