/** The page that shows an error. */
import { STATUS_CODES } from 'node:http';
import type { Problem } from '../api/problem.js';
import { Message, Notice, type Page } from './parts.js';

export function errorPage({ status, message }: Problem): Page {
  const title = STATUS_CODES[status] ?? 'Error';
  return {
    title,
    content: (
      <>
        <h1>{title}</h1>
        <Notice kind="bad">
          <Message text={message} />
        </Notice>
      </>
    ),
  };
}
