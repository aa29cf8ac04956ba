import type { Span } from '../diagnostics/span.ts';
import type { NumericKind, Type } from '../values/types.ts';

/** Every node knows its place in the user's own text. Code from a macro points into the macro's body. */
export interface Located {
  readonly span: Span;
}

/** An alias, field or function name. A field may have `::` in it, and a function dots. */
export interface Name extends Located {
  readonly name: string;
}

/** A quoted string with its escapes undone, or one word of a command. */
export interface Text extends Located {
  readonly value: string;
}

// Expressions

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%';
/** `eq`, `neq`, `lt` and the like arrive as symbols. */
export type ComparisonOperator = '==' | '!=' | '<' | '<=' | '>' | '>=';

/** A field, a nested alias, or a relation used as a scalar. The keyword GROUP, in any case, is the name `group`. */
export type NameReference = Located & { readonly kind: 'name'; readonly name: string };
/** `$3` */
export type Position = Located & { readonly kind: 'position'; readonly index: number };
export type Column = NameReference | Position;
/** `a .. b`, `.. b` or `a ..` */
export type Range = Located & { readonly kind: 'range'; readonly from?: Column; readonly to?: Column };
export type Star = Located & { readonly kind: 'star' };

export type Literal = Located &
  (
    | { readonly kind: 'null' }
    | { readonly kind: 'boolean'; readonly value: boolean }
    | { readonly kind: 'string'; readonly value: string }
    /** `text` has no suffix, may start with `-`, and is in range for an int or a long. It may be `007`, `.5` or `1.`. */
    | { readonly kind: 'number'; readonly type: NumericKind; readonly text: string }
  );

/**
 * Brackets. `constant` is true where Pig's grammar sees one literal: all items are literals without a minus sign.
 * Otherwise Pig calls TOTUPLE, TOBAG or TOMAP on the items. A map's items are key, value, key, value.
 * The items of a constant bag are tuples. `(1)` is a constant tuple, except as an operand of arithmetic, of a
 * minus sign or of a cast to a simple type, where the parser gives the number.
 */
export type Collection = Located & {
  readonly kind: 'tuple' | 'bag' | 'map';
  readonly items: readonly Expression[];
  readonly constant: boolean;
};

export interface CaseBranch {
  readonly when: Expression;
  readonly result: Expression;
}

/** `star` and `range` stand only as a GENERATE item, a key, a function's argument or an item in brackets. */
export type Expression =
  | Column
  | Range
  | Star
  | Literal
  | Collection
  | (Located &
      (
        | {
            readonly kind: 'arithmetic';
            readonly operator: ArithmeticOperator;
            readonly left: Expression;
            readonly right: Expression;
          }
        | {
            readonly kind: 'compare';
            readonly operator: ComparisonOperator;
            readonly left: Expression;
            readonly right: Expression;
          }
        | { readonly kind: 'matches'; readonly operand: Expression; readonly pattern: Expression }
        /** Two or more operands, so a long chain is flat. */
        | { readonly kind: 'and' | 'or'; readonly operands: readonly Expression[] }
        /** `x IS NOT NULL` is `not` around `isNull`. */
        | { readonly kind: 'not' | 'negate' | 'isNull'; readonly operand: Expression }
        | { readonly kind: 'in'; readonly operand: Expression; readonly candidates: readonly Expression[] }
        /** `(condition ? whenTrue : whenFalse)` */
        | {
            readonly kind: 'conditional';
            readonly condition: Expression;
            readonly whenTrue: Expression;
            readonly whenFalse: Expression;
          }
        /** With a `subject`, each `when` is a value to compare with it. Without one, each is a condition. */
        | {
            readonly kind: 'case';
            readonly subject?: Expression;
            readonly branches: readonly CaseBranch[];
            readonly otherwise?: Expression;
          }
        | { readonly kind: 'cast'; readonly type: Type; readonly operand: Expression }
        | { readonly kind: 'call'; readonly function: Name; readonly args: readonly Expression[] }
        /** `INVOKE(target)method(args)` calls a Java method on a value, and `INVOKE()Class.method(args)` a static one. */
        | {
            readonly kind: 'invoke';
            readonly target?: Expression;
            readonly method: Name;
            readonly args: readonly Expression[];
          }
        /** `operand.a` or `operand.(a, $2)` */
        | { readonly kind: 'project'; readonly operand: Expression; readonly columns: readonly Column[] }
        /** `operand#'key'`. The key of `operand#null` is null. */
        | { readonly kind: 'lookup'; readonly operand: Expression; readonly key: string | null }
      ));

// Clauses

