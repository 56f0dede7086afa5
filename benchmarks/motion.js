// Click an element, and follow the tree's dots until they rest.
// Resolves to [milliseconds to the first painted frame, milliseconds of motion, frames a second].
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
  const first = performance.now();
  let frames = 0;
  for (; layer.isMoving; frames += 1) await frame();
  const moving = performance.now() - first;
  return [first - start, moving, (1000 * frames) / moving];
}
