import type { RecurlyNotification } from '../../src/dev/fake-providers/recurly/simulator.js';
import type { Bench } from '../bench.js';
import { figure, type Row } from '../report.js';
import { startIngressOnly } from '../ingress-only.js';

const WITHIN_SECONDS = 4;
const WAVES = 5;

export async function overload({ rig, scaled }: Bench): Promise<Row[]> {
  const atOnce = scaled(1000);
  const { fresh, post, finish } = await startIngressOnly(rig, 'overload');

  const outcomes = new Map<string, number>();
  let slowest = 0;
  // Posts are timed at the sender, so the wait for a connection counts too.
  async function timePost(notification: RecurlyNotification): Promise<void> {
    const began = performance.now();
    const outcome = await post(notification).then(
      ({ status }) => String(status),
      (error: unknown) => (error as NodeJS.ErrnoException).code ?? 'no answer',
    );
    slowest = Math.max(slowest, (performance.now() - began) / 1000);
    outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
  }
  for (let wave = 0; wave < WAVES; wave++) await Promise.all(fresh(atOnce).map(timePost));
  await finish();

  const tally = [...outcomes].sort().map(([outcome, count]) => `${figure(count)} × ${outcome}`);
  return [
    {
      measure: `Acknowledgement under overload, ${WAVES} waves of ${figure(atOnce)} posts at once`,
      target: `200 or 503 within ${WITHIN_SECONDS} s, always`,
      billhook: `${tally.join(', ')}; slowest ${figure(slowest)} s`,
      comparison: 'Recurly waits 5 s',
      met: slowest <= WITHIN_SECONDS && [...outcomes.keys()].every((outcome) => ['200', '503'].includes(outcome)),
    },
  ];
}
