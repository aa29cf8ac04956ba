import { view } from '../../runtime/heap.ts';
import { bytesAt } from '../../runtime/scratch.ts';
import { caster } from '../../values/cast.ts';
import { type Need, partNeed } from '../../values/need.ts';
import { BYTEARRAY, fieldType, OPEN_TUPLE, type TupleType, type Type } from '../../values/types.ts';
import { Bag, type Tuple, type Value } from '../../values/value.ts';
import { takeSmall, takeZigzag } from './avro-numbers.ts';
import { type AvroField, type AvroType, branchesOf, tupleFields, withoutNull } from './avro-schema.ts';
import { SIMPLE_TYPES } from './avro-types.ts';
import type { Column } from './batch.ts';
import { cursor, Damage, take, takeByte, takeText } from './cursor.ts';

type Take = () => Value;

/** Items such as nulls take no bytes, so a count cannot be checked against the block alone. */
const MAX_EMPTY_ITEMS = 1 << 20;
const PROMOTIONS: readonly string[] = ['int', 'long', 'float', 'double'];

/** Puts off making a decoder, since a type may contain itself. */
function lazily(make: () => Take): Take {
  let made: Take | undefined;
  return () => {
    made ??= make();
    return made();
  };
}

function takeChoice<Item>(choices: readonly Item[]): Item {
  const choice = choices[takeSmall()];
  if (choice === undefined) throw new Damage('a union or an enum has an index that is not in its schema');
  return choice;
}

/** The items of an array or a map come in counted runs. */
function takeItems(takeItem: () => unknown): void {
  let room = cursor.end - cursor.at + MAX_EMPTY_ITEMS;
  for (let count = takeSmall(); count !== 0; count = takeSmall()) {
    if (count < 0) takeZigzag();
    room -= Math.abs(count);
    if (room < 0) throw new Damage('an array or a map is longer than its block');
    for (let left = Math.abs(count); left > 0; left--) takeItem();
  }
}

function skip(type: AvroType): void {
  if (type.typeName === 'union:wrapped') skip(takeChoice(type.types));
  else if (type.typeName === 'string' || type.typeName === 'bytes') take(takeSmall());
  else if (type.typeName === 'record') for (const field of type.fields) skip(field.type);
  else if (type.typeName === 'array') takeItems(() => skip(type.itemsType));
  else if (type.typeName === 'map')
    takeItems(() => {
      take(takeSmall());
      skip(type.valuesType);
    });
  else simpleTaker(type)();
}

/** The same, quicker for the usual fields, since avsc's types have many shapes. */
export function skipper(type: AvroType): () => unknown {
  if (type.typeName === 'union:wrapped') {
    const skippers = type.types.map(skipper);
    return () => takeChoice(skippers)();
  }
  if (type.typeName === 'string' || type.typeName === 'bytes') return () => take(takeSmall());
  return type.typeName in SIMPLE_TYPES ? simpleTaker(type) : () => skip(type);
}

const takeBytes = (length: number): Uint8Array => bytesAt(take(length), cursor.at);

const SIMPLE_TAKERS: Partial<Record<AvroType['typeName'], Take>> = {
  boolean: () => takeByte() !== 0,
  int: takeSmall,
  long: takeZigzag,
  float: () => view.getFloat32(take(4), true),
  double: () => view.getFloat64(take(8), true),
  string: () => takeText(takeSmall()),
  bytes: () => takeBytes(takeSmall()),
};

const takeNothing = (): null => null;

function simpleTaker(type: AvroType): Take {
  if (type.typeName === 'enum') return () => takeChoice(type.symbols);
  if (type.typeName === 'fixed') return () => takeBytes(type.size);
  return SIMPLE_TAKERS[type.typeName] ?? takeNothing;
}

/** Each written field's place among the wanted ones, or -1. */
export function placesOf(written: AvroType, wanted: AvroType): number[] {
  if (withoutNull(wanted).typeName !== 'record' && written.typeName !== 'record') return [0];
  const places = new Map<string, number>();
  for (const [place, { name, aliases = [] }] of tupleFields(wanted).entries())
    for (const known of [...aliases, name]) places.set(known, place);
  return tupleFields(written).map(({ name }) => places.get(name) ?? -1);
}

/** The value of a field that a file does not have. */
export function defaultOf({ name, doc, type: avro }: AvroField, type: Type): Value {
  if (doc === undefined && !branchesOf(avro).some(({ typeName }) => typeName === 'null'))
    throw new Damage(`it lacks the field '${name}', which has no default in the schema that it is loaded with`);
  return fromJson(JSON.parse(doc ?? 'null'), type);
}

function fromJson(json: unknown, type: Type): Value {
  if (json === null || json === undefined) return null;
  if (typeof json !== 'object') return caster(SIMPLE_TYPES.bytes, type)(Buffer.from(String(json)));
  const members = new Map(Object.entries(json));
  if (type.kind === 'map') return new Map([...members].map(([key, item]) => [key, fromJson(item, type.value)]));
  if (type.kind === 'tuple')
    return (type.fields ?? []).map((field) => fromJson(members.get(field.name ?? ''), field.type));
  if (type.kind !== 'bag') return null;
  const tuples = [...members.values()].map((item) =>
    typeof item === 'object' && item !== null ? fromJson(item, type.tuple) : [fromJson(item, fieldType(type.tuple, 0))],
  );
  return Bag.of(tuples as Tuple[]);
}

