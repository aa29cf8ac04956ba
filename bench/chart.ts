export interface Bar {
  readonly label: string;
  /** One for each series. */
  readonly ratios: readonly number[];
}

const COLOURS = ['#1f6feb', '#d97706'];
const LEFT = 210;
const TOP = 56;
const ROW = 18;
const PER_DOUBLING = 100;
const TICKS = [0.5, 1, 2, 4, 8, 16];

const xOf = (ratio: number): number =>
  Math.round(LEFT + Math.log2(Math.min(Math.max(ratio, TICKS[0]), TICKS[TICKS.length - 1]) / TICKS[0]) * PER_DOUBLING);

/** Bars on a scale of doublings, which start at equal speed. */
export function ratioChart(title: string, series: readonly string[], bars: readonly Bar[]): string {
  const width = xOf(Number.POSITIVE_INFINITY) + 30;
  const bottom = TOP + bars.length * ROW;
  const text = (x: number, y: number, anchor: string, words: string, colour = '#24292f'): string =>
    `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${colour}">${words}</text>`;
  const grid = TICKS.flatMap((tick) => [
    `<path d="M${xOf(tick)} ${TOP}V${bottom}" stroke="${tick === 1 ? '#24292f' : '#d0d7de'}"/>`,
    text(xOf(tick), TOP - 6, 'middle', `${tick}x`),
  ]);
  const rows = bars.flatMap(({ label, ratios }, row) => [
    text(LEFT - 8, TOP + row * ROW + 13, 'end', label),
    ...ratios.map(
      (ratio, index) =>
        `<path d="M${xOf(1)} ${TOP + row * ROW + 6 + index * 6}H${xOf(ratio)}" stroke="${COLOURS[index]}" stroke-width="6"/>`,
    ),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${bottom + 10}" font-family="sans-serif" font-size="12">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(10, 20, 'start', title),
    ...series.map((name, index) => text(width - 200 + index * 100, 20, 'start', `■ ${name}`, COLOURS[index])),
    ...grid,
    ...rows,
    '</svg>\n',
  ].join('\n');
}
