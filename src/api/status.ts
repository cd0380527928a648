import { readRecurlyStatus, type RecurlyStatus } from '../providers/recurly/status.js';
import type { Db } from '../store/open.js';
import { readWorkStatus, type WorkStatus } from '../store/status.js';

export type ServiceStatus = RecurlyStatus & WorkStatus;

export async function readStatus(db: Db): Promise<ServiceStatus> {
  return { ...(await readRecurlyStatus(db)), ...(await readWorkStatus(db)) };
}
