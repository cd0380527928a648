import { until } from '../../src/dev/fake-providers/until.js';

/** Every run in the namespace, or those of one workflow id, each with its history. */
export async function allRuns(client, workflowId = undefined) {
  const runs = [];
  for await (const run of client.workflow.list({ query: workflowId && `WorkflowId = "${workflowId}"` })) {
    runs.push({ ...run, history: await client.workflow.getHandle(run.workflowId, run.runId).fetchHistory() });
  }
  return runs;
}

/** All the text in a value, with payloads decoded. */
export function textIn(value) {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  return typeof value === 'object' && value !== null ? Object.values(value).map(textIn).join('\n') : String(value);
}

export function untilIdle(handle) {
  return until('the workflow has answered its signals', async () => {
    const status = await handle.query('status');
    return status.pending === 0 && status;
  });
}
