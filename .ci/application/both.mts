// An application that has billhook-sdk, and billhook for its tests. The arguments are programs that ask for access.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { BillhookError, type Client } from 'billhook-sdk/client';
import { hasAccess } from 'billhook-sdk/workflow';
import { startBillhook } from 'billhook/testing';

const billhook = await startBillhook();
try {
  assert.ok(hasAccess(await billhook.subscribe('acme', { plan: 'team' })));
  for (const program of process.argv.slice(2)) {
    const printed = execFileSync(process.execPath, [program, billhook.url, billhook.appToken, 'acme']);
    assert.deepEqual(JSON.parse(printed.toString()), { plans: ['team'], stale: false, title: 'billhook' });
  }

  const list = (token: string) =>
    fetch(`${billhook.url}/v1/accounts`, { headers: { authorization: `Bearer ${token}` } });
  assert.deepEqual([(await list(billhook.token)).status, (await list(billhook.appToken)).status], [200, 403]);

  const client: Client = billhook.client;
  await assert.rejects(client.access(''), (error) => error instanceof BillhookError);
} finally {
  await billhook.stop();
}

export async function mistakes(): Promise<void> {
  await billhook.addEndpoint({ workflow: { type: 'dunning', taskQueue: 'app' } });
  // @ts-expect-error A workflow needs its task queue.
  await billhook.addEndpoint({ workflow: { type: 'dunning' } });
  // @ts-expect-error A quantity is a number.
  await billhook.subscribe('acme', { quantity: 'five' });
  // @ts-expect-error There is no such route.
  await billhook.api.call('GET', '/none');
  const { accounts } = await billhook.api.call('POST', '/simulation/advance', { body: { by: '1d' } });
  accounts[0]?.subscriptions[0]?.pendingChange?.addOns[0]?.quantity.toFixed();
  // @ts-expect-error Even the deepest field has its type.
  accounts[0]?.subscriptions[0]?.pendingChange?.addOns[0]?.quantity.toUpperCase();
  for await (const endpoint of billhook.api.each('GET', '/endpoints')) {
    endpoint.id.toUpperCase();
    // @ts-expect-error A list shows no secret.
    void endpoint.secret;
  }
}
