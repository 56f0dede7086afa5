// The step buttons and keys. The wanted step is counted here and sent whole.
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "start", End: "end" };
const USES_KEYS = "input:not([type=file], [type=checkbox], [type=radio]), textarea, canvas, [role=slider]";
const CHOOSERS = "[role=tab], [role=radio], [role=radiogroup], input[type=radio]";
const PLAY_MS = 1600;

function preview(slots) {
  window.dispatchEvent(new CustomEvent("treestep:preview", { detail: slots }));
}

class View {
  constructor(root, removed) {
    this.root = root;
    this.sent = null;
    for (const button of root.querySelectorAll("[data-move]")) {
      button.onclick = () => this.press(button.dataset.move);
    }
    root.querySelector(".play").onclick = () => (this.timer ? this.pause() : this.play());
    removed.onabort = () => this.pause();
    const options = { capture: true, signal: removed };
    window.addEventListener("keydown", (event) => this.onKey(event), options);
    window.addEventListener("pointerdown", () => (this.byKeyboard = false), options);
  }

  update(data, report) {
    const isNewTree = data.token !== this.data?.token;
    if (isNewTree) this.pause();
    if (isNewTree || data.seen === this.sent) this.sent = null;
    if (this.sent === null) this.wanted = data.step;
    this.data = data;
    this.report = report;
    this.root.querySelector(".label").textContent = data.label;
    for (const button of this.root.querySelectorAll("[data-move]")) {
      button.setAttribute("aria-disabled", this.target(button.dataset.move) === this.wanted);
    }
    this.root.querySelector(".play").setAttribute("aria-disabled", data.last === 0);
  }

  target(move) {
    const steps = { start: 0, back: this.wanted - 1, next: this.wanted + 1, end: this.data.last };
    return Math.max(0, Math.min(steps[move], this.data.last));
  }

  go(move) {
    if (this.target(move) === this.wanted) return;
    this.wanted = this.target(move);
    this.sent = Math.random();
    const send = () => this.sent !== null && this.report(this.wanted, this.sent);
    const ahead = window.treestepAhead?.step_bar;
    if (ahead?.token === this.data.token && ahead.step === this.wanted) {
      preview(window.treestepAhead);
      // Reporting sets the whole page to work, so let the preview reach the screen first.
      requestAnimationFrame(() => setTimeout(send));
    } else {
      if (this.wanted <= this.root.data.step) preview(null);
      send();
    }
  }

  press(move) {
    this.pause();
    this.go(move);
  }

  play() {
    if (this.data.last === 0) return;
    const advance = (move) => {
      this.go(move);
      if (this.wanted === this.data.last) this.pause();
    };
    this.timer = setInterval(() => this.sent === null && advance("next"), PLAY_MS);
    this.root.querySelector(".play").textContent = "Pause";
    advance(this.wanted === this.data.last ? "start" : "next");
  }

  pause() {
    this.timer = clearInterval(this.timer);
    this.root.querySelector(".play").textContent = "Play";
  }

  onKey(event) {
    if (event.key === "Tab") this.byKeyboard = true;
    const move = KEYS[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // A tab or radio button keeps the arrows only for someone who reached it by keyboard, and a
    // drop-down only while it is open: after a click on one, the arrows should still step.
    const focused = event.composedPath()[0];
    const isClosedList = focused.matches?.("[role=combobox][aria-expanded=false]");
    if (focused.closest?.(USES_KEYS) && !isClosedList) return;
    if (this.byKeyboard && focused.closest?.(CHOOSERS)) return;
    event.preventDefault();
    event.stopPropagation();
    this.press(move);
  }
}
