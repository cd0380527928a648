/** `billhook doctor --site`. The check only reads, except that its requests are counted in the store's budget. */
import { setTimeout as sleep } from 'node:timers/promises';
import { billingTime, SECOND, toSecond, type Clock } from '../../../billing/time.js';
import { Failure } from '../../../runtime/failure.js';
import { span } from '../../../runtime/words.js';
import { readInstallation, type Installation } from '../../../store/installation.js';
import type { DbWithSealer } from '../../../store/open.js';
import { readSite } from '../api/reader.js';
import { recurly } from '../index.js';
import type { RecurlyAccess } from '../settings.js';
import { answerChecks } from './answers.js';
import { appStoreChecks, sampleAppStores, type AppSample } from './app-stores.js';
import { appStoreAssumptions, webAssumptions, type Claim } from './assumptions.js';
import type { Check, Observation, Subject } from './observation.js';
import { TIME_LIMIT, type SiteReport } from './report.js';
import { ownPacing, pacedClient, sharedPacing, type Tally } from './requests.js';
import { FEW, sampleWeb, type Repeat, type Source, type WebSample } from './sample.js';
import { followsSite, latestNotifications } from './stored.js';
import { findGuesses, findUnknownValues, type Finding } from './unknown.js';
import { webChecks } from './web.js';

export interface SiteCheckOptions {
  access: RecurlyAccess;
  share: number;
  /** How far Recurly may lag behind its own changes. */
  marginMs: number;
  /** Absent if billhook has not started yet. */
  store?: DbWithSealer;
  clock?: Clock;
  /** Adds the ids of the objects to the report. */
  details?: boolean;
  stopping?: AbortSignal;
}

type Sample = WebSample & { apps: AppSample; now: Date };
type Row = SiteReport['checks'][number];
/** Why the store cannot give a check what it needs. */
type Lacks = Partial<Record<NonNullable<Check<Sample>['needs']>, string>>;

const CHECKS: Partial<Record<string, Check<Sample>>> = { ...answerChecks, ...webChecks, ...appStoreChecks };
const CLAIMS: [Row['group'], Record<string, Claim>][] = [
  ['answers', answerChecks],
  ['web', webAssumptions],
  ['app_stores', appStoreAssumptions],
];
const MAX_IDS = 20;
const MAX_SUSPECTS = 24;
const IN_DOUBT = "Some cases look wrong, but Recurly's lists seem to be out of date. Check again later.";

export async function checkSite(options: SiteCheckOptions): Promise<SiteReport> {
  const ending = new AbortController();
  const end = (): void => ending.abort();
  const timer = setTimeout(end, TIME_LIMIT);
  options.stopping?.addEventListener('abort', end);
  try {
    return await sampleAndJudge(options, ending.signal);
  } catch (error) {
    if (!ending.signal.aborted) throw error;
    if (options.stopping?.aborted) throw new Failure('stopping', 'billhook is stopping. Check the site again.');
    const why = "Recurly is slow, or billhook's share of the rate limit is used up. Try again later.";
    throw new Failure('over_budget', `The check did not finish in ${span(TIME_LIMIT)}. ${why}`);
  } finally {
    clearTimeout(timer);
    options.stopping?.removeEventListener('abort', end);
  }
}

async function sampleAndJudge(options: SiteCheckOptions, signal: AbortSignal): Promise<SiteReport> {
  const { clock, marginMs, details } = options;
  const tally: Tally = { requests: 0, date: 0 };
  const { source, lacks, notes } = await prepare(options, tally, signal);
  const takeSample = async (repeat?: Repeat): Promise<Sample> => ({
    ...(await sampleWeb(source, repeat)),
    apps: await sampleAppStores(source.client, repeat),
    now: new Date(billingTime(tally.date, clock)),
  });

  const first = await takeSample();
  const suspects = suspectsIn(first);
  let second = first;
  if (suspects.length > 0) {
    // The first sample may have caught a change halfway.
    await sleep(Math.min(marginMs, 5 * SECOND), undefined, { signal });
    second = await takeSample({ until: latestChangeIn(first), suspects });
  }

  const ids = (subjects: Subject[]): { ids?: string[] } =>
    details ? { ids: [...new Set(subjects.map(({ label }) => label))].slice(0, MAX_IDS) } : {};
  const checks = CLAIMS.flatMap(([group, claims]) =>
    Object.entries(claims).map(([id, claim]): Row => {
      const check = CHECKS[id];
      const whyNot = claim.whyUncheckable ?? (check?.needs && lacks[check.needs]);
      const [before = [], after = []] = check && !whyNot ? [check.observe(first), check.observe(second)] : [];
      const { right, wrong, undecided, isInDoubt } = weigh(before, after, suspects);
      const row = { id, group, claim: claim.text, right, wrong: wrong.length, undecided };
      if (whyNot) return { ...row, outcome: 'cannot_be_checked', detail: whyNot };
      if (wrong.length > 0) return { ...row, outcome: 'broken', detail: claim.ifWrong, ...ids(wrong) };
      if (isInDoubt) return { ...row, outcome: 'not_seen', detail: IN_DOUBT };
      const unseen = right > 0 ? unseenParts(check, after) : [String(check?.looksFor)];
      if (unseen.length === 0) return { ...row, outcome: 'confirmed', detail: null };
      const lacking = new Intl.ListFormat('en').format(unseen.map((each) => `no ${each}`));
      const detail = right === 0 && undecided > 0 ? 'The sample decides no case.' : `The sample has ${lacking}.`;
      return { ...row, outcome: 'not_seen', detail };
    }),
  );
  const grouped = (findings: Finding[]): SiteReport['guesses'] =>
    [...new Set(findings.map(({ what }) => what))].map((what) => {
      const subjects = findings.filter((each) => each.what === what).map(({ subject }) => subject);
      return { what, count: new Set(subjects.map(({ id }) => id)).size, ...ids(subjects) };
    });

  return {
    ok: checks.every(({ outcome }) => outcome !== 'broken'),
    requests: tally.requests,
    sample: {
      subscriptions: first.raw.subscriptions.size,
      appStoreSubscriptions: first.apps.listed.length,
      invoices: first.raw.invoices.size,
      accounts: first.raw.accounts.size,
      notifications: first.notifications.length,
    },
    notes,
    checks,
    unknownValues: grouped(findUnknownValues(first, first.apps.purchases)),
    guesses: grouped(findGuesses(first)),
  };
}