/**
 * One field of an AS clause. It is a `Field` of src/values/types.ts, so a list of them is a `Schema`.
 * A field with only a type gets Pig's made-up name, such as `val_0`. The parser refuses duplicate names.
 */
export interface DeclaredField extends Located {
  readonly name: string;
  /** Bytearray where none is written. */
  readonly type: Type;
  /** Whether a type is written. */
  readonly typed: boolean;
}

/** `PigStorage(',')`, or a bare name with no arguments. */
export interface FunctionSpec extends Located {
  readonly name: Name;
  readonly args: readonly string[];
}

/** What an operator reads. */
export type Input = Located &
  (
    | { readonly kind: 'alias'; readonly name: string }
    /** `@` */
    | { readonly kind: 'previous' }
    /** An operator in parentheses. */
    | { readonly kind: 'inline'; readonly operator: Operator }
  );

export interface GenerateItem extends Located {
  readonly expression: Expression;
  readonly flatten: boolean;
  readonly as?: readonly DeclaredField[];
}

export interface SortKey extends Located {
  readonly column: Column | Range | Star;
  readonly descending: boolean;
}

export interface GroupInput extends Located {
  readonly input: Input;
  /** `BY (a, b)` gives two keys. `all` is GROUP ALL, and `any` is GROUP ANY. */
  readonly keys: readonly Expression[] | 'all' | 'any';
  readonly inner: boolean;
}

export interface JoinInput extends Located {
  readonly input: Input;
  readonly keys: readonly Expression[];
}

export interface CubeClause extends Located {
  readonly kind: 'cube' | 'rollup';
  readonly dimensions: readonly Expression[];
}

export interface SplitBranch extends Located {
  readonly alias: Name;
  readonly condition: Expression;
}

/** One entry of a command's INPUT or OUTPUT clause. `name` is `stdin`, `stdout` or a file. */
export interface StreamChannel extends Located {
  readonly name: string;
  readonly using?: FunctionSpec;
}

/** A command in backticks, with its clauses. */
export interface StreamCommand extends Located {
  readonly command: string;
  readonly inputs: readonly StreamChannel[];
  readonly outputs: readonly StreamChannel[];
  readonly ship: readonly string[];
  readonly cache: readonly string[];
  readonly stderr?: { readonly directory?: string; readonly limit?: number };
}

// Nested blocks

/** An operator inside a FOREACH block. Its inputs are expressions such as `bag` or `bag.(a, b)`. */
export type NestedOperator = Located &
  (
    | { readonly kind: 'expression'; readonly expression: Expression }
    | { readonly kind: 'filter'; readonly input: Expression; readonly condition: Expression }
    | {
        readonly kind: 'order';
        readonly input: Expression;
        readonly keys: readonly SortKey[];
        readonly using?: FunctionSpec;
      }
    | { readonly kind: 'distinct'; readonly input: Expression }
    | { readonly kind: 'limit'; readonly input: Expression; readonly count: Expression }
    | { readonly kind: 'cross'; readonly inputs: readonly Expression[] }
    | { readonly kind: 'foreach'; readonly input: Expression; readonly items: readonly GenerateItem[] }
  );

export interface NestedAssignment extends Located {
  readonly alias: Name;
  readonly operator: NestedOperator;
}

// Operators

/** What gives a relation. The parser accepts PARALLEL after any of them. */
export type Operator = Located & { readonly parallel?: number } & OperatorBody;

export type OperatorBody =
  | {
      readonly kind: 'load';
      readonly path: Text;
      readonly using?: FunctionSpec;
      readonly as?: readonly DeclaredField[];
    }
  /** `B = A;` */
  | { readonly kind: 'reference'; readonly input: Input }
  | {
      readonly kind: 'foreach';
      readonly input: Input;
      readonly nested: readonly NestedAssignment[];
      readonly items: readonly GenerateItem[];
    }
  | { readonly kind: 'filter'; readonly input: Input; readonly condition: Expression }
  /** GROUP and COGROUP. `using` is in lower case, and the parser has checked it. */
  | {
      readonly kind: 'group';
      readonly inputs: readonly GroupInput[];
      readonly using?: Text;
      readonly partitioner?: Name;
    }
  /** An outer join has exactly two inputs. `using` is in lower case, and the parser has checked it. */
  | {
      readonly kind: 'join';
      readonly inputs: readonly JoinInput[];
      readonly outer?: 'left' | 'right' | 'full';
      readonly using?: Text;
      readonly partitioner?: Name;
    }
  | { readonly kind: 'cross'; readonly inputs: readonly Input[]; readonly partitioner?: Name }
  | { readonly kind: 'order'; readonly input: Input; readonly keys: readonly SortKey[]; readonly using?: FunctionSpec }
  | { readonly kind: 'distinct'; readonly input: Input; readonly partitioner?: Name }
  | { readonly kind: 'limit'; readonly input: Input; readonly count: Expression }
  | { readonly kind: 'sample'; readonly input: Input; readonly fraction: Expression }
  | { readonly kind: 'union'; readonly inputs: readonly Input[]; readonly onSchema: boolean }
  /** With no BY clause, `keys` is empty. */
  | { readonly kind: 'rank'; readonly input: Input; readonly keys: readonly SortKey[]; readonly dense: boolean }
  | { readonly kind: 'cube'; readonly input: Input; readonly clauses: readonly CubeClause[] }
  | {
      readonly kind: 'stream';
      readonly input: Input;
      /** A name from DEFINE, or a command in place. */
      readonly through: Name | StreamCommand;
      readonly as?: readonly DeclaredField[];
    }
  /** MAPREDUCE or NATIVE. */
  | {
      readonly kind: 'native';
      readonly jar: Text;
      readonly store: Store;
      readonly load: Operator;
      readonly args?: string;
    };

