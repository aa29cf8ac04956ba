import { PigError } from '../diagnostics/diagnostic.ts';
import { ZEROS } from './heap.ts';
import { copyRecords, type SizedCursor } from './records.ts';
import { Region } from './region.ts';

/** A relation that is read as one value. */
export class Scalar {
  /** Its row. With none, this reads as nulls. */
  readonly record: number;
  readonly several: boolean;

  constructor(rows: SizedCursor) {
    const copy = new Region();
    copyRecords(rows, copy);
    this.record = rows.count === 0 ? ZEROS : copy.start;
    this.several = rows.count > 1;
  }
}

export function severalRows(alias: string): PigError {
  return new PigError('scalar-has-several-rows', `${alias} is used as a single value, but it has more than one row`, {
    hint: `if a JOIN took the field from ${alias}, write ${alias}::field; otherwise reduce ${alias} to one row`,
  });
}
