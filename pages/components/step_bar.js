// The step buttons and keys.
const CLICKER = { PageUp: "back", PageDown: "next" };
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "start", End: "end", ...CLICKER };
const TYPING = "input:not([type=file], [type=checkbox], [type=radio], .bar > *), textarea, [role=slider]";
const CHOOSERS = "[role=tab], [role=radio], [role=radiogroup], input[type=radio], canvas";
const PLAY_MS = 1600;

function preview(slots) {
  window.dispatchEvent(new CustomEvent("treestep:preview", { detail: slots }));
}

class View {
  constructor(root, removed) {
    this.root = root;
    for (const button of root.querySelectorAll("[data-move]")) {
      button.onclick = () => this.press(button.dataset.move);
    }
    this.slider = root.querySelector("input");
    this.slider.oninput = () => this.root.uncounted().length || this.slide();
    this.slider.onchange = () => this.slide();
    root.querySelector(".play").onclick = () => (this.timer ? this.pause() : this.play());
    removed.onabort = () => this.pause();
    const options = { capture: true, signal: removed };
    window.addEventListener("keydown", (event) => this.onKey(event), options);
    window.addEventListener("pointerdown", () => (this.byKeyboard = false), options);
  }

  update(data, report) {
    if (this.data && data.sequence !== this.data.sequence) this.pause();
    Object.assign(this, { data, report });
    this.root.querySelector(".label").textContent = data.label;
    this.slider.max = data.last;
    this.slider.disabled = data.last === 0;
    this.slider.ariaValueText = data.label;
    if (!this.slider.matches(":active")) this.slider.value = data.step;
    for (const button of this.root.querySelectorAll("[data-move]")) {
      const isIdle = this.after(data.step, button.dataset.move) === data.step;
      button.setAttribute("aria-disabled", isIdle);
    }
    this.root.querySelector(".play").setAttribute("aria-disabled", data.last === 0);
    this.root.querySelector(".play").hidden = !data.plays;
  }

  after(step, move) {
    const steps = { start: 0, back: step - 1, next: step + 1, end: this.data.last };
    return Math.max(0, Math.min(steps[move] ?? move, this.data.last));
  }

  get wanted() {
    return this.root.uncounted().reduce((step, move) => this.after(step, move), this.root.data.step);
  }

  go(move) {
    const ahead = window.treestepAhead?.[this.root.data.slot];
    const wanted = this.after(this.wanted, move);
    const isAhead = ahead?.sequence === this.data.sequence && ahead.step === wanted;
    // Reporting sets the whole page to work, so a preview and then its charts reach the screen first.
    this.report(move, isAhead ? (send) => afterPaint().then(afterPaint).then(send) : undefined);
    if (isAhead) preview(window.treestepAhead);
    else if (wanted <= this.root.data.step) preview(null);
  }

  press(move) {
    this.pause();
    this.go(move);
  }

  slide() {
    const step = this.slider.valueAsNumber;
    if (step !== this.wanted) this.press(step === 0 ? "start" : step);
  }

  play() {
    if (this.data.last === 0) return;
    const advance = (move) => {
      this.go(move);
      if (this.wanted === this.data.last) this.pause();
    };
    this.timer = setInterval(() => this.root.uncounted().length || advance("next"), PLAY_MS);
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
    if (document.querySelector(STREAMLIT.dialog)) return;
    // A tab, radio button or table keeps the arrows only for someone who reached it by keyboard,
    // and a drop-down only while it is open: after a click on one, the arrows should still step.
    const focused = event.composedPath()[0];
    const isClosedList = focused.matches?.("[role=combobox][aria-expanded=false]");
    const isTyping = focused.closest?.(TYPING) && !isClosedList;
    const isChoosing = this.byKeyboard && focused.closest?.(CHOOSERS);
    if ((isTyping || isChoosing) && !(event.key in CLICKER)) return;
    event.preventDefault();
    event.stopPropagation();
    this.press(move);
  }
}
