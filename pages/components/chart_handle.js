// A line that can be dragged from stop to stop along a chart's horizontal axis.
class Handle {
  constructor(frame, report, isSettled) {
    this.line = Object.assign(document.createElement("div"), { className: "ts-handle", role: "slider", tabIndex: 0, hidden: true });
    Object.assign(this, { frame, report, isSettled });
    frame.append(this.line);
    frame.addEventListener("pointerdown", (event) => {
      if (!this.stops || this.isFixed) return;
      frame.setPointerCapture(event.pointerId);
      this.dragTo(event);
    });
    frame.addEventListener("pointermove", (event) => frame.hasPointerCapture(event.pointerId) && this.dragTo(event));
    this.line.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity }[event.key];
      if (!step || this.isFixed) return;
      event.preventDefault();
      this.moveTo(Math.max(0, Math.min(this.at + step, this.stops.values.length - 1)));
    };
  }

  show({ meta, margin, width, xaxis }, { token, is_fixed: isFixed }) {
    const stops = meta.stops;
    if (token !== this.token) this.waiting = undefined;
    Object.assign(this, { stops, token, isFixed }).line.hidden = !stops;
    this.frame.classList.toggle("ts-draggable", Boolean(stops) && !isFixed);
    if (!stops) return;
    const [low, high] = xaxis.range;
    this.pixels = stops.places.map((x) => margin.l + ((x - low) / (high - low)) * (width - margin.l - margin.r));
    this.line.style.bottom = `${margin.b}px`;
    Object.assign(this.line, { ariaLabel: stops.name, ariaValueMin: 0, ariaValueMax: stops.values.length - 1 });
    this.put(this.waiting ?? (this.isSettled() ? stops.at : this.at));
    this.send();
  }

  dragTo({ clientX }) {
    const distances = this.pixels.map((x) => Math.abs(x + this.frame.getBoundingClientRect().left - clientX));
    this.moveTo(distances.indexOf(Math.min(...distances)));
  }

  moveTo(at) {
    if (at === this.at) return;
    this.put((this.waiting = at));
    this.send();
  }

  put(at) {
    this.at = Math.min(at ?? this.stops.at, this.stops.values.length - 1);
    this.line.style.left = `${this.pixels[this.at]}px`;
    Object.assign(this.line, { ariaValueNow: this.at, ariaValueText: this.stops.labels[this.at] });
  }

  // One report is on its way at a time, so the server follows the latest place and skips the rest.
  send() {
    if (this.waiting === undefined || !this.isSettled()) return;
    const value = this.stops.values[this.waiting];
    this.waiting = undefined;
    this.report(value);
  }
}
