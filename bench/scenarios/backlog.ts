import { runBacklog, type Backlog } from '../backlog.js';
import { TIGHT_RATE_LIMIT, type Bench } from '../bench.js';
import { PRODUCTION_RATE_LIMIT } from '../billhook.js';
import { figure, requestsEach, type Row } from '../report.js';

const MOST_A_SECOND = 1;
const MOST_AFTER_503 = 0.1;
const MOST_AFTER_429 = 0.05;

function signupRow({ renewals, signupSeconds, clearingSeconds }: Backlog): Row {
  return {
    measure: `A signup made while the backlog of ${renewals} renewals clears`,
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
  const { renewals, notifications, requests, refusedRequests, outageSeconds } = measured;
  const aSecond = refusedRequests / outageSeconds;
  const afterwards = requests - refusedRequests;
  return [
    {
      measure: `Requests a second to a Recurly that answers 503, while ${renewals} renewals arrive`,
      target: `at most ${MOST_A_SECOND}`,
      billhook: `${figure(aSecond)} (${refusedRequests} in ${figure(outageSeconds)} s)`,
      comparison: '',
      met: aSecond <= MOST_A_SECOND,
    },
    {
      measure: 'Recurly requests a notification for that backlog, once Recurly is back',
      target: `at most ${MOST_AFTER_503}`,
      billhook: `${figure(afterwards / notifications)} (${afterwards} requests)`,
      comparison: `with those answered 503: ${figure(requestsEach(measured))}`,
      met: afterwards / notifications <= MOST_AFTER_503,
    },
    signupRow(measured),
  ];
}

export async function backlog(bench: Bench): Promise<Row[]> {
  const large = await bench.large();
  return [
    {
      measure: `Recurly requests a notification, ${large.renewals} renewals that queued behind 429s, a rate limit of ${TIGHT_RATE_LIMIT}`,
      target: `at most ${MOST_AFTER_429}`,
      billhook: `${figure(requestsEach(large))} (${large.requests} requests, ${large.refusedRequests} of them refused)`,
      comparison: '',
      met: requestsEach(large) <= MOST_AFTER_429,
    },
    signupRow(large),
  ];
}
