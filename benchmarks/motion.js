// Click an element, and follow the tree's dots until they rest.
// Resolves to the milliseconds until the first frame was painted, and marks the motion in the trace.
async (element) => {
  const host = document.querySelector(".st-key-tree_view [data-testid=stBidiComponentIsolated]");
  const layer = host.shadowRoot.querySelector(".frame").view.dotLayer;
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  element.click();
  do {
    await frame();
    if (performance.now() - start > 20000) throw new Error("The dots did not move.");
  } while (!layer.isMoving);
  await new Promise((resolve) => setTimeout(resolve)); // runs once that frame has been painted
  const first = performance.mark("moving").startTime;
  while (layer.isMoving) await frame();
  performance.mark("resting");
  return first - start;
}
