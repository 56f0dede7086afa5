// Click an element and time it until the sentence, the tree and every chart show the result.
// Resolves to [milliseconds, frames in which a chart or the tree was blank or replaced].
async (element) => {
  const tree = document.querySelector(".st-key-tree_view [data-testid=stBidiComponentIsolated]");
  const picture = () => tree.shadowRoot.querySelector(".picture");
  const charts = () => [...document.querySelectorAll(".ts-chart")];
  const drawn = () => charts().map((frame) => frame.parentElement.view.drawnFor);
  const text = () => [...document.querySelectorAll(".ts-sentence, .ts-title")].map((p) => p.textContent);
  const treeData = () => picture().closest(".frame").view.data;
  const before = { text: text().join(), tree: treeData(), drawn: drawn(), charts: charts() };
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  element.dispatchEvent(new MouseEvent("click", { bubbles: true, composed: true }));
  let flickers = 0;
  for (let done = false; !done && performance.now() - start < 20000; ) {
    await frame();
    const isWhole = (chart) => chart.isConnected && chart.querySelector(".trace");
    if (!before.charts.every(isWhole) || !picture().querySelector(".selected")) flickers += 1;
    const chartsDone = drawn().every((data, i) => data && data !== before.drawn[i]);
    done = chartsDone && text().join() !== before.text && treeData() !== before.tree;
  }
  await new Promise((resolve) => setTimeout(resolve)); // runs once that frame has been painted
  return [performance.now() - start, flickers];
}
