// The address of the view on screen, to copy.
class View {
  constructor(root) {
    [this.field, this.button] = root.children;
    this.button.onclick = () => {
      this.field.select();
      // The clipboard interface would need https, which a classroom's laptop does not have.
      if (document.execCommand("copy")) this.button.textContent = "Copied";
      this.button.focus();
    };
  }

  update({ query }) {
    const link = `${location.origin}${location.pathname}?${query}`;
    if (link !== this.field.value) this.button.textContent = "Copy";
    this.field.value = link;
  }
}
