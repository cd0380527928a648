import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { Worker } from '@temporalio/worker';
import { createLogger } from '../../src/runtime/telemetry.js';
import { workflowBundle } from '../../src/temporal/bundle.js';
import { installRuntime } from '../../src/temporal/runtime.js';
import * as workflows from '../../workflows/index.js';

/** The upgrade ends these workflows of these releases, and starts their work again from the store. */
const RESTARTED =
  /^0\.[12]\.0\/(reconcile|applyFeatures|backfillEndpoint|checkWorkflows|deliverEvent|eraseAccount|holdOverride|recoverNotifications|rekey)-/;

const recorded = readdirSync(new URL('.', import.meta.url), { recursive: true })
  .filter((name) => name.endsWith('.json') && !RESTARTED.test(name))
  .map((name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8')));
const typeOf = ({ history }) => history.events[0].workflowExecutionStartedEventAttributes.workflowType.name;

/** The SDK yields a replay's error rather than throwing it. */
async function replayErrors(histories) {
  installRuntime(createLogger('silent'));
  const errors = [];
  for await (const { workflowId, error } of Worker.runReplayHistories(
    { workflowBundle: await workflowBundle() },
    histories,
  )) {
    if (error) errors.push(`${workflowId}: ${error.message}`);
  }
  return errors;
}

describe('recorded histories', () => {
  it('cover every workflow', () => {
    assert.deepEqual([...new Set(recorded.map(typeOf))].sort(), Object.keys(workflows).sort());
  });

  it("replay on today's code", async () => {
    assert.deepEqual(await replayErrors(recorded), []);
  });

  it('would not, had the code taken other steps', async () => {
    const text = JSON.stringify(recorded.find((each) => typeOf(each) === 'reconcileAccount'));
    const errors = await replayErrors([JSON.parse(text.replaceAll('"sweepAccount"', '"anotherStep"'))]);
    assert.match(errors[0], /nondeterminism/i);
  });
});
