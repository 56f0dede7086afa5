// Fits rows of boxes into a frame. Type never shrinks: a crowded row takes a plainer form.
// An item has a `level`, an `x` from Graphviz and, for each form, its measured `sizes`.
const FULL_FORMS = ["wide", "tall"];
const FORMS = [...FULL_FORMS, "brief", "compact", "slim", "name", "mark"];
const SCALES = [1.5, 1.35, 1.2, 1.1, 1];
const MARGIN = 7;
const APART = 5; // between neighbours
const LEAST_DROP = 0.9; // between rows, in em
const MOST_DROP = 4.5;
const MOST_STRIDE = 13; // em for each unit of x

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

// One row in one form. Ghosts give way when `isTight`, and so do the widest of bare names.
function rowIn(items, form, scale, width, isTight) {
  const cells = items.map((item) => ({ item, form: isTight && item.isGhost ? "mark" : form }));
  const size = (cell, side) => cell.item.sizes[cell.form][side] * scale;
  const needed = () => sum(cells.map((cell) => size(cell, "width") + APART)) - APART;
  if (form === "name") {
    for (const cell of cells.toSorted((a, b) => size(b, "width") - size(a, "width"))) {
      if (needed() > width) cell.form = "mark";
    }
  }
  const above = Math.max(...cells.map((cell) => size(cell, "above")));
  const height = above + Math.max(...cells.map((cell) => size(cell, "height")));
  return { form, cells, above, height, width: needed() };
}

// For each row the richest form that fits across. The tallest rows then give way until all fit.
function chooseForms(items, forms, scale, room, isTight) {
  const levels = [...new Set(items.map((item) => item.level))].sort((a, b) => a - b);
  const choices = levels.map((level) => {
    const inRow = items.filter((item) => item.level === level).sort((a, b) => a.x - b.x);
    const rows = forms.map((form) => rowIn(inRow, form, scale, room.width, isTight));
    return rows.filter((row) => row.width <= room.width || row.form === "mark");
  });
  if (choices.some((rows) => !rows.length)) return null;
  const drops = (levels.length - 1) * LEAST_DROP * room.em * scale;
  while (sum(choices.map(([row]) => row.height)) + drops > room.height) {
    const canShrink = choices.filter((rows) => rows.some((row) => row.height < rows[0].height));
    if (!canShrink.length) return forms.includes("mark") ? choices.map(([row]) => row) : null;
    const tallest = canShrink.reduce((a, b) => (b[0].height >= a[0].height ? b : a));
    tallest.splice(0, tallest.findIndex((row) => row.height < tallest[0].height));
  }
  return choices.map(([row]) => row);
}

// Moves boxes as little as it takes to part them: neighbours that touch move as one block.
function spread(wanted, widths, width) {
  const blocks = [];
  for (const [place, centre] of wanted.entries()) {
    let block = { lefts: [centre - widths[place] / 2], width: widths[place] + APART };
    const leftOf = ({ lefts, width: taken }) => Math.max(0, Math.min(sum(lefts) / lefts.length, width + APART - taken));
    while (blocks.length && blocks.at(-1).left + blocks.at(-1).width > leftOf(block)) {
      const before = blocks.pop();
      const lefts = [...before.lefts, ...block.lefts.map((left) => left - before.width)];
      block = { lefts, width: before.width + block.width };
    }
    blocks.push({ ...block, left: leftOf(block) });
  }
  const centres = [];
  for (let { left, lefts } of blocks) {
    for (const taken of widths.slice(centres.length, centres.length + lefts.length)) {
      centres.push(left + taken / 2);
      left += taken + APART;
    }
  }
  return centres;
}

function place(rows, scale, room) {
  const em = room.em * scale;
  const width = Math.max(room.width, ...rows.map((row) => row.width));
  const widthOf = (cell) => cell.item.sizes[cell.form].width * scale;
  const cells = rows.flatMap((row) => row.cells).sort((a, b) => a.item.x - b.item.x);
  const [first, last] = [cells[0], cells.at(-1)];
  const span = last.item.x - first.item.x;
  const stride = Math.min((width - (widthOf(first) + widthOf(last)) / 2) / (span || 1), MOST_STRIDE * em);
  const start = (width + (widthOf(first) - widthOf(last)) / 2 - span * stride) / 2;
  const spare = (room.height - sum(rows.map((row) => row.height))) / (rows.length - 1 || 1);
  const drop = Math.max(LEAST_DROP * em, Math.min(spare, MOST_DROP * em));
  const places = new Map();
  let top = MARGIN;
  for (const row of rows) {
    const wanted = row.cells.map(({ item }) => start + (item.x - first.item.x) * stride);
    const centres = spread(wanted, row.cells.map(widthOf), width);
    for (const [at, { item, form }] of row.cells.entries()) {
      places.set(item, { form, x: MARGIN + centres[at], top: top + row.above, rowTop: top });
    }
    top += row.height + drop;
  }
  return { places, em, width: width + 2 * MARGIN, height: top - drop + MARGIN };
}

// A picture that fits whole keeps one arrangement for all steps. Else what is on show gets the room.
function fit(items, frame, em) {
  const room = { width: frame.width - 2 * MARGIN, height: frame.height - 2 * MARGIN, em };
  for (const scale of SCALES) {
    const rows = chooseForms(items, FULL_FORMS, scale, room, false);
    if (rows) return place(rows, scale, room);
  }
  return place(chooseForms(items.filter((item) => item.isShown), FORMS, 1, room, true), 1, room);
}
