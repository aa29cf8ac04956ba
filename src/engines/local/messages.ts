import type { Printed } from '../../catalog.ts';
import type { Stage, Task, TaskFailure, TaskResult, TextBlock } from '../../compile/stage.ts';
import type { Pool } from '../../runtime/blocks.ts';
import type { Borrowing } from './borrow.ts';

export type Request =
  | { readonly kind: 'stage'; readonly stage: Stage; readonly pool: Pool }
  | { readonly kind: 'task'; readonly task: Task }
  | { readonly kind: 'release'; readonly exchange: number }
  | { readonly kind: 'unload' };

/** Only a task is answered: with any number of texts, borrowings and prints, then its outcome. */
export type Reply = TextBlock | Borrowing | Printed | Outcome;
export type Outcome = TaskResult | TaskFailure;
