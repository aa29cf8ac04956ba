import { PigError } from '../../diagnostics/diagnostic.ts';
import type { TaskContext } from '../../functions/definition.ts';
import { type Channel, HostError } from '../../hosts/channel.ts';
import { channelTo } from '../../hosts/lease.ts';
import { WireReader } from '../../hosts/wire-reader.ts';
import { WireWriter } from '../../hosts/wire-writer.ts';
import { showFields } from '../../values/show.ts';
import type { Call } from '../../values/signature.ts';
import { BYTEARRAY, tupleOf } from '../../values/types.ts';
import type { Dynamic, PigMap, Tuple } from '../../values/value.ts';
import { BagFiles } from './bag-files.ts';
import { argumentSchema } from './bind.ts';
import { withoutHostFrames } from './crash.ts';
import type { HostedOrigin } from './origin.ts';

/** An instance of a function in a host. As in Pig, each task has a new one. */
export class RemoteCalls {
  /** The argument tuples of the next batch. */
  readonly out = new WireWriter();
  private readonly bagFiles: BagFiles;
  private readonly call: Call;
  private readonly origin: HostedOrigin;
  private readonly mode: string;
  private readonly context: TaskContext;
  private instance: { readonly channel: Channel; readonly handle: Dynamic } | undefined;

  constructor(call: Call, origin: HostedOrigin, context: TaskContext) {
    this.call = call;
    this.origin = origin;
    this.mode = origin.mode === 'fold' ? 'combine' : origin.mode;
    this.context = context;
    this.bagFiles = new BagFiles(this.out);
  }

  /** Makes the calls that `out` holds. */
  run(count: number): Dynamic[] {
    const results: Dynamic[] = [];
    try {
      if (count === 0) return results;
      const { channel, handle } = this.instance ?? this.open();
      const reader = channel.request(['call', handle, count], this.out.bytes);
      while (results.length < count) results.push(reader.value());
      for (const [message, times] of reader.value() as PigMap) {
        this.context.report(
          { kind: 'warned', message: `${this.call.name} warned: ${message}` },
          undefined,
          Number(times),
        );
      }
      return results;
    } catch (error) {
      throw error instanceof HostError ? this.withArguments(error) : withoutHostFrames(error);
    } finally {
      this.out.length = 0;
      this.bagFiles.clear();
    }
  }

  private open(): NonNullable<RemoteCalls['instance']> {
    const { call, context } = this;
    const { host, target, takes, state } = this.origin;
    const channel = channelTo(host);
    const properties = new Map([...context.properties, ['trotter.task', String(context.taskId)]]);
    const request = ['open', target, call.options, argumentSchema(call, takes), properties, state, this.mode];
    const handle = channel.request(request).value();
    context.atEnd(() => {
      this.instance = undefined;
      channel.request(['close', handle]);
    });
    this.instance = { channel, handle };
    return this.instance;
  }

  private withArguments({ call: index, diagnostic }: HostError): PigError {
    const { name, args } = this.call;
    const notes = [diagnostic.hint];
    if (index !== undefined && this.mode === 'exec') {
      const reader = new WireReader(this.out.bytes);
      for (let skipped = 0; skipped < index; skipped++) reader.value();
      const names = tupleOf(args.map((arg) => ({ name: arg.name, type: BYTEARRAY })));
      notes.push(`it was given (${showFields(reader.value() as Tuple, names)})`);
    }
    const hint = notes.filter(Boolean).join('\n') || undefined;
    return new PigError(diagnostic.code, `${name} failed: ${diagnostic.message}`, { hint });
  }
}
