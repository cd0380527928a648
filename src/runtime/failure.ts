/** An error whose message billhook wrote itself, and which is therefore safe in histories, logs and the API. */
export class Failure extends Error {
  /** Whether retrying cannot help. */
  readonly permanent?: boolean;
  /** How long to wait before trying again, if that is known. */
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
 * Converts any error to a `Failure`. A library's message can quote a body or a query's parameters, so only the class
 * and the code of the innermost cause are kept.
 */
export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (!(error instanceof Error)) return new Failure('unexpected', 'Unexpected failure');
  if (error.cause instanceof Error) return toFailure(error.cause);
  const code = 'code' in error && /^\w{1,40}$/.test(String(error.code)) ? ` ${String(error.code)}` : '';
  return new Failure('unexpected', `${error.constructor.name}${code}`);
}

/** Returns the error itself, or else its first cause, that passes the test `is`. */
export function findCause<Kind>(error: unknown, is: (error: unknown) => error is Kind): Kind | undefined {
  if (is(error)) return error;
  return error instanceof Error ? findCause(error.cause, is) : undefined;
}

/** For `catch`: an error of this class is expected and gives `undefined`. Any other error is thrown again. */
export function ignore(expected: new (...args: never[]) => Error): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof expected)) throw error;
  };
}
