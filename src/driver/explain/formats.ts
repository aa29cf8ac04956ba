import { type Box, operationText } from '../../plan/show/index.ts';
import { markup, wrapped } from '../../plan/show/words.ts';
import { type Explanation, factsOf } from './explanation.ts';

const MAX_TITLE_COLUMN = 24;
const DOT_WIDTH = 80;
const AT_RUN_TIME = [
  'These stages are a forecast from the sizes of the input files. The run chooses the method of each join, the side',
  'that it holds and the number of buckets from real sizes, and spills only what outgrows its memory.',
];

function boxLines({ operations }: Box, brief: boolean): string[] {
  if (brief) return [operations.flatMap(({ verb }) => (verb === 'AS' ? [] : verb)).join(', ')];
  return operations.flatMap((operation) => [operationText(operation), ...operation.notes.map((note) => `-- ${note}`)]);
}

function text({ boxes, stages }: Explanation, brief: boolean): string[] {
  const width = boxes.reduce((most, { title }) => Math.max(most, Math.min(title.length, MAX_TITLE_COLUMN)), 0);
  const digits = String(boxes.length).length;
  const plan = boxes.flatMap((box) => {
    const [first, ...rest] = boxLines(box, brief);
    const sources = [...new Set(box.links.map(({ from }) => from.id))];
    const follows = sources.length === 0 || (sources.length === 1 && sources[0] === box.id - 1);
    const title = box.output === undefined ? box.title : '';
    return [
      `  ${String(box.id).padStart(digits)}  ${title.padEnd(width)}  ${first}${follows ? '' : `  <- ${sources.join(', ')}`}`,
      ...rest.map((line) => ' '.repeat(digits + width + 6) + line),
    ];
  });
  const work = stages.flatMap((stage, index) => {
    const number = String(index + 1).padStart(String(stages.length).length);
    if (brief) return `  ${number}  ${stage.runs.join(', ')}`;
    return factsOf(stage).map(
      ([label, fact], at) => `  ${at === 0 ? number : ' '.repeat(number.length)}  ${label.padEnd(6)}  ${fact}`,
    );
  });
  return ['Plan', ...plan, '', 'Stages', ...work, ...(brief ? [] : ['', ...AT_RUN_TIME])];
}

/** Graphviz reads both backslash escapes and HTML entities in a label. */
function dotLabel(lines: readonly string[]): string {
  const escaped = lines
    .flatMap((line) => wrapped(line, DOT_WIDTH))
    .map((line) => line.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;'));
  return `"${escaped.join('\\l')}\\l"`;
}

function dot({ boxes, stages }: Explanation, brief: boolean): string[] {
  const stageLines = stages.flatMap((stage, index) =>
    brief
      ? `Stage ${index + 1}: ${stage.runs.join(', ')}`
      : [`Stage ${index + 1}`, ...factsOf(stage).map((fact) => `  ${fact.join(' ')}`)],
  );
  return [
    'digraph plan {',
    `  graph [fontname="monospace", labeljust=l, label=${dotLabel(stageLines)}];`,
    '  node [fontname="monospace", shape=box, style=rounded];',
    ...boxes.flatMap((box) => [
      `  n${box.id} [label=${dotLabel([...(box.output === undefined ? [box.title] : []), ...boxLines(box, brief)])}];`,
      ...box.links.map(({ from, isScalar }) => `  n${from.id} -> n${box.id}${isScalar ? ' [style=dashed]' : ''};`),
    ]),
    '}',
  ];
}

function xml({ boxes, stages }: Explanation, brief: boolean): string[] {
  const element = (name: string, content: string, attributes = ''): string =>
    `    <${name}${attributes}>${markup(content)}</${name}>`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<plan>',
    ...boxes.flatMap(({ id, title, links, operations }) => [
      `  <step id="${id}" name="${markup(title)}">`,
      ...links.map(({ from, isScalar }) => `    <${isScalar ? 'scalar' : 'input'} step="${from.id}"/>`),
      ...operations.flatMap(({ verb, detail, notes }) => [
        element('operation', brief ? '' : detail, ` verb="${verb}"`),
        ...(brief ? [] : notes.map((note) => element('note', note))),
      ]),
      '  </step>',
    ]),
    ...stages.flatMap((stage, index) => [
      `  <stage id="${index + 1}">`,
      ...factsOf(stage).map(([label, fact]) => element(label, fact)),
      '  </stage>',
    ]),
    '</plan>',
  ];
}

export const FORMATS = { text, dot, xml };
