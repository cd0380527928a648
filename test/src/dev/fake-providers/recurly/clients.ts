import recurly from 'recurly';

export function request(simulator, path, apiKey = simulator.apiKey) {
  return fetch(simulator.url + path, { headers: { authorization: `Basic ${btoa(`${apiKey}:`)}` } });
}

export async function get(simulator, path, apiKey?) {
  const response = await request(simulator, path, apiKey);
  return { status: response.status, headers: response.headers, body: await response.json() };
}

/** The real SDK, its fixed host swapped for the simulator's. */
export function sdkFor(simulator) {
  class ToSimulator extends recurly.HttpAdapter {
    async execute(method, url, headers) {
      const { pathname, search } = new URL(url);
      const response = await fetch(simulator.url + pathname + search, { method, headers });
      return new recurly.HttpResponse(response.status, Object.fromEntries(response.headers), await response.text());
    }
  }
  return new recurly.Client(simulator.apiKey, { httpAdapter: new ToSimulator() });
}

export async function all(pager) {
  const records = [];
  for await (const record of pager.each()) records.push(record);
  return records;
}
