import { z } from 'zod';
import { billingTime, toSecond } from '../../../billing/time.js';
import { accessDocumentSchema } from '../../../store/shapes.js';
import { text } from '../requests.js';
import { route, type RouteDeps } from '../route.js';
import { span, step } from '../simulation.js';

const now = z.iso.datetime().describe('Billing time');
const warnings = z.array(z.string()).describe('The task queues that no worker polls, and the workflows that failed');

/** These routes exist only in a simulation. */
export function simulationRoutes({ simulation, answers }: RouteDeps) {
  if (!simulation) return [];
  const time = (): string => toSecond(billingTime(Date.now(), simulation.clock));
  const answerFor = (code: string) => answers.stored({ provider: 'recurly', code });

  return [
    route({
      name: 'simulateStep',
      method: 'post',
      path: '/simulation/accounts/{code}',
      summary: 'Do something to an account at the simulated Recurly',
      params: z.object({ code: text() }),
      body: step,
      reply: z.object({ now, account: accessDocumentSchema, warnings }),
      async handle({ params: { code }, body }) {
        const played = await simulation.take(code, body);
        return { now: time(), ...played, account: await answerFor(code) };
      },
    }),
    route({
      name: 'advanceSimulation',
      method: 'post',
      path: '/simulation/advance',
      summary: 'Move billing time on, and play what falls due',
      body: z.strictObject({ by: span }),
      reply: z.object({
        now,
        remainingMs: z.int().describe('What one request had no time for. Repeat with this until it is 0'),
        accounts: z.array(accessDocumentSchema),
        warnings,
      }),
      async handle({ body }) {
        const played = await simulation.advance(body.by);
        return { now: time(), ...played, accounts: await Promise.all(simulation.accounts().map(answerFor)) };
      },
    }),
    route({
      name: 'resetSimulation',
      method: 'post',
      path: '/simulation/reset',
      summary:
        'Forget the subscriptions, overrides, custom features and timelines, end the workflows on the simulated clock, and go back to real time',
      reply: z.object({ now }),
      async handle() {
        await simulation.reset();
        return { now: time() };
      },
    }),
  ];
}
