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
    return {
      type: 'about:blank',
      title: STATUS_CODES[this.status],
      status: this.status,
      detail: this.message,
      code: this.code,
    };
  }
}

export function notFound(what: string): never {
  throw new Problem(404, 'not_found', `There is no such ${what}.`);
}
