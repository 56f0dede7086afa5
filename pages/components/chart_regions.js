// Lights the region and the points of a node that is pointed at, here or in a tree of the same token.
const NEAR = 7; // pixels, within which the pointer is on a point

class Regions {
  constructor(frame, plot, removed) {
    this.canvas = Object.assign(document.createElement("canvas"), { className: "ts-lit", hidden: true });
    Object.assign(this, { frame, plot });
    frame.append(this.canvas);
    const tell = (nodes) => {
      if (this.regions) window.dispatchEvent(new CustomEvent("treestep:point", { detail: { token: this.token, nodes } }));
    };
    frame.addEventListener("pointermove", (event) => tell(this.regions && this.nodesAt(event)));
    frame.addEventListener("pointerleave", () => tell([]));
    window.addEventListener("treestep:point", ({ detail }) => this.light(detail), { signal: removed });
  }

  show({ meta }, { token }) {
    Object.assign(this, { regions: meta.regions, token, lit: "" }).canvas.hidden = true;
  }

  // From the chart's units to pixels in its plotting area. With no vertical feature, a box spans all.
  geometry() {
    const area = this.plot.querySelector(".nsewdrag").getBoundingClientRect();
    const share = (value, { range: [low, high] }) => (value - low) / (high - low);
    const x = (value) => area.width * share(value, this.plot.layout.xaxis);
    const y = (value) => area.height * (1 - share(value, this.plot.layout.yaxis));
    const { across, up } = this.regions;
    const box = ([left, right, low, high]) => [x(across[left]), up ? y(up[high]) : 0, x(across[right]), up ? y(up[low]) : area.height];
    const points = this.plot.data
      .filter((trace) => trace.meta)
      .flatMap((trace) => trace.meta.map((node, at) => ({ node, x: x(trace.x[at]), y: y(trace.y[at]), size: trace.marker.size })));
    return { area, box, points };
  }

  nodesAt({ clientX, clientY }) {
    const { area, box, points } = this.geometry();
    const [x, y] = [clientX - area.left, clientY - area.top];
    const distance = (point) => Math.hypot(point.x - x, point.y - y);
    const [nearest] = points.filter((point) => distance(point) < NEAR).sort((a, b) => distance(a) - distance(b));
    if (nearest) return [nearest.node];
    const holds = ([left, top, right, bottom]) => left <= x && x < right && top <= y && y < bottom;
    const lowest = Object.entries(this.regions.nodes).filter(([node, { lowest }]) => lowest.includes(+node));
    return lowest.filter(([, { boxes }]) => boxes.map(box).some(holds)).map(([node]) => +node);
  }

  light({ token, nodes }) {
    if (!this.regions || token !== this.token || nodes.join() === this.lit) return;
    this.lit = nodes.join();
    const chosen = nodes.map((node) => this.regions.nodes[node]).filter(Boolean);
    this.canvas.hidden = !chosen.length;
    if (this.canvas.hidden) return;
    const { area, box, points } = this.geometry();
    const corner = this.frame.getBoundingClientRect();
    const place = { left: area.left - corner.left, top: area.top - corner.top, width: area.width, height: area.height };
    for (const side in place) this.canvas.style[side] = `${place[side]}px`;
    Object.assign(this.canvas, { width: area.width * devicePixelRatio, height: area.height * devicePixelRatio });
    const pen = this.canvas.getContext("2d");
    const style = getComputedStyle(this.frame);
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { fillStyle: style.getPropertyValue("--st-background-color"), globalAlpha: 0.78 });
    pen.fillRect(0, 0, area.width, area.height);
    for (const [left, top, right, bottom] of chosen.flatMap(({ boxes }) => boxes.map(box))) {
      pen.clearRect(Math.floor(left), Math.floor(top), Math.ceil(right - left) + 1, Math.ceil(bottom - top) + 1);
    }
    Object.assign(pen, { strokeStyle: style.getPropertyValue("--st-text-color"), globalAlpha: 1, lineWidth: 1.2 });
    const inside = new Set(chosen.flatMap(({ lowest }) => lowest));
    for (const { x, y, size } of points.filter(({ node }) => inside.has(node))) {
      pen.beginPath();
      pen.arc(x, y, size / 2 + 0.5, 0, 2 * Math.PI);
      pen.stroke();
    }
  }
}
