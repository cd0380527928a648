import { createRandom } from '../../src/dev/fake-providers/random.js';
import { liveOneStep } from '../../src/dev/fake-providers/recurly/live-one-step.js';
import { planSends } from '../../src/dev/fake-providers/recurly/sender.js';

/** Plays a new subscription's random life. After each step it yields the notifications to send, shuffled and with repeats. */
export function* liveInDisorder(site, account, seed) {
  const random = createRandom(seed);
  const inDisorder = (notifications) => planSends(notifications, { random, repeat: 0.3, shuffle: true }).sends;
  const { uuid } = site.subscribe({ account });
  const late = [];
  for (let step = 0; step < 4; step++) {
    liveOneStep(site, uuid, random);
    // Some arrive while the story goes on, and the rest after its end.
    const now = [];
    for (const notification of site.takeNotifications()) (random() < 0.4 ? now : late).push(notification);
    yield inDisorder(now);
  }
  yield inDisorder(late);
}
