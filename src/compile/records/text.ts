import { tupleTypeOf } from '../../values/types.ts';
import { type Code, choose, not } from '../code.ts';
import { asBoxed, asNumber, asSlice, eachTuple, sliceFrom } from '../convert.ts';
import { NUMBER_ROOM, numberPrinter } from '../expressions/casts.ts';
import { isWide } from '../outline.ts';
import { delimiterOf, type JoinedVal, usualForm, type Val } from '../val.ts';
import { appendPieces, type Piece, rawBytes } from './writing.ts';

const COMMA = 44;

/** Prints values as text at the end of a region. What it is given waits for `flush`, to share one check for room. */
export class TextWriter {
  private readonly code: Code;
  private readonly region: string;
  private readonly destination: 'store' | 'dump';
  private pending: Piece[] = [];

  constructor(code: Code, region: string, destination: 'store' | 'dump') {
    this.code = code;
    this.region = region;
    this.destination = destination;
  }

  byte(byte: number | string): void {
    const value = typeof byte === 'number' ? byte : byte.charCodeAt(0);
    this.pending.push({ fixed: 1, varying: [], write: (at) => this.code.line(`u8[${at}++] = ${value};`) });
  }

  flush(): void {
    appendPieces(this.code, this.region, this.pending.splice(0));
  }

  /** A tuple's fields, with no brackets. */
  fields(tuple: Val, delimiter: number): void {
    const { code } = this;
    if (tuple.form === 'struct') {
      const wide = isWide(tuple.fields);
      if (wide) this.flush();
      for (const [index, field] of tuple.fields.entries()) {
        code.apart(wide, (): undefined => {
          if (index > 0) this.byte(delimiter);
          this.value(field());
          if (wide) this.flush();
        });
      }
    } else if (tuple.form === 'joined') this.parts(tuple, delimiter);
    else if (tuple.form === 'slice') {
      const copy = rawBytes(code, tuple.start, tuple.end);
      const own = delimiterOf(tuple.type);
      const write = (at: string): void => {
        copy.write(at);
        if (own !== delimiter) code.line(`replaceDelimiter(${at} - ${copy.varying[0]}, ${at}, ${own}, ${delimiter});`);
      };
      this.pending.push({ ...copy, write });
    } else
      this.printed(
        tuple,
        `fieldsPrinter(${code.constant(tupleTypeOf(tuple.type))}, ${delimiter}, '${this.destination}')`,
      );
  }

  value(val: Val): void {
    const { code } = this;
    if (val.type.kind === 'bag') this.bracketed(val, '{}', () => this.tuples(val));
    else if (val.type.kind === 'tuple') this.bracketed(val, '()', () => this.fields(val, COMMA));
    else if (usualForm(val.type) === 'slice') {
      const { start, end } = asSlice(code, val);
      this.pending.push(rawBytes(code, start, end));
    } else if (usualForm(val.type) === 'number' && val.type.kind !== 'boolean') {
      const { value } = asNumber(code, val);
      const write = (at: string): void =>
        code.line(`${at} = ${choose(val.isNull, at, `${numberPrinter(val.type)}(${at}, ${value})`)};`);
      this.pending.push({ fixed: NUMBER_ROOM, varying: [], write });
    } else this.printed(val, `valuePrinter(${code.constant(val.type)}, '${this.destination}')`);
  }

  private parts({ parts }: JoinedVal, delimiter: number): void {
    const later = this.code.let('false');
    this.flush();
    for (const { tuple, isEmpty } of parts) {
      this.code.when('branch', not(isEmpty), () => {
        this.separator(later, delimiter);
        this.fields(tuple, delimiter);
        this.flush();
      });
    }
  }

  /** Writes the byte from the second time on. `later` is a variable that starts as false. */
  private separator(later: string, byte: number): void {
    const write = (at: string): void => this.code.line(`if (${later}) u8[${at}++] = ${byte}; ${later} = true;`);
    this.pending.push({ fixed: 1, varying: [], write });
  }

  private printed(val: Val, printer: string): void {
    const { code } = this;
    const call = `${code.declare(printer, 'print')}(${asBoxed(code, val).value})`;
    const { start, end } = sliceFrom(code, val.type, call, val.isNull);
    this.pending.push(rawBytes(code, start, end));
  }

  private bracketed(val: Val, brackets: string, content: () => void): void {
    const whole = (): void => {
      this.byte(brackets[0]);
      content();
      this.byte(brackets[1]);
    };
    if (val.isNull === 'false') {
      whole();
      return;
    }
    this.flush();
    this.code.when('branch', not(val.isNull), () => {
      whole();
      this.flush();
    });
  }

  private tuples(bag: Val): void {
    const { code } = this;
    this.flush();
    const later = code.let('false');
    eachTuple(code, bag, (tuple) => {
      this.separator(later, COMMA);
      this.value(tuple);
      this.flush();
    });
  }
}