// Statements

/** `A = STORE ...` is legal in Pig, and arrives as a plain STORE. The same holds for ASSERT, SPLIT and DEFINE. */
export type Store = Located & {
  readonly kind: 'store';
  readonly input: Input;
  readonly path: Text;
  readonly using?: FunctionSpec;
};

/** A statement of Pig Latin proper. */
export type PigStatement =
  | Store
  | (Located &
      /** `=> LOAD ...`, and an operator with nothing before it, have no alias. */
      (
        | { readonly kind: 'assign'; readonly alias?: Name; readonly operator: Operator }
        | {
            readonly kind: 'split';
            readonly input: Input;
            readonly branches: readonly SplitBranch[];
            /** With `all`, it also takes the rows whose conditions are null. */
            readonly otherwise?: { readonly alias: Name; readonly all: boolean };
          }
        | { readonly kind: 'assert'; readonly input: Input; readonly condition: Expression; readonly message?: string }
        | { readonly kind: 'defineFunction'; readonly alias: Name; readonly function: FunctionSpec }
        | { readonly kind: 'defineCommand'; readonly alias: Name; readonly command: StreamCommand }
      ));

export type FileCommandName =
  'cat' | 'cd' | 'copyFromLocal' | 'copyToLocal' | 'cp' | 'ls' | 'mkdir' | 'mv' | 'pwd' | 'rm' | 'rmf';

/** The `-param name=value` and `-param_file path` options, each in the order given. */
export interface ParameterOptions {
  readonly params: readonly string[];
  readonly paramFiles: readonly string[];
}

/** A command of the Grunt shell. With no alias, DUMP and the like get the input `previous`. */
export type Command = Located &
  (
    | { readonly kind: 'dump'; readonly input: Input }
    /** `DESCRIBE B::inner` and `DESCRIBE B.inner` name an alias inside B's nested block. */
    | { readonly kind: 'describe'; readonly input: Input; readonly nested?: string }
    /** `input` is absent only where there is a `script`. */
    | (ParameterOptions & {
        readonly kind: 'explain' | 'illustrate';
        readonly input?: Input;
        readonly script?: Text;
        readonly out?: Text;
        readonly format: 'text' | 'dot' | 'xml';
        readonly brief: boolean;
      })
    /** With no value it prints one property, and with no key all of them. */
    | { readonly kind: 'set'; readonly key?: string; readonly value?: string }
    /** `REGISTER path [USING language [AS namespace]]` */
    | { readonly kind: 'register'; readonly path: Text; readonly language?: Text; readonly namespace?: string }
    /** The parser has checked the number of paths. */
    | { readonly kind: 'file'; readonly command: FileCommandName; readonly paths: readonly Text[] }
    /** The words, without their single quotes. `sh` joins them with spaces. `sql` is HCatalog's command. */
    | { readonly kind: 'fs' | 'sh' | 'sql'; readonly words: readonly Text[] }
    /** Only `exec` may have no script. */
    | (ParameterOptions & {
        readonly kind: 'exec' | 'run';
        readonly script?: Text;
        /** The caller's parameters. Hand the whole command to `ScriptReader.readCalled`. */
        readonly inherited: ReadonlyMap<string, string>;
      })
    | { readonly kind: 'history'; readonly numbered: boolean }
    | { readonly kind: 'kill'; readonly job: string }
    /** Nothing after `quit` is parsed. */
    | { readonly kind: 'aliases' | 'help' | 'clear' | 'quit' }
  );

/** Macros and IMPORT never appear here: they are expanded first. */
export type Statement = PigStatement | Command;
