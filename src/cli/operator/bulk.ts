/** One action over many ids: a few at a time, continuing after a failure, and with a result for each. */
import pMap from 'p-map';
import { count } from '../../runtime/words.js';
import { align } from './format.js';
import { hasCode } from './connect.js';
import { messageOf } from './program.js';
import type { Terminal } from './terminal.js';

export interface BulkOptions {
  dryRun?: boolean;
}

interface Action {
  /** The past participle, such as "signalled". */
  done: string;
  /** Must check for a dry run itself. Returns the text to print beside the id. */
  act: (id: string) => Promise<string>;
}

interface Result {
  id: string;
  outcome: 'done' | 'dry_run' | 'failed' | 'not_tried';
  detail: string;
}

/** After one of these errors, every other id would fail in the same way. */
const FATAL = ['unreachable', 'not_billhook', 'unauthorized', 'forbidden'];

export async function actOnEach(
  terminal: Terminal,
  ids: string[],
  { dryRun }: BulkOptions,
  { done, act }: Action,
): Promise<void> {
  const distinct = new Set(ids);
  let finished = 0;
  let stopped = false;

  async function attempt(id: string): Promise<Result> {
    if (stopped) return { id, outcome: 'not_tried', detail: '' };
    try {
      return { id, outcome: dryRun ? 'dry_run' : 'done', detail: await act(id) };
    } catch (error) {
      stopped ||= hasCode(error, ...FATAL);
      return { id, outcome: 'failed', detail: messageOf(error) };
    } finally {
      if (distinct.size > 1) terminal.progress(`${++finished} of ${distinct.size}…`);
    }
  }
  const results = await pMap(distinct, attempt, { concurrency: 8 });

  const words = { done, dry_run: `would be ${done}`, failed: 'failed', not_tried: 'not tried' };
  terminal.answer(results, align(results.map(({ id, outcome, detail }) => [id, words[outcome], detail])));

  const tally = Object.entries(words).flatMap(([outcome, word]) => {
    const { length } = results.filter((result) => result.outcome === outcome);
    return length > 0 ? count(length, word, word) : [];
  });
  terminal.note(tally.length > 0 ? `${tally.join(', ')}.` : `There is nothing to be ${done}.`);
  if (results.some(({ outcome }) => outcome === 'failed')) terminal.fail();
}
