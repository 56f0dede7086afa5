// Zooming gives the picture a larger frame to fit, which a window then scrolls over.
const MOST_ZOOM = 8;

class Zooming {
  constructor(scroller, refit) {
    Object.assign(this, { scroller, refit, factor: 1, pointers: new Map() });
    scroller.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    scroller.onpointerdown = (event) => {
      this.pointers.set(event.pointerId, event);
      this.dragged = false;
    };
    scroller.onpointermove = (event) => this.onMove(event);
    scroller.onpointerup = scroller.onpointercancel = ({ pointerId }) => this.pointers.delete(pointerId);
  }

  // What is under `pointer`, or else in the middle, stays there.
  zoom(times, pointer) {
    const { scroller } = this;
    const box = scroller.getBoundingClientRect();
    const x = pointer ? pointer.clientX - box.left : box.width / 2;
    const y = pointer ? pointer.clientY - box.top : 0;
    const across = (scroller.scrollLeft + x) / scroller.scrollWidth;
    const down = (scroller.scrollTop + y) / scroller.scrollHeight;
    this.factor = Math.min(Math.max(this.factor * times, 1), MOST_ZOOM);
    this.refit();
    scroller.scrollTo(across * scroller.scrollWidth - x, down * scroller.scrollHeight - y);
  }

  onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return; // a pinch on a touchpad comes with Ctrl
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY / 200), event);
  }

  onMove(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before || !event.buttons) return;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!this.dragged && apart(event, before) < 4) return;
    this.dragged = true;
    this.scroller.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    if (other) this.zoom(apart(event, other) / apart(before, other), other);
    else if (event.pointerType === "mouse") this.scroller.scrollBy(before.clientX - event.clientX, before.clientY - event.clientY);
  }
}
