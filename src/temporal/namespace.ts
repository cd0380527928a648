import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { msToTs } from '@temporalio/common/time';
import { Failure } from '../runtime/failure.js';
import { DAY, SECOND } from '../billing/time.js';
import { searchAttributes } from '../../workflows/messages.js';
import { GRPC, isCode, isForbidden } from './busy.js';

/** The retention is also how long a repeated notification is answered `duplicate`. Recurly can resend for 15 days. */
export const RETENTION_DAYS = 30;

const KEYWORD = 2;
const ATTRIBUTES = Object.values(searchAttributes).map(({ name }) => name);

/** A self-hosted server can take a minute to see a namespace or a search attribute that has just been registered. */
const VISIBLE_WITHIN = 90 * SECOND;
export const SET_UP_PATIENCE = { attemptMs: VISIBLE_WITHIN + 10 * SECOND, rejectedForMs: VISIBLE_WITHIN };

/** `undefined` where the namespace does not exist. */
export async function retentionDays({ workflowService, options: { namespace } }: Client): Promise<number | undefined> {
  try {
    const { config } = await workflowService.describeNamespace({ namespace });
    return (Number(config?.workflowExecutionRetentionTtl?.seconds) * SECOND) / DAY;
  } catch (error) {
    if (isCode(error, GRPC.notFound)) return undefined;
    if (!isForbidden(error)) throw error;
    throw new Failure(
      'temporal',
      `Temporal refuses access to the namespace ${namespace}. Check TEMPORAL_NAMESPACE and the credentials.`,
    );
  }
}

/** Tests each search attribute by using it in a query, which Temporal Cloud also allows. */
export async function missingAttributes(client: Client): Promise<string[]> {
  const isMissing = (name: string): Promise<boolean> =>
    client.workflowService
      .countWorkflowExecutions({ namespace: client.options.namespace, query: `${name} = "-"` })
      .then(
        () => false,
        (error: unknown) => {
          if (isCode(error, GRPC.invalidArgument, GRPC.notFound)) return true;
          throw error;
        },
      );
  const missing = await Promise.all(ATTRIBUTES.map(isMissing));
  return ATTRIBUTES.filter((_, index) => missing[index]);
}

/** Creates the namespace and its search attributes if needed, and waits until they work. Replicas may run this at once. */
export async function setUpNamespace(client: Client): Promise<void> {
  const { namespace } = client.options;
  if ((await retentionDays(client)) === undefined) {
    await client.workflowService
      .registerNamespace({ namespace, workflowExecutionRetentionPeriod: msToTs(RETENTION_DAYS * DAY) })
      .catch((error: unknown) => {
        if (isForbidden(error))
          throw new Failure(
            'temporal',
            `The namespace ${namespace} does not exist, and billhook may not create it. Create it, with ${RETENTION_DAYS} days' retention.`,
          );
        if (isCode(error, GRPC.invalidArgument))
          throw new Failure(
            'temporal',
            `Temporal will not create the namespace ${namespace} with ${RETENTION_DAYS} days' retention. Check TEMPORAL_NAMESPACE, or create it yourself.`,
          );
        if (!isCode(error, GRPC.alreadyExists)) throw error;
      });
  }

  const deadline = Date.now() + VISIBLE_WITHIN;
  for (let missing; (missing = await missingAttributes(client)).length > 0;) {
    const cure = `Add them to the namespace ${namespace} with the type Keyword: ${missing.join(', ')}.`;
    if (Date.now() > deadline)
      throw new Failure('temporal', `Temporal has not taken billhook's search attributes. ${cure}`);
    await client.connection.operatorService
      .addSearchAttributes({ namespace, searchAttributes: Object.fromEntries(missing.map((name) => [name, KEYWORD])) })
      // Any other refusal may only mean that the namespace is too new, or that another replica was first.
      .catch((error: unknown) => {
        if (isForbidden(error))
          throw new Failure('temporal', `billhook may not register search attributes here. ${cure}`);
      });
    await sleep(SECOND / 2);
  }
}
