/** One action over many ids: a few at a time, past any failure, and with a result for each. */
import type { Output } from './arguments.js';
import { align, count } from './format.js';
import { hasCode } from './connect.js';
import { messageOf } from './program.js';
import type { Terminal } from './terminal.js';

export interface BulkOptions extends Output {
  dryRun?: boolean;
}

export interface Action {
  /** "signalled" */
  done: string;
  /** Honours the dry run itself, and returns what there is to say of the id. */
  act: (id: string) => Promise<string>;
}

interface Result {
  id: string;
  outcome: 'done' | 'dry_run' | 'failed' | 'not_tried';
  detail: string;
}

const AT_ONCE = 8;

/** These would meet every other id too. */
const HOPELESS = ['unreachable', 'not_billhook', 'unauthorized', 'forbidden'];

export async function actOnEach(
  terminal: Terminal,
  ids: string[],
  { json, dryRun }: BulkOptions,
  { done, act }: Action,
): Promise<void> {
  const results = [...new Set(ids)].map((id): Result => ({ id, outcome: 'not_tried', detail: '' }));
  const waiting = results.values();
  let finished = 0;
  let stopped = false;

  async function work(): Promise<void> {
    for (const result of waiting) {
      if (stopped) return;
      try {
        result.detail = await act(result.id);
        result.outcome = dryRun ? 'dry_run' : 'done';
      } catch (error) {
        result.detail = messageOf(error);
        result.outcome = 'failed';
        stopped ||= hasCode(error, ...HOPELESS);
      }
      if (results.length > 1) terminal.progress(`${++finished} of ${results.length}…`);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));

  const words = { done, dry_run: `would be ${done}`, failed: 'failed', not_tried: 'not tried' };
  terminal.answer(json, results, () => align(results.map(({ id, outcome, detail }) => [id, words[outcome], detail])));

  const tally = Object.entries(words).flatMap(([outcome, word]) => {
    const { length } = results.filter((result) => result.outcome === outcome);
    return length > 0 ? count(length, word, word) : [];
  });
  terminal.note(tally.length > 0 ? `${tally.join(', ')}.` : `There is nothing to be ${done}.`);
  if (results.some(({ outcome }) => outcome === 'failed')) terminal.fail();
}
