// Shows points over tinted rectangles. Reports each click as [x, y, class].
const ERASER = null;

function element(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

class View {
  constructor(root) {
    this.part = (name) => root.querySelector(`.${name}`);
    this.svg = root.querySelector("svg");
    this.root = root;
    this.svg.onclick = (event) => this.click(event);
  }

  update(data, report) {
    if (!this.data) this.drawAxes(data);
    Object.assign(this, { data, report });
    if (this.tool !== ERASER && !data.classes.some(([name]) => name === this.tool)) {
      this.tool = data.classes[0][0];
    }
    const rectangles = data.regions.map(([x, y, width, height, fill]) =>
      element("rect", { x, y, width, height, fill }),
    );
    this.part("regions").replaceChildren(...rectangles);
    this.drawTools();
    this.drawPoints();
  }

  drawAxes({ side, axes }) {
    this.svg.setAttribute("viewBox", `-0.9 -0.25 ${side + 1.2} ${side + 1.1}`);
    this.part("plane").setAttribute("transform", `translate(0 ${side}) scale(1 -1)`);
    for (let at = 0; at <= side; at++) {
      this.part("grid").append(
        element("line", { x1: at, x2: at, y1: 0, y2: side }),
        element("line", { x1: 0, x2: side, y1: at, y2: at }),
      );
      if (at % 2) continue;
      this.part("ticks").append(
        element("text", { x: at, y: side + 0.35 }, at),
        element("text", { x: -0.35, y: side - at }, at),
      );
    }
    this.part("ticks").append(
      element("text", { class: "name", x: side / 2, y: side + 0.55 }, axes[0]),
      element("text", { class: "name", x: -0.6, y: side / 2 }, axes[1]),
    );
  }

  // The buttons are made again only when the classes change, so that none vanishes in mid-click.
  drawTools() {
    const tools = [...this.data.classes, [ERASER]];
    if (JSON.stringify(tools) !== this.toolsDrawn) {
      this.toolsDrawn = JSON.stringify(tools);
      this.part("tools").replaceChildren(...tools.map((tool) => this.button(...tool)));
    }
    for (const button of this.part("tools").children) button.ariaChecked = button.tool === this.tool;
  }

  button(tool, colour) {
    const button = Object.assign(document.createElement("button"), { tool, role: "radio" });
    if (colour) button.appendChild(document.createElement("i")).style.background = colour;
    button.append(tool ?? "Eraser");
    button.onclick = () => {
      this.tool = tool;
      this.drawTools();
    };
    return button;
  }

  drawPoints() {
    const colours = new Map(this.data.classes);
    const placed = this.root.uncounted();
    const points = [...this.data.points, ...placed].filter(([, , name]) => colours.has(name));
    const circles = points.map(([cx, cy, name]) =>
      element("circle", { cx, cy, r: 0.16, fill: colours.get(name) }),
    );
    this.part("points").replaceChildren(...circles);
  }

  click({ clientX, clientY }) {
    const toPlane = this.part("plane").getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPlane);
    const place = [x, y].map((value) => Math.round(value * 10) / 10);
    if (place.some((value) => value < 0 || value > this.data.side)) return;
    this.report([...place, this.tool]);
    this.drawPoints();
  }
}
