import { load } from '../../built.ts';
import { operationText } from '../../plan/show/index.ts';
import { bytesText, clipped, counted, wrapped } from '../../plan/show/words.ts';
import { type Html, html } from './html.ts';
import { type MeasuredJob, type MeasuredStep, sum, timeText } from './measures.ts';

/** The layout takes more than linear time. */
const MAX_STEPS = 400;
const WIDTH = 340;
const PADDING = 12;
const HEAD = 30;
const LINE = 17;
/** How many characters fit in a line, and beside the count of rows. */
const COLUMNS = 45;
const TITLE_COLUMNS = 20;
/** Of a step's operations, and of one warning. */
const MAX_LINES = 4;
/** A wider picture scrolls rather than shrinks. */
const LEAST_SCALE = 0.7;

interface Line {
  readonly kind: 'code' | 'cost' | 'warning';
  readonly text: string;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

function linesOf({ box, starts, stages, bytes, warnings }: MeasuredStep): Line[] {
  const lines: Line[] = box.operations
    .slice(0, MAX_LINES)
    .map((operation) => ({ kind: 'code', text: operationText(operation) }));
  const cost = (text: string): number => lines.push({ kind: 'cost', text });
  for (const { number, millis, bytesRead, bytesSpilled } of starts) {
    cost(`stage ${number} · ${timeText(millis)} · read ${bytesText(bytesRead)}`);
    if (bytesSpilled > 0) lines.push({ kind: 'warning', text: `spilled ${bytesText(bytesSpilled)} to disk` });
  }
  const place = starts.length === 0 && stages.length > 0 ? [`in stage ${stages.join(', ')}`] : [];
  const facts = [...(bytes === undefined ? [] : [`wrote ${bytesText(bytes)}`]), ...place];
  if (facts.length > 0) cost(facts.join(' · '));
  for (const { message } of warnings) {
    for (const text of wrapped(`⚠ ${message}`, COLUMNS - 2).slice(0, MAX_LINES)) lines.push({ kind: 'warning', text });
  }
  return lines;
}

const heightOf = (lines: readonly Line[]): number => HEAD + lines.length * LINE + PADDING;

/** Rounds the corners of a path. */
function curve(points: readonly Point[]): string {
  const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const bends = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2];
    const isLast = index === points.length - 3;
    return `Q${at(point)} ${at(isLast ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
  });
  return `M${at(points[0])}${bends.join('') || `L${at(points[1])}`}`;
}

function card(step: MeasuredStep, { x, y }: Point, job: MeasuredJob, anchor: string): Html {
  const { box, rows, starts, warnings } = step;
  const lines = linesOf(step);
  const height = heightOf(lines);
  const share = sum(starts, (stage) => stage.millis) / (job.millis || 1);
  const isEnd = box.output !== undefined || box.links.length === 0;
  const tip = [...box.operations.map(operationText), ...warnings.map(({ message }) => message)].join('\n');
  const texts = lines.map(
    ({ kind, text }, index) =>
      html`<text class="${kind}" x="${PADDING}" y="${HEAD + 11 + index * LINE}">${clipped(text, COLUMNS)}</text>`,
  );
  return html`<a href="#${anchor}-${box.id}"><g class="step${isEnd && ' end'}${warnings.length > 0 && ' warned'}"
transform="translate(${x - WIDTH / 2} ${y - height / 2})"><title>${tip}</title>
<rect class="card" width="${WIDTH}" height="${height}" rx="8"/>
<svg width="${WIDTH - PADDING / 2}" height="${height}"><text class="alias" x="${PADDING}" y="22">${clipped(box.title, TITLE_COLUMNS)}</text>${texts}</svg>
<text class="rows" x="${WIDTH - PADDING}" y="22">${rows !== undefined && counted(rows, 'row')}</text>
${share > 0 && html`<rect class="share" x="${PADDING}" y="${height - 8}" width="${Math.max(3, Math.round(share * (WIDTH - 2 * PADDING)))}" height="3" rx="1.5"/>`}
</g></a>`;
}

/** A job's dataflow, from its inputs at the top. Each step links to the element `${anchor}-${id}`. */
export function picture(job: MeasuredJob, anchor: string): Html {
  const { steps } = job;
  if (steps.length > MAX_STEPS) return html`<p class="muted">A job of more than ${MAX_STEPS} steps is not drawn.</p>`;
  const dagre = load<typeof import('@dagrejs/dagre')>('@dagrejs/dagre');
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ nodesep: 24, ranksep: 34, marginx: 16, marginy: 16 });
  for (const step of steps) graph.setNode(String(step.box.id), { width: WIDTH, height: heightOf(linesOf(step)) });
  const links = steps.flatMap(({ box }) => box.links.map((link) => ({ ...link, to: String(box.id) })));
  for (const { from, to } of links) graph.setEdge(String(from.id), to, {});
  dagre.layout(graph);
  const most = Math.log(2 + Math.max(...steps.map(({ rows = 0 }) => rows)));
  const edges = links.map(({ from, to, isScalar }) => {
    const weight = 1 + (3 * Math.log(1 + (steps[from.id - 1].rows ?? 0))) / most;
    const path = curve(graph.edge(String(from.id), to).points);
    return html`<path class="edge${isScalar && ' scalar'}" d="${path}" stroke-width="${weight.toFixed(1)}" marker-end="url(#${anchor}-arrow)"/>`;
  });
  const [width, height] = [graph.graph().width, graph.graph().height].map((size) => Math.ceil(size ?? 0));
  return html`<div class="picture"><svg viewBox="0 0 ${width} ${height}" role="group" aria-label="Dataflow"
style="max-width:${width}px;min-width:${Math.round(width * LEAST_SCALE)}px">
<marker id="${anchor}-arrow" markerUnits="userSpaceOnUse" markerWidth="10" markerHeight="12" refX="8" refY="6" orient="auto"><path class="arrow" d="M0 0L10 6L0 12z"/></marker>
${edges}${steps.map((step) => card(step, graph.node(String(step.box.id)), job, anchor))}</svg></div>`;
}
