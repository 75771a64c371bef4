/** Where on the screen each class lies thickest, and whether it keeps to itself at all. */

/**
 * @typedef {object} Island the densest part of a class
 * @property {number} label
 * @property {number} separation 1 if the points around its members are all its own, and 0 or less
 *   if no more of them are than chance would give
 * @property {number[]} members some of the points there
 * @property {number[]} weights one for each of those. They add up to 1
 *
 * @typedef {{ width: number, height: number, unit: number }} Size
 */

const MAX_CLASSES = 120;
const MAX_MEMBERS = 300;
const MIN_CELL_PIXELS = 7;
/** Cells shrink until a point has about this many others in the nine around it. */
const COMPANY = 20;
/** Fewer than both these shares are strays of a class that lies out of view. */
const STRAYS = { ofClass: 0.1, ofView: 0.05 };
const SHIFTS = 8;
/** Another island must be this many times as dense as the last one, to take its place. */
const LOYALTY = 1.6;

/**
 * The islands of the classes in view: by priority, and then the largest first.
 * @param {Float32Array} screen a row for each point: x, y and one more
 * @param {{ labels: Int32Array, sizes: Uint32Array, priority: (label: number) => number }} classes
 *   one of priority 0 is left out, and one of priority 1 if only its strays are in view
 * @param {Size & { dims: number }} view
 * @param {Map<number, Island>} [earlier] by their labels
 * @returns {Island[]}
 */
export function findIslands(screen, { labels, sizes, priority }, view, earlier) {
  const grid = gridOf(screen, view);
  /** @type {Map<number, number[]>} */
  const inView = new Map();
  for (const index of grid.points) {
    const members = inView.get(labels[index]);
    if (members) members.push(index);
    else inView.set(labels[index], [index]);
  }
  const bandwidth = Math.max(0.6 * grid.side, 0.05 * Math.min(view.width, view.height));
  const own = new Int32Array(grid.counts.length);
  const areStrays = (/** @type {number} */ label, /** @type {number} */ count) =>
    count < STRAYS.ofClass * sizes[label] && count < STRAYS.ofView * grid.points.length;
  const largest = [...inView].filter(
    ([label, members]) => priority(label) > Number(areStrays(label, members.length)),
  );
  largest.sort(([a, ofA], [b, ofB]) => priority(b) - priority(a) || ofB.length - ofA.length);

  return largest.slice(0, MAX_CLASSES).map(([label, members]) => {
    for (const index of members) own[grid.cellOf[index]] += 1;
    const gap = Math.ceil(members.length / MAX_MEMBERS);
    const sample = members.filter((_, rank) => rank % gap === 0);
    const [alike, all] = [own, grid.counts].map((counts) =>
      sample.map((index) => grid.around(counts, grid.cellOf[index])),
    );

    const last = earlier?.get(label);
    const lastPlace = last && centreOf(last, screen);
    const isNearLast = (/** @type {number} */ index) =>
      lastPlace &&
      Math.hypot(screen[3 * index] - lastPlace.x, screen[3 * index + 1] - lastPlace.y) <
        1.5 * bandwidth;
    // Dense counts for less where other classes are dense too.
    const merits = sample.map(
      (index, k) => (alike[k] ** 2 / all[k]) * (isNearLast(index) ? LOYALTY : 1),
    );
    const best = sample[merits.indexOf(Math.max(...merits))];
    const peak = { x: screen[3 * best], y: screen[3 * best + 1] };
    const purities = alike.map((count, k) => count / all[k]);
    let core = climb(
      screen,
      sample,
      purities,
      lastPlace && isNearLast(best) ? lastPlace : peak,
      bandwidth,
    );
    // A wide climb can end in the sea between two close islands, or in the middle of a ring.
    const ashore = grid.around(own, grid.cellOf[best]) / 4;
    if (!(grid.around(own, grid.cellAt(centreOf(core, screen))) > ashore)) {
      core = climb(screen, sample, purities, peak, grid.side);
    }
    for (const index of members) own[grid.cellOf[index]] = 0;
    const chance = (sizes[label] - 1) / (labels.length - 1);
    return { label, separation: separationOf(alike, all, chance), ...core };
  });
}

/**
 * Where an island's members now are on average, and how far they spread up and down.
 * @param {Pick<Island, "members" | "weights">} island
 * @param {Float32Array} screen
 */
