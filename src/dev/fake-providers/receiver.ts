import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { listen, type Listening } from '../../runtime/listen.js';

export interface ReceivedEvent {
  id: string;
  type: string;
  timestamp: string;
  data: Record<string, unknown>;
}

export interface Receiver extends Listening {
  /** The endpoint's secret, once it is registered. */
  secret: string;
  /** Every verified delivery that was answered 2xx, repeats included. */
  events: ReceivedEvent[];
  /** Chooses the response to a verified delivery. The default is 204. */
  answer: (event: ReceivedEvent) => ReceiverResponse | Promise<ReceiverResponse>;
}

interface ReceiverResponse {
  status: number;
  headers?: Record<string, string>;
}

/** Stands in for the application. */
export async function startReceiver(): Promise<Receiver> {
  const server = createServer((request, response) => {
    text(request)
      .then(async (body) => {
        const payload = new Webhook(receiver.secret).verify(body, request.headers as Record<string, string>);
        const event = { id: String(request.headers['webhook-id']), ...(payload as Omit<ReceivedEvent, 'id'>) };
        const { status, headers } = await receiver.answer(event);
        if (status < 300) receiver.events.push(event);
        response.writeHead(status, headers).end();
      })
      .catch(() => response.writeHead(401).end());
  });
  const receiver: Receiver = {
    ...(await listen(server, 'a port', 0, '127.0.0.1')),
    secret: '',
    events: [],
    answer: () => ({ status: 204 }),
  };
  return receiver;
}
