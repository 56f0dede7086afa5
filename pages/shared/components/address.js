// Writes a query into the address without adding to the browser's history.
class View {
  update({ query }) {
    clearTimeout(this.waiting); // browsers refuse more than a few changes a second
    const write = () => history.replaceState(history.state, "", query ? `?${query}` : page);
    const page = location.pathname;
    this.waiting = setTimeout(() => page === location.pathname && write(), 150);
  }
}
