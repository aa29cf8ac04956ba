import { BYTEARRAY, fieldType, INT } from '../../../values/types.ts';
import { BagCursor } from '../derived-bag.ts';
import { converter, frameEnd, frameStart, type WindowBinder } from './window.ts';

/** As in Pig, lead and lag take no notice of the frame. */
function shifted(direction: 1 | -1): WindowBinder {
  return (tuple, extras) => {
    const gives = fieldType(tuple, 0);
    const fallbackType = extras[1]?.type ?? BYTEARRAY;
    return {
      gives,
      takes: [INT, fallbackType],
      create(result, context) {
        const convert = converter(gives, result, context);
        const convertFallback = converter(fallbackType, result, context);
        return (bag, _frame, values) => {
          const rows = values.length > 0 ? (values[0] as number | null) : 1;
          if (rows === null) return () => null;
          const fallback = convertFallback(values[1] ?? null);
          const cursor = new BagCursor(bag);
          return (row) => {
            const other = row + direction * rows;
            return other < 0 || other >= bag.size ? fallback : convert(cursor.at(other)[0] ?? null);
          };
        };
      },
    };
  };
}

function edge(side: 'first' | 'last'): WindowBinder {
  return (tuple) => ({
    gives: fieldType(tuple, 0),
    takes: [],
    create(result, context) {
      const convert = converter(fieldType(tuple, 0), result, context);
      return (bag, frame) => {
        const cursor = new BagCursor(bag);
        return (row) => {
          const end = frameEnd(frame, row, bag.size);
          const start = frameStart(frame, row, end);
          return start === end ? null : convert(cursor.at(side === 'first' ? start : end - 1)[0] ?? null);
        };
      };
    },
  });
}

export const neighbourWindows = (): [string, WindowBinder][] => [
  ['lead', shifted(1)],
  ['lag', shifted(-1)],
  ['first_value', edge('first')],
  ['last_value', edge('last')],
];
