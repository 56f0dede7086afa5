// Shows HTML that `core/drawing/markup.py` has escaped. Reports a clicked `data-value`.
class View {
  constructor(root) {
    this.root = root;
    root.onclick = ({ target }) => {
      const value = target.closest("[data-value]")?.dataset.value;
      if (value) this.report(JSON.parse(value));
    };
  }

  update({ html }, report) {
    this.report = report;
    if (html === this.html) return;
    const focused = this.root.querySelector(":focus")?.closest("[data-value]")?.dataset.value;
    const scrolled = this.root.querySelector(".ts-choices")?.scrollTop;
    this.root.innerHTML = this.html = html;
    const list = this.root.querySelector(".ts-choices");
    if (list) this.reveal(list, scrolled);
    const again = [...this.root.querySelectorAll("[data-value]")].find((e) => e.dataset.value === focused);
    (again?.querySelector("button") ?? again)?.focus({ preventScroll: true });
  }

  // Keep the list where it was, unless its chosen row would be out of sight.
  reveal(list, scrolled) {
    const row = list.querySelector(".chosen");
    if (scrolled) list.scrollTop = scrolled;
    if (!row) return;
    const top = row.offsetTop - list.scrollTop;
    if (top < row.offsetHeight || top + row.offsetHeight > list.clientHeight) {
      list.scrollTop = row.offsetTop - list.clientHeight / 2;
    }
  }
}
