import type { Deps } from '../../delivery/deps.js';
import { resumable } from '../../temporal/long-activity.js';
import type { Connection } from '../contract.js';
import { lookUp } from './look-up.js';
import { redeliverDeadLetters } from './redeliver.js';
import type { RebatePaySettings } from './settings.js';
import { foldSubscription } from './snapshot.js';

export function connect(settings: RebatePaySettings, deps: Deps): Connection {
  return {
    lookUp: lookUp.bind(null, settings, deps),
    snapshots: foldSubscription.bind(null, settings, deps),
    async catchUp(_, { dryRun }) {
      if (!dryRun) await resumable(null, () => redeliverDeadLetters(settings, deps));
      return undefined;
    },
  };
}
