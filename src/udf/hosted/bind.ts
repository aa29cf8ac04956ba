import { ask } from '../../hosts/pool.ts';
import { schemaFromWire, schemaToWire } from '../../hosts/schemas.ts';
import type { Call, Signature } from '../../values/signature.ts';
import { BYTEARRAY, type Type } from '../../values/types.ts';
import type { Tuple } from '../../values/value.ts';
import { resultField } from '../results.ts';
import type { Setting } from '../setting.ts';
import type { HostedFunction, HostedOrigin } from './origin.ts';

export function argumentSchema({ open, args }: Call, takes: readonly Type[] = []): Tuple | null {
  return open ? null : schemaToWire(args.map(({ name, type }, index) => ({ name, type: takes[index] ?? type })));
}

/** Asks the host what a call takes and gives. */
export async function bindHosted(
  { host, target, files }: HostedFunction,
  call: Call,
  setting: Setting,
): Promise<Signature> {
  const request = ['bind', target, call.options, argumentSchema(call), setting.properties];
  const [result, wanted, isAlgebraic, state] = await ask(host, request, setting.signal);
  const casts = schemaFromWire(wanted);
  const takes = call.args.map(({ type }, index) => casts?.[index]?.type ?? type);
  const returns = resultField(schemaFromWire(result));
  const as = (mode: HostedOrigin['mode']): HostedOrigin => ({
    kind: 'hosted',
    files: [...host.files, ...files],
    host,
    target,
    mode,
    takes,
    returns,
    state,
  });
  const signature: Signature = { takes, returns, convention: { kind: 'batched' }, volatile: true, loose: true };
  if (!isAlgebraic || takes.length !== 1 || takes[0].kind !== 'bag') return { ...signature, origin: as('exec') };
  const through: Signature = {
    takes,
    returns: { type: BYTEARRAY },
    convention: { kind: 'aggregate', folds: [{ state: BYTEARRAY, from: 'tuple' }] },
    origin: as('fold'),
  };
  return { ...signature, through, origin: as('final') };
}
