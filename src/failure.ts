/** A failure told in billhook's own words, and therefore fit for histories, logs and the API. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** `lasting`: time cannot mend it. `retryInMs`: when it is worth trying again, if that is known. */
    readonly outlook: { lasting?: boolean; retryInMs?: number } = {},
  ) {
    super(message);
  }
}

/**
 * Any error as a `Failure`. A foreign message can quote a body or a query's parameters, so only the class and the
 * code of the innermost cause are kept.
 */
export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (!(error instanceof Error)) return new Failure('unexpected', 'Unexpected failure');
  if (error.cause instanceof Error) return toFailure(error.cause);
  const code = 'code' in error && /^\w{1,40}$/.test(String(error.code)) ? ` ${String(error.code)}` : '';
  return new Failure('unexpected', `${error.constructor.name}${code}`);
}
