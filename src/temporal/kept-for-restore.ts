/** Data that no provider can supply again is copied to Temporal, as the input of a workflow that ends at once. */
import type { Client } from '@temporalio/client';
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/common';
import { TASK_QUEUE } from '../../workflows/messages.js';
import type { AppliedFeatures } from '../billing/features.js';
import type { ErasureRecord } from '../billing/model.js';
import { ignore } from '../runtime/failure.js';
import { inputsOf } from './inputs.js';

interface Kept {
  erasure: ErasureRecord;
  features: AppliedFeatures;
  /** A late notification's workflow, whose history the erasure must delete. */
  late: { erasure: string; workflowId: string };
}

const NAMES = { erasure: 'an erasure', features: 'the features file', late: "a late notification's id" };

/** `version` tells the copies of one kind apart. A copy that Temporal already has is left as it is. */
export async function keepForRestore<Kind extends keyof Kept>(
  client: Client,
  kind: Kind,
  version: string,
  value: Kept[Kind],
): Promise<void> {
  await client.workflow
    .start('keepForRestore', {
      workflowId: `keep:${kind}:${version}`,
      taskQueue: TASK_QUEUE,
      args: [value],
      workflowIdReusePolicy: 'REJECT_DUPLICATE',
      staticSummary: `Keep ${NAMES[kind]} in case of a restore`,
    })
    .catch(ignore(WorkflowExecutionAlreadyStartedError));
}

/** The copies of one kind that the store has lost, oldest first. */
export async function* readKept<Kind extends keyof Kept>(
  client: Client,
  kind: Kind,
  isLost: (version: string) => boolean | Promise<boolean>,
): AsyncGenerator<Kept[Kind]> {
  const prefix = `keep:${kind}:`;
  const isWanted = async (workflowId: string): Promise<boolean> => isLost(workflowId.slice(prefix.length));
  for await (const { input } of inputsOf(client, `WorkflowId STARTS_WITH "${prefix}"`, isWanted))
    yield input as Kept[Kind];
}
