import type { Progress } from '../driver/job-types.ts';
import { bytesText } from '../plan/show/words.ts';
import type { CommandIo } from './io.ts';

/** A job that ends sooner shows nothing. */
const QUIET_MILLIS = 500;
const BAR_CELLS = 24;
const ERASE_REST = '\x1b[K';
export const ERASE_LINE = `\r${ERASE_REST}`;

function timeText(millis: number): string {
  const seconds = Math.ceil(millis / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds} s`;
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The fullest wording that fits. The last column stays free, because some terminals wrap there. */
export function progressText({ stage, done, total, millis }: Omit<Progress, 'source'>, columns: number): string {
  const share = total > 0 ? Math.min(1, done / total) : 0;
  const name = `stage ${stage}`;
  const bar = `[${'#'.repeat(Math.floor(share * BAR_CELLS)).padEnd(BAR_CELLS, '-')}]`;
  const percent = `${Math.floor(share * 100)}%`.padStart(4);
  // With nothing read yet, or everything, the input says nothing of the time left.
  const isReading = share > 0 && share < 1 && millis > 0;
  const rate = isReading ? [`${bytesText((done / millis) * 1000)}/s`] : [];
  const time = isReading ? `${timeText((millis * (total - done)) / done)} left` : `${timeText(millis)} so far`;
  const wordings = [[name, bar, percent, ...rate, time], [name, percent, ...rate, time], [percent, time], [percent]];
  return wordings.map((parts) => parts.join('  ')).find((text) => text.length < columns) ?? '';
}

/** One line of a terminal that is redrawn as a job goes on, and leaves no trace. */
export class ProgressLine {
  private readonly io: Pick<CommandIo, 'stderr' | 'progressWidth'>;
  private jobStart: number | undefined;
  private isShown = false;
  private isLineFree = true;

  constructor(io: Pick<CommandIo, 'stderr' | 'progressWidth'>) {
    this.io = io;
  }

  /** No progress means that the job has ended. */
  update(progress: Progress | undefined): void {
    if (progress === undefined) {
      this.jobStart = undefined;
      this.erase();
      return;
    }
    const now = performance.now();
    this.jobStart ??= now - progress.millis;
    const columns = this.isLineFree && now - this.jobStart >= QUIET_MILLIS ? this.io.progressWidth?.() : undefined;
    if (columns === undefined) return;
    this.io.stderr(`\r${progressText(progress, columns)}${ERASE_REST}`);
    this.isShown = true;
  }

  /** Call before any other output. Progress is never drawn over a line that is unfinished. */
  makeWay(endsLine: boolean): void {
    this.erase();
    this.isLineFree = endsLine;
  }

  private erase(): void {
    if (this.isShown) this.io.stderr(ERASE_LINE);
    this.isShown = false;
  }
}