/** Finds out which site the key belongs to, and so how much of the store the check can use. */
async function prepare(
  { access, share, store, marginMs, clock }: SiteCheckOptions,
  tally: Tally,
  signal: AbortSignal,
): Promise<{ source: Source; lacks: Lacks; notes: string[] }> {
  const own = pacedClient(access, ownPacing(share), tally, signal);
  const alone = (siteId: string | null, why: string): Awaited<ReturnType<typeof prepare>> => ({
    source: { client: own, siteId, notifications: [] },
    lacks: { notifications: why, answers: why },
    notes: [],
  });
  if (!store)
    return alone((await readSite(own)).id, "This needs billhook's store. Start billhook, or set DATABASE_URL.");

  // Another site's rate limit, or its refusal of a key, must not be recorded as that of the store's site.
  const shared = sharedPacing(store.db, share);
  const unrecorded = pacedClient(access, { take: shared.take }, tally, signal);
  const site = await readSite(unrecorded);
  const installation = await readInstallation(store.db);
  if (!(await followsSite(store.db, installation, site, unrecorded)))
    return alone(site.id, 'The store follows another site than the one that RECURLY_API_KEY belongs to.');

  const notifications = await latestNotifications(store.db);
  const source = { client: pacedClient(access, shared, tally, signal), siteId: site.id, notifications };
  const lacks = {
    notifications: notifications.length > 0 ? undefined : "No webhook in Recurly's flat JSON has arrived lately.",
    answers: whyIncomparable(installation),
  };
  if (lacks.answers) return { source, lacks, notes: [] };
  // Each reconcile reads this margin again, for changes that Recurly had dated and not yet listed.
  const reached = Number(installation.cursor) - 2 * marginMs;
  const note = `Changes of the last ${span(tally.date - reached)} are not compared with billhook's answers, because their webhooks may be on the way.`;
  return {
    source: { ...source, store: { ...store, settledAt: toSecond(billingTime(reached, clock)) } },
    lacks,
    notes: [note],
  };
}

function whyIncomparable(installation: Installation): string | undefined {
  if (installation.keyHealth === 'missing') return 'The worker has no RECURLY_API_KEY, so billhook has no answers.';
  if (!installation.importedAt || !installation.cursor) return 'The import has not finished. See `billhook status`.';
  return recurly.isComplete(installation) ? undefined : 'The store is incomplete. See `billhook status`.';
}

function unseenParts(check: Check<Sample> | undefined, observations: Observation[]): string[] {
  const seen = new Set(observations.filter(({ holds }) => holds).map(({ part }) => part));
  return Object.entries(check?.parts ?? {}).flatMap(([part, looksFor]) => (seen.has(part) ? [] : [looksFor]));
}

const keyOf = ({ kind, id }: Subject): string => `${kind} ${id}`;

function wrongIn(observations: Observation[]): Subject[] {
  return observations.filter(({ holds }) => holds === false).map(({ subject }) => subject);
}

/**
 * Picks a few wrong cases of each check, one from each check in turn. The sample lists the newest first, and a recent
 * change may look wrong only for a moment, so the cases are taken from the end.
 */
function suspectsIn(sample: Sample): Subject[] {
  const wrong = Object.values(CHECKS).map((check) => wrongIn(check?.observe(sample) ?? []).reverse());
  const inTurn = Array.from({ length: FEW }, (_, turn) => wrong.flatMap((subjects) => subjects[turn] ?? [])).flat();
  return [...new Map(inTurn.map((subject) => [keyOf(subject), subject])).values()].slice(0, MAX_SUSPECTS);
}

function latestChangeIn({ raw }: Sample): string | undefined {
  return [...raw.subscriptions.values(), ...raw.invoices.values()]
    .map(({ updatedAt }) => toSecond(updatedAt ?? 0))
    .sort()
    .at(-1);
}

/**
 * A case is wrong if it is wrong in both samples. If a GET has cleared each suspect, the lists were out of date, and the
 * other cases that look wrong stay undecided. The check is then in doubt: neither broken nor confirmed.
 */
function weigh(
  first: Observation[],
  second: Observation[],
  suspects: Subject[],
): { right: number; wrong: Subject[]; undecided: number; isInDoubt: boolean } {
  const wrongAtFirst = new Set(wrongIn(first).map(keyOf));
  const wrongTwice = wrongIn(second).filter((subject) => wrongAtFirst.has(keyOf(subject)));
  const readDirectly = new Set(suspects.map(keyOf));
  const wrong = wrongTwice.some((subject) => readDirectly.has(keyOf(subject))) ? wrongTwice : [];
  const right = second.filter(({ holds }) => holds).length;
  return { right, wrong, undecided: second.length - right - wrong.length, isInDoubt: wrongTwice.length > wrong.length };
}
