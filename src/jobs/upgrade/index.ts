/** Runs once on a store that an older release wrote. Nothing else repairs an older release's data. */
import { readInstallation, updateInstallation } from '../../store/installation.js';
import type { Job, JobDeps } from '../job.js';
import { eraseLeftovers } from './erased-accounts.js';
import { foldAgain, refileNotifications } from './rebatepay.js';
import { endDeliveryWorkflows, restartWorkflows } from './workflows.js';

/** A stage returns the position to go on from, or nothing when it is done. Each is safe on any release's store. */
type Stage = (deps: JobDeps, after: string | undefined) => Promise<string | undefined>;

const STAGES: [text: string, run: Stage][] = [
  ["Starting the older release's jobs again", restartWorkflows],
  ["Ending the older release's delivery workflows", endDeliveryWorkflows],
  ["Checking ReBate Pay's notifications", refileNotifications],
  ["Correcting ReBate Pay's subscriptions", foldAgain],
  ['Looking for rows of erased accounts', eraseLeftovers],
];

/** A migration asks for this job by setting `upgradeDue`. */
export const upgrade: Job<{ stage: number; after?: string }> = {
  name: 'upgrade',
  summary: 'Bring what an older release left up to date',
  neverRepeats: true,
  async step(deps, { stage, after } = { stage: 0 }) {
    const [text, run] = STAGES[stage] ?? [];
    if (!text || !run || !(await readInstallation(deps.db)).upgradeDue) {
      await updateInstallation(deps.db, { upgradeDue: false });
      return { progress: { text: 'Upgraded', share: 1 } };
    }
    const reached = await run(deps, after);
    const next = reached === undefined ? { stage: stage + 1 } : { stage, after: reached };
    return { next, progress: { text, share: stage / STAGES.length } };
  },
};
