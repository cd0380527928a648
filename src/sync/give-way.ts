import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../billing/time.js';
import { hasBacklog } from '../store/notifications.js';
import type { Db } from '../store/open.js';

const LONGEST_PAUSE_SECONDS = 10;

/** Pauses background work while notifications wait, though never for so long that it would not finish. */
export async function giveWayToNotifications(db: Db): Promise<void> {
  for (let paused = 0; paused < LONGEST_PAUSE_SECONDS && (await hasBacklog(db)); paused++) await sleep(SECOND);
}
