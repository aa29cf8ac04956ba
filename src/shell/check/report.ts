import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { locate } from '../../diagnostics/render.ts';
import type { Verdict } from './examine.ts';
import type { NeedKind } from './needs.ts';

const RANKS_SHOWN = 25;

interface Remark extends Pick<Diagnostic, 'code' | 'message' | 'hint'> {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

interface Rank {
  readonly kind: NeedKind;
  readonly subject: string;
  scripts: number;
  /** The scripts that need nothing else. */
  onlyNeed: number;
}

/** What `--json` prints. docs/command-line.md promises this shape. */
export interface Report {
  readonly version: 1;
  readonly summary: Readonly<Record<'scripts' | Verdict['status'], number>>;
  readonly needs: readonly Rank[];
  readonly scripts: readonly {
    readonly path: string;
    readonly status: Verdict['status'];
    readonly needs: readonly (Remark & Pick<Rank, 'kind' | 'subject'>)[];
    readonly warnings: readonly Remark[];
  }[];
}

function remarkOf({ code, message, hint, span }: Diagnostic): Remark {
  return { code, message, hint, ...(span && { file: span.source.name, ...locate(span) }) };
}

function ranked(verdicts: readonly Verdict[]): Rank[] {
  const ranks = new Map<string, Rank>();
  for (const { needs } of verdicts) {
    const distinct = new Map(needs.map((need) => [`${need.kind} ${need.subject}`, need]));
    for (const [key, { kind, subject }] of distinct) {
      const rank = ranks.get(key) ?? { kind, subject, scripts: 0, onlyNeed: 0 };
      rank.scripts++;
      if (distinct.size === 1) rank.onlyNeed++;
      ranks.set(key, rank);
    }
  }
  return [...ranks.values()].sort((a, b) => b.scripts - a.scripts || b.onlyNeed - a.onlyNeed);
}

export function reportOf(verdicts: readonly Verdict[]): Report {
  const summary = { scripts: verdicts.length, ready: 0, macros: 0, needs: 0, unreadable: 0 };
  for (const { status } of verdicts) summary[status]++;
  const scripts = verdicts.map(({ name, status, needs, warnings }) => ({
    path: name,
    status,
    needs: needs.map(({ kind, subject, diagnostic }) => ({ kind, subject, ...remarkOf(diagnostic) })),
    warnings: warnings.map(remarkOf),
  }));
  return { version: 1, summary, needs: ranked(verdicts), scripts };
}

function scriptLines({ path, status, needs, warnings }: Report['scripts'][number]): string[] {
  const detail = (label: string, what: string, { file, line, column }: Remark): string =>
    `    ${label.padEnd(12)}${what}${file === undefined ? '' : `  (${file}:${line}:${column})`}`;
  const worded = ({ message, hint }: Remark): string => (hint ? `${message}; ${hint.split('\n')[0]}` : message);
  const heading = {
    ready: 'syntax OK',
    macros: 'syntax OK, macros only',
    needs: 'needs:',
    unreadable: 'was not read:',
  };
  return [
    `${path} ${heading[status]}`,
    ...needs.map((need) =>
      detail(need.kind, ['fix', 'encoding', 'unreadable'].includes(need.kind) ? worded(need) : need.subject, need),
    ),
    ...warnings.map((warning) => detail('warning', worded(warning), warning)),
  ];
}

function summaryLines({ summary, needs }: Report): string[] {
  const counts = [
    `${summary.ready} ready to run`,
    ...(summary.macros > 0 ? [`${summary.macros} with macros only`] : []),
    ...(summary.needs > 0 ? [`${summary.needs} with needs`] : []),
    ...(summary.unreadable > 0 ? [`${summary.unreadable} unreadable`] : []),
  ];
  const total = `Checked ${summary.scripts} ${summary.scripts === 1 ? 'file' : 'files'}: ${counts.join(', ')}.`;
  if (needs.length === 0) return [total];
  const rows = needs.slice(0, RANKS_SHOWN).map(({ kind, subject, scripts, onlyNeed }) => {
    return `${String(scripts).padStart(7)}  ${String(onlyNeed).padStart(9)}  ${kind.padEnd(12)}${subject}`;
  });
  const more = needs.length > RANKS_SHOWN ? [`and ${needs.length - RANKS_SHOWN} more, which --json lists`] : [];
  return ['scripts  only need  need', ...rows, ...more, '', total];
}

/** The summary comes last, where a terminal leaves it in sight. */
export function reportText(report: Report): string {
  const lines = [...report.scripts.flatMap(scriptLines), '', ...summaryLines(report)];
  return lines.map((line) => line.replace(/\p{Cc}/gu, '\ufffd')).join('\n');
}
