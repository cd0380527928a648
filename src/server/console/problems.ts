/** The API words its refusals for engineers. Support gets plain words, and an admin gets both. */
import { Problem } from '../api/problem.js';
import type { TokenRole } from '../api/tokens.js';

export const FOR_AN_ENGINEER = ' For an engineer: ';
const TRY_AGAIN = 'Try again in a few minutes, and tell an engineer if this goes on.';

const BY_CODE: [codes: string[], words: string][] = [
  [
    ['recurly_error', 'recurly_unreachable', 'incomplete_list', 'not_found'],
    `Recurly did not answer properly. ${TRY_AGAIN}`,
  ],
  [['rate_limited', 'over_budget'], `Recurly is taking no more questions for the moment. ${TRY_AGAIN}`],
  [
    ['key_refused', 'no_api_key', 'other_site'],
    'billhook cannot read from Recurly until an engineer connects it again.',
  ],
  [['incomplete', 'recovering'], `billhook is still starting, or still reading the subscriptions. ${TRY_AGAIN}`],
];

/** A command in backticks, the name of a setting, or the name of one of the API's fields. */
const TECHNICAL = /`|[A-Z]_[A-Z]|\b[a-z]+[A-Z]\w*:/;

export function explainProblem(problem: Pick<Problem, 'status' | 'code' | 'message'>, role?: TokenRole): string {
  const plain = inPlainWords(problem);
  return role === 'admin' && plain !== problem.message ? plain + FOR_AN_ENGINEER + problem.message : plain;
}

/** The timeline entry of a signal whose fetch failed quotes the failure, which may name a setting. */
export function explainEntry({ type, summary }: { type: string; summary: string }, role: TokenRole): string {
  const isForEngineer = role !== 'admin' && type.startsWith('signal.') && TECHNICAL.test(summary);
  return isForEngineer ? 'billhook could not read the subscription. The last answer stands' : summary;
}

function inPlainWords({ status, code, message }: Pick<Problem, 'status' | 'code' | 'message'>): string {
  if (status >= 500)
    return BY_CODE.find(([codes]) => codes.includes(code))?.[1] ?? `billhook is not working properly. ${TRY_AGAIN}`;
  // A conflict's message is plain, and may hold the name of a person or a feature that only looks technical.
  if (status === 409 || !TECHNICAL.test(message)) return message;
  if (status === 403) return 'You are not allowed to do that. Ask an admin.';
  return 'Nothing was done, because billhook cannot use what was entered. Check it, and try again.';
}

/** For `catch`: returns a 503, so that a page can show the rest. Any other error is thrown again. */
export function unlessUnavailable(error: unknown): Problem {
  if (error instanceof Problem && error.status === 503) return error;
  throw error;
}
