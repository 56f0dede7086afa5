// A handle that is dragged along a picture. It rests on the nearest stop, shows that stop's HTML,
// and reports the stop's value when it is let go.
class View {
  constructor(root) {
    this.part = (name) => root.querySelector(`.ts-${name}`);
    const track = this.part("threshold-track");
    track.onpointerdown = (event) => {
      track.setPointerCapture(event.pointerId);
      this.isHeld = true;
      this.drag(event);
    };
    track.onpointermove = (event) => this.isHeld && this.drag(event);
    track.onpointerup = track.onpointercancel = () => this.letGo();
    this.part("threshold-handle").onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
      if (!by) return;
      event.preventDefault();
      this.isHeld = true;
      this.rest(Math.max(0, Math.min(this.index + by, this.data.stops.length - 1)));
    };
    this.part("threshold-handle").onkeyup = this.part("threshold-handle").onblur = () => this.letGo();
  }

  update(data, report) {
    const isNew = data.token !== this.data?.token;
    Object.assign(this, { data, report });
    if (isNew) this.part("histogram").innerHTML = data.histogram;
    if (isNew || !this.isHeld) this.rest(data.stops.findIndex(({ value }) => value === data.value));
  }

  drag({ clientX }) {
    const { left, width } = this.part("threshold-track").getBoundingClientRect();
    const distances = this.data.stops.map(({ at }) => Math.abs(left + at * width - clientX));
    this.rest(distances.indexOf(Math.min(...distances)));
  }

  rest(index) {
    const { at, name, html } = this.data.stops[(this.index = index)];
    const handle = this.part("threshold-handle");
    handle.style.left = `${100 * at}%`;
    handle.ariaValueMax = this.data.stops.length - 1;
    Object.assign(handle, { ariaValueNow: index, ariaValueText: name });
    this.part("outcome").innerHTML = html;
  }

  letGo() {
    if (this.isHeld) this.report(this.data.stops[this.index].value);
    this.isHeld = false;
  }
}
