import { runBacklog, type Backlog } from '../backlog.js';
import type { Bench } from '../bench.js';
import { PRODUCTION_RATE_LIMIT } from '../billhook.js';
import { figure, type Row } from '../report.js';

function signupRow({ title, renewals, signupSeconds, clearingSeconds }: Backlog): Row {
  return {
    measure: `A signup made while the backlog of ${renewals} renewals clears (${title})`,
    target: "has access within a fifth of the backlog's time",
    billhook: `${figure(signupSeconds)} s (${figure(signupSeconds / clearingSeconds)} of it)`,
    comparison: `the backlog: ${figure(clearingSeconds)} s`,
    met: signupSeconds <= clearingSeconds / 5,
    method:
      "Recurly fails until a backlog's last notification is acknowledged, and the backlog's time runs from then. The " +
      "signup is made once a tenth is committed, and timed from its first POST to the API's yes. Its requests are " +
      "counted as the backlog's.",
  };
}

export async function outage(bench: Bench): Promise<Row[]> {
  const measured = await runBacklog(bench.surge, {
    title: 'billhook, after 503s',
    deployment: await bench.known('outage', PRODUCTION_RATE_LIMIT, bench.scaled(125)),
    fault: { status: 503 },
    leastSeconds: Math.max(10, bench.scaled(45)),
  });
  return [signupRow(measured)];
}

export async function backlog(bench: Bench): Promise<Row[]> {
  return [signupRow(await bench.large())];
}
