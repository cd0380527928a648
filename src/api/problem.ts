import { STATUS_CODES } from 'node:http';
import { Failure } from '../failure.js';

/** A refusal by the API, answered as an RFC 9457 problem document. */
export class Problem extends Failure {
  constructor(
    readonly status: number,
    code: string,
    message: string,
  ) {
    super(code, message);
  }

  toJSON(): object {
    const { status, message, code } = this;
    return { type: 'about:blank', title: STATUS_CODES[status], status, detail: message, code };
  }
}

export function notFound(what: string): never {
  throw new Problem(404, 'not_found', `There is no such ${what}.`);
}
