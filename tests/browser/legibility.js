// Lists the text on the page that overlaps other text, is clipped, or in a tree is under 12 px.
() => {
  const SLACK = 1.5; // pixels
  const parentOf = (node) => node.parentElement ?? node.getRootNode().host;
  const styles = new Map();
  const styleOf = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);

  function* textsIn(root) {
    for (const node of root.childNodes) {
      if (node.nodeType === Node.TEXT_NODE && node.data.trim()) yield node;
      // A grid's canvas holds a copy of its cells for screen readers, and an icon is a letter.
      else if (node.nodeType === Node.ELEMENT_NODE && !node.matches("style, canvas, textarea, [data-testid=stIconMaterial]")) {
        yield* textsIn(node.shadowRoot ?? node);
      }
    }
  }

  // What of a box is in sight. What can be scrolled to is not clipped.
  function cropped(box, element) {
    let [isClipped, layer, { left, right, top, bottom }] = [false, null, box];
    const scrolls = { x: false, y: false };
    for (let outer = element; outer && !layer; outer = parentOf(outer)) {
      const { overflowX, overflowY, position, textOverflow } = styleOf(outer);
      if (position === "fixed" || position === "sticky") layer = outer;
      if (overflowX === "visible" && overflowY === "visible") continue;
      const frame = outer.getBoundingClientRect();
      if (frame.width <= 1 || frame.height <= 1) return null; // for screen readers alone
      const isShortened = textOverflow === "ellipsis" && outer.closest("[title]");
      scrolls.x ||= overflowX === "auto" && !outer.matches("[data-testid=stMain]");
      scrolls.y ||= overflowY === "auto";
      isClipped ||= !scrolls.x && !isShortened && (left < frame.left - SLACK || right > frame.right + SLACK);
      isClipped ||= !scrolls.y && (top < frame.top - SLACK || bottom > frame.bottom + SLACK);
      [left, right] = [Math.max(left, frame.left), Math.min(right, frame.right)];
      if (!outer.matches("[data-testid=stMain]")) [top, bottom] = [Math.max(top, frame.top), Math.min(bottom, frame.bottom)];
      if (left >= right || top >= bottom) break;
    }
    return { left, right, top, bottom, isClipped, layer };
  }

  // The letters take about the middle three fifths of a line. A slanted label counts by its middle.
  function inked({ left, right, top, bottom, width, height }, element) {
    const turn = element.closest("text")?.getAttribute("transform")?.match(/rotate\((-?\d+)/)?.[1] ?? 0;
    const [across, down] = turn % 90 ? [width * 0.45, height * 0.45] : turn % 180 ? [width / 5, 0] : [0, height / 5];
    return { left: left + across, right: right - across, top: top + down, bottom: bottom - down };
  }

  const faults = new Set();
  const lines = [];
  const shown = document.querySelectorAll("[data-testid=stMain], [data-testid=stSidebar][data-collapsed=false]");
  for (const text of [...(shown.length ? shown : [document.body])].flatMap((part) => [...textsIn(part)])) {
    const element = parentOf(text);
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const words = text.data.trim().slice(0, 40);
    const range = new Range();
    range.selectNodeContents(text);
    if (element.closest(".node") && parseFloat(styleOf(element).fontSize) < 12) faults.add(`small: ${words}`);
    for (const box of range.getClientRects()) {
      const line = box.width && cropped(inked(box, element), element);
      if (line?.isClipped) faults.add(`clipped: ${words}`);
      if (line) lines.push({ ...line, words, text });
    }
  }
  for (const frame of document.querySelectorAll("[data-testid=stBidiComponentIsolated]")) {
    for (const box of frame.shadowRoot.querySelectorAll(".nodes .node:not(.hidden) .box")) {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      lines.push({ left, right, top, bottom, words: box.parentElement.id, layer: frame });
    }
  }
  const overlap = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]) > SLACK;
  for (const [at, a] of lines.entries()) {
    for (const b of lines.slice(at + 1)) {
      const touches = overlap(a, b, "top", "bottom") && overlap(a, b, "left", "right");
      if (touches && a.layer === b.layer && (!a.text || a.text !== b.text)) faults.add(`overlap: ${a.words} | ${b.words}`);
    }
  }
  return [...faults];
}
