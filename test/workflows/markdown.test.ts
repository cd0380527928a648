import assert from 'node:assert/strict';
import { asText } from '../../workflows/markdown.js';

describe('text on its way into the Web UI', () => {
  it('cannot become a link, an image, HTML, emphasis or a new block', () => {
    assert.equal(asText('![x](https://a.example) <b>'), String.raw`\!\[x\](https\://a.example) \<b\>`);
    assert.equal(asText('*a* _b_\n\n# `c`'), '\\*a\\* \\_b\\_ \\# \\`c\\`');
  });

  it('is left readable where it is harmless', () => {
    assert.equal(asText('charge_invoice.past_due, invoice IE-1031'), 'charge_invoice.past_due, invoice IE-1031');
  });
});
