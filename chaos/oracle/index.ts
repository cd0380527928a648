/** Checks a run once billhook is idle. The oracle is pure, and shares no code with the rules that it checks. */
import type { Observations, Violation } from '../observations.js';
import { wrongAnswers, wrongAtTheReceiver } from './answers.js';
import { wrongDeals } from './deals.js';
import { wrongErasures } from './erasures.js';
import { lostFeatures } from './features.js';
import { wrongFollowers } from './followers.js';
import { eventsNotDelivered, notificationsNotRecordedOnce } from './handled.js';
import { falseLockouts } from './lockouts.js';
import { workflowsNotRestarted } from './losses.js';
import { wrongOverrides } from './overrides.js';
import { wrongPayers } from './payers.js';
import { changesReportedTwice, eventsUnderTwoIds } from './repeats.js';

export function findViolations(seen: Observations): Violation[] {
  return [
    notificationsNotRecordedOnce,
    eventsNotDelivered,
    wrongAnswers,
    wrongAtTheReceiver,
    eventsUnderTwoIds,
    changesReportedTwice,
    falseLockouts,
    lostFeatures,
    wrongPayers,
    wrongErasures,
    wrongOverrides,
    wrongDeals,
    workflowsNotRestarted,
    wrongFollowers,
  ].flatMap((check) => check(seen));
}
