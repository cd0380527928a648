import assert from 'node:assert/strict';
import { Failure } from '../../../src/runtime/failure.js';
import { redactErrors } from '../../../src/temporal/redact-errors.js';

describe("an activity's failure", () => {
  function failIn(workflowType, error) {
    const context = { info: { workflowType }, cancellationSignal: new AbortController().signal };
    const { execute } = redactErrors(() => undefined)(context).inbound;
    return execute({}, () => Promise.reject(error)).catch((failure) => failure);
  }
  const permanent = new Failure('unreadable', 'The reply cannot be read.', { permanent: true });

  it('ends a job if it is permanent, and only then', async () => {
    for (const job of ['runJob', 'reconcile']) {
      assert.equal((await failIn(job, permanent)).nonRetryable, true, job);
      assert.equal((await failIn(job, new Failure('outage', 'Recurly is down.'))).nonRetryable, false, job);
    }
  });

  it('is always retried where the workflow holds a notification, a signal, an override or an event', async () => {
    for (const type of ['routeNotification', 'subscriptionLifecycle', 'holdOverride', 'endpointQueue'])
      assert.equal((await failIn(type, permanent)).nonRetryable, false, type);
  });
});
