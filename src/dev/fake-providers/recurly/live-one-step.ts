import { pick, type Random } from '../random.js';
import type { Step } from './legal-steps.js';
import { isInTrial } from './records.js';
import type { Site } from './site.js';

/** Other steps weigh 1. Renewals and payments are likelier, so that a life is seldom over after a few steps. */
const WEIGHTS: Partial<Record<Step, number>> = {
  start: 8,
  renew: 8,
  pay: 5,
  resume: 6,
  reactivate: 6,
  change: 3,
  cancel: 2,
  // These steps test little unless days pass between steps.
  postpone: 0,
  sendLastReminder: 0,
  voidPayment: 0,
  failPayment: 0,
  payPart: 0,
};

/** Takes one random legal step and names it. Returns undefined when nothing more can happen to the subscription. */
export function liveOneStep(site: Site, uuid: string, random: Random): Step | undefined {
  const choices = site.legalSteps(uuid).flatMap((step) => Array<Step>(WEIGHTS[step] ?? 1).fill(step));
  if (choices.length === 0) return undefined;
  const step = pick(choices, random);
  const declined = random() < 0.35;
  switch (step) {
    case 'start':
    case 'renew':
    case 'resume':
      site[step](uuid, { declined });
      break;
    case 'change':
      site.change(uuid, {
        plan: pick(['basic', 'pro', 'enterprise'], random),
        quantity: pick([1, 2, 5], random),
        addOns: pick([[], [{ code: 'sso', quantity: 1 }]], random),
        declined: declined && !isInTrial(site.subscription(uuid), site.now()),
      });
      break;
    case 'failDunning':
      site.failDunning(uuid, { expire: random() < 0.5 });
      break;
    default:
      site[step](uuid);
  }
  return step;
}
