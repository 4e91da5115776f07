// Turns the layout's routes into curves.
//
// The layout gives each line a lane through every row that it crosses, but aims its ends at the
// centres of boxes, which takes them behind their neighbours. So a line bends only between rows.

/**
 * The path of each line of a piece.
 * @param {import("./map-data.js").Piece} piece
 * @param {number} height Of every box.
 */
export function paths({ is_across: isAcross, nodes, lines }, height) {
  /** Each point as how far on it is, and how far aside. */
  const turned = (/** @type {number} */ x, /** @type {number} */ y) => (isAcross ? [x, y] : [y, x]);
  const boxes = nodes.map(([, x, y, width]) => ({ at: turned(x, y), size: turned(width, height) }));
  /** @type {Map<number, number>} */
  const rows = new Map();
  for (const { at, size } of boxes) rows.set(at[0], Math.max(rows.get(at[0]) ?? 0, size[0] / 2));

  const routes = lines.map(([from, to, , , route]) => {
    // Every other point of a route lies between two rows.
    const lanes = [];
    for (let at = 4; at < route.length - 4; at += 4) lanes.push(turned(route[at], route[at + 1]));
    return [[...boxes[from].at], ...lanes, [...boxes[to].at]];
  });

  /** @type {Map<string, {box: number, end: number[], next: number[]}[]>} */
  const sides = new Map();
  routes.forEach((route, at) => {
    const last = route.length - 1;
    for (const [box, end, next] of [[lines[at][0], 0, 1], [lines[at][1], last, last - 1]]) {
      const key = `${box} ${route[next][0] > route[end][0]}`;
      sides.set(key, [...(sides.get(key) ?? []), { box, end: route[end], next: [...route[next]] }]);
    }
  });
  for (const ends of sides.values()) {
    const apart = Math.min(12, (boxes[ends[0].box].size[1] * 0.6) / ends.length);
    ends.sort((a, b) => a.next[1] - b.next[1]).forEach(({ end }, at) => (end[1] += (at - (ends.length - 1) / 2) * apart));
  }

  return routes.map((route, at) => {
    const way = Math.sign(route[1][0] - route[0][0]);
    const point = (/** @type {number} */ on, /** @type {number} */ aside) => turned(on, aside).map((it) => it.toFixed(1)).join(" ");
    const [first, last] = [boxes[lines[at][0]], boxes[lines[at][1]]];
    let path = `M${point(first.at[0] + (way * first.size[0]) / 2, route[0][1])}`;
    route.slice(1).forEach(([on, aside], step) => {
      const [before, was] = route[step];
      // The last stretch is straight, to carry the arrow.
      const [start, end] = [before + way * (rows.get(before) ?? 0), on - way * ((rows.get(on) ?? 0) + (step === route.length - 2 ? 7 : 0))];
      const middle = (start + end) / 2;
      path += `L${point(start, was)}C${point(middle, was)} ${point(middle, aside)} ${point(end, aside)}`;
    });
    return `${path}L${point(last.at[0] - (way * last.size[0]) / 2, route[route.length - 1][1])}`;
  });
}
