/** Smoothing a grid of counts, and tracing its contours. */

/** @typedef {{ columns: number, rows: number }} Shape */

/**
 * Blur a grid in place. Three box filters each way come close to a Gaussian whose standard
 * deviation is √(reach² + reach) cells, at a cost that does not grow with it.
 * @param {Float32Array} grid
 * @param {Shape} shape
 * @param {number} reach
 */
export function blur(grid, { columns, rows }, reach) {
  const turned = new Float32Array(grid.length);
  for (let pass = 0; pass < 3; pass++) {
    averageAndTranspose(grid, turned, columns, rows, reach);
    averageAndTranspose(turned, grid, rows, columns, reach);
  }
}

/**
 * @param {Float32Array} from
 * @param {Float32Array} to
 * @param {number} columns
 * @param {number} rows
 * @param {number} reach
 */
function averageAndTranspose(from, to, columns, rows, reach) {
  const share = 1 / (2 * reach + 1);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    let sum = 0;
    for (let column = -reach; column < columns; column++) {
      if (column + reach < columns) sum += from[start + column + reach];
      if (column > reach) sum -= from[start + column - reach - 1];
      if (column >= 0) to[column * rows + row] = sum * share;
    }
  }
}

/**
 * Where a grid crosses a level, by marching squares: short lines, each from [column, row] to another.
 * @param {Float32Array} grid
 * @param {Shape} shape
 * @param {number} level
 */
export function contour(grid, { columns, rows }, level) {
  /** @type {number[][][]} */
  const lines = [];
  for (let row = 0; row + 1 < rows; row++) {
    for (let column = 0; column + 1 < columns; column++) {
      const at = row * columns + column;
      const a = grid[at] - level;
      const b = grid[at + 1] - level;
      const c = grid[at + columns + 1] - level;
      const d = grid[at + columns] - level;
      if (a > 0 === b > 0 && b > 0 === c > 0 && c > 0 === d > 0) continue;
      const crossings = [];
      if (a > 0 !== b > 0) crossings.push([column + a / (a - b), row]);
      if (b > 0 !== c > 0) crossings.push([column + 1, row + b / (b - c)]);
      if (d > 0 !== c > 0) crossings.push([column + d / (d - c), row + 1]);
      if (a > 0 !== d > 0) crossings.push([column, row + a / (a - d)]);
      while (crossings.length) lines.push(crossings.splice(0, 2));
    }
  }
  return lines;
}
