// Lays a list box over a chart with one row a choice, so that names and the keyboard work too.
class Rows {
  constructor(plot, choose) {
    this.list = Object.assign(document.createElement("div"), { className: "ts-rows", role: "listbox", tabIndex: 0, hidden: true });
    plot.after(this.list);
    this.list.onclick = ({ target }) => target.role === "option" && choose(this.rows.values[target.dataset.at]);
    this.list.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.at = Math.max(0, Math.min(this.at + step, this.rows.values.length - 1));
      this.list.children[this.at].scrollIntoView({ block: "nearest" });
      choose(this.rows.values[this.at]);
    };
  }

  show(rows, description, height, isSettled) {
    Object.assign(this, { rows }).list.hidden = !rows;
    if (!rows) return;
    if (isSettled || this.at === undefined) this.at = rows.at;
    const option = (label, at) => {
      const element = Object.assign(document.createElement("div"), { role: "option", title: label, ariaLabel: label });
      element.ariaSelected = at === rows.at;
      element.dataset.at = at;
      return element;
    };
    this.list.replaceChildren(...rows.labels.map(option));
    this.list.ariaLabel = description;
    this.list.ariaActiveDescendantElement = this.list.children[rows.at] ?? null;
    this.list.style.height = `${height}px`;
  }
}
