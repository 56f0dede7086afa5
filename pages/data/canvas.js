// Shows points over tinted rectangles. Reports each click, or press of Enter, as [x, y, class].
const ERASER = null;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEY_STEP = 0.5;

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
    this.svg.onkeydown = (event) => this.press(event);
  }

  update(data, report) {
    if (!this.data) {
      this.drawAxes(data);
      this.point([data.side / 2, data.side / 2]);
    }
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
    this.svg.setAttribute("viewBox", `-1.1 -0.3 ${side + 1.45} ${side + 1.3}`);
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
      element("text", { class: "name", x: side / 2, y: side + 0.65 }, axes[0]),
      element("text", { class: "name", x: -0.75, y: side / 2 }, axes[1]),
    );
  }

  // The buttons are made again only when the classes change, so that none vanishes in mid-click.
  drawTools() {
    const tools = [...this.data.classes, [ERASER]];
    if (JSON.stringify(tools) !== this.toolsDrawn) {
      this.toolsDrawn = JSON.stringify(tools);
      this.part("tools").replaceChildren(...tools.map((tool) => this.button(...tool)));
    }
    for (const button of this.part("tools").children) button.ariaPressed = button.tool === this.tool;
  }

  button(tool, colour) {
    const button = Object.assign(document.createElement("button"), { tool });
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
    this.useTool(place);
  }

  press(event) {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!arrow) return this.useTool(this.pointer);
    const within = (value) => Math.max(0, Math.min(value, this.data.side));
    this.point(this.pointer.map((value, axis) => within(value + KEY_STEP * arrow[axis])));
    this.part("where").textContent = this.pointer.map((value, axis) => `${this.data.axes[axis]} = ${value}`).join(", ");
  }

  point(place) {
    this.pointer = place;
    this.part("pointer").setAttribute("transform", `translate(${place})`);
  }

  useTool(place) {
    this.report([...place, this.tool]);
    this.drawPoints();
  }
}
