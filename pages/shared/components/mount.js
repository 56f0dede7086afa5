// Appended to each component's script, which defines `View`: a class with update(data, report).
export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector("[data-root]");
  if (!root.view) {
    const listening = new AbortController();
    root.view = new View(root, listening.signal);
    root.stop = () => listening.abort();
    // The step bar shows a step before the server has confirmed it, or takes that back.
    const preview = ({ detail }) => root.paint({ ...root.data, ...detail?.[root.data.slot] });
    window.addEventListener("treestep:preview", preview, { signal: listening.signal });
  }
  root.data = data;
  root.paint = (shown) => {
    const report = (value) =>
      setStateValue("event", { token: shown.token, serial: Math.random(), value });
    root.view.update(shown, report);
  };
  root.paint(data);
  return root.stop;
}
