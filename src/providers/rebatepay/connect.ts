import type { Deps } from '../../sync/deps.js';
import type { Connection } from '../contract.js';
import { addEndCauses } from './end-causes.js';
import { lookUp } from './look-up.js';
import { redeliverDeadLetters } from './redeliver.js';
import { restoreDigits } from './restore-digits.js';
import type { RebatePaySettings } from './settings.js';
import { foldSubscription } from './snapshot.js';

export function connect(settings: RebatePaySettings, deps: Deps): Connection {
  return {
    lookUp: lookUp.bind(null, settings, deps),
    snapshots: foldSubscription.bind(null, settings, deps),
    async catchUp(since) {
      if (!since) {
        await restoreDigits(settings, deps);
        await addEndCauses(settings, deps);
      }
      await redeliverDeadLetters(settings, deps);
    },
  };
}
