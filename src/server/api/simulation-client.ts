/** Calls to the simulation's routes, for `billhook sim`, the demo and `billhook/testing`. */
import type { ApiClient, Reply } from './client.js';
import type { StepRequest } from './simulation.js';

export function takeStep(
  api: ApiClient,
  code: string,
  body: StepRequest,
): Promise<Reply<'POST', '/simulation/accounts/{code}'>> {
  return api.call('POST', '/simulation/accounts/{code}', { params: { code }, body });
}

export async function advance(
  api: ApiClient,
  by: string,
  onProgress?: (now: string) => void,
): Promise<Reply<'POST', '/simulation/advance'>> {
  const reply = await api.call('POST', '/simulation/advance', { body: { by } });
  if (reply.remainingMs === 0) return reply;
  onProgress?.(reply.now);
  const rest = await advance(api, `${reply.remainingMs}ms`, onProgress);
  return { ...rest, warnings: [...new Set([...reply.warnings, ...rest.warnings])] };
}