export function centreOf({ members, weights }, screen) {
  let [x, y, squares] = [0, 0, 0];
  for (let k = 0; k < members.length; k++) {
    const down = screen[3 * members[k] + 1];
    x += weights[k] * screen[3 * members[k]];
    y += weights[k] * down;
    squares += weights[k] * down * down;
  }
  return { x, y, spread: Math.sqrt(Math.max(0, squares - y * y)) };
}

/**
 * The points in view, counted in cells so large that nine of them hold a few.
 * @param {Float32Array} screen
 * @param {Size & { dims: number }} view
 */
function gridOf(screen, { width, height, unit, dims }) {
  const points = [];
  for (let i = 0; 3 * i < screen.length; i++) {
    const x = screen[3 * i];
    const y = screen[3 * i + 1];
    if (x >= 0 && x < width && y >= 0 && y < height) points.push(i);
  }
  const spacing = dims === 1 ? width / points.length : Math.sqrt((width * height) / points.length);
  const least = MIN_CELL_PIXELS * unit;
  const sample = points.filter((_, rank) => rank % Math.ceil(points.length / MAX_MEMBERS) === 0);
  for (
    let side = Math.max(Math.min(spacing, width / 6), least);
    ;
    side = Math.max(side / 1.5, least)
  ) {
    const grid = counted(screen, points, side, width, height);
    const company = sample.reduce((sum, i) => sum + grid.around(grid.counts, grid.cellOf[i]), 0);
    if (side === least || company <= Math.min(COMPANY, points.length / 4) * sample.length)
      return grid;
  }
}

/**
 * @param {Float32Array} screen
 * @param {number[]} points
 * @param {number} side of a cell
 * @param {number} width
 * @param {number} height
 */
function counted(screen, points, side, width, height) {
  // An empty border spares the checks at the edges.
  const columns = Math.ceil(width / side) + 2;
  const counts = new Int32Array(columns * (Math.ceil(height / side) + 2));
  const cellAt = (/** @type {{ x: number, y: number }} */ { x, y }) =>
    Math.floor(y / side + 1) * columns + Math.floor(x / side + 1);
  const cellOf = new Int32Array(screen.length / 3);
  for (const i of points) {
    cellOf[i] = cellAt({ x: screen[3 * i], y: screen[3 * i + 1] });
    counts[cellOf[i]] += 1;
  }
  const around = (/** @type {Int32Array} */ table, /** @type {number} */ cell) => {
    let sum = 0;
    for (let at = cell - columns; at <= cell + columns; at += columns) {
      sum += table[at - 1] + table[at] + table[at + 1];
    }
    return sum;
  };
  return { points, side, counts, cellOf, cellAt, around };
}

/**
 * The share of the members' neighbours that are members, above chance, less what luck could give.
 * @param {number[]} alike for each member, those of its class around it, itself included
 * @param {number[]} all likewise, of any class
 * @param {number} chance
 */
function separationOf(alike, all, chance) {
  const [own, pairs] = [alike, all].map((counts) =>
    counts.reduce((sum, count) => sum + count - 1, 0),
  );
  if (!pairs || chance >= 1) return 0;
  return (own / pairs - chance) / (1 - chance) - Math.sqrt(2 / pairs);
}

/**
 * Mean shift: move to the mean of the members nearby, again and again, which leads to a peak.
 * @param {Float32Array} screen
 * @param {number[]} members
 * @param {number[]} masses
 * @param {{ x: number, y: number }} start
 * @param {number} bandwidth
 */
function climb(screen, members, masses, start, bandwidth) {
  const island = { members, weights: masses };
  for (let shift = 0, { x, y } = start; shift < SHIFTS; shift++) {
    const pulls = members.map((index, k) => {
      const squared = (screen[3 * index] - x) ** 2 + (screen[3 * index + 1] - y) ** 2;
      // Triweight: like a Gaussian of this bandwidth, but far members pull not at all.
      return masses[k] * Math.max(0, 1 - squared / (3 * bandwidth) ** 2) ** 3;
    });
    const total = pulls.reduce((sum, pull) => sum + pull, 0);
    island.weights = pulls.map((pull) => pull / total);
    ({ x, y } = centreOf(island, screen));
  }
  return island;
}
