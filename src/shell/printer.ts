import { render } from '../diagnostics/render.ts';
import type { BatchSummary, Listener } from '../driver/events.ts';
import type { CommandIo } from './io.ts';

/** In Pig's words, which people search their logs for. */
export function summaryText({ read, stored, failed }: BatchSummary): string {
  const verdict = failed.length === 0 ? 'Success!' : stored.length === 0 ? 'Failed!' : 'Some jobs have failed!';
  const inputs = read.map(
    ({ location, records, bytes }) => `Successfully read ${records} records (${bytes} bytes) from: "${location}"`,
  );
  const outputs = [
    ...stored.map(
      ({ location, records, bytes }) => `Successfully stored ${records} records (${bytes} bytes) in: "${location}"`,
    ),
    ...failed.map((location) => `Failed to produce result in "${location}"`),
  ];
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines] : [];
  return [verdict, ...section('Input(s):', inputs), ...section('Output(s):', outputs), ''].join('\n');
}

/** Results go to standard output, and everything else to standard error. */
export function printer(io: CommandIo): Listener {
  return (event) => {
    switch (event.kind) {
      case 'bytes':
        return io.stdout(event.bytes);
      case 'line':
        return io.stdout(Buffer.from(`${event.text}\n`));
      case 'log':
        return io.stderr(event.text);
      case 'diagnostic':
        return io.stderr(`${render(event.diagnostic, { color: io.color?.() })}\n`);
      case 'batch':
        return io.stderr(summaryText(event.summary));
    }
  };
}

export function bugText(error: unknown, { env }: Pick<CommandIo, 'env'>): string {
  const debugging = env.TROTTER_DEBUG === '1';
  const detail = debugging && error instanceof Error ? error.stack : String(error);
  const advice = debugging ? '' : ' Run again with TROTTER_DEBUG=1 for the details to report.';
  return `error[internal]: ${detail}\n  = This is a bug in Trotter, not in your script.${advice}\n`;
}
