// Paints the dots on a canvas, and moves each along its stops when it has a new place to rest.
// A stop is a point { x, y, radius }, with the `way` of points that leads down to it.
const MOTION_MS = 420;
const STAGGER = 0.25; // the share of that time over which the dots set off
const TRACE = 0.3; // the opacity of a dot in a box that it has left

const ease = (t) => t * t * (3 - 2 * t);
const between = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t, radius: a.radius + (b.radius - a.radius) * t });

function along(points, share) {
  const lengths = points.slice(1).map((point, at) => Math.hypot(point.x - points[at].x, point.y - points[at].y));
  let left = share * lengths.reduce((a, b) => a + b, 0);
  for (const [at, length] of lengths.entries()) {
    if (left < length) return between(points[at], points[at + 1], left / length);
    left -= length;
  }
  return points.at(-1);
}

// The points from one stop to another, down the ways or back up them.
function route(stops, from, to) {
  const ways = stops.slice(Math.min(from, to) + 1, Math.max(from, to) + 1).flatMap((stop) => stop.way);
  return to < from ? ways.reverse() : ways;
}

class DotLayer {
  constructor(canvas, scroller) {
    Object.assign(this, { canvas, scroller, dots: new Map(), traces: [] });
  }

  // Each dot is { colour, stops, rest }: it has left a trace at each stop before `rest`.
  show(dots, isAnimated) {
    const now = performance.now();
    const mayMove = isAnimated && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const [name, dot] of dots) {
      const before = this.dots.get(name);
      const end = dot.stops[dot.rest];
      const isSame = before && before.rest === dot.rest && before.end.x === end.x && before.end.y === end.y;
      if (isSame) Object.assign(dot, { end, path: before.path, start: before.start, at: before.at });
      else if (!before || !mayMove) Object.assign(dot, { end, path: [end], start: -Infinity, at: end });
      else {
        const way = route(before.rest > dot.rest ? before.stops : dot.stops, before.rest, dot.rest);
        const radius = Math.max(before.at.radius, end.radius, 2);
        const path = [before.at, ...way.map((point) => ({ ...point, radius })), end];
        Object.assign(dot, { end, path, start: now + STAGGER * MOTION_MS * dot.lateness, at: before.at });
      }
    }
    this.dots = dots;
    this.paint();
  }

  paint() {
    cancelAnimationFrame(this.nextFrame);
    const pen = this.cleanPen();
    const now = performance.now();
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
    this.isMoving = false;
    for (const dot of this.dots.values()) {
      const share = Math.min(Math.max((now - dot.start) / ((1 - STAGGER) * MOTION_MS), 0), 1);
      dot.at = along(dot.path, ease(share));
      this.isMoving ||= share < 1;
      if (dot.ring) circle({ ...dot.at, radius: dot.at.radius + 2.5 }, dot.ring);
      circle(dot.at, dot.colour);
    }
    if (this.isMoving) this.nextFrame = requestAnimationFrame(() => this.paint());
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
