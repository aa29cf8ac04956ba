import type { Diagnostic } from '../../diagnostics/diagnostic.ts';

export type NeedKind =
  | 'parameter'
  | 'jar'
  | 'class'
  | 'package'
  | 'runtime'
  | 'import'
  | 'script'
  | 'unsupported'
  | 'command'
  | 'encoding'
  | 'unreadable'
  | 'fix';

/** What a script lacks. Scripts that lack the same thing have the same `kind` and `subject`. */
export interface Need {
  readonly kind: NeedKind;
  readonly subject: string;
  readonly diagnostic: Diagnostic;
}

type Subject = (diagnostic: Diagnostic) => string;

export const quotedName: Subject = ({ message }) => /'([^']*)'/.exec(message)?.[1] ?? message;
const wholeMessage: Subject = ({ message }) => message;
const itsCode: Subject = ({ code }) => code;
/** A path keeps its parameters, whose values may be stand-ins. */
const asWritten: Subject = (diagnostic) => {
  const written = diagnostic.span?.source.text.slice(diagnostic.span.start, diagnostic.span.end);
  return written?.includes('$') ? written.replace(/^'|'$/g, '') : quotedName(diagnostic);
};

/** By the code of a diagnostic. Any other error needs a fix. */
const NEEDS: Readonly<Record<string, readonly [NeedKind, Subject]>> = {
  'undefined-parameter': ['parameter', quotedName],
  'jar-not-found': ['jar', asWritten],
  'unknown-function': ['class', quotedName],
  'unknown-format': ['class', quotedName],
  'missing-driver': ['package', quotedName],
  'java-not-found': ['runtime', () => 'Java'],
  'jars-not-found': ['runtime', ({ hint }) => /'([^']*)'/.exec(hint ?? '')?.[1] ?? 'jars'],
  'program-not-found': ['runtime', quotedName],
  'missing-import': ['import', asWritten],
  'file-not-found': ['script', asWritten],
  'not-supported': ['unsupported', wholeMessage],
  'unsupported-scheme': ['unsupported', wholeMessage],
  'native-job': ['unsupported', wholeMessage],
  'command-not-run': ['command', ({ message }) => message.slice(message.indexOf('`') + 1, message.lastIndexOf('`'))],
  'script-encoding': ['encoding', () => 'UTF-8'],
  'unreadable-script': ['unreadable', () => 'a readable text file'],
};

/** Whether the diagnostic is about something outside the script, and so holds whatever else is wrong. */
export function isLack({ code }: Diagnostic): boolean {
  return Object.hasOwn(NEEDS, code);
}

export function needOf(diagnostic: Diagnostic): Need {
  const [kind, subject] = isLack(diagnostic) ? NEEDS[diagnostic.code] : (['fix', itsCode] as const);
  const isSlip = kind === 'class' && diagnostic.hint?.startsWith('did you mean') && !subject(diagnostic).includes('.');
  if (isSlip) return { kind: 'fix', subject: diagnostic.code, diagnostic };
  return { kind, subject: subject(diagnostic), diagnostic };
}

/** Each thing once, at its first place. Every mistake is a need of its own. */
export function distinctNeeds(diagnostics: readonly Diagnostic[]): Need[] {
  const needs = new Map<string, Need>();
  for (const need of diagnostics.map(needOf)) {
    const { span, message } = need.diagnostic;
    const key = need.kind === 'fix' ? `${span?.source.name} ${span?.start} ${message}` : `${need.kind} ${need.subject}`;
    if (!needs.has(key)) needs.set(key, need);
  }
  return [...needs.values()];
}
