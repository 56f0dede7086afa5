// Shows an SVG that Python laid out, with a card of text for each visible node. Pans and zooms.
const LEGIBLE = 0.62; // the smallest scale that the view picks by itself
const OUTLINE = 0.3; // the same, when the shape of the whole tree is what is wanted
const ROOMY = 0.8; // a picture that fits whole at this scale keeps one view for all steps
const NEARLY = 0.88; // a little under those scales is better than a picture with its edge cut off
const LARGEST = 2;
const MARGIN = 12;

function union(elements) {
  const boxes = elements.map((element) => element.getBBox());
  const left = Math.min(...boxes.map((box) => box.x));
  const top = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { left, top, right, bottom };
}

// Along one axis: centre the picture if it fits, else centre `focus` and show no empty edge.
function offset(low, high, focus, scale, room) {
  if ((high - low) * scale <= room - 2 * MARGIN + 1) return (room - (low + high) * scale) / 2;
  const centred = room / 2 - focus * scale;
  return Math.min(MARGIN - low * scale, Math.max(room - MARGIN - high * scale, centred));
}

class View {
  constructor(frame, removed) {
    this.svg = frame.querySelector("svg");
    this.picture = frame.querySelector(".picture");
    this.pointers = new Map();
    for (const button of frame.querySelectorAll("[data-zoom]")) {
      button.onclick = () => this.zoom(+button.dataset.zoom, this.width / 2, this.height / 2);
    }
    frame.querySelector(".fit").onclick = () => {
      this.frameOn(union([...this.picture.querySelectorAll(".node:not(.hidden, .ghost)")]), 0, true);
      this.byHand = true;
    };
    this.foldButton = frame.querySelector(".fold");
    this.foldButton.onclick = () => this.report(this.data.fold);
    this.svg.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    this.svg.onpointerdown = (event) => this.onDown(event);
    this.svg.onpointermove = (event) => this.onMove(event);
    this.svg.onpointerup = this.svg.onpointercancel = (e) => this.pointers.delete(e.pointerId);
    this.svg.onclick = (event) => this.dragged || this.choose(event.target);
    this.svg.onkeydown = ({ key, target }) => {
      if (key === "Enter" || key === " ") this.choose(target);
    };
    const resizing = new ResizeObserver(([{ contentRect }]) => {
      ({ width: this.width, height: this.height } = contentRect);
      this.follow(false);
    });
    resizing.observe(frame);
    removed.onabort = () => resizing.disconnect();
  }

  update(data, report) {
    // A preview can overtake the picture that it is meant for.
    if ("needs" in data && data.needs !== data.picture) return;
    const isNewPicture = data.svg !== this.data?.svg;
    const shown = Object.keys(data.cards).join();
    const isNewStep = isNewPicture || shown !== this.shown;
    Object.assign(this, { data, report, shown });
    this.foldButton.hidden = !data.fold;
    this.foldButton.textContent = data.fold;
    if (isNewPicture) this.picture.innerHTML = data.svg;
    for (const group of this.picture.children) this.dress(group);
    if (isNewPicture) {
      this.wholeBox = union([...this.picture.children]);
      this.byHand = false;
    }
    this.shownBox = union([...this.picture.querySelectorAll(".node:not(.hidden)")]);
    if (!this.selectionInSight() || (isNewStep && !this.byHand)) this.follow(!isNewPicture);
  }

  dress(group) {
    const [kind, id] = group.id.split("-");
    const card = this.data.cards[id];
    const classes = [kind === "edge" ? "edge" : "node", card ? "" : "hidden"];
    if (kind !== "edge") {
      group.setAttribute("tabindex", card ? 0 : -1);
      group.setAttribute("role", "button");
    }
    if (kind === "node" && card) {
      classes.push(card.state, +id === this.data.selected ? "selected" : "");
      group.querySelector(".headline").textContent = card.headline;
      group.querySelector(".footer").textContent = card.footer;
      group.querySelector("title").textContent = card.tooltip;
    }
    if (kind === "edge" && card?.on_path) classes.push("on-path");
    if (card?.mark) classes.push(card.mark);
    group.setAttribute("class", classes.join(" ").trim());
  }

  choose(target) {
    const node = target.closest(".node");
    if (node) this.report(+node.id.split("-").at(-1));
  }

  get selectedBox() {
    return union([this.picture.querySelector(".selected")]);
  }

  selectionInSight() {
    if (!this.view) return false;
    const { x, y, scale } = this.view;
    const { left, top, right, bottom } = this.selectedBox;
    const fitsAcross = x + left * scale >= 0 && x + right * scale <= this.width;
    return fitsAcross && y + top * scale >= 0 && y + bottom * scale <= this.height;
  }

  scaleToFit({ left, top, right, bottom }) {
    const across = (this.width - 2 * MARGIN) / (right - left);
    return Math.min(across, (this.height - 2 * MARGIN) / (bottom - top), LARGEST);
  }

  follow(glide) {
    if (!this.width || !this.data) return;
    const box = this.scaleToFit(this.wholeBox) >= ROOMY ? this.wholeBox : this.shownBox;
    this.frameOn(box, this.data.unfolded ? OUTLINE : LEGIBLE, glide);
    this.byHand = false;
  }

  frameOn(box, leastScale, glide) {
    const whole = this.scaleToFit(box);
    const scale = whole >= NEARLY * leastScale ? whole : leastScale;
    const focus = this.selectedBox;
    const x = offset(box.left, box.right, (focus.left + focus.right) / 2, scale, this.width);
    const y = offset(box.top, box.bottom, (focus.top + focus.bottom) / 2, scale, this.height);
    this.show({ x, y: Math.min(y, 2 * MARGIN - box.top * scale), scale }, glide);
  }

  show(view, glide) {
    this.view = view;
    this.picture.classList.toggle("glide", glide);
    this.picture.classList.toggle("far", view.scale < LEGIBLE);
    this.picture.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
  }

  zoom(wanted, atX, atY) {
    const { x, y, scale } = this.view;
    const factor = Math.min(Math.max(scale * wanted, 0.1), 5) / scale;
    const moved = { x: atX - (atX - x) * factor, y: atY - (atY - y) * factor };
    this.show({ ...moved, scale: scale * factor }, false);
    this.byHand = true;
  }

  zoomAt(factor, event) {
    const corner = this.svg.getBoundingClientRect();
    this.zoom(factor, event.clientX - corner.left, event.clientY - corner.top);
  }

  onWheel(event) {
    event.preventDefault();
    this.zoomAt(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), event);
  }

  onDown(event) {
    this.pointers.set(event.pointerId, event);
    this.dragged = false;
  }

  onMove(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before || !event.buttons) return;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!this.dragged && apart(event, before) < 4) return;
    this.dragged = this.byHand = true;
    this.svg.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    if (other) return this.zoomAt(apart(event, other) / apart(before, other), other);
    const x = this.view.x + event.clientX - before.clientX;
    this.show({ ...this.view, x, y: this.view.y + event.clientY - before.clientY }, false);
  }
}
