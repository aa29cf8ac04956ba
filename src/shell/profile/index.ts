import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { render } from '../../diagnostics/render.ts';
import type { Secrets } from '../../diagnostics/secrets.ts';
import type { SessionEvent } from '../../driver/events.ts';
import { bytesText, counted, countText } from '../../plan/show/words.ts';
import { Html, html } from './html.ts';
import { type JobEvent, type MeasuredJob, measure, sum, timeText } from './measures.ts';
import { picture } from './picture.ts';
import { STYLE } from './style.ts';
import { stageTable, stepTable } from './tables.ts';

/** Gathers what a session did, for the page of `--profile`. */
export class Profile {
  private readonly jobs: JobEvent[] = [];
  private readonly diagnostics: Diagnostic[] = [];
  private failedStores = 0;

  record(event: SessionEvent): void {
    if (event.kind === 'job') this.jobs.push(event);
    else if (event.kind === 'diagnostic') this.diagnostics.push(event.diagnostic);
    else if (event.kind === 'batch') this.failedStores += event.summary.failed.length;
  }

  /** A whole HTML page, which runs no script and asks for nothing else. */
  page(title: string, secrets: Secrets): string {
    const jobs = this.jobs.map((job) => measure(job, secrets));
    const name = secrets.hide(title);
    const [errors, warnings] = ['error', 'warning'].map((severity) =>
      this.diagnostics.filter((one) => one.severity === severity).map((one) => secrets.redact(one)),
    );
    const failed = errors.length > 0 || this.failedStores > 0;
    const index = jobs.map(
      (job, at) => html`<a class="chip" href="#job${at + 1}">Job ${at + 1} · ${timeText(job.millis)}</a> `,
    );
    return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${name} · Trotter profile</title><style>${new Html(STYLE)}</style></head><body>
<header><p class="muted">Trotter profile</p><h1>${name}</h1>
<p>${failed ? html`<b class="error">Failed</b>` : html`<b class="good">Succeeded</b>`} · ${counted(jobs.length, 'job')}
${warnings.length > 0 && html` · <a class="warning" href="#Warnings">${counted(warnings.length, 'warning')}</a>`}</p>
${jobs.length > 0 && this.totals(jobs)}${jobs.length > 1 && html`<nav>${index}</nav>`}</header>
<main>${messages('Errors', errors)}${jobs.map(jobSection)}${messages('Warnings', warnings)}</main></body></html>
`.text;
  }

  private totals(jobs: readonly MeasuredJob[]): Html {
    const stages = jobs.flatMap((job) => job.stages);
    const read = this.jobs.flatMap(({ result }) => result.read);
    const written = this.jobs.flatMap(({ result }) => result.written);
    const totals = [
      ['Time in stages', timeText(sum(jobs, (job) => job.millis))],
      ['Rows read', countText(sum(read, (input) => input.records))],
      ['Input', bytesText(sum(read, (input) => input.bytes))],
      ['Rows stored', countText(sum(written, (output) => output.records))],
      ['Output', bytesText(sum(written, (output) => output.bytes))],
      ['Spilled', bytesText(sum(stages, (stage) => stage.bytesSpilled))],
    ];
    return html`<dl class="totals">${totals.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;
  }
}

function messages(heading: string, diagnostics: readonly Diagnostic[]): Html | undefined {
  if (diagnostics.length === 0) return undefined;
  const blocks = diagnostics.map((one) => html`<pre class="${one.severity}"><span>${render(one)}</span></pre>`);
  return html`<section id="${heading}"><h2>${heading}</h2>${blocks}</section>`;
}

function jobSection(job: MeasuredJob, index: number): Html {
  const anchor = `job${index + 1}`;
  return html`<section id="${anchor}"><h2>Job ${index + 1} <small>${timeText(job.millis)} ·
<a href="#${anchor}-stages">${counted(job.stages.length, 'stage')}</a> ·
<a href="#${anchor}-steps">${counted(job.steps.length, 'step')}</a></small></h2>${picture(job, anchor)}
<p class="muted">The steps of a stage run as one loop, so its time and bytes are shown where it starts. A bar is that
stage's share of the job's time. A thicker arrow carries more rows, and a dashed one a scalar.</p>
<h3 id="${anchor}-stages">Stages</h3>${stageTable(job, anchor)}
<h3 id="${anchor}-steps">Steps</h3>${stepTable(job, anchor)}</section>`;
}
