// Paints resting dots on a canvas. A dot with a new place to rest runs there as an element, which
// the browser moves smoothly however busy the page's scripts are.
// A stop is a point { x, y, radius }, with the `way` of points that leads down to it.
const MOTION_MS = 420;
const STAGGER = 0.25; // the share of that time over which the dots set off
const TRACE = 0.3; // the opacity of a dot in a box that it has left
const RING = 2.5; // pixels, around the row that is being predicted

function keyframes(path, radius) {
  let covered = 0;
  const distances = path.map(({ x, y }, at) => (covered += at && Math.hypot(x - path[at - 1].x, y - path[at - 1].y)));
  return path.map((point, at) => ({
    transform: `translate(${point.x}px, ${point.y}px) scale(${point.radius / radius})`,
    offset: covered ? distances[at] / covered : null,
  }));
}

// The points from one stop to another, down the ways or back up them.
function route(stops, from, to) {
  const ways = stops.slice(Math.min(from, to) + 1, Math.max(from, to) + 1).flatMap((stop) => stop.way);
  return to < from ? ways.reverse() : ways;
}

class DotLayer {
  constructor(canvas, track, scroller) {
    Object.assign(this, { canvas, track, scroller, dots: new Map() });
  }

  get isMoving() {
    return this.track.hasChildNodes();
  }

  // Each dot is { colour, stops, rest }: it has left a trace at each stop before `rest`.
  show(dots, isAnimated) {
    const mayMove = isAnimated && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const dot of this.dots.values()) dot.at = this.positionOf(dot);
    for (const [name, dot] of dots) {
      const before = this.dots.get(name);
      const end = (dot.end = dot.stops[dot.rest]);
      const isSame = before && before.rest === dot.rest && before.end.x === end.x && before.end.y === end.y;
      if (isSame) dot.runner = before.runner;
      else if (before && mayMove) dot.runner = this.setOff(dot, before);
    }
    this.dots = dots;
    const runners = [...dots.values()].flatMap((dot) => dot.runner ?? []);
    const elements = new Set(runners.map(({ element }) => element));
    for (const element of [...this.track.children]) if (!elements.has(element)) element.remove();
    this.paint();
    if (runners.length) Promise.all(runners.map(({ motion }) => motion.finished)).then(() => this.dots === dots && this.rest());
  }

  positionOf({ runner, end }) {
    if (!runner) return end;
    const { a: scale, e: x, f: y } = new DOMMatrix(getComputedStyle(runner.element).transform);
    return { x, y, radius: scale * runner.radius };
  }

  setOff(dot, before) {
    const radius = Math.max(before.at.radius, dot.end.radius, 2);
    const way = route(before.rest > dot.rest ? before.stops : dot.stops, before.rest, dot.rest);
    const path = [before.at, ...way.map((point) => ({ ...point, radius })), dot.end];
    const element = this.track.appendChild(document.createElement("i"));
    element.style.cssText = `inset: ${-radius}px; background: ${dot.colour}`;
    if (dot.ring) element.style.boxShadow = `0 0 0 ${RING}px ${dot.ring}`;
    const timing = { duration: (1 - STAGGER) * MOTION_MS, delay: STAGGER * MOTION_MS * dot.lateness, easing: "ease-in-out", fill: "both" };
    return { element, radius, motion: element.animate(keyframes(path, radius), timing) };
  }

  rest() {
    for (const dot of this.dots.values()) dot.runner = undefined;
    this.track.replaceChildren();
    this.paint();
  }

  paint() {
    const pen = this.cleanPen();
    const circle = ({ x, y, radius }, colour) => {
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fillStyle = colour;
      pen.fill();
    };
    pen.globalAlpha = TRACE;
    for (const dot of this.dots.values()) {
      if (!dot.ring) for (const stop of dot.stops.slice(0, dot.rest)) circle(stop, dot.colour);
    }
    pen.globalAlpha = 1;
    for (const { runner, end, ring, colour } of this.dots.values()) {
      if (runner) continue;
      if (ring) circle({ ...end, radius: end.radius + RING }, ring);
      circle(end, colour);
    }
  }

  cleanPen() {
    const { canvas, scroller } = this;
    const [width, height] = [scroller.clientWidth, scroller.clientHeight];
    const size = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1]) {
      [canvas.width, canvas.height] = size;
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    const pen = canvas.getContext("2d");
    pen.resetTransform();
    pen.clearRect(0, 0, ...size);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(-scroller.scrollLeft, -scroller.scrollTop);
    return pen;
  }
}

// The places of dots in a box's area: in columns, or for numbers along the axis.
function placeDots(ids, area, picture) {
  const { kinds, places } = picture.dots;
  if (places) {
    return ids.map((id) => ({
      x: area.x + area.width * (places[kinds[id]] + (((id * 0.381) % 1) - 0.5) / places.length),
      y: area.y + area.height * (0.2 + 0.6 * ((id * 0.618) % 1)),
      radius: area.height / 4.5,
    }));
  }
  let lines = picture.lines;
  while ((Math.ceil(ids.length / lines) * area.height) / lines > area.width + 1) lines += 1;
  const pitch = area.height / lines;
  const left = area.x + (area.width - Math.ceil(ids.length / lines) * pitch) / 2;
  return ids.map((_, at) => ({
    x: left + (Math.floor(at / lines) + 0.5) * pitch,
    y: area.y + ((at % lines) + 0.5) * pitch,
    radius: pitch * 0.43,
  }));
}
