// Keeps the pieces of the work that `pages/state/tab_copy.py` writes. `greeting.js` gives them back.
class View {
  constructor(root) {
    this.root = root;
  }

  update(data, report) {
    if (data.names === this.names) return; // a preview
    const { names, pieces, counted, session } = data;
    this.names = names;
    const all = { ...tab.pieces, ...pieces };
    // Streamlit drops a message that a later run overtakes. The old copy stands until the new is whole.
    if (!names.every((name) => name in all)) return report({ holds: Object.keys(tab.pieces) });
    for (const name in tab.pieces) if (!names.includes(name)) tab.drop(name);
    const refused = names.filter((name) => !(name in tab.pieces) && !tab.keep(name, all[name]));
    tab.pieces = Object.fromEntries(names.map((name) => [name, all[name]]));
    tab.link = "";
    tab.clicks = tab.clicks.filter((click) => click.number > counted);
    tab.keepClicks();
    if (refused.length && !data.is_full) report({ is_full: true });
    else if (session !== tab.session && tab.clicks.length) this.root.send(); // made while it was away
    tab.session = session;
  }
}
