import assert from 'node:assert/strict';
import { createConfig, lintFromString } from '@redocly/openapi-core';
import { z } from 'zod';
import { openApiDocument } from '../../../../src/server/api/openapi.js';
import { describeRoutes } from '../../../../src/server/api/routes/index.js';
import { request, useApi } from '../../../support/api.js';
import { closed, validatorOf } from '../../../support/openapi.js';

const documentOf = (routes) => JSON.parse(JSON.stringify(openApiDocument(routes)));
const schemaIn = (part) => part?.content?.['application/json']?.schema;

/** Every object in a piece of JSON, with the key that holds it. */
function nodesOf(json) {
  const nodes = [];
  JSON.stringify(json, (key, node) => (node && typeof node === 'object' && nodes.push({ key, node }), node));
  return nodes;
}

describe('the OpenAPI document', () => {
  const system = useApi();
  let document, operations, events;
  const operation = (name) => operations.find(({ operationId }) => operationId === name);
  const replyOf = (name) => schemaIn(operation(name).responses[200]);
  const get = async (route) => (await request(system, 'GET', route)).body;

  before(() => {
    document = documentOf(describeRoutes({ simulation: {} }));
    operations = Object.values(document.paths).flatMap(Object.values);
    events = Object.values(document.webhooks).map(({ post }) => post);
  });

  it("passes Redocly's recommended rules, without a warning", async () => {
    const config = await createConfig({ extends: ['recommended'] });
    const problems = await lintFromString({ source: JSON.stringify(document), config });
    assert.deepEqual(
      problems.map(({ ruleId, message, location }) => `${ruleId} at ${location[0].pointer}: ${message}`),
      [],
    );
  });

  it('is the same in the packages as from a running service', async () => {
    assert.deepEqual(documentOf(describeRoutes()), await get('/openapi.json'));
  });

  it('names every body, and describes the access document once', () => {
    const bodies = [...operations, ...events].flatMap((each) => [each.requestBody, ...Object.values(each.responses)]);
    assert.deepEqual(bodies.map(schemaIn).filter((schema) => schema && !schema.$ref).length, 0);
    assert.deepEqual(replyOf('getAccess'), { $ref: '#/components/schemas/AccessDocument' });
    assert.deepEqual(replyOf('listDeliveries'), { $ref: '#/components/schemas/DeliveryPage' });
    const copies = nodesOf(document).filter(({ node }) => node.properties?.seats && node.properties.subscriptions);
    assert.deepEqual(
      copies.map(({ key }) => key),
      ['AccessDocument'],
    );
  });

  it('refuses to give two schemas one name', () => {
    const route = (path, field) => ({ name: 'get', method: 'get', path, reply: z.object({ [field]: z.string() }) });
    assert.throws(() => openApiDocument([route('/a', 'a'), route('/b', 'b')]), /Two schemas have the name GetReply/);
  });

  it('types every count as an integer', () => {
    const mayHaveFraction = /^(amount|share|each|value|\w+(Seconds|Days|Ms))$/;
    const isNumber = (schema) => [schema, ...(schema.anyOf ?? [])].some(({ type }) => [type].flat().includes('number'));
    const counts = nodesOf(document)
      .flatMap(({ key, node }) => (key === 'properties' ? Object.entries(node) : []))
      .filter(([name, schema]) => isNumber(schema) && !mayHaveFraction.test(name));
    assert.deepEqual(
      counts.map(([name]) => name),
      [],
    );
  });

  it("accepts a later release's fields and values in a reply, which the tests' closed copy refuses", async () => {
    const [faultOf, strictFaultOf] = [validatorOf(document), validatorOf(closed(document))];
    const [access, counts] = [await get('/v1/accounts/recurly/acme/access'), await get('/v1/subscriptions/counts')];
    assert.equal(strictFaultOf(replyOf('getAccess'), access), undefined);
    assert.equal(strictFaultOf(replyOf('countSubscriptions'), counts), undefined);

    for (const [name, later, fault] of [
      ['getAccess', { ...access, added: 1 }, /additional properties/],
      ['getAccess', { ...access, addOns: [{ code: 'sso', quantity: 1, added: 1 }] }, /addOns\/0 .*additional/],
      ['getAccess', { ...access, provider: 'another' }, /provider .*allowed values/],
      ['countSubscriptions', { ...counts, another: 1 }, /additional properties/],
    ]) {
      assert.equal(faultOf(replyOf(name), later), undefined);
      assert.match(strictFaultOf(replyOf(name), later), fault);
    }
    assert.match(faultOf(replyOf('getAccess'), { ...access, seats: 1.5 }), /must be integer/);
  });

  it('closes no object and no enum in a reply or an event, and every object in a request', () => {
    for (const [name, schema] of Object.entries(document.components.schemas)) {
      for (const { key, node } of nodesOf(schema)) {
        const isClosed = node.additionalProperties === false || Array.isArray(node.enum);
        if (!/(Request|Input)$/.test(name)) assert.ok(!isClosed, `${name} ${key}`);
        else if (node.type === 'object' && node.properties) assert.ok(isClosed, `${name} ${key}`);
      }
    }
  });

  it('refuses an unknown field or value in a request', () => {
    const faultOf = (body) => validatorOf(document)(schemaIn(operation('importRebatePay').requestBody), body);
    const row = { subscription: 'sub_1', customer: 'cus_1', plan: 'pro' };
    assert.equal(faultOf({ rows: [row] }), undefined);
    assert.match(faultOf({ rows: [{ ...row, added: 1 }] }), /additional properties/);
    assert.match(faultOf({ rows: [{ ...row, status: 'another' }] }), /allowed values/);
  });
});
