/** Delivers an event to a workflow endpoint. A failure is shown in billhook's own history, so it never names an account. */
import { isGrpcServiceError } from '@temporalio/client';
import { NamespaceNotFoundError } from '@temporalio/common';
import { whileIncomplete } from '../billing/access.js';
import { asksFor } from '../billing/delivery.js';
import type { WorkflowSignal } from '../billing/events.js';
import type { AccessDocument } from '../billing/model.js';
import { MINUTE, SECOND } from '../billing/time.js';
import { Failure, findCause } from '../runtime/failure.js';
import { prepareAccountRead, type AccountKey } from '../store/accounts.js';
import { beginAttempt, type BegunAttempt } from '../store/deliveries.js';
import type { StoredEndpoint } from '../store/endpoints.js';
import { openEvent } from '../store/events.js';
import { readInstallation, type Installation } from '../store/installation.js';
import type { WorkflowTarget } from '../store/shapes.js';
import { userWorkflow } from '../temporal/user-workflows.js';
import type { Deps } from './deps.js';
import type { Sent } from './post.js';
import { toInput, toSignal } from './workflow-signal.js';

type WorkflowEndpoint = StoredEndpoint & { workflow: WorkflowTarget };
type Begun = BegunAttempt & { body: WorkflowSignal['event']; installation: Installation };

const TIMEOUT = 15 * SECOND;
const LONGEST_ID_BYTES = 255;
const CLOCK_SKEW = 5 * MINUTE;
const HAS_HAD_RUN = 'It has had its run already';

/** The delivery must wait for billhook, which is no failure of the endpoint's. */
const notSentYet = (reason: string): Failure => new Failure('incomplete', `Not sent: ${reason}`);

export async function signalWorkflow(deps: Deps, endpoint: WorkflowEndpoint, id: string): Promise<Sent> {
  const installation = await readInstallation(deps.db);
  // A backup can show a debt that has been paid since, and a workflow would act on it.
  if (installation.announceDue === 'all' || installation.recoveringSince)
    throw notSentYet('the store was restored, and its accounts are not up to date yet');
  const begun = await beginAttempt(deps.db, id);
  const body = openEvent(deps.sealer, begun.event, String) as Begun['body'];
  const send = endpoint.workflow.per === 'event' ? startRun : signalRun;
  try {
    const attempt = (): Promise<string> => send(deps, endpoint, { ...begun, body, installation });
    return { ok: true, result: await deps.client.connection.withDeadline(Date.now() + TIMEOUT, attempt) };
  } catch (error) {
    if (error instanceof NamespaceNotFoundError) return { error: 'Its namespace does not exist' };
    const refusal = findCause(error, isGrpcServiceError);
    if (!refusal) throw error;
    return { error: `Temporal did not take it (gRPC code ${refusal.code})` };
  }
}

async function readDocument(deps: Deps, key: AccountKey, installation: Installation): Promise<AccessDocument> {
  const stored = await prepareAccountRead(deps, deps.policy.clock)(key);
  const document = deps.isComplete(key.provider, installation) ? stored : whileIncomplete(stored);
  if (!document) throw notSentYet("billhook is still reading the provider's subscriptions, and cannot say no yet");
  return document;
}

/** Starts the event's own run. Temporal refuses a second run while it keeps the first, and the store after that. */
async function startRun(deps: Deps, { workflow }: WorkflowEndpoint, begun: Begun): Promise<string> {
  const { event, body, installation, wasDelivered } = begun;
  if (wasDelivered) return HAS_HAD_RUN;
  const { provider, account: code } = event;
  const document = code === null ? null : await readDocument(deps, { provider, code }, installation);
  const run = userWorkflow(deps.client, workflow, `${workflow.type}:${event.id}`, deps.policy.clock);
  return (await run.startOnce(toInput(body, document))) ? 'Started' : HAS_HAD_RUN;
}

/** Signals the account's run. An event that the endpoint asks for starts a run if none is open. */
async function signalRun(deps: Deps, endpoint: WorkflowEndpoint, begun: Begun): Promise<string> {
  const { event, body, installation, wasAttempted, wasDelivered } = begun;
  // After an erasure the event's row has no account, so the code can only come from the event's body.
  const data = Object(body.data) as { account?: string };
  const key = { provider: event.provider, code: event.account ?? data.account ?? '' };
  if (!key.code) return 'Not sent: its account was erased';
  const idOf = (code: string): string => `${endpoint.workflow.type}:${key.provider}:${code}`;
  const fits = Buffer.byteLength(idOf(key.code)) <= LONGEST_ID_BYTES;
  const workflowId = idOf(fits ? key.code : deps.sealer.label(key.code));
  const workflow = userWorkflow(deps.client, endpoint.workflow, workflowId, deps.policy.clock);

  const starts = asksFor(endpoint, event.type);
  const { restoredAt } = installation;
  const signalNow = async (): Promise<WorkflowSignal> =>
    toSignal(body, await readDocument(deps, key, installation), starts);

  // An earlier attempt may have got through even if the store does not say so, and its run may have ended since.
  const mayBeRepeat = wasAttempted || (restoredAt !== null && event.createdAt < restoredAt);
  const since = new Date(event.createdAt.getTime() - CLOCK_SKEW);
  const hasStarted = starts && (wasDelivered || (mayBeRepeat && (await workflow.hasReceived(event.id, since))));
  const signal = await signalNow();
  if (!starts || hasStarted) {
    if (await workflow.signal(signal)) return 'Signalled';
    return hasStarted ? HAS_HAD_RUN : 'No run is open';
  }

  await workflow.signalOrStart(signal);
  // If the account changed between the read and the start, that change had no run to signal.
  const later = await signalNow();
  if (later.access.sequence !== signal.access.sequence) await workflow.signal(later);
  return 'Started, or signalled';
}
