// Shows HTML that `core/drawing/markup.py` has escaped.
class View {
  constructor(root) {
    this.root = root;
  }

  update({ html }) {
    if (html !== this.html) this.root.innerHTML = this.html = html;
  }
}
