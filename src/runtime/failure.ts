/** An error whose message billhook wrote itself, and which is therefore safe in histories, logs and the API. */
export class Failure extends Error {
  /** Whether retrying cannot help. */
  readonly permanent?: boolean;
  /** When it is worth trying again, if that is known. */
  readonly retryInMs?: number;

  constructor(
    readonly code: string,
    message: string,
    { permanent, retryInMs }: Pick<Failure, 'permanent' | 'retryInMs'> = {},
  ) {
    super(message);
    this.permanent = permanent;
    this.retryInMs = retryInMs;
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

/** The first of an error and its causes that `is` of the kind wanted. */
export function findCause<Kind>(error: unknown, is: (error: unknown) => error is Kind): Kind | undefined {
  if (is(error)) return error;
  return error instanceof Error ? findCause(error.cause, is) : undefined;
}
