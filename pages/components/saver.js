// Saves each file that the server has made, once, and reports it.
const saved = (window.treestepSaved ??= new Set());

class View {
  update({ files }, report) {
    for (const [token, [address, name]] of Object.entries(files)) {
      if (saved.has(token)) continue;
      saved.add(token);
      this.save(address, name).then(() => report(token), () => saved.delete(token));
    }
  }

  async save(address, download) {
    const response = await fetch(`.${address}`);
    if (!response.ok) throw new Error(response.statusText);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
