/**
 * What each sign in `evidence.js` adds to the log odds that an element is the target: first for a twin, then for an
 * element whose content or attributes differ. They come from a logistic regression on random edits of real pages,
 * except `key`, which those pages have too few of. Check a change with BenchmarkAnchors.
 * @type {Record<string, number[]>}
 */
export const WEIGHTS = {
  // How many twins the target had, and has.
  start: [-0.3, -2.6],
  alone: [1.8, -2.3],
  fewer: [-5.9, -1.1],
  more: [-0.7, -0.5],
  crowd: [0.2, -0.8],

  // The element itself: what it has kept, and what it has lost.
  key: [1, 3],
  keyLost: [0, -6.2],
  words: [1.2, 1.5],
  wordsLost: [0, -1.3],
  attributes: [0, 0.3],
  attributesLost: [0, -3.8],
  classesKept: [0.7, 0.8],
  classesLost: [0, -3.4],
  childLost: [-3.8, -0.7],
  insideLost: [-2.3, 0],
  retagged: [0, -2.2],

  // Its ancestors and blocks.
  parentLost: [-1.4, -3.1],
  wrapped: [2.9, 3.7],
  pathLost: [-13.7, -4.4],
  seat: [2.7, 0],
  title: [1.8, 0.7],
  bag: [1.4, 0],
  sameLayout: [0, 2.3],
  turnFromAnEnd: [2, 0.5],

  // Whether elements have gone.
  fewerSiblings: [-0.5, 0],
  smallerCensus: [0, -1],

  // The leaves around it, on its better side and on both: unbroken, in their old positions, or merely near.
  runOne: [0.6, 0.9],
  runBoth: [0, 0.7],
  alignedOne: [0, 1.1],
  alignedBoth: [0, 3.5],
  nearOne: [0.6, 2.8],
  nearBoth: [1.6, 0],

  // Signs that it is one of the other elements that were there.
  rival: [0, -6.1],
  othersEdge: [-2.8, 0],
  othersEdges: [-3.8, 0],
  othersFlank: [0, -1.5],
  othersSeat: [-2.4, -0.8],
  othersBag: [-2.8, -1.3],
};
