// Click an element and time it until the text, every tree and every chart show the result.
// Resolves to [milliseconds, frames in which a chart or the tree was blank or replaced].
async (element) => {
  const inside = (key, part) =>
    [...document.querySelectorAll(`[class*=st-key-${key}] [data-testid=stBidiComponentIsolated]`)]
      .map((host) => host.shadowRoot.querySelector(part));
  const pictures = () => inside("tree_", ".picture");
  const charts = () => [...document.querySelectorAll(".ts-chart")];
  const drawn = () => charts().map((frame) => frame.parentElement.view.drawnFor);
  const text = () =>
    [...document.querySelectorAll(".ts-sentence, .ts-title, .ts-why"), ...inside("step_bar", ".label")]
      .map((part) => part.textContent);
  const treeData = () => pictures().map((picture) => picture.closest(".frame").view.data);
  const before = { text: text().join(), tree: treeData(), drawn: drawn(), charts: charts() };
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  element.dispatchEvent(new MouseEvent("click", { bubbles: true, composed: true }));
  let flickers = 0;
  for (let done = false; !done; ) {
    await frame();
    const isWhole = (chart) => chart.isConnected && chart.querySelector(".trace");
    const hasTrees = pictures().every((picture) => picture.querySelector(".selected"));
    if (!before.charts.every(isWhole) || !hasTrees) flickers += 1;
    const treesDone = treeData().every((data, i) => data !== before.tree[i]);
    const chartsDone = drawn().every((data, i) => data && data !== before.drawn[i]);
    done = chartsDone && treesDone && text().join() !== before.text;
    if (performance.now() - start > 20000) throw new Error(`Not painted. Charts: ${chartsDone}, trees: ${treesDone}.`);
  }
  await new Promise((resolve) => setTimeout(resolve)); // runs once that frame has been painted
  return [performance.now() - start, flickers];
}
