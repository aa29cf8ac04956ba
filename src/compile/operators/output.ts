import type { Exchange } from '../../runtime/exchange.ts';
import { asBoxed } from '../convert.ts';
import type { Pipeline } from '../pipeline.ts';
import { TextWriter } from '../records/text.ts';
import type { StoreShape, StoreTarget } from '../stage.ts';
import type { Val } from '../val.ts';

export function writeDump(pipeline: Pipeline, exchange: Exchange, tuple: Val): void {
  const text = new TextWriter(pipeline.code, pipeline.writer(exchange), 'dump');
  text.byte('(');
  text.fields(tuple, ','.charCodeAt(0));
  text.byte(')');
  text.byte('\n');
  text.flush();
}

export function writeStore(pipeline: Pipeline, target: StoreTarget, shape: StoreShape, tuple: Val): void {
  const { code } = pipeline;
  const { store, region } = pipeline.once(target, () => {
    code.allowance();
    const store = code.declare(`task.store(${pipeline.stores.push(target) - 1})`, 'store');
    return { store, region: code.declare(`${store}.region`, 'region') };
  });
  code.line(`${store}.records++;`);
  if (shape.kind === 'tuples') {
    code.line(`${store}.write(${asBoxed(code, tuple).value} ?? []);`);
    return;
  }
  const text = new TextWriter(code, region, 'store');
  text.fields(tuple, shape.delimiter);
  text.byte('\n');
  text.flush();
}
