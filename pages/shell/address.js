// Writes a query into the address without adding to the browser's history.
const GAP_MS = 150; // browsers refuse more than a few changes a second

class View {
  constructor(root, removed) {
    // Back and Forward change the page and keep the work, so an old query is written over.
    window.addEventListener("popstate", () => setTimeout(() => this.write(), GAP_MS), { signal: removed });
  }

  update({ query }) {
    this.search = query && `?${query}`;
    this.waiting ??= setTimeout(() => this.write(), this.written + GAP_MS - Date.now());
  }

  write() {
    this.waiting = undefined;
    tab.keep?.("address", this.search);
    if (location.search === this.search) return;
    this.written = Date.now();
    history.replaceState(history.state, "", location.pathname + this.search);
  }
}
