import { locate } from '../../diagnostics/render.ts';
import { type Box, operationText } from '../../plan/show/index.ts';
import { bytesText, countText } from '../../plan/show/words.ts';
import { type Html, html } from './html.ts';
import { type MeasuredJob, timeText } from './measures.ts';

const MAX_CHIPS = 6;

const sizeCell = (bytes: number): Html => html`<td class="number">${bytes > 0 ? bytesText(bytes) : '–'}</td>`;

function table(texts: readonly string[], numbers: readonly string[], rows: readonly Html[]): Html {
  return html`<div class="table"><table><thead><tr>${texts.map((text) => html`<th>${text}</th>`)}
${numbers.map((text) => html`<th class="number">${text}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

export function stageTable({ stages, millis }: MeasuredJob, anchor: string): Html {
  const links = (boxes: readonly Box[]): Html => {
    const chips = boxes.map(({ id, title }) => html`<a class="chip" href="#${anchor}-${id}">${title}</a> `);
    const others = chips.splice(MAX_CHIPS);
    return html`${chips}${others.length > 0 && html`<details><summary>${others.length} more</summary>${others}</details>`}`;
  };
  const rows = stages.map(
    (stage) => html`<tr><td>${stage.number}</td><td>${links(stage.boxes)}</td><td>${links(stage.fed)}</td>
<td class="meter"><div style="width:${((100 * stage.millis) / (millis || 1)).toFixed(1)}%"></div></td>
<td class="number">${timeText(stage.millis)}</td><td class="number">${stage.tasks}</td>
${[stage.bytesRead, stage.bytesWritten, stage.bytesSpilled].map(sizeCell)}</tr>`,
  );
  return table(['Stage', 'Runs', 'Feeds', 'Share of time'], ['Time', 'Tasks', 'Read', 'Written', 'Spilled'], rows);
}

export function stepTable({ steps }: MeasuredJob, anchor: string): Html {
  const rows = steps.map(({ box, rows: count, stages, warnings }) => {
    const operations = box.operations.map(
      (operation) =>
        html`<code>${operationText(operation)}</code>${operation.notes.map((note) => html`<p class="muted">${note}</p>`)}`,
    );
    return html`<tr id="${anchor}-${box.id}"><th scope="row">${box.title}</th>
<td>${operations}${warnings.map(({ message }) => html`<p class="warning">⚠ ${message}</p>`)}</td>
<td class="number" title="${box.span.source.name}">${locate(box.span).line}</td>
<td class="number">${stages.join(', ')}</td><td class="number">${count === undefined ? '–' : countText(count)}</td></tr>`;
  });
  return table(['Step', 'What ran'], ['Line', 'Stage', 'Rows'], rows);
}
