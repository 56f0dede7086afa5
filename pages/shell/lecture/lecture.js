// Plays the frames that `frames.py` recorded, in place of the server.
const state = { part: "Grow", step: 0, node: null, feature: null, tab: null };
const steps = () => CONTENT.parts[state.part];
const goTo = (step) => Object.assign(state, { step, node: null, feature: null });

function goToNumber(number) {
  const step = steps().findIndex((frame) => frame.number >= number);
  goTo(step < 0 ? steps().length - 1 : step);
}

function chooseNode(node) {
  if (node in steps()[state.step].nodes) Object.assign(state, { node, feature: null });
}

function move(name) {
  const last = steps().length - 1;
  const wanted = { start: 0, back: state.step - 1, next: state.step + 1, end: last }[name] ?? name;
  goTo(Math.max(0, Math.min(wanted, last)));
}

const ON_CLICK = {
  step_bar: move,
  tree_view: chooseNode,
  prune_nodes: chooseNode,
  ranking: (feature) => (state.feature = feature),
  errors: goToNumber,
  picks: goToNumber,
  prune_steps: goToNumber,
};

function currentSlots() {
  const frame = steps()[state.step];
  const node = frame.nodes[state.node ?? frame.node];
  const feature = node.features?.[state.feature] ?? node.features?.[node.feature];
  const slots = {};
  for (const [name, places] of [frame, node, node.rows, feature].flatMap((own) => Object.entries(own?.slots ?? {}))) {
    const entries = Object.entries(places).map(([key, at]) => [key, JSON.parse(CONTENT.pool[at])]);
    slots[name] = Object.fromEntries(entries);
  }
  Object.assign(slots.step_bar, { step: state.step, last: steps().length - 1 });
  Object.assign(slots.tree_view, { selected: state.node ?? frame.node, fold: "" });
  for (const card of Object.values(slots.tree_view.cards)) card.on_path &&= state.node === null;
  return slots;
}

function showMenu(id, names, chosen, choose) {
  const menu = document.getElementById(id);
  if (menu.textContent !== names.join("")) {
    const button = (name) => Object.assign(document.createElement("button"), { textContent: name });
    menu.replaceChildren(...names.map(button));
  }
  for (const button of menu.children) {
    button.setAttribute("aria-pressed", button.textContent === chosen);
    button.onclick = () => {
      choose(button.textContent);
      paint();
    };
  }
}

function mount(place) {
  const { html, css } = CONTENT.markup[place.dataset.kind ?? "text"];
  place.classList.add(`st-key-${place.dataset.slot}`);
  place.inside = css ? place.attachShadow({ mode: "open" }) : place;
  place.inside.innerHTML = css ? `<style>${css}</style>${html}` : html;
}

function paint() {
  const slots = currentSlots();
  const filled = places.filter((place) => place.dataset.slot in slots);
  const tabs = [...new Set(filled.map((place) => place.dataset.tab).filter(Boolean))];
  const tab = tabs.includes(state.tab) ? state.tab : tabs[0];
  showMenu("tabs", tabs, tab, (name) => (state.tab = name));
  showMenu("parts", Object.keys(CONTENT.parts), state.part, (name) => (goTo(0).part = name));
  for (const place of places) {
    const { slot, kind = "text" } = place.dataset;
    place.hidden = !(slot in slots) || (place.dataset.tab ?? tab) !== tab;
    if (place.hidden) continue;
    const setStateValue = () => {
      for (const click of window.treestep.clicks.splice(0)) ON_CLICK[click.slot]?.(click.value);
      queueMicrotask(paint);
    };
    COMPONENTS[kind]({ parentElement: place.inside, data: { ...slots[slot], slot, counted: 0 }, setStateValue });
  }
}

// There is no glossary to open here. A term still shows its meaning on hover.
document.onclick = ({ target }) => !target.closest(".ts-term");

const places = [...document.querySelectorAll("[data-slot]")];
places.forEach(mount);
paint();
