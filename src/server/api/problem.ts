import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { Failure } from '../../runtime/failure.js';
import { refusedWriteIn } from '../../store/unusable.js';

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  code: z.string(),
});

/** A refusal by the API, answered as an RFC 9457 problem document. */
export class Problem extends Failure {
  constructor(
    readonly status: number,
    code: string,
    message: string,
  ) {
    super(code, message);
  }

  toJSON(): z.infer<typeof problemSchema> {
    const { status, message, code } = this;
    return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, detail: message, code };
  }
}

const STORE_MAY_BE_DOWN = "billhook could not answer; its store may be down. Try again, and see billhook's log.";

export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  return new Problem(503, 'unavailable', refusedWriteIn(error)?.message ?? STORE_MAY_BE_DOWN);
}

export function notFound(what: string): never {
  throw new Problem(404, 'not_found', `There is no such ${what}.`);
}
