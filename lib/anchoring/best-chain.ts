/** What a pair earns for directly following another, which keeps equal items from straying apart. */
const ADJACENCY = 0.3;

/**
 * The pairs `[row, column]`, rising in both, with the greatest total gain. A gain of 0 or less
 * bars a pair. The corner before `[0, 0]` counts as a pair, so ties cling to the start.
 */
export function bestChain(
  rows: number,
  columns: number,
  gainOf: (row: number, column: number) => number,
): [number, number][] {
  const width = columns + 1;
  // The best total up to each cell, and the best that ends in a pair at that cell.
  const best = new Float32Array((rows + 1) * width);
  const paired = new Float32Array(best.length).fill(-Infinity, 1);
  const follows = (cell: number): boolean => paired[cell]! + ADJACENCY >= best[cell]!;

  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const diagonal = row * width + column;
      const cell = diagonal + width + 1;
      const gain = gainOf(row, column);
      if (gain > 0) paired[cell] = gain + Math.max(best[diagonal]!, paired[diagonal]! + ADJACENCY);
      best[cell] = Math.max(paired[cell]!, best[cell - 1]!, best[cell - width]!);
    }
  }

  const chain: [number, number][] = [];
  let bound = false;
  for (let [row, column] = [rows, columns]; row > 0 && column > 0;) {
    const cell = row * width + column;
    if (!bound && best[cell] === best[cell - width]) row--;
    else if (!bound && best[cell] === best[cell - 1]) column--;
    else {
      chain.push([--row, --column]);
      bound = follows(cell - width - 1);
    }
  }
  return chain.reverse();
}