function recordTaker(written: AvroType, wanted: AvroType, type: TupleType, need: Need): Take {
  const places = placesOf(written, wanted);
  const present = new Set(places);
  const wantedFields = tupleFields(wanted);
  const template = wantedFields.map((field, place) =>
    present.has(place) ? null : defaultOf(field, fieldType(type, place)),
  );
  const steps = tupleFields(written).map((field, index): ((tuple: Value[]) => void) => {
    const place = places[index];
    const part = place < 0 ? undefined : partNeed(need, place);
    if (part === undefined) return skipper(field.type);
    const takeField = valueTaker(field.type, wantedFields[place].type, fieldType(type, place), part);
    return (tuple) => {
      tuple[place] = takeField();
    };
  });
  return () => {
    const tuple = template.slice();
    for (const step of steps) step(tuple);
    return tuple;
  };
}

function bagTaker(written: AvroType, wanted: AvroType, tuple: TupleType, need: Need): Take {
  const { length } = tupleFields(wanted);
  const holdsRecords = withoutNull(wanted).typeName === 'record';
  const takeItem = holdsRecords
    ? valueTaker(written, wanted, tuple, need)
    : valueTaker(written, wanted, fieldType(tuple, 0), 'all');
  return () => {
    const tuples: Tuple[] = [];
    takeItems(() => tuples.push(holdsRecords ? ((takeItem() as Tuple) ?? Array(length).fill(null)) : [takeItem()]));
    return Bag.of(tuples);
  };
}

/** The branch of the wanted type that a written one is read as. */
function matching(written: AvroType, wanted: AvroType): AvroType {
  const branches = branchesOf(wanted);
  const rank = PROMOTIONS.indexOf(written.typeName);
  const isText = ({ typeName }: AvroType): boolean => ['string', 'bytes', 'enum', 'fixed'].includes(typeName);
  const found =
    branches.find(({ typeName, name }) => typeName === written.typeName && name === written.name) ??
    branches.find(({ typeName }) => typeName === written.typeName) ??
    branches.find((branch) =>
      rank >= 0 ? PROMOTIONS.indexOf(branch.typeName) > rank : isText(written) && isText(branch),
    );
  if (found !== undefined) return found;
  throw new Damage(
    `it has ${written.typeName} where the schema that it is loaded with has ${withoutNull(wanted).typeName}`,
  );
}

/** Decodes what was written with one type as another, whose Pig type is `type`. */
function valueTaker(written: AvroType, wantedUnion: AvroType, type: Type, need: Need): Take {
  if (written.typeName === 'null') return takeNothing;
  if (written.typeName === 'union:wrapped') {
    const takers = written.types.map((branch) => lazily(() => valueTaker(branch, wantedUnion, type, need)));
    return () => takeChoice(takers)();
  }
  const wanted = matching(written, wantedUnion);
  switch (written.typeName) {
    case 'record':
      return lazily(() => recordTaker(written, wanted, type.kind === 'tuple' ? type : OPEN_TUPLE, need));
    case 'array': {
      const tuple = type.kind === 'bag' ? type.tuple : OPEN_TUPLE;
      return bagTaker(written.itemsType, (wanted as typeof written).itemsType, tuple, need);
    }
    case 'map': {
      const valueType = type.kind === 'map' ? type.value : BYTEARRAY;
      const takeValue = valueTaker(written.valuesType, (wanted as typeof written).valuesType, valueType, 'all');
      return () => {
        const map = new Map<string, Value>();
        takeItems(() => map.set(takeText(takeSmall()), takeValue()));
        return map;
      };
    }
    default: {
      const [own, takeOwn] = [SIMPLE_TYPES[written.typeName], simpleTaker(written)];
      if (own.kind === type.kind) return takeOwn;
      const convert = caster(own, type);
      return () => convert(takeOwn());
    }
  }
}

/** Decodes a field into a column, leaving text where it is. */
export function columnTaker(written: AvroType, wanted: AvroType, column: Column, need: Need): (row: number) => void {
  const present = withoutNull(written);
  const branches = branchesOf(written);
  const isUnion = present !== written;
  const isPresent = branches.map((branch) => branch === present);
  if (column.slices !== 0 && (present.typeName === 'string' || present.typeName === 'bytes'))
    return (row) => (isUnion && !takeChoice(isPresent) ? column.setNull(row) : column.takeSlice(row, takeSmall()));
  const takeValue = valueTaker(present, wanted, column.type, need);
  if (column.slices !== 0 && present.typeName === 'enum') {
    const symbols = present.symbols.map((symbol) => column.constant(symbol));
    return (row) => (isUnion && !takeChoice(isPresent) ? column.setNull(row) : takeChoice(symbols)(row));
  }
  return (row) => column.set(row, isUnion && !takeChoice(isPresent) ? null : takeValue());
}
